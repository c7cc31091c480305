package engine

import (
	"context"

	"example.com/hopnet/hopfield"
)

// OnOff returns the on/off memory behind m, for what only such a memory has: weights, a coding and a threshold.
func OnOff(m Memory) (memory *hopfield.Memory, ok bool) {
	if onOff, ok := m.(*onOffMemory); ok {
		return onOff.Memory, true
	}
	return nil, false
}

type onOffMemory struct {
	*hopfield.Memory
	patterns []hopfield.State
}

func (m *onOffMemory) Recall(cue hopfield.Sample, dynamics hopfield.Dynamics) (Run, error) {
	run, err := m.Memory.Recall(cue.State, dynamics)
	if err != nil {
		return nil, err
	}
	return onOffRun{run, m}, nil
}

func (m *onOffMemory) Degraded(ctx context.Context, damage hopfield.Damage) (Memory, error) {
	degraded, err := m.Memory.Degraded(ctx, damage)
	switch {
	case err != nil:
		return nil, err
	case degraded == m.Memory:
		return m, nil
	}
	return &onOffMemory{degraded, m.patterns}, nil
}

type onOffRun struct {
	*hopfield.Run
	memory *onOffMemory
}

func (r onOffRun) Restart(cue hopfield.Sample, seed hopfield.Seed) error {
	return r.Run.Restart(cue.State, seed)
}

func (r onOffRun) Sample() hopfield.Sample { return hopfield.Sample{State: r.State()} }

func (r onOffRun) Outcome() hopfield.Outcome { return hopfield.Classify(r.memory.patterns, r.State()) }

func (r onOffRun) Nearest() (index, distance int) {
	return hopfield.Nearest(r.memory.patterns, r.State())
}

func (r onOffRun) Shares() []float64 { return r.memory.Shares(r.State()) }
