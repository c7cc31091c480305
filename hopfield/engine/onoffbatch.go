package engine

import (
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/internal/distance"
)

func (m *onOffMemory) RecallEach(ctx context.Context, batch Batch, visit func(int, Run, Neighbours) error) error {
	var run Run
	for c, cue := range batch.Cues {
		err := ctx.Err()
		switch {
		case err != nil:
		case run == nil:
			batch.Dynamics.Seed = batch.Seeds[c]
			run, err = m.Recall(cue, batch.Dynamics)
		default:
			err = run.Restart(cue, batch.Seeds[c])
		}
		if err != nil {
			return err
		}
		var near Neighbours
		if !batch.NoNeighbours {
			near = m.Neighbours(cue, batch.Classes)
		}
		if err := visit(c, run, near); err != nil {
			return err
		}
	}
	return nil
}

func (m *onOffMemory) Neighbours(cue hopfield.Sample, classes []int) Neighbours {
	rivals := distance.NewRivals(classes)
	for k, pattern := range m.patterns {
		rivals.Found(k, int64(cue.Distance(pattern)))
	}
	return Neighbours{rivals.Nearest.Pattern, rivals.Other.Pattern}
}

func (m *onOffMemory) Distance(cue hopfield.Sample, pattern int) float64 {
	return float64(cue.Distance(m.patterns[pattern]))
}

func (m *onOffMemory) Energies(ctx context.Context, states []hopfield.Sample) ([]float64, error) {
	energies := make([]float64, len(states))
	for s, state := range states {
		run, err := m.Recall(state, hopfield.Dynamics{NoHistory: true})
		if err != nil {
			return nil, err
		}
		energies[s] = run.Energy()
	}
	return energies, ctx.Err()
}

func (m *onOffMemory) Report(pattern int) hopfield.Report {
	run, _ := m.Memory.Recall(m.patterns[pattern], hopfield.Dynamics{NoHistory: true})
	return hopfield.Report{Energy: run.Energy(), Unstable: run.Unstable()}
}

func (r onOffRun) Level(node int) float64 { return r.Sample().Level(node) }
