package hopfield

import (
	"cmp"

	"example.com/hopnet/hopfield/internal/weights"
)

// A Status says whether a run has stopped, and why.
type Status string

// The statuses.
const (
	Running Status = "running"
	Settled Status = "settled" // of the nodes that it visits, none is unknown and none would change
	Cycle   Status = "cycle"   // a deterministic run met an earlier state
	Limit   Status = "limit"   // the sweeps ran out
	Solved  Status = "solved"  // it met an answer to its puzzle that no other could better
)

// A Step is what one update did.
type Step struct {
	// Flips counts the nodes that changed.
	Flips int
	// Filled counts those of them that were unknown until this step.
	Filled int
	// IsSync is set if the step updated its nodes all at once. The fields below then say nothing.
	IsSync bool
	// Node is the node visited.
	Node  int
	Input float64
	// Chance is the probability with which the node was to be on, at the Temperature of the step.
	Chance, Temperature float64
	// Before and Level are the node's level, from 0 to 1, before and after the
	// step. Off and unknown are 0, and on is 1.
	Before, Level float64
}

// A Run is one state moving through a memory. It is the only stepper: it owns
// the tie rule, the temperature, the stop and the rewind for every rule.
// A Run belongs to one goroutine, even if that only reads it.
type Run struct {
	memory   *Memory
	dynamics Dynamics
	cue      Sample
	schedule *Schedule
	// listed is as [Dynamics.Listed] gives it.
	listed []int32
	// heat is that of the next step, and is nil at temperature 0. Otherwise it is warmth.
	heat, warmth *heat
	// average is nil unless the run stays warm.
	average *timeAverage
	// Every change goes through live. State and unknown are its own, which change with it.
	live           *weights.LiveState
	state, unknown State

	steps, flips int
	status       Status
	last         lastStep
	// nextUnstable is a node that would change, kept as proof that the run has
	// not settled, or else noNode. In sequential order it is the next that will.
	nextUnstable int
	// next is room for the state that a synchronous step leads to.
	next     State
	history  *history // nil under NoHistory
	cycles   cycleDetector
	playback playbackTracker
	// answers are those to the memory's puzzle that the run has met, each better than the last.
	answers []Answer
}

const noNode = -1

// A lastStep is the little that is noted of every step. Last works out the rest.
type lastStep struct{ node, flips, filled int }

// Recall starts a run from a copy of the cue.
func (m *Memory) Recall(cue State, dynamics Dynamics) (*Run, error) {
	return m.RecallSample(Sample{State: cue}, dynamics)
}

// RecallSample is [Memory.Recall] for a cue that may have unknown nodes. Its levels play no part.
func (m *Memory) RecallSample(cue Sample, dynamics Dynamics) (*Run, error) {
	dynamics, err := m.resolve(dynamics)
	if err != nil {
		return nil, err
	}
	if err := cue.CheckSize("the cue", m.Nodes()); err != nil {
		return nil, err
	}
	run := newRun(m, dynamics)
	run.start(cue, dynamics.Seed, nil)
	return run, nil
}

func (m *Memory) resolve(dynamics Dynamics) (Dynamics, error) {
	dynamics, err := dynamics.Resolved(m.Rule())
	return dynamics, cmp.Or(err, dynamics.CheckOrder(m.Nodes()))
}

// newRun returns a run that needs a start before use. The dynamics must be resolved.
func newRun(m *Memory, dynamics Dynamics) *Run {
	isSequential := dynamics.Update == Sequential && dynamics.Order == nil
	inOrder := dynamics.Update == Sync || isSequential && !dynamics.IsWarm()
	r := &Run{
		memory:   m,
		dynamics: dynamics,
		cue:      Sample{State: NewState(m.Nodes()), Unknown: NewState(m.Nodes())},
		live:     m.newLiveState(inOrder),
	}
	r.state.row, r.unknown.row = r.live.Live()
	if dynamics.Update == Sync {
		r.next = NewState(m.Nodes())
	} else {
		r.schedule = NewSchedule(dynamics.Update, m.Nodes(), dynamics.Seed)
	}
	if dynamics.IsWarm() {
		r.warmth = newHeat(m)
	}
	if dynamics.IsWarm() && !dynamics.Anneals() {
		r.average = newTimeAverage(m.Nodes(), dynamics.MaxSweeps)
	}
	if !dynamics.NoHistory {
		r.history = &history{}
	}
	return r
}

// Restart begins again from another cue and seed, reusing the run's storage.
func (r *Run) Restart(cue Sample, seed Seed) error {
	if err := cue.CheckSize("the cue", r.memory.Nodes()); err != nil {
		return err
	}
	r.start(cue, seed, nil)
	return nil
}

// start takes the cue's overlaps, or nil. They must be nil in a memory with pair weights.
func (r *Run) start(cue Sample, seed Seed, overlaps []int32) {
	r.dynamics.Seed = seed
	if r.schedule != nil {
		r.schedule.Restart(seed)
	}
	r.listed, r.answers = r.dynamics.Listed(cue), nil
	if r.schedule != nil && len(r.listed) > 0 {
		r.schedule.Among(r.listed)
	}
	if r.warmth != nil {
		r.warmth.restart(seed)
	}
	if r.average != nil {
		r.average.restart()
	}
	r.live.MoveTo(cue.State.row, cue.Unknown.row)
	if overlaps != nil {
		r.live.TakeOverlaps(overlaps)
	}
	copy(r.cue.State.row.Words, r.state.row.Words)
	copy(r.cue.Unknown.row.Words, r.unknown.row.Words)
	if r.history != nil {
		r.history.restart(r.cue, r.Energy())
	}
	clear(r.cycles.sweepOf)
	r.playback.restart(r.memory, r.cue)
	r.resume(0, 0)
}

// State returns the live state, in which an unknown node is off. It changes as
// the run moves, and is not the caller's to change.
func (r *Run) State() State { return r.state }

// Sample returns the live state with the nodes that are still unknown. It is not the caller's to change.
func (r *Run) Sample() Sample {
	if r.live.Missing() == 0 {
		return Sample{State: r.state}
	}
	return Sample{State: r.state, Unknown: r.unknown}
}

// Status tells whether the run has stopped, and why.
func (r *Run) Status() Status { return r.status }

// Energy returns the energy of the state.
func (r *Run) Energy() float64 { return r.live.Energy() }

// Steps counts the steps taken.
func (r *Run) Steps() int { return r.steps }

// Flips counts the changes to nodes so far. Giving an unknown node a value is one.
func (r *Run) Flips() int { return r.flips }

// Last returns the latest step, if any was taken.
func (r *Run) Last() Step {
	step := Step{Flips: r.last.flips, Filled: r.last.filled, IsSync: r.steps > 0 && r.dynamics.Update == Sync}
	if r.steps == 0 || step.IsSync {
		return step
	}
	// Most steps are never asked about, so the input is found now, by taking the step back for a moment.
	i, live := r.last.node, r.live
	on := r.state.On(i)
	switch {
	case step.Filled > 0:
		live.Forget(i)
	case step.Flips > 0:
		live.Flip(i)
	}
	step.Node, step.Input, step.Before = i, live.Input(i), float64(r.state.row.Bit(i))
	live.Set(i, on)
	step.Level = float64(r.state.row.Bit(i))
	step.Chance, step.Temperature = step.Level, r.dynamics.TemperatureAfter(r.Sweeps()-1)
	if step.Temperature > 0 {
		step.Chance = r.warmth.chance(step.Input, step.Temperature)
	}
	return step
}

// StepsPerSweep is the number of nodes that are visited, or 1 under [Sync].
func (r *Run) StepsPerSweep() int {
	if r.dynamics.Update == Sync {
		return 1
	}
	return len(r.schedule.order)
}

// Sweeps counts the sweeps begun.
func (r *Run) Sweeps() int { return (r.steps + r.StepsPerSweep() - 1) / r.StepsPerSweep() }

// Period is the length in sweeps of the cycle that stopped the run, else 0.
func (r *Run) Period() int {
	if r.status != Cycle {
		return 0
	}
	return r.cycles.period
}

// Unstable returns a state with a node on wherever an update at temperature 0
// would change it, as it would any that is unknown.
func (r *Run) Unstable() State {
	unstable := State{r.live.Mismatches(r.state.row)}
	unstable.row.SetAll(r.unknown.row)
	return unstable
}
