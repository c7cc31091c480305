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
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A lab is the page of experiments.
type lab struct {
	trials  []*labTrial
	cursor  int
	asTable bool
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

func (m *Model) openLab(n *workspace.Network) {
	l, base := &lab{}, m.ws
	if m.config.Visitor != nil { // The server's folders are not theirs to see.
		base.Origin.Args = slices.Clone(base.Origin.Args)
		for i, arg := range base.Origin.Args {
			base.Origin.Args[i] = filepath.Base(arg)
		}
	}
	for _, preset := range workspace.Presets {
		t := &labTrial{title: preset.Title, about: preset.About}
		ws, plan := preset.Plan(base, n.Rule())
		if t.sweep, t.err = ws.Sweep(plan); t.err == nil {
			t.command, t.err = ws.SweepCommand(plan, t.sweep), m.allowExperiment(t.sweep.Size())
		}
		t.sweep.Workers, t.nodes = m.workers(), ws.Set.Shape.Nodes()
		l.trials = append(l.trials, t)
	}
	starts := workspace.DefaultSamples
	if nodes := n.Memory.Nodes(); nodes <= experiment.MaxExhaustiveNodes {
		starts = 1 << nodes
	}
	l.trials = append(l.trials, &labTrial{
		title: "attractors", about: "Where do runs from random states end, and how often?",
		command: base.CensusCommand(n.Rule()), err: m.allowExperiment(float64(starts) * float64(n.Memory.Nodes()*len(n.States))),
	})
	if m.ws.Settings.Temperature > 0 {
		l.trials[len(l.trials)-1].err = errors.New("attractors exist only at temperature 0")
	}
	m.openPage(&page{body: l.body, move: l.move, status: l.status, stopsFirst: true, choose: func() { m.runTrial(n, l.trials[l.cursor]) }})
}

func (m *Model) runTrial(n *workspace.Network, t *labTrial) {
	if t.err != nil {
		m.fail(t.err)
		return
	}
	if t.sweep.Values == nil {
		census := m.ws.Census(n, workspace.DefaultSamples)
		census.Workers = m.workers()
		m.start(pageJob, t.title, func(ctx context.Context, progress func(float64)) (event, error) {
			const most = 120
			landscape, err := census.Run(ctx, progress)
			if err != nil {
				return nil, err
			}
			found := report.AttractorTiles(n, landscape, most)
			return func() { t.found, t.coverage = found, report.Coverage(landscape) }, nil
		})
		return
	}
	sweep, result := t.sweep, new(atomic.Pointer[experiment.Result])
	t.result = result
	result.Store(&experiment.Result{})
	m.start(pageJob, t.title, func(ctx context.Context, progress func(float64)) (event, error) {
		final, err := sweep.Run(ctx, func(r experiment.Result) {
			result.Store(&r)
			progress(r.Done)
		})
		result.Store(&final)
		return nil, err
	})
}

func (l *lab) move(by [2]int, width, height int) {
	l.cursor = within(l.cursor, by[1], len(l.trials))
	if t, room := l.trials[l.cursor], tileRoom(width, height); t.coverage != "" {
		t.leaf = within(t.leaf, by[0], (len(t.found)+room-1)/room)
	} else if by[0] != 0 {
		l.asTable = !l.asTable
	}
}

const menuWidth, tileWidth = 19, 17

// tileRoom is the number of attractors that the page can show at once.
func tileRoom(width, height int) int {
	const tileHeight = 7
	return max((width-menuWidth-3)/(tileWidth+1), 1) * max((height-4)/tileHeight, 1)
}

func (l *lab) body(width, height int) view.Drawer {
	t := l.trials[l.cursor]
	split := view.Split{Menu: view.Menu{Title: "Laboratory", Cursor: l.cursor}, MenuWidth: menuWidth, Title: t.title}
	for _, trial := range l.trials {
		split.Menu.Items = append(split.Menu.Items, view.Item{Label: trial.title})
	}
	stack := view.Stack{Top: view.Note("Enter runs the experiment."), Lines: view.Wrap(view.Dim, "$ "+t.command, width-menuWidth-4)}
	if strings.Contains(t.command, workspace.Unsaved) {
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
		split.Note = workspace.Count(t.nodes, "node") + ", " + workspace.Count(t.sweep.Trials, "trial") + " a point"
		if result.Partial() {
			split.Note = "partial"
		}
	}
	split.Body = stack
	return split
}

func (l *lab) status() [2]view.Line {
	t := l.trials[l.cursor]
	if t.coverage != "" {
		return [2]view.Line{view.Say(view.Plain, t.coverage), view.Say(view.Dim, "↑ ↓ pick an experiment, enter runs it, → shows more")}
	}
	return [2]view.Line{view.Say(view.Plain, t.about), view.Say(view.Dim, "↑ ↓ pick an experiment, enter runs it, → shows chart or table")}
}
