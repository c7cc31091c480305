package model

import (
	"errors"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// An energyPanel shows the run over time in one of several views, and moves through it.
type energyPanel struct {
	*env
	cursor *gridCursor
	chosen view.EnergyView
	ahead  runAhead
	// rival is the user's pick for the landscape's second pattern. It lapses when the patterns' identity changes.
	rival      int
	rivalAmong *patterns.Pattern
}

// unavailable says why a view cannot show this memory, or returns "".
func (p *energyPanel) unavailable(v view.EnergyView, now session.Snapshot) string {
	switch d := describer(now); v {
	case view.CurveView:
		return d.NoEnergy
	case view.OverlapsView:
		return d.NoOverlaps
	default:
		return d.NoLandscape()
	}
}

// shown is the chosen view or, while that is unavailable, one that is not.
func (p *energyPanel) shown(now session.Snapshot) view.EnergyView {
	for _, v := range []view.EnergyView{p.chosen, view.CurveView} {
		if p.unavailable(v, now) == "" {
			return v
		}
	}
	return view.OverlapsView
}

// show changes to a view, or says why not and reports false.
func (p *energyPanel) show(v view.EnergyView) bool {
	if reason := p.unavailable(v, p.session.Snapshot()); reason != "" {
		p.session.Say("%s", reason)
		return false
	}
	p.chosen = v
	return true
}

func (p *energyPanel) next() {
	p.show((p.shown(p.session.Snapshot()) + 1) % view.EnergyViewCount)
}

func (p *energyPanel) move(by offset) {
	now, playback := p.session.Snapshot(), p.session.Playback
	if by.down != 0 && p.shown(now) == view.LandscapeView {
		p.stepRival(now, by.down)
		return
	}
	p.cursor.shown = false
	playback.StepBy(by.right + by.down*playback.SweepLength())
}

func (p *energyPanel) choose() {
	p.cursor.shown = false
	p.session.Playback.PlayOrPause()
}

func (p *energyPanel) detail(now session.Snapshot) view.Line {
	if p.shown(now) != view.LandscapeView || p.session.Playback.Position() > 0 || p.topCaption() != nil {
		return nil
	}
	return view.Say(view.Dim, "space rolls the marble; z zooms; up and down pick a rival pattern")
}

// pickedRival returns the index of the user's pick, or [experiment.None].
func (p *energyPanel) pickedRival(set patterns.Set) int {
	if p.rival < len(set.Patterns) && workspace.Identity(set.Patterns) == p.rivalAmong {
		return p.rival
	}
	return experiment.None
}

// pickRival takes a pattern as the rival unless it is the run's own, and reports whether it did.
func (p *energyPanel) pickRival(now session.Snapshot, k int) bool {
	own := now.Cue.Pattern
	if relief := p.ahead.relief; relief != nil {
		own = relief.Pattern
	}
	if k == own {
		return false
	}
	p.rival, p.rivalAmong = k, workspace.Identity(now.Set.Patterns)
	return true
}

// stepRival goes round the patterns, from the rival on show to the next that can be one.
func (p *energyPanel) stepRival(now session.Snapshot, direction int) {
	k, count := p.pickedRival(now.Set), len(now.Set.Patterns)
	if k == experiment.None && p.ahead.relief != nil {
		k = p.ahead.relief.Rival
	}
	for range count {
		k = (max(k, 0) + direction + count) % count
		if p.pickRival(now, k) {
			p.session.Say("the rival, a second pattern on the path, is now %s", now.Set.Patterns[k].Name)
			return
		}
	}
	p.session.Say("there is no second pattern to be the rival")
}

func (p *energyPanel) askRival() {
	hint := "a pattern's name or number; enter alone takes the runner-up"
	p.askText("rival", hint, func(text string) error {
		now := p.session.Snapshot()
		if text == "" {
			p.rivalAmong = nil
			return nil
		}
		named, _, err := now.Set.Choose(text)
		if err != nil {
			return err
		}
		for _, k := range named {
			if p.pickRival(now, k) {
				return nil
			}
		}
		return errors.New("the rival must differ from the cue's pattern")
	})
}

func (p *energyPanel) reconcile(layout view.Layout) {
	now := p.session.Snapshot()
	shown := p.shown(now)
	if layout[view.EnergyPanel].Width == 0 {
		shown = view.CurveView // which needs no work
	}
	p.ahead.reconcile(p.session, now, shown, p.pickedRival(now.Set))
}

func (p *energyPanel) data(now session.Snapshot) view.PanelView {
	if now.Run == nil {
		return view.Energy{}
	}
	switch p.shown(now) {
	case view.LandscapeView:
		return p.ahead.landscape(now.Run)
	case view.OverlapsView:
		return p.ahead.overlaps(now.Run)
	}
	energy := view.Energy{
		Progress: report.RunProgress(now.Run), At: now.Run.EnergyAt,
		Reference: now.Run.EnergyAt(0), ReferenceName: "cue",
		Caveat: report.EnergyCaveat(now.Network, now.Dynamics(now.Rule)),
	}
	if target := now.Target(); target != engine.None {
		energy.Reference = now.Network.Report(target).Energy
		energy.ReferenceName = report.QuotedIfNumber(now.Set.Patterns[target].Name)
	}
	if dynamics, perSweep := now.Dynamics(now.Rule), now.Run.StepsPerSweep(); dynamics.Anneals() {
		energy.Temperature = func(step int) float64 { return dynamics.TemperatureAfter(step / perSweep) }
	}
	if now.Puzzle != nil {
		energy.Unscaled = now.Run.StepsPerSweep()
		energy.Reference, energy.ReferenceName = report.PuzzleGoal(now.Network, now.Run)
	}
	return energy
}
