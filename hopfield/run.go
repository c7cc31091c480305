package hopfield

import (
	"context"
	"math"
)

// A Status says whether a run has stopped, and why.
type Status string

// The statuses.
const (
	Running Status = "running"
	Settled Status = "settled" // no node would change
	Cycle   Status = "cycle"   // a deterministic run met an earlier state
	Limit   Status = "limit"   // the sweeps ran out
)

// A Step is what one update did.
type Step struct {
	// Flips counts the nodes that changed.
	Flips int
	// Filled counts those of them that were unknown until this step.
	Filled int
	// Node is the node visited. It and the fields below say nothing under [Sync].
	Node  int
	Input float64
	// Chance is the probability with which the node was to be on.
	Chance float64
	// Before and Level are the node's level, from 0 to 1, before and after the
	// step. Off and unknown are 0, and on is 1.
	Before, Level float64
}

// A Run is one state moving through a memory. It is the only stepper: it owns
// the tie rule, the temperature, the stop and the rewind for every rule.
// A Run belongs to one goroutine.
type Run struct {
	memory   *Memory
	dynamics Dynamics
	schedule *Schedule
	heat     Seed
	tracker  tracker
	state    State

	steps, flips int
	last         Step
	status       Status
	// restless is a node that would change, kept as proof that the run has not
	// settled. In sequential order it is the next that will.
	restless int
	// pending holds the nodes that a synchronous step is about to flip.
	pending []int
	history history
	trail   trail
}

// Recall starts a run from a copy of the cue.
func (m *Memory) Recall(cue State, dynamics Dynamics) (*Run, error) {
	dynamics, err := dynamics.Resolved(m.Rule())
	if err != nil {
		return nil, err
	}
	r := &Run{memory: m, dynamics: dynamics, state: NewState(m.Nodes())}
	r.schedule = NewSchedule(dynamics.Update, m.Nodes(), dynamics.Seed)
	r.tracker = m.field.track(r.state, m.options.units(m.Nodes()))
	if err := r.Restart(cue, dynamics.Seed); err != nil {
		return nil, err
	}
	return r, nil
}

// Restart begins again from another cue and seed, reusing the run's storage.
func (r *Run) Restart(cue State, seed Seed) error {
	if err := r.memory.checkSize(cue); err != nil {
		return err
	}
	r.schedule.Restart(seed)
	r.heat = seed.For(ForHeat, 0)
	r.start(cue)
	return nil
}

func (r *Run) start(cue State) {
	copy(r.state.words, cue.words)
	r.tracker.reset()
	r.steps, r.flips, r.last = 0, 0, Step{}
	if !r.dynamics.NoHistory {
		r.history.restart(r.tracker.energy())
	}
	r.trail.restart()
	r.findRestless(0)
	r.judge()
}

// State returns the live state. It changes as the run moves, and is not the caller's to change.
func (r *Run) State() State { return r.state }

// Status tells whether the run has stopped, and why.
func (r *Run) Status() Status { return r.status }

// Energy returns the energy of the state.
func (r *Run) Energy() float64 { return r.tracker.energy() }

// Steps counts the steps taken.
func (r *Run) Steps() int { return r.steps }

// Flips counts the changes to nodes so far.
func (r *Run) Flips() int { return r.flips }

// Last returns the latest step, if any was taken.
func (r *Run) Last() Step { return r.last }

// StepsPerSweep is the number of nodes, or 1 under [Sync].
func (r *Run) StepsPerSweep() int {
	if r.dynamics.Update == Sync {
		return 1
	}
	return r.state.n
}

// Sweeps counts the sweeps begun.
func (r *Run) Sweeps() int { return (r.steps + r.StepsPerSweep() - 1) / r.StepsPerSweep() }

// Period is the length in sweeps of the cycle that stopped the run, else 0.
func (r *Run) Period() int {
	if r.status != Cycle {
		return 0
	}
	return r.trail.period
}

// Unstable returns a state with a node on wherever an update at temperature 0 would flip it.
func (r *Run) Unstable() State {
	n := r.state.n
	unstable := NewState(n)
	for i := r.firstUnstable(0, n); i < n; i = r.firstUnstable(i+1, n) {
		unstable.Flip(i)
	}
	return unstable
}

// Finish runs until the run stops. It returns an error only if ctx ends first.
func (r *Run) Finish(ctx context.Context) error { return r.Seek(ctx, math.MaxInt) }

// Seek moves forward or back to the given step, or as near as the run goes.
// If ctx ends first it returns the error, and the run can carry on from there.
func (r *Run) Seek(ctx context.Context, step int) error {
	if step = max(step, 0); step < r.steps && !r.dynamics.NoHistory {
		// Taking the wanted step again recovers its Last.
		r.rewind(max(step-1, 0))
	}
	for r.steps < step && r.status == Running {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.skipQuiet(step)
		r.Step()
	}
	return nil
}

// Step takes one step, unless the run has stopped.
func (r *Run) Step() {
	switch {
	case r.status != Running:
		return
	case r.dynamics.Update == Sync:
		r.visitAll()
	default:
		r.visit(r.schedule.Node(r.steps))
	}
	r.judge()
}

// skipQuiet passes over sequential visits that are known to change nothing. It
// leaves the last before the goal, and the last of a sweep, to be taken in full.
func (r *Run) skipQuiet(goal int) {
	if r.dynamics.Update != Sequential || r.dynamics.Temperature > 0 {
		return
	}
	at, stop := r.steps%r.state.n, r.restless
	if stop < at {
		stop = r.state.n - 1
	}
	r.steps = min(r.steps+stop-at, goal-1)
}

func (r *Run) visit(i int) {
	input := r.tracker.input(i)
	on, chance := r.decide(input, r.steps)
	r.steps++
	r.last = Step{Node: i, Input: input, Chance: chance}
	if on == r.state.On(i) {
		return
	}
	r.last.Flips = 1
	r.flip(i)
	r.record(i)
	r.findRestless(r.restless)
}

func (r *Run) visitAll() {
	n := r.state.n
	r.pending = r.pending[:0]
	for i := range n {
		if on, _ := r.decide(r.tracker.input(i), r.steps*n+i); on != r.state.On(i) {
			r.pending = append(r.pending, i)
		}
	}
	r.steps++
	r.last = Step{Flips: len(r.pending)}
	for _, i := range r.pending {
		r.flip(i)
	}
	r.record(r.pending...)
	r.findRestless(0)
}

// decide is the update rule. The visit's number picks its random draw.
func (r *Run) decide(input float64, visit int) (on bool, chance float64) {
	if t := r.dynamics.Temperature; t > 0 {
		chance = 1 / (1 + math.Exp(-float64(r.memory.Coding().swing())*input/(float64(r.state.n)*t)))
		return r.heat.uniform(visit) < chance, chance
	}
	if input >= 0 {
		return true, 1
	}
	return false, 0
}

func (r *Run) flip(i int) {
	r.state.Flip(i)
	r.tracker.flipped(i)
}

// record counts the flips of the step just taken.
func (r *Run) record(nodes ...int) {
	r.flips += len(nodes)
	if !r.dynamics.NoHistory && len(nodes) > 0 {
		r.history.add(r.steps, nodes, r.tracker.energy())
	}
}

// firstUnstable returns the first node in [from, to) that would change, or to.
func (r *Run) firstUnstable(from, to int) int {
	if fast, ok := r.tracker.(*matrixTracker); ok {
		return fast.firstUnstable(from, to)
	}
	for from < to && r.tracker.input(from) >= 0 == r.state.On(from) {
		from++
	}
	return from
}

// findRestless searches once around the nodes, and leaves -1 if none would
// change. In sequential order it starts at the next to be visited.
func (r *Run) findRestless(from int) {
	n := r.state.n
	if r.dynamics.Temperature > 0 {
		return
	}
	if r.dynamics.Update == Sequential {
		from = r.steps % n
	}
	if r.restless = r.firstUnstable(from, n); r.restless < n {
		return
	}
	if r.restless = r.firstUnstable(0, from); r.restless == from {
		r.restless = -1
	}
}

// judge sets the status.
func (r *Run) judge() {
	perSweep := r.StepsPerSweep()
	switch {
	case r.restless < 0:
		r.status = Settled
	case r.steps%perSweep != 0:
		r.status = Running
	case r.canCycle() && r.trail.revisits(r.steps/perSweep, r.state):
		r.status = Cycle
	case r.steps/perSweep >= r.dynamics.MaxSweeps:
		r.status = Limit
	default:
		r.status = Running
	}
}

func (r *Run) canCycle() bool {
	d := r.dynamics
	return d.Temperature == 0 && (d.Update == Sync || d.Update == Sequential && !r.memory.Descends())
}
