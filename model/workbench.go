package model

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// The workbench is the screen at the bottom of the stack: the panels, and the keys that work on the run.
type workbench struct {
	*env
	panels  *panels
	tour    *tour
	opening *opening
	saving  *saving
}

func newWorkbench(e *env) *workbench {
	panels := newPanels(e)
	return &workbench{
		env: e, panels: panels, tour: &tour{env: e, panels: panels}, opening: &opening{e}, saving: &saving{env: e},
	}
}

func (w *workbench) actions() []action {
	return slices.Concat(
		runControls{w.env, w.panels}.actions(),
		cueControls{w.env}.actions(),
		[]action{
			panelsGroup.bind("tab", "next panel", func() { w.panels.stepFocus(1) }).hinted("panel"),
			panelsGroup.bind("shift+tab", "previous panel", func() { w.panels.stepFocus(-1) }),
			arrowsAction(w.panels.move),
			enterAction(w.choose),
		},
		w.panels.actions(),
		memoryControls{w.env}.actions(),
		[]action{
			memoryGroup.bindScreen(w.env, "e", "edit: draw patterns", w.newEditor).hinted("edit").withPatterns(),
		},
		w.explorePages(),
		[]action{w.tour.startAction()},
		w.tour.actions(),
		[]action{newSetAction(w.env, w.newEditor)},
		undoActions(w.env, ""),
		[]action{w.opening.patternsAction().hinted("open"), w.opening.cuesAction()},
		w.saving.actions(),
		[]action{backAction(w.back), actionListAction(w.env)},
		w.helpAndQuit(),
	)
}

func (w *workbench) newEditor() screen {
	return &editor{env: w.env, panels: w.panels, tour: w.tour, opening: w.opening, saving: w.saving}
}

func (w *workbench) choose() {
	switch {
	case w.tour.takesEnter():
		w.tour.advance()
	case w.tour.isOn() && w.panels.focus == view.NodesPanel && !w.panels.cursor.shown:
		// One Enter too many must not spoil a lesson's cue.
	default:
		w.panels.choose()
	}
}

// back undoes one level of whatever is going on, and never quits.
func (w *workbench) back() {
	switch {
	case w.session.CancelWork():
	case w.panels.zoomed:
		w.panels.zoomed = false
	default:
		w.session.Playback.StepBy(0)
		w.panels.focus, w.panels.cursor.shown = view.NodesPanel, false
	}
}

func (w *workbench) reconcile() {
	w.panels.reconcile()
	w.tour.follow()
}

func (w *workbench) body(int, int) view.Drawer { return w.panels.bench() }

func (w *workbench) caption() *view.Caption { return w.tour.caption() }

func (w *workbench) badge() view.Span {
	playback, verdict := w.session.Playback, w.session.Snapshot().Verdict
	switch steps := playback.Speed().Steps; {
	case playback.IsPlaying() && steps > 1:
		return view.Span{Text: fmt.Sprintf("PLAYING x%d", steps), Tone: view.Accent}
	case playback.IsPlaying() || playback.IsSeeking():
		return view.Span{Text: "PLAYING", Tone: view.Accent}
	case verdict != nil:
		return view.Span{Text: strings.ToUpper(report.Status(*verdict)), Tone: report.Tone(*verdict)}
	}
	return view.Span{Text: "PAUSED", Tone: view.Dim}
}

func (w *workbench) status() statusPair {
	now := w.session.Snapshot()
	return statusPair{w.headline(now), w.detail(now)}
}

// headline says what the run came to or, until then, what it started from.
func (w *workbench) headline(now session.Snapshot) view.Line {
	if now.Verdict != nil {
		return report.Ending(now.Network, *now.Verdict, now.Run.Steps())
	}
	training := trainingLine(w.session)
	if w.topCaption() != nil && now.Network != nil {
		return nil
	}
	return append(view.Say(view.Dim, "cue: ").And(view.Plain, report.Cue(now.Workspace)+"   "), training...)
}

// trainingLine says which rule was chosen and why, or that there is no network.
func trainingLine(s *session.Session) view.Line {
	if n := s.Network(); n != nil {
		return view.Say(view.Dim, report.Training(n))
	}
	if isTraining, _ := s.IsTraining(); !isTraining {
		return view.Say(view.Warn, "not trained: space tries again, m takes another rule")
	}
	return nil
}

// detail explains whatever the user is looking at.
func (w *workbench) detail(now session.Snapshot) view.Line {
	if line := w.panels.detail(now); line != nil {
		return line
	}
	switch {
	case now.Verdict != nil && !now.Verdict.Succeeded():
		return view.Say(view.Warn, report.Advice(now.Network, *now.Verdict))
	case now.Run != nil && now.Run.Steps() > 0:
		return report.Step(now.Network, now.Dynamics(now.Rule), now.Run, w.width-1)
	case now.Verdict != nil && now.HasPatterns():
		return view.Say(view.Dim, "n adds noise, g hides half, and the arrows and enter flip nodes")
	case now.Verdict != nil:
		return view.Say(view.Dim, "a draws a random cue, and the arrows and enter flip nodes")
	case w.topCaption() != nil:
		return nil
	case now.IsSync():
		return view.Say(view.Dim, "space plays the recall, all nodes at once")
	}
	if steps := w.session.Playback.Speed().Steps; steps > 1 {
		return view.Say(view.Dim, fmt.Sprintf("space plays the recall, %d nodes a tick; . takes one node", steps))
	}
	return view.Say(view.Dim, "space plays the recall, one node at a time")
}
