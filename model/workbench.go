package model

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// The workbench is the screen at the bottom of the stack: the panels, and the keys that work on the run.
type workbench struct {
	*env
	panels *panels
	tour   *tour
	// evaluations keeps the last evaluation.
	evaluations evaluationCache
	// noticed holds the notices about networks that have been given.
	noticed map[notice]bool
}

// A notice is something to say once about the patterns from one source.
type notice struct{ source, text string }

func newWorkbench(e *env) *workbench {
	panels := newPanels(e)
	tour := &tour{env: e, panels: panels, lessons: lesson.Lessons}
	return &workbench{env: e, panels: panels, tour: tour, noticed: map[notice]bool{}}
}

func (w *workbench) actions() []action {
	return slices.Concat(
		controls{w.env}.runActions(w.panels.hideCursor),
		classActions(w.env),
		controls{w.env}.cueActions(),
		[]action{
			panelsGroup.bind("tab", "next panel", func() { w.panels.stepFocus(1) }).mainHinted("panel"),
			panelsGroup.bind("shift+tab", "previous panel", func() { w.panels.stepFocus(-1) }),
			arrowsAction(func(by offset) { w.panels.focused().move(by) }),
			enterAction(w.choose),
		},
		w.panels.actions(),
		controls{w.env}.memoryActions(),
		[]action{
			memoryGroup.bindScreen(w.env, "e", "edit: draw patterns", w.newEditor).hinted("edit").withPatterns(),
		},
		w.explorePages(),
		[]action{w.tour.startAction()},
		w.tour.actions(),
		[]action{newSetAction(w.env, w.newEditor)},
		undoActions(w.env, ""),
		[]action{opening{w.env}.patternsAction().mainHinted("open"), opening{w.env}.cuesAction()},
		saveActions(w.env),
		[]action{backAction(w.back)},
		w.findHelpAndQuit(),
	)
}

func (w *workbench) newEditor() screen { return &editor{env: w.env, panels: w.panels, tour: w.tour} }

func (w *workbench) choose() {
	switch {
	case w.tour.takesEnter():
		w.tour.advance()
	case w.tour.isOn() && w.panels.wouldFlipUnseen():
		// One Enter too many must not spoil a lesson's cue.
	default:
		w.panels.focused().choose()
	}
}

// back undoes one level of whatever is going on, and never quits.
func (w *workbench) back() {
	if !w.session.CancelWork() && !w.panels.unzoom() {
		w.session.Playback.StepBy(0)
		w.panels.focusNodes()
		w.panels.hideCursor()
	}
}

func (w *workbench) reconcile() {
	w.evaluations.dropUnless(w.session.Workspace())
	w.panels.reconcile()
	w.tour.follow()
	w.session.SetView(w.panels.view(), w.tour.number())
	w.giveNotices()
}

// giveNotices says once each what there is to say about a network.
func (w *workbench) giveNotices() {
	n, ws := w.session.Network(), w.session.Workspace()
	if _, isFollowing := w.stack.top().(*follower); n == nil || w.topCaption() != nil || isFollowing {
		return
	}
	text := report.GreysNotice(ws.Set, n.Rule())
	if given := (notice{ws.LoadedFrom(), text}); text != "" && !w.noticed[given] {
		w.noticed[given] = true
		w.session.Notify(text)
	}
}

func (w *workbench) body(int, int) view.Drawer { return w.panels.data() }

func (w *workbench) caption() *view.Caption { return w.tour.caption() }

func (w *workbench) badge() view.Span {
	playback, ending := w.session.Playback, w.session.Snapshot().Ending
	switch {
	case playback.IsPlaying() || playback.IsSeeking():
		return view.Span{Text: "PLAYING", Tone: view.Accent}
	case ending != nil:
		return view.Span{Text: strings.ToUpper(report.Status(*ending)), Tone: report.Tone(*ending)}
	}
	return view.Span{Text: "PAUSED", Tone: view.Dim}
}

func (w *workbench) status() statusPair {
	now := w.session.Snapshot()
	switch {
	case now.Ending != nil:
		return statusPair{report.SummaryWithSteps(now.Network, *now.Ending, now.Run.Steps()), w.detail(now)}
	case now.ShowsScan():
		found := view.Say(view.Dim, "best fit: ").And(view.Plain, report.Placement(now.Began.Fit))
		if w.topCaption() != nil {
			return statusPair{found}
		}
		const hint = "   space cuts it out and recalls it; c takes the next"
		return statusPair{found, view.Say(view.Plain, report.CueName(now.Cue)).And(view.Dim, hint)}
	case w.topCaption() != nil && now.Network != nil && now.Began.Fit != nil && now.Step == 0:
		return statusPair{nil, view.Say(view.Dim, "cue: ").And(view.Plain, report.Cue(now.Workspace, now.Began))}
	case w.topCaption() != nil && now.Network != nil:
		return statusPair{nil, w.detail(now)}
	}
	if now.Puzzle != nil {
		about := ": " + report.PuzzleAbout[now.Puzzle.Problem().Kind]
		return statusPair{view.Say(view.Strong, report.PuzzleName(now.Puzzle)).And(view.Plain, about), w.detail(now)}
	}
	label, training := report.Cue(now.Workspace, now.Began)+"   ", trainingNote(w.session)
	cue := view.Say(view.Dim, "cue: ").And(view.Plain, label)
	if lipgloss.Width(" cue: "+label+training.Text) <= w.width {
		return statusPair{append(cue, training), w.detail(now)}
	}
	if w.session.Playback.Position() > 0 || w.panels.focused().detail(now) != nil {
		return statusPair{cue, w.detail(now)}
	}
	// Why the rule was chosen matters more than the hint to play, which the footer has too.
	lines := twoLines(training.Tone, training.Text, w.width)
	if lines[1] == nil {
		return statusPair{cue, lines[0]}
	}
	return lines
}

// trainingNote says which rule was chosen and why, or that there is no network.
func trainingNote(s *session.Session) view.Span {
	if n := s.Network(); n != nil {
		return view.Span{Text: report.Training(n), Tone: view.Dim}
	}
	if isTraining, _ := s.IsTraining(); !isTraining {
		return view.Span{Text: "not trained: space tries again, m takes another rule", Tone: view.Warn}
	}
	return view.Span{}
}

// detail explains whatever the user is looking at.
func (w *workbench) detail(now session.Snapshot) view.Line {
	if line := w.panels.focused().detail(now); line != nil {
		return line
	}
	switch {
	case now.Ending != nil && !now.Ending.Succeeded():
		advice := view.Say(view.Warn, report.Advice(now.Network, *now.Ending))
		withKey := advice.And(view.Accent, "   I").And(view.Dim, " inspects")
		if withKey.Width() < w.width && now.HasPatterns() {
			return withKey
		}
		return advice
	case now.Run != nil && now.Run.Steps() > 0:
		return report.Step(now.Network, now.Run, w.width-1)
	case now.Ending != nil:
		return view.Say(view.Dim, describer(now).OtherCues+", and the arrows and enter flip nodes")
	case w.topCaption() != nil || w.session.Playback.IsPlaying():
		return nil
	}
	plays := view.Say(view.Accent, "space").And(view.Plain, " plays the "+describer(now).Search+".")
	if w.tour.wasTaken || now.Puzzle != nil {
		return plays
	}
	return plays.And(view.Dim, "  New to Hopfield nets? ").And(view.Accent, "G").And(view.Dim, " starts a guided tour.")
}
