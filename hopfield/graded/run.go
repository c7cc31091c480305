package graded

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/hopnet/hopfield"
)

// A Run is one state moving through a memory. It is the only stepper of graded
// nodes, and belongs to one goroutine. Its methods mean what those of [hopfield.Run] do.
type Run struct {
	memory   *Memory
	dynamics hopfield.Dynamics
	schedule *hopfield.Schedule
	// listed is as [hopfield.Dynamics.Listed] gives it.
	listed []int32
	state  state
	progress
	last   hopfield.Step
	status hopfield.Status
	// pull holds the shares of this sweep, and goal the levels to which they draw the nodes.
	pull    *pull
	goal    []float64
	history history
}

// progress is how far a run has come.
type progress struct {
	steps, flips int
	energy       float64
}

// Recall starts a run from a copy of the cue. The temperature of the dynamics plays no part.
func (m *Memory) Recall(cue hopfield.Sample, dynamics hopfield.Dynamics) (*Run, error) {
	r, err := m.NewRun(dynamics)
	if err != nil {
		return nil, err
	}
	if err := r.Restart(cue, dynamics.Seed); err != nil {
		return nil, err
	}
	return r, nil
}

// NewRun returns a run with no cue. It must be restarted before any other use.
func (m *Memory) NewRun(dynamics hopfield.Dynamics) (*Run, error) {
	dynamics, err := dynamics.Resolved(m.rule)
	if err = cmp.Or(err, dynamics.CheckOrder(m.Nodes())); err != nil {
		return nil, err
	}
	return m.newRun(dynamics), nil
}

func (m *Memory) newRun(dynamics hopfield.Dynamics) *Run {
	return &Run{
		memory:   m,
		dynamics: dynamics,
		schedule: hopfield.NewSchedule(dynamics.Update, m.Nodes(), dynamics.Seed),
		state:    m.newState(),
		pull:     m.newPull(),
		goal:     make([]float64, m.channels*m.Nodes()),
	}
}

// Restart begins again from another cue and seed, reusing the run's storage.
func (r *Run) Restart(cue hopfield.Sample, seed hopfield.Seed) error {
	if err := cue.CheckSize("the cue", r.memory.Nodes()); err != nil {
		return err
	}
	r.start(cue.Clone(), origin{guess: noGuess}, seed)
	return nil
}

// RestartFrom is Restart for a cue that the run's memory has surveyed, which saves a search. It keeps the cue.
func (r *Run) RestartFrom(survey Survey, seed hopfield.Seed) {
	r.start(survey.cue, survey.origin, seed)
}

func (r *Run) start(cue hopfield.Sample, from origin, seed hopfield.Seed) {
	r.dynamics.Seed = seed
	r.schedule.Restart(seed)
	if r.listed = r.dynamics.Listed(cue); len(r.listed) > 0 {
		r.schedule.Among(r.listed)
	}
	r.history.cue, r.history.origin = cue, from
	r.history.checkpoints.Restart()
	r.history.checkpoints.Add(nil, 1)
	r.history.energies.Restart()
	r.resume(nil)
	r.history.origin.guess = r.pull.nearest()
	r.history.energies.Add(r.energy, maxEnergies)
}

// Sample returns the live state, with its levels rounded. It changes as the run moves, and is not the caller's
// to change. A node that has been visited is on as in the pattern that had most of the pull or, if none
// had over half, where it is light.
func (r *Run) Sample() hopfield.Sample { return r.state.sample }

// Level returns the exact level of node i, or the brightness of its colour, from 0 to 1.
func (r *Run) Level(i int) float64 { return normalised(brightness(r.state.node(r.state.levels, i))) }

// Status tells whether the run has stopped, and why. A run stops only between sweeps.
func (r *Run) Status() hopfield.Status { return r.status }

// Energy returns the energy of the state. Between sweeps, the shares are fresh.
func (r *Run) Energy() float64 { return r.energy }

// Steps counts the steps taken.
func (r *Run) Steps() int { return r.steps }

// Flips counts the changes to nodes so far: moves of over 1/510, and first visits to unknown nodes.
func (r *Run) Flips() int { return r.flips }

// Last returns the latest step, if any was taken.
func (r *Run) Last() hopfield.Step { return r.last }

// StepsPerSweep is the number of nodes that are visited, or 1 under [hopfield.Sync].
func (r *Run) StepsPerSweep() int {
	if r.dynamics.Update == hopfield.Sync {
		return 1
	}
	return cmp.Or(len(r.listed), r.state.sample.Len())
}

// Sweeps counts the sweeps begun.
func (r *Run) Sweeps() int { return (r.steps + r.StepsPerSweep() - 1) / r.StepsPerSweep() }

// Finish runs until the run stops. It returns an error only if ctx ends first.
func (r *Run) Finish(ctx context.Context) error { return r.Seek(ctx, math.MaxInt) }

// Seek moves forward or back to the given step, or as near as the run goes.
// If ctx ends first it returns the error, and the run can carry on from there.
func (r *Run) Seek(ctx context.Context, step int) error {
	step = max(step, 0)
	if step < r.steps {
		// Go back to the start of a sweep before the wanted step. Taking that again recovers its Last.
		r.resume(r.history.checkpoints.UpTo(max(step-1, 0) / r.StepsPerSweep()))
	}
	for r.steps < step && r.status == hopfield.Running {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.advance(step)
	}
	return nil
}

// Step takes one step, unless the run has stopped.
func (r *Run) Step() {
	if r.status == hopfield.Running {
		r.advance(r.steps + 1)
	}
}

// advance takes steps up to the given one, or to the end of the sweep if that is sooner.
func (r *Run) advance(step int) {
	perSweep := r.StepsPerSweep()
	sweepEnd := r.steps - r.steps%perSweep + perSweep
	for r.steps < min(step, sweepEnd) {
		if r.dynamics.Update == hopfield.Sync {
			r.visitAll()
		} else {
			r.visit(r.schedule.Node(r.steps))
		}
		r.steps++
		if r.steps == sweepEnd {
			r.state.table = r.memory.table
			r.pull.find(&r.state, origin{guess: r.pull.nearest()})
			r.lowerEnergy(r.pull.energy)
			r.beginSweep()
		}
		if !r.dynamics.NoHistory && r.steps == r.history.energies.Next() {
			r.history.energies.Add(r.energy, maxEnergies)
		}
	}
}

// visit is the update rule. Under fixed shares, a known node adds to the energy
// half of its squared distance from its goal, and half of the patterns' variance there.
func (r *Run) visit(i int) {
	s := &r.state
	was, goal := s.node(s.levels, i), s.node(r.goal, i)
	before, level := brightness(was), brightness(goal)
	r.last = hopfield.Step{Node: i, Before: normalised(before), Level: normalised(level)}
	saved, unit, moves := 0.0, r.memory.unit, false
	for c, wanted := range goal {
		saved += float64((wanted - was[c]) * (wanted - was[c]))
		moves = moves || isMove(was[c], wanted)
	}
	switch {
	case s.isUnknown(i):
		r.last.Filled, moves = 1, true
		saved = unit - r.pull.variance(i, goal)
	case s.isByBrightness():
		saved, unit = (level-before)*(level-before), s.table.unit
	}
	if moves {
		r.last.Flips = 1
		r.flips++
	}
	r.lowerEnergy(r.energy - float64(saved*(0.5/unit)))
	s.set(i, r.goal, r.pull.isOn(i, level))
}

func (r *Run) visitAll() {
	flips, unknown := r.flips, r.state.unknown
	for place := range cmp.Or(len(r.listed), r.state.sample.Len()) {
		r.visit(r.schedule.Node(place))
	}
	r.last = hopfield.Step{IsSync: true, Flips: r.flips - flips, Filled: unknown - r.state.unknown}
}

// lowerEnergy keeps rounding error from showing as a rise, or as a fall below what is possible.
func (r *Run) lowerEnergy(energy float64) {
	if energy < r.pull.floor {
		energy = r.pull.floor
	}
	if energy < r.energy {
		r.energy = energy
	}
}

// beginSweep sets the goal and the status from fresh shares.
func (r *Run) beginSweep() {
	r.pull.blend(r.goal)
	wouldMove := func(node int32) bool { return r.state.wouldMove(int(node), r.goal) }
	switch {
	case r.state.isAt(r.goal), r.listed != nil && !slices.ContainsFunc(r.listed, wouldMove):
		r.status = hopfield.Settled
	case r.Sweeps() >= r.dynamics.MaxSweeps:
		r.status = hopfield.Limit
	default:
		r.status = hopfield.Running
	}
	r.recordSweep()
}

// Unstable returns a state with a node on wherever the shares of this sweep would change it.
func (r *Run) Unstable() hopfield.State {
	unstable := hopfield.NewState(r.state.sample.Len())
	for i := range unstable.Len() {
		unstable.Set(i, r.state.wouldMove(i, r.goal))
	}
	return unstable
}
