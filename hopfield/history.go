package hopfield

import (
	"slices"
	"sort"
)

// A history lists the flips of a run, which is all that rewinding needs.
type history struct {
	startEnergy float64
	changes     []change
	nodes       []int32
}

// A change is a step that flipped nodes: those in history.nodes from first on.
type change struct {
	step, first int
	energy      float64
}

func (h *history) restart(energy float64) {
	h.startEnergy, h.changes, h.nodes = energy, h.changes[:0], h.nodes[:0]
}

func (h *history) add(step int, nodes []int, energy float64) {
	h.changes = append(h.changes, change{step, len(h.nodes), energy})
	for _, i := range nodes {
		h.nodes = append(h.nodes, int32(i))
	}
}

// upTo counts the changes made by the end of a step.
func (h *history) upTo(step int) int {
	return sort.Search(len(h.changes), func(c int) bool { return h.changes[c].step > step })
}

// rewind undoes every step after the given one.
func (r *Run) rewind(step int) {
	h := &r.history
	if keep := h.upTo(step); keep < len(h.changes) {
		r.flips = h.changes[keep].first
		// A node that flipped an even number of times is back where it was.
		moved := NewState(r.state.n)
		for _, i := range h.nodes[r.flips:] {
			moved.Flip(int(i))
		}
		for i := range moved.n {
			if moved.On(i) {
				r.flip(i)
			}
		}
		h.changes, h.nodes = h.changes[:keep], h.nodes[:r.flips]
	}
	r.steps, r.last = step, Step{}
	r.findRestless(0)
	r.judge()
}

// EnergyAt returns the energy after a step already taken; step 0 is the cue.
// Like Energies, it needs the run's history.
func (r *Run) EnergyAt(step int) float64 {
	if made := r.history.upTo(step); made > 0 {
		return r.history.changes[made-1].energy
	}
	return r.history.startEnergy
}

// Energies returns the energy of the cue, and then after each step that changed the state.
func (r *Run) Energies() []float64 {
	energies := []float64{r.history.startEnergy}
	for _, c := range r.history.changes {
		energies = append(energies, c.energy)
	}
	return energies
}

// A trail remembers the state at the start of each sweep, to notice a cycle.
// A run that can cycle replays the same way, so rewinding leaves it valid.
type trail struct {
	words   []uint64
	sweepOf map[uint64]int // by hash of the state
	period  int
}

func (t *trail) restart() {
	t.words = t.words[:0]
	clear(t.sweepOf)
}

// revisits notes the state, and reports whether an earlier sweep began with it.
func (t *trail) revisits(sweep int, s State) bool {
	var hash uint64
	for _, word := range s.words {
		hash = Seed(hash ^ word).draw(0)
	}
	size := len(s.words)
	if earlier, ok := t.sweepOf[hash]; ok && earlier < sweep && slices.Equal(t.words[earlier*size:][:size], s.words) {
		t.period = sweep - earlier
		return true
	}
	if sweep*size == len(t.words) {
		if t.sweepOf == nil {
			t.sweepOf = map[uint64]int{}
		}
		t.words, t.sweepOf[hash] = append(t.words, s.words...), sweep
	}
	return false
}
