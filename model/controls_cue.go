package model

import (
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
)

// cueControls are the keys that make a cue.
type cueControls struct{ *env }

func (c cueControls) actions() []action {
	cue := func(label, name string, makeCue func(workspace.Workspace) workspace.Cue) action {
		return cueGroup.bind(label, name, func() { c.session.SetCue(makeCue(c.session.Workspace())) })
	}
	clean := func(ws workspace.Workspace) workspace.Cue { return ws.CleanCue(ws.Cue.Pattern) }
	return []action{
		showPatternAction(c.env),
		cueGroup.bind("n", "a new noisy cue", func() { cueAfresh(c.session) }).hinted("noise").withPatterns(),
		cue("r", "reset to the clean pattern", clean).hinted("reset").withPatterns(),
		cue("g", "a fragment: hide a half", workspace.Workspace.FragmentCue).withPatterns(),
		cue("b", "a blank cue", workspace.Workspace.BlankCue),
		cue("a", "a random cue", workspace.Workspace.RandomCue),
		cue("i", "the inverse of the pattern", workspace.Workspace.InverseCue).withPatterns(),
		cueGroup.bind("t", "a mixture of three", c.mixture),
		cueGroup.bind("c", "next cue from your files", c.nextOwnCue),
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
		s.Say("noise is 0%%; raise it in Settings, with Tab and the arrows")
	}
}

func (c cueControls) mixture() {
	cue, err := c.session.Workspace().MixtureCue()
	if err != nil {
		c.session.Fail(err)
		return
	}
	c.session.SetCue(cue)
}

func (c cueControls) hasOwnCues() bool { return len(c.session.Workspace().Cues) > 0 }

func (c cueControls) invertOwnCues() {
	c.session.Fail(c.session.Change(c.session.Workspace().WithCuesInverted()))
}

func (c cueControls) nextOwnCue() {
	ws := c.session.Workspace()
	if len(ws.Cues) == 0 {
		c.session.Say("there are no cues from files; ? lists the keys that make or open some")
		return
	}
	next := (ws.OwnCueOnShow() + 1) % len(ws.Cues)
	c.session.SetCue(ws.WithOwnCue(next).Cue)
}
