package session

import (
	"context"
	"fmt"
	"math"
	"time"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

const (
	usualTimeSlice = 10 * time.Millisecond
	// End is a step that every run stops before.
	End = math.MaxInt / 2
)

// Playback is the run on show, which follows the workspace's step.
type Playback struct {
	// TimeSlice is the longest that one [Session.Reconcile] spends on the run, so that keys are not kept waiting.
	TimeSlice time.Duration
	// Pace counts the speeds above the normal one, or below it if negative.
	Pace int

	session *Session
	run     engine.Run
	origin  runOrigin
	cue     hopfield.Sample
	// prepared is what the run started from.
	prepared workspace.Prepared
	// ending is set while the run stands at its end.
	ending   *network.Ending
	advising Slot

	playing bool
	// chain numbers the chains of ticks, so that pausing ends one for good.
	chain int
	// seeking is set while a slice of a long seek is due. It stops early at untilFlips, unless that is 0.
	seeking    bool
	untilFlips int
	// idleTicks counts the ticks since the run's count of flips became flipsAtTick.
	idleTicks, flipsAtTick int
	// length is zero until the run has been played, and measured.
	length    runLength
	measuring Slot
}

// A runOrigin is what a run was made from, but for the nodes of its cue.
type runOrigin struct {
	memory engine.Memory
	// dynamics has the settings of the run, and the draw of its luck.
	dynamics    string
	preparation workspace.Preparation
}

func (p *Playback) reconcile() {
	n, ws := p.session.Network(), p.session.ws
	if n == nil {
		p.run = nil
		p.dropEnding()
		return
	}
	p.startRun(n, ws)
	if p.run == nil || !p.seek() || p.showsScan() || p.run.Status() == hopfield.Running {
		return
	}
	p.Pause()
	if p.ending == nil {
		p.ending = new(n.Judge(ws, p.run))
		p.seekBetterRule(n, ws)
	}
	if mirrored := p.session.mirrored; mirrored != nil && mirrored.Ending != nil {
		p.ending = mirrored.Ending
	}
}

// seekBetterRule completes the ending's advice, once a rule has been seen to recall the cue.
func (p *Playback) seekBetterRule(n *network.Network, ws workspace.Workspace) {
	ending, workers := p.ending, p.session.Limits.Workers()
	if !ending.Advice.BlamesRule() || p.session.mirrored != nil {
		return
	}
	task := func(ctx context.Context, _ func(float64)) (Event, error) {
		rule := n.RuleThatRecalls(ctx, ws, workers)
		advised := *ending // Others may be reading the first.
		advised.Advice.BetterRule = rule
		return func() { p.ending = &advised }, nil
	}
	p.session.Jobs.Start(&p.advising, Job{Queue: TrainingQueue, Task: task})
}

// dropEnding forgets the ending, and stops any search for its advice.
func (p *Playback) dropEnding() {
	p.ending = nil
	p.advising.Cancel()
}

// IsAdvising reports whether the ending's advice has yet to be completed.
func (p *Playback) IsAdvising() bool { return p.advising.Busy() }

func (p *Playback) startRun(n *network.Network, ws workspace.Workspace) {
	dynamics := fmt.Sprint(ws.Settings.Key(settings.Running), ws.Cue.Draw)
	origin := runOrigin{memory: n.Memory, dynamics: dynamics, preparation: ws.Preparation()}
	if p.run != nil && p.origin == origin && p.cue.Equal(ws.Cue.Base) {
		return
	}
	run, err := n.Start(ws, true)
	p.session.Fail(err)
	p.run, p.origin, p.cue, p.prepared = run, origin, ws.Cue.Base, ws.Prepared()
	p.length = runLength{}
	p.measuring.Cancel()
	p.dropEnding()
}

func (p *Playback) showsScan() bool { return p.session.ws.Step == workspace.ScanStep }

// seek moves the run toward the workspace's step for one slice of time, and reports whether it got there.
func (p *Playback) seek() bool {
	s := p.session
	if s.ws.Step < 0 && p.prepared.Fit == nil {
		s.ws.Step = 0
	}
	if p.showsScan() {
		p.dropEnding()
		return p.run.Seek(s.ctx, 0) == nil
	}
	if p.run.Steps() == s.ws.Step {
		return true
	}
	ctx, cancel := context.WithTimeout(s.ctx, p.TimeSlice)
	defer cancel()
	p.dropEnding()
	if p.advance(ctx, s.ws.Step) == nil {
		s.ws.Step, p.untilFlips = p.run.Steps(), 0
		return true
	}
	if !p.seeking {
		p.seeking = true
		s.Jobs.After(0, func() { p.seeking = false })
	}
	return false
}

// advance takes at least one step forward, however little time there is.
func (p *Playback) advance(ctx context.Context, step int) error {
	if step > p.run.Steps() {
		p.run.Step()
	}
	if p.untilFlips == 0 {
		return p.run.Seek(ctx, step)
	}
	for p.run.Steps() < step && p.run.Flips() < p.untilFlips && p.run.Status() == hopfield.Running {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.run.Step()
	}
	return nil
}

// IsPlaying reports whether the run moves tick by tick.
func (p *Playback) IsPlaying() bool { return p.playing }

// IsSeeking reports whether the run is on its way to a distant step.
func (p *Playback) IsSeeking() bool { return p.seeking }

// Position is the step on show or, while there is no run yet, the one asked for.
func (p *Playback) Position() int {
	if p.run == nil || p.showsScan() {
		return p.session.ws.Step
	}
	return p.run.Steps()
}

// SweepLength is the number of steps in a sweep.
func (p *Playback) SweepLength() int {
	switch {
	case p.run != nil:
		return p.run.StepsPerSweep()
	case p.isSync():
		return 1
	}
	return p.session.ws.Set.Shape.Nodes()
}

func (p *Playback) isSync() bool {
	ws := p.session.ws
	return ws.Settings.UpdateUnder(ws.Rule()) == hopfield.Sync
}

// GoTo pauses at a step, or as near to it as the run goes.
func (p *Playback) GoTo(step int) {
	p.Pause()
	p.session.ws.Step = min(max(step, workspace.ScanStep), End)
}

// Rewind pauses at the cue or, if that was fitted, at its scan.
func (p *Playback) Rewind() {
	p.GoTo(0)
	if p.prepared.Fit != nil {
		p.GoTo(workspace.ScanStep)
	}
}

// StepBy moves forward, or back if steps is negative. Any move forward from the scan stops at the fitted cue.
func (p *Playback) StepBy(steps int) { p.GoTo(p.stepAfter(steps)) }

func (p *Playback) stepAfter(steps int) int {
	if p.showsScan() {
		steps = min(steps, 1)
	}
	return p.Position() + steps
}

// SkipToFlip moves to the next step that changes a node.
func (p *Playback) SkipToFlip() {
	p.GoTo(End)
	p.stopAfterFlips(1)
}

// stopAfterFlips ends the seek that is due early, once it has made so many flips.
func (p *Playback) stopAfterFlips(flips int) {
	p.untilFlips = flips
	if p.run != nil {
		p.untilFlips += p.run.Flips()
	}
}

// Pause stops the ticks, and any seek for flips.
func (p *Playback) Pause() {
	if p.untilFlips > 0 {
		p.session.ws.Step = p.Position()
	}
	p.chain++
	p.playing, p.untilFlips = false, 0
}
