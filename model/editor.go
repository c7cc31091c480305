package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

var drawGroup = ownGroup("Draw (after e)")

// The editor draws on the selected pattern, in the place of the Nodes panel.
type editor struct {
	*env
	panels *panels
	tour   *tour
	// While the pen is down, each node that the cursor reaches takes the ink.
	penDown, ink bool

	// holder is a rule that holds every pattern where the network called examined does not, or "".
	holder   hopfield.Rule
	examined *network.Network
	search   session.Slot
}

func (e *editor) actions() []action {
	shift := func(which int) { e.shift(directions[which%4]) }
	reopen := func() screen { return &editor{env: e.env, panels: e.panels, tour: e.tour} }
	return slices.Concat([]action{
		drawGroup.bind("space", "flip the node", e.flip, " ").hinted("flip"),
		drawGroup.bind("p", "pen down or up", e.togglePen).hinted("pen"),
		drawGroup.bind("n", "new pattern", e.addBlank).hinted("new"),
		drawGroup.bindEach("tab", "next pattern", e.nextPattern, "tab", "shift+tab").hinted("next"),
		drawGroup.bind("d", "duplicate the pattern", e.duplicate).hinted("copy"),
		drawGroup.bind("r", "rename the pattern", e.askName).hinted("rename"),
		drawGroup.bind("x", "delete the pattern", e.delete, "x", "delete").hinted("delete"),
		drawGroup.bind("i", "invert the pattern", func() { e.redraw(e.selected().Inverse()) }).hinted("invert"),
		drawGroup.bind("c", "clear the pattern", func() { e.redraw(e.blank()) }).hinted("clear"),
		drawGroup.bindEach("H J K L", "shift it (shift+arrows)", shift,
			"H", "L", "K", "J", "shift+left", "shift+right", "shift+up", "shift+down"),
		drawGroup.bind("m", "take a rule that holds them", e.takeHolder).when(func() bool { return e.holder != "" }),
		newSetAction(e.env, reopen).hinted("new set"),
		drawGroup.bind("e", "stop drawing", e.leave),
		showPatternAction(e.env),
		arrowsAction(e.move),
		enterAction(e.choose),
	},
		e.panels.actions(),
		e.tour.actions(),
		undoActions(e.env, "undo"),
		[]action{opening{e.env}.patternsAction()},
		saveActions(e.env),
		[]action{backAction(e.back).hinted("back")},
		e.findHelpAndQuit(),
	)
}

// newSetAction asks for a size, and opens the editor on a blank set of it.
func newSetAction(e *env, newEditor func() screen) action {
	create := func(text string) error {
		shape, err := patterns.ParseShape(text)
		if err != nil {
			return err
		}
		if err := e.session.Limits.AllowTraining(shape.Nodes(), 1); err != nil {
			return err
		}
		e.openDocument(workspace.Blank(shape))
		e.openScreen(newEditor())
		return nil
	}
	ask := func() { e.askText("size", "the width and height of the new patterns, as in 10x10", create) }
	return drawGroup.bind("N", "new set, of any size", func() { unlessUnsaved(e, ask) }).alsoCalled("draw own picture")
}

func (e *editor) open() error {
	e.panels.focusNodes()
	e.session.SetDrawing(true)
	return nil
}

func (e *editor) close() {
	e.search.Cancel()
	e.panels.hideCursor()
	e.session.SetDrawing(false)
}

func (e *editor) leave() { e.stack.remove(e) }

func (e *editor) back() {
	if !e.session.CancelWork() && !e.panels.unzoom() {
		e.leave()
	}
}

func (e *editor) reconcile() {
	if !e.session.IsDrawing() {
		e.leave()
	}
	if now := e.session.Snapshot(); now.Network != e.examined {
		e.seekHolder(now)
	}
}

// seekHolder looks for a rule to offer, if the one in use leaves a pattern unstable. Drawing never changes the rule.
func (e *editor) seekHolder(now session.Snapshot) {
	e.search.Cancel()
	e.holder, e.examined = "", now.Network
	examined, workers := stability(now), e.session.Limits.Workers()
	if examined == nil || examined.Held == len(examined.Reports) {
		return
	}
	task := func(ctx context.Context, _ func(float64)) (session.Event, error) {
		rule := now.Network.RuleThatHolds(ctx, now.Workspace, workers)
		return func() { e.holder = rule }, nil
	}
	e.session.Jobs.Start(&e.search, session.Job{Queue: session.TrainingQueue, Task: task})
}

func (e *editor) takeHolder() {
	adjust(e.session, settings.Rule, func(s *settings.Settings) { s.Rule = e.holder })
}

func (e *editor) selected() hopfield.Sample { return e.session.Workspace().Selected().Sample() }

func (e *editor) blank() hopfield.Sample {
	return hopfield.Sample{State: hopfield.NewState(e.selected().Len())}
}

func (e *editor) isOn() bool { return e.selected().State.On(e.panels.cursorNode()) }

// replace puts another pattern in the place of the selected one.
func (e *editor) replace(p patterns.Pattern) error {
	ws := e.session.Workspace()
	return e.session.Change(ws.WithPatterns(ws.Set.Replace(ws.Cue.Pattern, p), ws.Cue.Pattern))
}

func (e *editor) redraw(sample hopfield.Sample) {
	e.session.Fail(e.replace(e.session.Workspace().Selected().WithSample(sample)))
}

func (e *editor) paint(on bool) {
	if painted := patterns.Paint(e.selected(), on, e.panels.cursorNode()); !painted.Equal(e.selected()) {
		e.redraw(painted)
	}
}

func (e *editor) flip() { e.paint(!e.isOn()) }

func (e *editor) choose() {
	if e.tour.takesEnter() {
		e.tour.advance()
	} else {
		e.flip()
	}
}

// togglePen takes as its ink the opposite of the node under it, so that one pen draws and erases.
func (e *editor) togglePen() {
	e.penDown, e.ink = !e.penDown, !e.isOn()
	e.move(offset{})
}

func (e *editor) move(by offset) {
	e.panels.moveCursor(by)
	if e.penDown {
		e.paint(e.ink)
	}
}

func (e *editor) shift(by offset) {
	e.redraw(e.session.Workspace().Set.Shape.Roll(e.selected(), by.right, by.down))
}

func (e *editor) nextPattern(backwards int) {
	ws := e.session.Workspace()
	count := len(ws.Set.Patterns)
	e.session.ShowPattern((ws.Cue.Pattern + 1 - 2*backwards + count) % count)
}

func (e *editor) addBlank() {
	addPattern(e.session, len(e.session.Workspace().Set.Patterns), e.blank())
}

func (e *editor) duplicate() {
	addPattern(e.session, e.session.Workspace().Cue.Pattern+1, e.selected())
}

func (e *editor) delete() {
	ws := e.session.Workspace()
	k, count := ws.Cue.Pattern, len(ws.Set.Patterns)
	if count == 1 {
		e.session.Fail(errors.New("a set keeps at least one pattern; c clears this one"))
		return
	}
	if err := e.session.Change(ws.WithPatterns(ws.Set.Delete(k), min(k, count-2))); err != nil {
		e.session.Fail(err)
		return
	}
	e.session.Say("deleted %s; u brings it back", ws.Selected().Name)
}

func (e *editor) askName() {
	selected := e.session.Workspace().Selected()
	e.askText("name", "a new name for "+selected.Name, func(text string) error {
		renamed := selected.WithName(text)
		if renamed.Name == "" {
			return errors.New("type a name, or press esc to keep the old one")
		}
		return e.replace(renamed)
	})
}

func (e *editor) body(int, int) view.Drawer {
	now, bench := e.session.Snapshot(), e.panels.data()
	nodes, k := &bench.Nodes, now.Cue.Pattern
	nodes.Title, nodes.Close, nodes.Foot = "Draw "+now.Selected().Name, new(e.panels.cursorNode()), nil
	if n := now.Network; n != nil {
		marks := nodes.Marks
		nodes.Picture, nodes.Foot = report.Unstable(n, k), report.Stability(n.Report(k))
		nodes.Marks = marks
	}
	return bench
}

func (e *editor) badge() view.Span {
	if e.penDown {
		return view.Span{Text: "PEN DOWN", Tone: view.Warn}
	}
	return view.Span{Text: "DRAWING", Tone: view.Warn}
}

func (e *editor) status() statusPair {
	now := e.session.Snapshot()
	lines := statusPair{nil, view.Say(view.Plain, report.NodeName(now.Set.Shape, e.panels.cursorNode()))}
	if now.Network != nil && !now.Network.Report(now.Cue.Pattern).Stable() {
		lines[1] = lines[1].And(view.Dim, "   marked nodes are unstable")
	}
	switch {
	case e.tour.isOn():
	case e.holder != "":
		offer := fmt.Sprintf("%s %s; m takes %s, which holds them all", now.Rule, report.Holds(now.Network), e.holder)
		lines[0] = view.Say(view.Warn, offer)
	default:
		lines[0] = view.Line{trainingNote(e.session)}
	}
	return lines
}
