package model

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// controls are the keys of the workbench that work on the session, whichever panel has the focus.
type controls struct{ *env }

// runActions are the keys that move through the run. Each calls beforeMove first.
func (c controls) runActions(beforeMove func()) []action {
	move := func(label, name string, do func(*session.Playback), keys ...string) action {
		return runGroup.bind(label, name, func() {
			beforeMove()
			do(c.session.Playback)
		}, keys...)
	}
	return []action{
		move("space", "play or pause", (*session.Playback).PlayOrPause, " ").mainHinted("play").
			alsoCalled("run recall start"),
		move(".", "step forward", func(p *session.Playback) { p.StepBy(1) }).mainHinted("step"),
		move(",", "step back", func(p *session.Playback) { p.StepBy(-1) }).hinted("back"),
		move("f", "skip to the next flip", (*session.Playback).SkipToFlip),
		move("pgdn", "one sweep forward", func(p *session.Playback) { p.StepBy(p.SweepLength()) }, "pgdown"),
		move("pgup", "one sweep back", func(p *session.Playback) { p.StepBy(-p.SweepLength()) }),
		move("end", "run to the end", func(p *session.Playback) { p.GoTo(session.End) }),
		move("home", "rewind to the cue", (*session.Playback).Rewind),
		runGroup.bind("+", "faster", func() { changePace(c.session, 1) }, "+", "=").alsoCalled("speed"),
		runGroup.bind("-", "slower", func() { changePace(c.session, -1) }).alsoCalled("speed"),
	}
}

func changePace(s *session.Session, by int) {
	s.Playback.ChangePace(by)
	speed := s.Playback.Speed()
	s.Say("speed: %.3g ticks a second, each of up to %s", 1/speed.Tick.Seconds(), report.Count(speed.Steps, "step"))
}

// cueActions are the keys that make a cue.
func (c controls) cueActions() []action {
	cue := func(label, name string, makeCue func(workspace.Workspace) workspace.Cue) action {
		return cueGroup.bind(label, name, func() { c.session.SetCue(makeCue(c.session.Workspace())) })
	}
	clean := func(ws workspace.Workspace) workspace.Cue { return ws.CleanCue(ws.Cue.Pattern) }
	return []action{
		showPatternAction(c.env),
		cue("n", "try a puzzle again", workspace.Workspace.SameCueAgain).mainHinted("again").when(c.isPuzzle),
		cueGroup.bind("n", "a new noisy cue", func() { cueAfresh(c.session) }).hinted("noise").withPatterns(),
		cue("r", "reset to the clean pattern", clean).hinted("reset").withPatterns(),
		cue("g", "a fragment: hide a half", workspace.Workspace.FragmentCue).withPatterns(),
		cue("b", "a blank cue", workspace.Workspace.BlankCue).notForPuzzles(),
		cue("a", "a random cue", workspace.Workspace.RandomCue).notForPuzzles(),
		cue("i", "the inverse of the pattern", workspace.Workspace.InverseCue).withPatterns(),
		cueGroup.bind("t", "a mixture of three", c.mixture).notForPuzzles(),
		cueGroup.bind("c", "next cue from your files", c.nextOwnCue).notForPuzzles(),
		cueGroup.bind("", "invert the cues from your files", c.invertOwnCues).when(c.hasOwnCues),
	}
}

func showPatternAction(e *env) action {
	show := func(k int) { e.session.ShowPattern(k) }
	return cueGroup.bindEach("1-9", "show that pattern", show, "1", "2", "3", "4", "5", "6", "7", "8", "9")
}

// cueAfresh damages the selected pattern anew.
func cueAfresh(s *session.Session) {
	ws := s.Workspace()
	s.SetCue(ws.FreshCue())
	if ws.Settings.Damage.IsNone() {
		s.Say("noise is 0%%; to raise it, type :noise 20")
	}
}

func (c controls) mixture() {
	cue, err := c.session.Workspace().MixtureCue()
	if err != nil {
		c.session.Fail(err)
		return
	}
	c.session.SetCue(cue)
}

func (c controls) isPuzzle() bool { return c.session.Workspace().Puzzle != nil }

func (c controls) hasOwnCues() bool { return len(c.session.Workspace().Cues) > 0 }

func (c controls) invertOwnCues() {
	c.session.Fail(c.session.Change(c.session.Workspace().WithCuesInverted()))
}

func (c controls) nextOwnCue() {
	ws := c.session.Workspace()
	if len(ws.Cues) == 0 {
		c.session.Say("there are no cues from files; ? lists the keys that make or open some")
		return
	}
	next := (ws.OwnCueOnShow() + 1) % len(ws.Cues)
	c.session.SetCue(ws.WithOwnCue(next).Cue)
}

// memoryActions are the keys that change what is stored, and how.
func (c controls) memoryActions() []action {
	set := func(label, name string, setting *settings.Setting, edit func(*settings.Settings)) action {
		return memoryGroup.bind(label, name, func() { adjust(c.session, setting, edit) })
	}
	restore := func(s *settings.Settings) { s.Degrade = 0 }
	toggleSelfWeights := func(s *settings.Settings) { s.SelfWeights = !s.SelfWeights }
	return []action{
		set("m", "next rule, same cue", settings.Rule, c.nextRule).mainHinted("rule").alsoCalled("change").
			notForPuzzles(),
		memoryGroup.bind("p", "next set of patterns", func() { stepSet(c.env, 1) }).hinted("set"),
		set("d", "degrade: cut more weights", settings.Degrade, degradeMore),
		set("D", "restore the cut weights", settings.Degrade, restore),
		set("w", "self-weights on or off", settings.SelfWeights, toggleSelfWeights),
		set("y", "sync updates on or off", settings.Update, c.toggleSync),
		memoryGroup.bind("S", "store state as a pattern", c.storeState).notForPuzzles(),
	}
}

// adjust changes one setting, or says why not.
func adjust(s *session.Session, setting *settings.Setting, edit func(*settings.Settings)) {
	s.Fail(s.Adjust(setting, func(values *settings.Settings) error {
		edit(values)
		return nil
	}))
}

func (c controls) nextRule(s *settings.Settings) {
	now := c.session.Snapshot()
	s.Rule = settings.Cycle(now.Rules(), now.Rule, 1)
}

func degradeMore(s *settings.Settings) {
	for _, stage := range []float64{0.25, 0.5, 0.75, 0.9, 0.95, 1} {
		if stage > s.Degrade {
			s.Degrade = stage
			return
		}
	}
}

func (c controls) toggleSync(s *settings.Settings) {
	now := c.session.Snapshot()
	wanted := hopfield.Sync
	if now.IsSync() {
		wanted = hopfield.Sequential
	}
	s.Update = "" // the rule's own, if that will do
	if s.UpdateUnder(now.Rule) != wanted {
		s.Update = wanted
	}
}

func (c controls) storeState() {
	now := c.session.Snapshot()
	addPattern(c.session, len(now.Set.Patterns), now.Kind.Seen(now.State).Clone())
}

func addPattern(s *session.Session, k int, sample hopfield.Sample) {
	if err := s.AddPattern(k, sample); err != nil {
		s.Fail(err)
		return
	}
	s.Say("stored as pattern %s", s.Workspace().Selected().Name)
}

// stepSet moves to the next set of patterns, or with -1 to the one before.
func stepSet(e *env, direction int) {
	e.moveToSet(func() (workspace.Workspace, error) { return e.session.NeighbourSet(direction) })
}

// undoActions are undo, with the footer's word for it, and redo.
func undoActions(e *env, hint string) []action {
	undo := func() {
		if !e.session.Undo() {
			e.session.Say("there is nothing to undo")
		}
	}
	redo := func() {
		if !e.session.Redo() {
			e.session.Say("there is nothing to redo")
		}
	}
	return []action{keepGroup.bind("u", "undo", undo).hinted(hint), keepGroup.bind("U", "redo", redo, "U", "ctrl+r")}
}
