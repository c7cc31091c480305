package model

import (
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// An energyPanel graphs the run, and moves through it.
type energyPanel struct {
	*env
	cursor *gridCursor
}

func (p *energyPanel) move(by offset) {
	playback := p.session.Playback
	p.cursor.shown = false
	playback.StepBy(by.right + by.down*playback.SweepLength())
}

func (p *energyPanel) choose() {
	p.cursor.shown = false
	p.session.Playback.PlayOrPause()
}

func (p *energyPanel) detail(session.Snapshot) view.Line { return nil }

func (p *energyPanel) data(now session.Snapshot) view.Energy {
	run := now.Run
	if run == nil {
		return view.Energy{}
	}
	energy := view.Energy{
		At: run.EnergyAt, Steps: run.Steps(), PerSweep: run.StepsPerSweep(), Sweeps: run.Sweeps(), Flips: run.Flips(),
		Reference: run.EnergyAt(0), ReferenceName: "cue",
		Caveat: report.EnergyCaveat(now.Network, now.Dynamics(now.Rule)),
	}
	if now.HasPatterns() {
		target := now.Target()
		energy.Reference, energy.ReferenceName = now.Network.Report(target).Energy, now.Set.Patterns[target].Name
	}
	return energy
}
