package graded

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/hopnet/hopfield"
)

// Report tells how the memory holds one pattern: it is stable if a run from it has settled before it starts.
func (m *Memory) Report(pattern int) hopfield.Report { return m.newExaminer().report(pattern) }

// Examine reports on every stored pattern. Progress may be nil.
func (m *Memory) Examine(ctx context.Context, progress func(done float64)) ([]hopfield.Report, error) {
	const batch = 64
	reports := make([]hopfield.Report, len(m.patterns))
	var workers errgroup.Group
	workers.SetLimit(cmp.Or(m.workers, runtime.GOMAXPROCS(0)))
	for first := 0; first < len(reports) && ctx.Err() == nil; first += batch {
		if progress != nil {
			progress(float64(first) / float64(len(reports)))
		}
		workers.Go(func() error {
			examiner := m.newExaminer()
			for k := first; k < min(first+batch, len(reports)) && ctx.Err() == nil; k++ {
				reports[k] = examiner.report(k)
			}
			return nil
		})
	}
	if err := cmp.Or(workers.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return reports, nil
}

func (m *Memory) newExaminer() *Run {
	return m.newRun(hopfield.Dynamics{Update: hopfield.Sync, MaxSweeps: 1, NoHistory: true})
}

func (r *Run) report(pattern int) hopfield.Report {
	r.start(r.memory.patterns[pattern], origin{guess: pattern}, 0)
	return hopfield.Report{Energy: r.energy, Unstable: r.Unstable()}
}
