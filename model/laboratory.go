package model

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A laboratory is the page of experiments.
type laboratory struct {
	*env
	network *network.Network
	trials  []*labTrial
	cursor  int
	asTable bool
	slot    session.Slot
}

// A labTrial is one experiment, set up on the workspace as it was when the lab opened.
type labTrial struct {
	title, about, command string
	// err says why it cannot run.
	err error
	// sweep has no Values for the count of attractors.
	sweep experiment.Sweep
	nodes int
	// result is stored by the job as the points come in.
	result *atomic.Pointer[experiment.Result]
	// found and coverage are the attractors.
	found    []view.Tile
	coverage string
	// leaf is the screenful of them that is on show.
	leaf int
}

func newLaboratory(e *env) screen { return &laboratory{env: e} }

func (l *laboratory) actions() []action { return l.pageActions(l.move, l.run, l.back) }

func (l *laboratory) ready() bool { return l.session.Network() != nil }

func (l *laboratory) allow(size float64) error {
	limits := l.session.Limits
	if err := limits.AllowExperiment(size); err != nil {
		return err
	}
	return limits.AllowTraining(l.network.Memory.Nodes(), len(l.network.States))
}

func (l *laboratory) open() error {
	n, base := l.session.Network(), l.session.Workspace()
	l.network = n
	if l.session.Limits != nil { // The server's folders are not theirs to see.
		base.Origin.Args = slices.Clone(base.Origin.Args)
		for i, arg := range base.Origin.Args {
			base.Origin.Args[i] = filepath.Base(arg)
		}
	}
	for _, preset := range lab.Presets {
		t := &labTrial{title: preset.Title, about: preset.About}
		ws, plan := preset.Plan(base, n.Rule())
		t.sweep, t.err = lab.Sweep(ws, plan)
		if t.err == nil {
			t.command, t.err = lab.SweepCommand(ws, plan, t.sweep), l.allow(t.sweep.Size())
		}
		t.sweep.Workers, t.nodes = l.session.Limits.Workers(), ws.Set.Shape.Nodes()
		l.trials = append(l.trials, t)
	}
	starts := lab.DefaultSamples
	if nodes := n.Memory.Nodes(); nodes <= experiment.MaxExhaustiveNodes {
		starts = 1 << nodes
	}
	l.trials = append(l.trials, &labTrial{
		title: "attractors", about: "Where do runs from random states end, and how often?",
		command: lab.CensusCommand(base, n.Rule()), err: l.allow(float64(starts) * float64(n.Memory.Nodes()*len(n.States))),
	})
	if base.Settings.Temperature > 0 {
		l.trials[len(l.trials)-1].err = errors.New("attractors exist only at temperature 0")
	}
	return nil
}

func (l *laboratory) close() { l.slot.Cancel() }

func (l *laboratory) back() {
	if l.slot.Cancel() {
		l.session.Say("cancelled; the finished points stay")
	} else {
		l.stack.remove(l)
	}
}

func (l *laboratory) run() {
	t := l.trials[l.cursor]
	if t.err != nil {
		l.session.Fail(t.err)
		return
	}
	job := session.Job{Label: t.title, Queue: session.ExperimentQueue}
	if t.sweep.Values == nil {
		job.Task = l.censusTask(t)
	} else {
		job.Task = sweepTask(t)
	}
	l.session.Jobs.Start(&l.slot, job)
}

func (l *laboratory) censusTask(t *labTrial) session.Task {
	n := l.network
	census := lab.Census(l.session.Workspace(), n, lab.DefaultSamples)
	census.Workers = l.session.Limits.Workers()
	return func(ctx context.Context, progress func(float64)) (session.Event, error) {
		const most = 120
		landscape, err := census.Run(ctx, progress)
		if err != nil {
			return nil, err
		}
		found := report.AttractorTiles(n, landscape, most)
		return func() { t.found, t.coverage = found, report.Coverage(landscape) }, nil
	}
}

func sweepTask(t *labTrial) session.Task {
	sweep, result := t.sweep, new(atomic.Pointer[experiment.Result])
	t.result = result
	result.Store(&experiment.Result{})
	return func(ctx context.Context, progress func(float64)) (session.Event, error) {
		final, err := sweep.Run(ctx, func(r experiment.Result) {
			result.Store(&r)
			progress(r.Done)
		})
		result.Store(&final)
		return nil, err
	}
}

func (l *laboratory) move(by offset) {
	width, height := l.bodySize()
	l.cursor = within(l.cursor, by.down, len(l.trials))
	if t, room := l.trials[l.cursor], tileRoom(width, height); t.coverage != "" {
		t.leaf = within(t.leaf, by.right, (len(t.found)+room-1)/room)
	} else if by.right != 0 {
		l.asTable = !l.asTable
	}
}

const menuWidth, tileWidth = 19, 17

// tileRoom is the number of attractors that the page can show at once.
func tileRoom(width, height int) int {
	const tileHeight = 7
	return max((width-menuWidth-3)/(tileWidth+1), 1) * max((height-4)/tileHeight, 1)
}

func (l *laboratory) body(width, height int) view.Drawer {
	t := l.trials[l.cursor]
	split := view.Split{Menu: view.Menu{Title: "Laboratory", Cursor: l.cursor}, MenuWidth: menuWidth, Title: t.title}
	for _, trial := range l.trials {
		split.Menu.Items = append(split.Menu.Items, view.Item{Label: trial.title})
	}
	stack := view.Stack{Top: view.Note("Enter runs the experiment."), Lines: view.Wrap(view.Dim, "$ "+t.command, width-menuWidth-4)}
	if strings.Contains(t.command, lab.Unsaved) {
		stack.Lines = append(view.Lines{view.Say(view.Dim, "# once the drawings are saved:")}, stack.Lines...)
	}
	switch {
	case t.err != nil:
		stack = view.Stack{Top: view.Note(t.err.Error())}
	case t.coverage != "":
		room := tileRoom(width, height)
		first := min(t.leaf*room, len(t.found))
		shown := t.found[first:min(first+room, len(t.found))]
		stack.Top, split.Note = view.GalleryOf(shown, tileWidth), fmt.Sprintf("%d to %d, by share", first+1, first+len(shown))
	case t.result != nil:
		result := *t.result.Load()
		if stack.Top = report.Chart(t.sweep, result); l.asTable {
			stack.Top = report.Table(t.sweep, result)
		}
		split.Note = report.Count(t.nodes, "node") + ", " + report.Count(t.sweep.Trials, "trial") + " a point"
		if result.Partial() {
			split.Note = "partial"
		}
	}
	split.Body = stack
	return split
}

func (l *laboratory) status() statusPair {
	t := l.trials[l.cursor]
	if t.coverage != "" {
		return statusPair{view.Say(view.Plain, t.coverage), view.Say(view.Dim, "↑ ↓ pick an experiment, enter runs it, → shows more")}
	}
	return statusPair{view.Say(view.Plain, t.about), view.Say(view.Dim, "↑ ↓ pick an experiment, enter runs it, → shows chart or table")}
}
