package graded

import (
	"slices"

	"example.com/hopnet/hopfield"
)

// What a history may hold, however long the run. It always has room for one checkpoint after the cue.
const (
	checkpointBytes = 1 << 20
	maxEnergies     = 1 << 16 // half a megabyte
)

// A history holds what rewinding needs. A run replays exactly, so that is
// only its cue and, to save time, the state at the start of some later sweeps.
type history struct {
	cue         hopfield.Sample
	origin      origin
	checkpoints thinned[*checkpoint] // by sweep; the first is nil, for the cue
	energies    thinned[float64]     // by step
}

type checkpoint struct {
	state state
	progress
	// nearest is the pattern that had the largest share.
	nearest int
}

func (h *history) restart(cue hopfield.Sample, from origin) {
	h.cue, h.origin = cue, from
	h.checkpoints.restart()
	h.checkpoints.add(nil, 1)
	h.energies.restart()
}

// A thinned list holds the items of a sequence whose numbers are multiples of
// a power of two. When it is full it drops every other item, and doubles that.
type thinned[T any] struct {
	items    []T
	halvings int
}

func (t *thinned[T]) restart() { t.items, t.halvings = t.items[:0], 0 }

// wants reports whether the item with this number is the next to keep.
func (t *thinned[T]) wants(number int) bool { return number == len(t.items)<<t.halvings }

// add appends the item that is wanted, to a list that has room for limit.
func (t *thinned[T]) add(item T, limit int) {
	if len(t.items) < limit {
		t.items = append(t.items, item)
		return
	}
	number := len(t.items) << t.halvings
	for i := 0; i < len(t.items); i += 2 {
		t.items[i/2] = t.items[i]
	}
	t.items = slices.Delete(t.items, (len(t.items)+1)/2, len(t.items))
	t.halvings++
	if t.wants(number) {
		t.items = append(t.items, item)
	}
}

// upTo returns the latest item whose number is at most the given one.
func (t *thinned[T]) upTo(number int) T { return t.items[min(number>>t.halvings, len(t.items)-1)] }

func (r *Run) recordSweep() {
	if r.dynamics.NoHistory || !r.history.checkpoints.wants(r.Sweeps()) {
		return
	}
	const bytesPerNode = 10
	limit := max(checkpointBytes/(bytesPerNode*len(r.goal)), 2)
	r.history.checkpoints.add(&checkpoint{r.state.clone(), r.progress, r.pull.nearest()}, limit)
}

func (r *Run) recordEnergy() {
	if !r.dynamics.NoHistory && r.history.energies.wants(r.steps) {
		r.history.energies.add(r.energy, maxEnergies)
	}
}

// rewind goes back to the start of a sweep at or before the given step.
func (r *Run) rewind(step int) { r.resume(r.history.checkpoints.upTo(step / r.StepsPerSweep())) }

// resume goes to a checkpoint or, given nil, to the cue.
func (r *Run) resume(from *checkpoint) {
	if from == nil {
		r.state.load(r.history.cue)
		r.pull.start(&r.state, r.history.origin)
		r.progress = progress{energy: r.pull.energy}
	} else {
		r.state.copyFrom(&from.state)
		r.pull.find(&r.state, from.nearest)
		r.progress = from.progress
	}
	r.last = hopfield.Step{}
	r.beginSweep()
}

// EnergyAt returns the energy after a step already taken; step 0 is the cue. In a run of over 65,535
// steps it may be that of a step just before. Without history it knows only the cue's and the latest.
func (r *Run) EnergyAt(step int) float64 {
	if step >= r.steps {
		return r.energy
	}
	return r.history.energies.upTo(max(step, 0))
}

// Energies returns the energy of the cue, and then after each step that changed the state. It replays the run.
func (r *Run) Energies() []float64 {
	dynamics := r.dynamics
	dynamics.NoHistory = true
	replay := r.memory.newRun(dynamics)
	replay.start(r.history.cue, r.history.origin, dynamics.Seed)
	energies := []float64{replay.energy}
	for replay.steps < r.steps {
		replay.Step()
		if replay.last.Flips > 0 {
			energies = append(energies, replay.energy)
		}
	}
	return energies
}
