package engine

import (
	"context"
	"math"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/internal/bits"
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
	var current hopfield.Start
	near := func() Neighbours {
		if current.Overlaps == nil {
			return m.Neighbours(current.Cue, batch.Classes)
		}
		return neighboursBy(current.Overlaps, batch.Classes)
	}
	run := &onOffRun{memory: m}
	return m.Memory.RecallEach(batch.Count, batch.Cue, batch.Dynamics, func(start hopfield.Start) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		current, run.Run = start, start.Run
		return visit(start.Number, run, near)
	})
}

func (m *onOffMemory) Neighbours(cue hopfield.Sample, classes []int) (near Neighbours) {
	m.Overlaps(cue, func(overlaps []int32, _ int) { near = neighboursBy(overlaps, classes) })
	return near
}

// neighboursBy finds a cue's neighbours from its overlap with each pattern: the greater, the nearer.
func neighboursBy(overlaps []int32, classes []int) Neighbours {
	rivals := distance.NewRivals(classes)
	bits.EachAbove(overlaps, func(k int) int32 {
		limit := rivals.Found(k, -int64(overlaps[k]))
		return int32(-min(limit, math.MaxInt32))
	})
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

func (r *onOffRun) Outcome() hopfield.Outcome {
	if r.Status() == hopfield.Settled && r.Sample().HasUnknown() && r.memory.Count() > 0 { // Some were never visited.
		return hopfield.Outcome{Kind: hopfield.Spurious}
	}
	return r.memory.Classify(r.State())
}

func (r *onOffRun) Nearest() (index, differing int) {
	state := r.Sample()
	index, differing = r.memory.Nearest(state)
	return index, differing + state.Unknown.Active()
}
