package hopfield

import (
	"context"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/weights"
	"example.com/hopnet/internal/parallel"
)

// Energies returns the energy of each state, which must have the memory's length and no unknown node.
// It is quickest if each is near the last. With pair weights the energy is
//
//	E = −½ Σ Σ w(i,j)·s(i)·s(j) + N·Σ θ(i)·s(i)
//
// [Dense] and [Exponential] each have their own.
func (m *Memory) Energies(ctx context.Context, states []Sample) ([]float64, error) {
	energies, live := make([]float64, len(states)), m.newLiveState(false)
	for k, sample := range states {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m.mustFit(sample.State)
		live.MoveTo(sample.State.row, bits.Row{})
		energies[k] = live.Energy()
	}
	return energies, nil
}

// A Report tells how a memory holds one of its patterns.
type Report struct {
	Energy float64
	// Unstable has a node on wherever an update would change the pattern or,
	// in a sequence, would not give the next.
	Unstable State
}

// Stable reports whether the pattern is a fixed point or, in a sequence, leads exactly to the next.
func (r Report) Stable() bool { return r.Unstable.Active() == 0 }

// Held counts the stable patterns.
func Held(reports []Report) int {
	held := 0
	for _, r := range reports {
		if r.Stable() {
			held++
		}
	}
	return held
}

// Report reports on stored pattern k alone.
func (m *Memory) Report(k int) Report { return m.report(m.newLiveState(true), k) }

// Examine reports on every stored pattern. Progress may be nil.
func (m *Memory) Examine(ctx context.Context, progress func(done float64)) ([]Report, error) {
	reports := make([]Report, len(m.patterns))
	job := parallel.Job{Tasks: len(reports), Batch: 16, Workers: m.options.Workers, Progress: progress}
	err := job.Do(ctx, func() func(int) error {
		live := m.newLiveState(true)
		return func(k int) error {
			reports[k] = m.report(live, k)
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	return reports, nil
}

func (m *Memory) report(live *weights.LiveState, k int) Report {
	live.MoveTo(m.patterns[k].row, bits.Row{})
	return Report{Energy: live.Energy(), Unstable: State{live.Mismatches(m.patterns[m.successor(k)].row)}}
}
