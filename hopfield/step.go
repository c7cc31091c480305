package hopfield

import (
	"context"
	"math"
	"slices"

	"example.com/hopnet/hopfield/internal/bits"
)

// decide is the update rule: it reports whether node i is to be on, given its input
//
//	h(i) = Σ w(i,j)·s(j) − N·θ(i)
//
// At temperature 0 it is if h(i) ≥ 0. Above that it is left to chance, and the visit's number picks the draw.
//
// The search for an unstable node, and a synchronous step at temperature 0, make the same test on many nodes at once.
func (r *Run) decide(i, visit int) bool {
	if r.heat == nil {
		return r.live.WantsOn(i)
	}
	input, tolerance := r.live.Input(i), r.live.Tolerance()
	if tolerance > 0 && r.heat.turnsOn(input-tolerance, visit) != r.heat.turnsOn(input+tolerance, visit) {
		input = r.live.ExactInput(i)
	}
	return r.heat.turnsOn(input, visit)
}

// Step takes one step, unless the run has stopped.
func (r *Run) Step() {
	if r.status == Running {
		r.advance(1)
	}
}

// Finish runs until the run stops. It returns an error only if ctx ends first.
func (r *Run) Finish(ctx context.Context) error { return r.Seek(ctx, math.MaxInt) }

// Seek moves forward or back to the given step, or as near as the run goes.
// If ctx ends first it returns the error, and the run can carry on from there.
func (r *Run) Seek(ctx context.Context, step int) error {
	const stepsBetweenChecks = 1024
	step = max(step, 0)
	if step < r.steps {
		// Taking the wanted step again recovers its Last.
		r.rewind(max(step-1, 0))
	}
	for r.steps < step && r.status == Running {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.advance(min(step-r.steps, stepsBetweenChecks))
	}
	return nil
}

// advance takes at least one step and at most so many, within one sweep.
func (r *Run) advance(steps int) {
	if r.dynamics.Update == Sync {
		r.visitAll()
		r.endSteps()
		return
	}
	order := r.schedule.restOfSweep(r.steps)
	order = order[:min(len(order), steps)]
	for len(order) > 0 && r.nextUnstable != noNode {
		// The last visit is always made in full, for the sake of Last.
		quiet := r.quietVisits(order[:len(order)-1])
		r.steps += quiet
		r.visit(int(order[quiet]))
		order = order[quiet+1:]
	}
	r.endSteps()
}

// endSteps lowers the temperature if a sweep of annealing has ended, and sets the status.
func (r *Run) endSteps() {
	if r.heat != nil && r.dynamics.Anneals() && r.steps%r.StepsPerSweep() == 0 {
		r.heat = r.warmth.at(r.dynamics.TemperatureAfter(r.Sweeps()))
		r.findUnstable(0)
	}
	r.updateStatus()
}

// quietVisits counts how many of the coming visits are sure to change nothing, which is
// true of most, at less cost than making them. It may stop short.
func (r *Run) quietVisits(order []int32) int {
	switch {
	case len(order) == 0 || r.live.Missing() > 0:
		return 0
	case r.heat != nil:
		return r.live.QuietVisits(order, &r.heat.draws, r.steps)
	case r.dynamics.Update != Sequential || r.listed != nil:
		return r.live.StableVisits(order)
	}
	if ahead := r.nextUnstable - int(order[0]); ahead >= 0 {
		return min(ahead, len(order))
	}
	return len(order)
}

// visit is an asynchronous step: it updates node i alone.
func (r *Run) visit(i int) {
	live := r.live
	on := r.decide(i, r.steps)
	r.steps++
	switch {
	case live.IsUnknown(i):
		r.last = lastStep{node: i, flips: 1, filled: 1}
		live.Set(i, on)
	case on != r.state.row.On(i):
		r.last = lastStep{node: i, flips: 1}
		live.Flip(i)
	default:
		r.last = lastStep{node: i}
		return
	}
	r.flips++
	if r.history != nil {
		r.history.addNode(i, r.last.filled > 0)
		r.history.addStep(r.mark(), r.Sample())
	}
	if r.memory.puzzle != nil {
		r.noteAnswer()
	}
	if r.heat == nil || r.isSolved() {
		r.findUnstable(r.nextUnstable)
	}
}

// visitAll is a synchronous step: every node is updated from the same old state.
func (r *Run) visitAll() {
	live, next := r.live, Sample{State: r.next}
	switch {
	case r.listed != nil:
		next = r.decideListed()
	case r.heat == nil:
		live.WriteWanted(next.State.row)
	default:
		r.writeDecided(next.State)
	}
	r.steps++
	filled := live.Missing() - next.Unknown.Active()
	r.last = lastStep{flips: r.Sample().Distance(next.State) + filled, filled: filled}
	r.flips += r.last.flips
	recording := r.history != nil && r.last.flips > 0
	if recording {
		r.history.addDifferences(r.Sample(), next)
	}
	live.MoveTo(next.State.row, next.Unknown.row)
	if recording {
		r.history.addStep(r.mark(), r.Sample())
	}
	r.noteAnswer()
	r.findUnstable(0)
}

// decideListed returns the state after a synchronous step of the listed nodes alone.
func (r *Run) decideListed() Sample {
	next := Sample{State: r.state.Clone(), Unknown: r.unknown.Clone()}
	for _, node := range r.listed {
		i := int(node)
		next.State.Set(i, r.decide(i, r.steps*next.Len()+i))
		next.Unknown.Set(i, false)
	}
	return next
}

// writeDecided sets every node of dst as its visit in a synchronous step decides.
func (r *Run) writeDecided(dst State) {
	clear(dst.row.Words)
	for i := range dst.Len() {
		// Choosing a bit, not whether to set one, leaves no branch to mispredict.
		var bit uint64
		if r.decide(i, r.steps*dst.Len()+i) {
			bit = 1
		}
		dst.row.Words[i/bits.PerWord] |= bit << (uint(i) % bits.PerWord)
	}
}

// findUnstable sets nextUnstable by searching once around the nodes. In
// sequential order it starts at the next to be visited. A run that is warm, or
// has unknown nodes, needs no proof that it has not settled.
func (r *Run) findUnstable(from int) {
	switch {
	case r.isSolved() || r.listed != nil && len(r.listed) == 0:
		r.nextUnstable = noNode
	case r.heat == nil && r.listed != nil:
		r.findUnstableListed()
	case r.heat != nil || r.live.Missing() > 0:
		r.nextUnstable = 0
	default:
		r.findUnstableOfAll(from)
	}
}

func (r *Run) findUnstableListed() {
	r.nextUnstable = noNode
	for ahead := range r.listed {
		i := int(r.listed[(r.steps+ahead)%len(r.listed)])
		if r.live.IsUnknown(i) || r.live.WantsOn(i) != r.state.On(i) {
			r.nextUnstable = i
			return
		}
	}
}

func (r *Run) findUnstableOfAll(from int) {
	n := r.memory.Nodes()
	if r.dynamics.Update == Sequential {
		from = r.steps % n
	}
	r.nextUnstable = r.live.FirstUnstable(from, n)
	if r.nextUnstable < n {
		return
	}
	r.nextUnstable = r.live.FirstUnstable(0, from)
	if r.nextUnstable == from {
		r.nextUnstable = noNode
	}
}

// resume carries on from the live state, as that after so many steps and flips.
func (r *Run) resume(steps, flips int) {
	r.steps, r.flips, r.last = steps, flips, lastStep{}
	r.heat = r.warmth.at(r.dynamics.TemperatureAfter(steps / r.StepsPerSweep()))
	r.answers = slices.DeleteFunc(r.answers, func(a Answer) bool { return a.Step > steps })
	r.noteAnswer()
	r.findUnstable(0)
	r.updateStatus()
}

func (r *Run) updateStatus() {
	sweeps := r.steps / r.StepsPerSweep()
	betweenSweeps := sweeps*r.StepsPerSweep() == r.steps
	if betweenSweeps {
		r.playback.observe(sweeps, r.Sample())
	}
	if betweenSweeps && r.average != nil {
		r.average.observe(sweeps, r.state)
	}
	cooledAt, limit := 0, r.dynamics.MaxSweeps
	if r.dynamics.Anneals() {
		cooledAt, limit = limit, limit+DefaultMaxSweeps
	}
	switch {
	case r.isSolved():
		r.status = Solved
	case r.nextUnstable == noNode:
		r.status = Settled
	case !betweenSweeps:
		r.status = Running
	case r.canCycle() && r.cycles.revisits(sweeps-cooledAt, r.state):
		r.status = Cycle
	case sweeps >= limit:
		r.status = Limit
	default:
		r.status = Running
	}
}

// canCycle reports whether the state alone decides what follows, and may come again.
func (r *Run) canCycle() bool {
	if r.heat != nil || r.live.Missing() > 0 && r.steps == 0 {
		return false
	}
	return r.dynamics.Update == Sync || r.dynamics.Update == Sequential && !r.memory.Descends()
}
