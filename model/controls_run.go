package model

import (
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
)

// runControls are the keys that move through the run.
type runControls struct {
	*env
	panels *panels
}

func (c runControls) actions() []action {
	// Moving through the run hides the cursor, so that the node being updated shows.
	move := func(label, name string, do func(*session.Playback), keys ...string) action {
		return runGroup.bind(label, name, func() {
			c.panels.cursor.shown = false
			do(c.session.Playback)
		}, keys...)
	}
	return []action{
		move("space", "play or pause", (*session.Playback).PlayOrPause, " ").hinted("play"),
		move(".", "step forward", func(p *session.Playback) { p.StepBy(1) }).hinted("step"),
		move(",", "step back", func(p *session.Playback) { p.StepBy(-1) }).hinted("back"),
		move("f", "skip to the next flip", (*session.Playback).SkipToFlip),
		move("pgdn", "one sweep forward", func(p *session.Playback) { p.StepBy(p.SweepLength()) }, "pgdown"),
		move("pgup", "one sweep back", func(p *session.Playback) { p.StepBy(-p.SweepLength()) }),
		move("end", "run to the end", func(p *session.Playback) { p.GoTo(session.End) }),
		move("home", "rewind to the cue", func(p *session.Playback) { p.GoTo(0) }),
		runGroup.bind("+", "faster", func() { c.changePace(1) }, "+", "="),
		runGroup.bind("-", "slower", func() { c.changePace(-1) }),
	}
}

func (c runControls) changePace(by int) {
	c.session.Playback.ChangePace(by)
	speed := c.session.Playback.Speed()
	c.session.Say("speed: %s a tick, %.3g ticks a second", report.Count(speed.Steps, "step"), 1/speed.Tick.Seconds())
}
