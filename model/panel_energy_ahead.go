package model

import (
	"cmp"
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A runAhead takes a copy of the run to its end in the background. The landscape and
// the overlaps are made from that, and so can show any step without further work.
type runAhead struct {
	slot  session.Slot
	asked aheadRequest
	// madeFor is what the relief or the history was made for. While a newer request is worked on, it stays on show.
	madeFor aheadRequest
	relief  *report.Relief
	history *report.OverlapHistory
}

type aheadRequest struct {
	run    engine.Run
	memory engine.Memory
	view   view.EnergyView
	rival  int
	// sweeps is as far as the copy goes.
	sweeps int
}

// sweepsAhead is far enough for nearly any run that settles. It doubles as a longer run comes near to it.
func sweepsAhead(run engine.Run, nodes int) int {
	const visits, least = 1 << 18, 16
	sweeps := max(visits/nodes, least)
	for sweeps <= run.Sweeps() {
		sweeps *= 2
	}
	return sweeps
}

func (a *runAhead) reconcile(s *session.Session, now session.Snapshot, shown view.EnergyView, rival int) {
	if now.Run == nil || shown == view.CurveView {
		a.slot.Cancel()
		*a = runAhead{}
		return
	}
	n := now.Network
	survey := report.Survey(n, now.Workspace, now.Began, rival)
	limit := cmp.Or(survey.Dynamics.MaxSweeps, hopfield.DefaultMaxSweeps)
	if !survey.Dynamics.Anneals() { // With fewer sweeps it would cool faster, and be another run.
		survey.Dynamics.MaxSweeps = min(limit, sweepsAhead(now.Run, now.Set.Shape.Nodes()))
	}
	wanted := aheadRequest{now.Run, n.Memory, shown, rival, survey.Dynamics.MaxSweeps}
	if wanted == a.asked {
		return
	}
	if wanted.memory != a.madeFor.memory || wanted.view != a.madeFor.view {
		a.relief, a.history = nil, nil
	}
	a.asked = wanted
	task := func(ctx context.Context, _ func(float64)) (session.Event, error) {
		if shown == view.OverlapsView {
			traced, err := survey.Trace(ctx)
			if err != nil {
				return nil, err
			}
			history := report.NewOverlapHistory(n, traced)
			return func() { a.madeFor, a.history = wanted, history }, nil
		}
		landscape, err := survey.Run(ctx)
		if err != nil {
			return nil, err
		}
		relief := report.NewRelief(n, landscape)
		return func() { a.madeFor, a.relief = wanted, relief }, nil
	}
	s.Jobs.Start(&a.slot, session.Job{Queue: session.TrainingQueue, Task: task})
}

func (a *runAhead) landscape(run engine.Run) view.Landscape {
	switch {
	case a.relief == nil:
		return view.Landscape{Progress: report.RunProgress(run)}
	case a.madeFor.run != run: // The old ground, without a marble, spares a flicker.
		return a.relief.Empty(run)
	}
	return a.relief.At(run)
}

func (a *runAhead) overlaps(run engine.Run) view.Overlaps {
	if a.history == nil || a.madeFor.run != run {
		return view.Overlaps{Progress: report.RunProgress(run)}
	}
	return a.history.At(run)
}
