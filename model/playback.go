package model

import (
	"context"
	"fmt"
	"math"
	"time"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
)

// A speed is so many steps a tick.
type speed struct {
	steps int
	tick  time.Duration
}

const (
	quickTick   = time.Second / 30
	normalSpeed = 2
	usualSlice  = 10 * time.Millisecond
	// toTheEnd is a step that every run stops before.
	toTheEnd = math.MaxInt / 2
)

var speeds = []speed{
	{1, time.Second / 2}, {1, time.Second / 8}, {1, quickTick},
	{4, quickTick}, {16, quickTick}, {64, quickTick}, {256, quickTick}, {1024, quickTick}, {8192, quickTick},
}

// playback is the run on show, which follows the workspace's Step.
type playback struct {
	run *hopfield.Run
	// memory, dynamics and cue are what the run was made from.
	memory   *hopfield.Memory
	dynamics hopfield.Dynamics
	cue      hopfield.State
	// verdict is set while the run stands at its end.
	verdict *workspace.Verdict
	playing bool
	speed   int
	// slice is the longest that the main loop spends on a run before it looks at keys again.
	slice time.Duration
	// ticks numbers the chains of ticks, so that pausing ends one for good.
	ticks int
	// seeking is set while a slice of a long seek is due, and toFlip if that should stop at a flip.
	seeking, toFlip bool
}

func (m *Model) startRun() {
	p, n := &m.play, m.network()
	if n == nil {
		p.run, p.verdict = nil, nil
		return
	}
	cue, dynamics := m.ws.Start(), m.ws.Dynamics()
	if p.run != nil && p.memory == n.Memory && p.dynamics == dynamics && p.cue.Equal(cue) {
		return
	}
	run, err := n.Memory.Recall(cue, dynamics)
	if err != nil {
		m.fail(err)
	}
	p.run, p.memory, p.dynamics, p.cue, p.verdict = run, n.Memory, dynamics, cue, nil
}

// seek moves the run toward the workspace's step, a slice of time at once.
func (m *Model) seek() {
	p := &m.play
	if p.run == nil {
		return
	}
	if p.run.Steps() != m.ws.Step {
		ctx, cancel := context.WithTimeout(m.ctx, p.slice)
		defer cancel()
		if p.verdict = nil; p.advance(ctx, m.ws.Step) != nil {
			if !p.seeking {
				p.seeking = true
				m.after(0, func() { p.seeking = false })
			}
			return
		}
		m.ws.Step, p.toFlip = p.run.Steps(), false
	}
	if p.run.Status() != hopfield.Running {
		if m.pause(); p.verdict == nil {
			p.verdict = new(m.network().Judge(m.ws, p.run))
		}
	}
}

// advance takes at least one step forward, however little time there is.
func (p *playback) advance(ctx context.Context, step int) error {
	flips := p.run.Flips()
	if step > p.run.Steps() {
		p.run.Step()
	}
	if !p.toFlip {
		return p.run.Seek(ctx, step)
	}
	for ; p.run.Flips() == flips && p.run.Status() == hopfield.Running; p.run.Step() {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// position is the step on show or, while there is no run yet, the one asked for.
func (m *Model) position() int {
	if m.play.run == nil {
		return m.ws.Step
	}
	return m.play.run.Steps()
}

func (m *Model) sweepLength() int {
	if m.ws.Settings.Update == hopfield.Sync {
		return 1
	}
	return m.ws.Set.Shape.Nodes()
}

func (m *Model) goTo(step int) {
	m.pause()
	m.ws.Step, m.cursor.shown = min(max(step, 0), toTheEnd), false
}

func (m *Model) stepBy(steps int) { m.goTo(m.position() + steps) }

func (m *Model) skipToFlip() {
	m.goTo(toTheEnd)
	m.play.toFlip = true
}

func (m *Model) pause() {
	if m.play.playing {
		m.play.ticks++
	}
	m.play.playing, m.play.toFlip = false, false
}

func (m *Model) playOrPause() {
	p := &m.play
	if p.playing || p.seeking {
		m.goTo(m.position())
		return
	}
	if m.network() == nil && m.jobs[trainingJob] == nil {
		m.trained.asked = workspace.Recipe{} // Try again.
	}
	if p.verdict != nil {
		m.goTo(0)
	}
	p.playing, m.cursor.shown = true, false
	m.tick(p.ticks)
}

func (m *Model) tick(chain int) {
	m.after(m.pace().tick, func() {
		if chain != m.play.ticks {
			return
		}
		if m.play.run != nil {
			m.ws.Step = m.position() + m.pace().steps
		}
		m.tick(chain)
	})
}

// pace is the chosen speed. A synchronous step is a whole sweep, so those come more slowly.
func (m *Model) pace() speed {
	if m.ws.Settings.Update == hopfield.Sync {
		return speed{1, max(2*time.Second>>m.play.speed, quickTick)}
	}
	return speeds[m.play.speed]
}

func (m *Model) changeSpeed(by int) {
	m.play.speed = within(m.play.speed, by, len(speeds))
	pace := m.pace()
	m.say(fmt.Sprintf("speed: %s a tick, %.3g ticks a second", workspace.Count(pace.steps, "step"), 1/pace.tick.Seconds()))
}
