package engine

import (
	"context"
	"fmt"
	"math"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/graded"
)

type gradedMemory struct {
	*graded.Memory
	// isAuto is set if the automatic rule chose it.
	isAuto bool
}

func (*gradedMemory) Kind() Kind { return Graded{} }

func (*gradedMemory) Weights() *hopfield.Memory { return nil }

func (m *gradedMemory) AutoChoice() (choice hopfield.Choice, automatic bool) {
	return hopfield.Choice{Rule: m.Rule()}, m.isAuto
}

// Capacities are unknown: they depend on β, and on how the greys are spread.
func (*gradedMemory) Capacities() hopfield.Capacity {
	return hopfield.Capacity{NearlyRight: math.NaN(), Exact: math.NaN()}
}

func (*gradedMemory) Descends() bool { return true }

func (m *gradedMemory) Degraded(_ context.Context, damage hopfield.Damage) (Memory, error) {
	if damage.Share != 0 {
		return nil, fmt.Errorf("%s has no weights to cut", m.Rule())
	}
	return m, nil
}

func (m *gradedMemory) Recall(cue hopfield.Sample, dynamics hopfield.Dynamics) (Run, error) {
	run, err := m.Memory.Recall(cue, dynamics)
	if err != nil {
		return nil, err
	}
	return gradedRun{run}, nil
}

func (m *gradedMemory) RecallEach(ctx context.Context, batch Batch, visit Visitor) error {
	run, err := m.NewRun(batch.Dynamics)
	if err != nil {
		return err
	}
	cues, seeds := make([]hopfield.Sample, batch.Count), make([]hopfield.Seed, batch.Count)
	for c := range cues {
		cues[c], seeds[c] = batch.Cue(c)
	}
	surveys, err := m.Survey(ctx, cues, batch.Classes)
	if err != nil {
		return err
	}
	for c, survey := range surveys {
		if err := ctx.Err(); err != nil {
			return err
		}
		run.RestartFrom(survey, seeds[c])
		near := func() Neighbours { return Neighbours{surveys[c].Nearest, surveys[c].Rival} }
		if err := visit(c, gradedRun{run}, near); err != nil {
			return err
		}
	}
	return nil
}

func (m *gradedMemory) Neighbours(cue hopfield.Sample, classes []int) Neighbours {
	nearest, rival := m.Memory.Neighbours(cue, classes)
	return Neighbours{nearest, rival}
}

type gradedRun struct{ *graded.Run }

// Period is 0, since a run whose energy only falls cannot cycle.
func (gradedRun) Period() int { return 0 }

func (gradedRun) Playback() hopfield.Playback { return hopfield.Playback{} }

func (gradedRun) Answer() (best hopfield.Answer, ok bool) { return hopfield.Answer{}, false }
