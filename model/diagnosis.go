package model

import (
	"context"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A diagnosis is the page that shows why the memory holds its patterns, or fails to.
type diagnosis struct {
	*env
	network *network.Network
	// pattern is the index of the one on show.
	pattern int
	// found is nil until the job has made it.
	found *view.Diagnosis
	slot  session.Slot
}

func newDiagnosis(e *env) screen { return &diagnosis{env: e} }

func (d *diagnosis) actions() []action { return d.pageActions(d.move, d.choose, d.closeTop) }

func (d *diagnosis) ready() bool { return stability(d.session.Snapshot()) != nil }

func (d *diagnosis) open() error {
	n, bins := d.session.Network(), max(d.width/3-5, 3)
	d.network, d.pattern = n, d.session.Workspace().Cue.Pattern
	task := func(ctx context.Context, _ func(float64)) (session.Event, error) {
		if err := ctx.Err(); err != nil { // The user left while it waited for its turn.
			return nil, err
		}
		found := report.Diagnose(n, bins)
		return func() { d.found = &found }, nil
	}
	d.session.Jobs.Start(&d.slot, session.Job{Queue: session.MemoryQueue, Task: task})
	return nil
}

func (d *diagnosis) close() { d.slot.Cancel() }

func (d *diagnosis) move(by offset) { d.pattern = within(d.pattern, by.along(), d.network.Count()) }

func (d *diagnosis) choose() {
	d.closeTop()
	d.session.ShowPattern(d.pattern)
}

func (d *diagnosis) body(int, int) view.Drawer {
	if d.found == nil {
		return view.Page{Title: "Diagnosis", Body: view.Note("working")}
	}
	n, k, shown := d.network, d.pattern, *d.found
	shown.Pattern = view.Nodes{
		Title: report.Name(n, k), Picture: report.Unstable(n, k), Foot: report.Stability(n.Report(k)),
	}
	shown.Overlaps.Marker = k + 1
	return shown
}

func (d *diagnosis) status() statusPair {
	return statusPair{
		report.UnstableNames(d.network),
		view.Say(view.Dim, "the arrows pick a pattern, and enter shows it; marked nodes would flip"),
	}
}
