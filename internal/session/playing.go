package session

import (
	"context"
	"time"
)

// This file moves the run tick by tick.

// PlayOrPause stops a run that is moving. Otherwise it plays, from the cue if the run has ended.
func (p *Playback) PlayOrPause() {
	if p.playing || p.seeking {
		p.GoTo(p.Position())
		return
	}
	p.session.training.retry()
	delay := QuickTick // The user has had time to look.
	if p.ending != nil {
		p.Rewind()
		delay = p.tickDelay()
	}
	p.playing, p.idleTicks = true, -1
	p.tickAfter(delay, p.chain)
}

// tickDelay is the time for which the present step stays on show.
func (p *Playback) tickDelay() time.Duration {
	const timeToLook = time.Second // at the scan, and at the cue that was cut from it
	if p.prepared.Fit != nil && p.session.ws.Step <= 0 {
		return max(p.Speed().Tick, timeToLook)
	}
	return p.Speed().Tick
}

func (p *Playback) tickAfter(delay time.Duration, chain int) {
	p.measure()
	p.session.Jobs.After(delay, func() {
		if chain != p.chain {
			return
		}
		if p.run != nil {
			p.tick()
		}
		p.tickAfter(p.tickDelay(), chain)
	})
}

// tick asks for the next steps. Once nothing has changed for a while it skips to the next flip, unless slowed down.
func (p *Playback) tick() {
	p.idleTicks++
	if p.run.Flips() != p.flipsAtTick {
		p.idleTicks, p.flipsAtTick = 0, p.run.Flips()
	}
	speed, mostIdleTicks := p.Speed(), 0
	if speed.Steps == 1 { // The visits can be followed, and are worth a look.
		mostIdleTicks = 15
	}
	if p.idleTicks > mostIdleTicks && p.Pace >= 0 {
		speed.Steps, speed.Flips = End, 1
	}
	p.session.ws.Step = p.stepAfter(speed.Steps)
	p.stopAfterFlips(speed.Flips)
}

// measure finds the length of the run in the background, unless that is known.
func (p *Playback) measure() {
	n, ws := p.session.Network(), p.session.ws
	if p.run == nil || n == nil || p.length.steps > 0 || p.measuring.Busy() {
		return
	}
	task := func(ctx context.Context, _ func(float64)) (Event, error) {
		length, err := measureRun(ctx, n, ws)
		return func() { p.length = length }, err
	}
	p.session.Jobs.Start(&p.measuring, Job{Queue: TrainingQueue, Task: task})
}

// speeds takes a run to last at least a sweep. Until it is measured, a quarter of the nodes are taken to flip.
func (p *Playback) speeds() (all []Speed, normal int) {
	length := p.length
	if length.steps == 0 {
		length.flips = p.session.ws.Set.Shape.Nodes() / 4
	}
	length.steps = max(length.steps, p.SweepLength())
	return speeds(length)
}

// Speed returns the speed at which the run plays.
func (p *Playback) Speed() Speed {
	all, normal := p.speeds()
	return all[min(max(normal+p.Pace, 0), len(all)-1)]
}

// ChangePace moves to a faster speed, or with -1 to a slower one.
func (p *Playback) ChangePace(by int) {
	all, normal := p.speeds()
	within := func(pace int) int { return min(max(pace, -normal), len(all)-1-normal) }
	p.Pace = within(within(p.Pace) + by)
}
