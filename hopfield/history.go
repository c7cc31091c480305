package hopfield

import (
	"slices"
	"sort"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/thinned"
)

// The limits of a history. Together they come to a little over a megabyte.
const (
	maxLoggedSteps     = 1 << 14
	maxLoggedNodes     = 1 << 16
	maxCheckpoints     = 256
	maxCheckpointBytes = 1 << 19
	maxThinnedEnergies = 1 << 13
)

// A history is what a run keeps of its past. The latest changes are logged in
// full, and can be undone. Of the time before them it has only checkpoints, to
// replay from, and the energy at evenly spaced steps.
type history struct {
	// log begins where the full record does, and then has each step that changed the state.
	log []mark
	// nodes lists the changes in the log: i for a flip, and ^i for a node that was unknown.
	nodes []int32
	// checkpoints begin with the cue. They are taken when the log is full, which has happened overflows times.
	checkpoints thinned.List[checkpoint]
	overflows   int
	// energies are numbered by step, and cover those before the log.
	energies thinned.List[float64]
}

// A mark is a point in a run.
type mark struct {
	steps, flips int
	energy       float64
}

type checkpoint struct {
	mark
	state Sample
}

// restart keeps the cue, which must not change until the next restart.
func (h *history) restart(cue Sample, energy float64) {
	start := mark{energy: energy}
	*h = history{log: append(h.log[:0], start), nodes: h.nodes[:0]}
	h.checkpoints.Add(checkpoint{start, cue}, 1)
}

func (h *history) addNode(i int, wasUnknown bool) {
	if wasUnknown {
		i = ^i
	}
	h.nodes = append(h.nodes, int32(i))
}

func (h *history) addDifferences(before, after Sample) {
	for w, word := range after.State.row.Words {
		filled := before.Unknown.row.Word(w) &^ after.Unknown.row.Word(w)
		for bit := range bits.Ones(word ^ before.State.row.Words[w] | filled) {
			i := w*bits.PerWord + bit
			h.addNode(i, before.IsUnknown(i))
		}
	}
}

// addStep logs a step whose nodes have been added, and the state that it led to.
func (h *history) addStep(now mark, state Sample) {
	h.log = append(h.log, now)
	full := len(h.log) >= maxLoggedSteps || len(h.nodes) >= maxLoggedNodes
	if full && len(h.log) > 2 {
		h.dropOlderHalf()
		h.addCheckpoint(now, state)
	}
}

func (h *history) dropOlderHalf() {
	dropped := (len(h.log) - 1) / 2
	first := h.log[dropped]
	for h.energies.Next() < first.steps {
		h.energies.Add(h.energyAt(h.energies.Next()), maxThinnedEnergies)
	}
	h.nodes = slices.Delete(h.nodes, 0, first.flips-h.log[0].flips)
	h.log = slices.Delete(h.log, 0, dropped)
}

func (h *history) addCheckpoint(now mark, state Sample) {
	h.overflows++
	if h.overflows == h.checkpoints.Next() {
		room := maxCheckpointBytes / (8 * len(state.State.row.Words))
		h.checkpoints.Add(checkpoint{now, state.Clone()}, max(min(room, maxCheckpoints), 2))
	}
}

// logged returns the index of the last mark at or before a step, or -1 if the log begins later.
func (h *history) logged(step int) int {
	return sort.Search(len(h.log), func(k int) bool { return h.log[k].steps > step }) - 1
}

func (h *history) energyAt(step int) float64 {
	if k := h.logged(step); k >= 0 {
		return h.log[k].energy
	}
	return h.energies.UpTo(step)
}

// goBack forgets what followed a step, given the present state. It returns the
// state at that step or, if the log does not reach so far, at an earlier one.
func (h *history) goBack(step int, present Sample) checkpoint {
	h.checkpoints.Items = slices.DeleteFunc(h.checkpoints.Items, func(c checkpoint) bool { return c.steps > step })
	h.overflows = min(h.overflows, h.checkpoints.Next()-1)
	k := h.logged(step)
	if k < 0 {
		latest := h.checkpoints.UpTo(h.overflows)
		h.log, h.nodes = append(h.log[:0], latest.mark), h.nodes[:0]
		h.energies.DropFrom(latest.steps)
		return latest
	}
	state := present.Masked(NewState(present.Len())) // a copy, with room for unknown nodes
	kept := h.log[k].flips - h.log[0].flips
	for _, node := range slices.Backward(h.nodes[kept:]) {
		if i := int(node); i >= 0 {
			state.State.Flip(i)
		} else {
			state.State.Set(^i, false)
			state.Unknown.Flip(^i)
		}
	}
	h.log, h.nodes = h.log[:k+1], h.nodes[:kept]
	return checkpoint{mark{step, h.log[k].flips, h.log[k].energy}, state}
}

func (r *Run) mark() mark { return mark{r.steps, r.flips, r.Energy()} }

// rewind goes back to the given step, or to an earlier one from which to replay.
func (r *Run) rewind(step int) {
	earlier := checkpoint{state: r.cue}
	if r.history != nil {
		earlier = r.history.goBack(step, r.Sample())
	}
	r.live.MoveTo(earlier.state.State.row, earlier.state.Unknown.row)
	r.resume(earlier.steps, earlier.flips)
}

// EnergyAt returns the energy after a step already taken; step 0 is the cue.
//
// It is quick however long the run. It is exact for the latest steps: those
// since the last 8,000 or so changes, and always the last two. For an older
// step it may give the energy a little earlier, from a record that keeps at
// least 4,096 evenly spaced steps.
func (r *Run) EnergyAt(step int) float64 {
	step = min(max(step, 0), r.steps)
	if r.history == nil {
		energies := r.replayEnergies(step)
		return energies[len(energies)-1]
	}
	return r.history.energyAt(step)
}

// Energies returns the energy of the cue, and then after each step that changed
// the state. It is always exact, and so has to replay a long run.
func (r *Run) Energies() []float64 {
	if r.history == nil || r.history.log[0].steps > 0 {
		return r.replayEnergies(r.steps)
	}
	energies := make([]float64, len(r.history.log))
	for k, logged := range r.history.log {
		energies[k] = logged.energy
	}
	return energies
}

func (r *Run) replayEnergies(steps int) []float64 {
	dynamics := r.dynamics
	dynamics.NoHistory = true
	replay := newRun(r.memory, dynamics)
	replay.start(r.cue, dynamics.Seed, nil)
	energies := []float64{replay.Energy()}
	for range steps {
		replay.Step()
		if replay.last.flips > 0 {
			energies = append(energies, replay.Energy())
		}
	}
	return energies
}
