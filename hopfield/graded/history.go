package graded

import (
	"slices"

	"example.com/hopnet/hopfield"
)

// What a history may hold, however long the run. It always has room for two checkpoints.
const (
	checkpointBytes = 1 << 20
	maxEnergies     = 1 << 17 // 1 MB
)

// A history holds what rewinding needs. A run replays exactly, so that is only the state at the start of some sweeps.
type history struct {
	checkpoints thinned[*checkpoint] // by sweep
	energies    thinned[float64]     // by step
}

type checkpoint struct {
	state state
	progress
	// nearest is the pattern that had the largest share.
	nearest int
}

func (h *history) restart() {
	h.checkpoints.restart()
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

func (r *Run) resume(from *checkpoint) {
	r.state.copyFrom(&from.state)
	r.progress, r.last = from.progress, hopfield.Step{}
	r.pull.find(&r.state, from.nearest)
	r.beginSweep()
}

// EnergyAt returns the energy after a step already taken; step 0 is the cue. In a run of more
// than 131,072 steps it may be that of a step just before, by under 1/65,536 of the run.
// Like Energies, it needs the run's history.
func (r *Run) EnergyAt(step int) float64 {
	if step >= r.steps || r.dynamics.NoHistory {
		return r.energy
	}
	return r.history.energies.upTo(max(step, 0))
}

// Energies returns the energy of the cue, and then after each step that changed the state. It replays the run.
func (r *Run) Energies() []float64 {
	if r.dynamics.NoHistory {
		return nil
	}
	dynamics := r.dynamics
	dynamics.NoHistory = true
	replay := r.memory.newRun(dynamics)
	replay.resume(r.history.checkpoints.upTo(0))
	energies := []float64{replay.energy}
	for replay.steps < r.steps {
		replay.Step()
		if replay.last.Flips > 0 {
			energies = append(energies, replay.energy)
		}
	}
	return energies
}
