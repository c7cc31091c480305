package engine

import (
	"context"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// An onOffMemory serves every kind that runs on the stepper of package hopfield.
type onOffMemory struct {
	*hopfield.Memory
	kind     Kind
	patterns []hopfield.Sample
}

func storeOnOff(ctx context.Context, patterns []hopfield.Sample, options hopfield.Options) (Memory, error) {
	states := hopfield.States(patterns)
	memory, err := hopfield.Store(ctx, states, options)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(patterns, func(p hopfield.Sample) bool { return p.Levels != nil }) {
		patterns = hopfield.Samples(states)
	}
	return &onOffMemory{memory, KindOf(memory.Rule(), len(patterns)), patterns}, nil
}

func (m *onOffMemory) Kind() Kind { return m.kind }

func (m *onOffMemory) Patterns() []hopfield.Sample { return m.patterns }

func (m *onOffMemory) Weights() *hopfield.Memory {
	if !m.Rule().Traits().PairWeights {
		return nil
	}
	return m.Memory
}

func (m *onOffMemory) Recall(cue hopfield.Sample, dynamics hopfield.Dynamics) (Run, error) {
	run, err := m.RecallSample(cue, dynamics)
	if err != nil {
		return nil, err
	}
	return &onOffRun{Run: run, memory: m}, nil
}

func (m *onOffMemory) RecallEach(ctx context.Context, batch Batch, visit Visitor) error {
	var cue hopfield.Sample
	var distances []int32
	near := func() Neighbours {
		distances = slices.Grow(distances[:0], m.Count())[:m.Count()]
		return m.neighbours(cue, batch.Classes, distances)
	}
	run := &onOffRun{memory: m}
	for c := range batch.Count {
		cue, batch.Dynamics.Seed = batch.Cue(c)
		err := ctx.Err()
		switch {
		case err != nil:
		case c == 0:
			run.Run, err = m.RecallSample(cue, batch.Dynamics)
		default:
			err = run.Restart(cue, batch.Dynamics.Seed)
		}
		if err != nil {
			return err
		}
		if err := visit(c, run, near); err != nil {
			return err
		}
	}
	return nil
}

func (m *onOffMemory) Neighbours(cue hopfield.Sample, classes []int) Neighbours {
	return m.neighbours(cue, classes, make([]int32, m.Count()))
}

// neighbours needs room for the distance to each pattern.
func (m *onOffMemory) neighbours(cue hopfield.Sample, classes []int, distances []int32) Neighbours {
	m.Distances(cue, distances)
	rivals, limit := distance.NewRivals(classes), int64(distance.NoLimit)
	for k, d := range distances {
		if int64(d) < limit {
			limit = rivals.Found(k, int64(d))
		}
	}
	return Neighbours{rivals.Nearest.Pattern, rivals.Other.Pattern}
}

func (m *onOffMemory) Distance(cue hopfield.Sample, pattern int) float64 {
	return float64(cue.Distance(m.patterns[pattern].State))
}

func (m *onOffMemory) Overlap(state hopfield.Sample, pattern int) float64 {
	return state.Overlap(m.patterns[pattern].State)
}

func (m *onOffMemory) Degraded(ctx context.Context, damage hopfield.Damage) (Memory, error) {
	degraded, err := m.Memory.Degraded(ctx, damage)
	switch {
	case err != nil:
		return nil, err
	case degraded == m.Memory:
		return m, nil
	}
	return &onOffMemory{degraded, m.kind, m.patterns}, nil
}

type onOffRun struct {
	*hopfield.Run
	memory *onOffMemory
}

func (r *onOffRun) Level(node int) float64 { return r.Sample().Level(node) }

func (r *onOffRun) Playback() hopfield.Playback {
	playback, _ := r.Run.Playback()
	return playback
}

func (r *onOffRun) Outcome() hopfield.Outcome { return r.memory.Classify(r.State()) }

func (r *onOffRun) Nearest() (index, differing int) {
	state := r.Sample()
	index, differing = r.memory.Nearest(state)
	return index, differing + state.Unknown.Active()
}
