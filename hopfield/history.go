package hopfield

import (
	"slices"
	"sort"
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
	// checkpoints begin with the cue, and are at least spacing steps apart.
	checkpoints []checkpoint
	spacing     int
	// thinned[k] is the energy after k·stride steps, for the steps before the log.
	thinned []float64
	stride  int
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
	*h = history{log: append(h.log[:0], start), nodes: h.nodes[:0], checkpoints: []checkpoint{{start, cue}}, stride: 1}
}

func (h *history) addNode(i int, wasUnknown bool) {
	if wasUnknown {
		i = ^i
	}
	h.nodes = append(h.nodes, int32(i))
}

func (h *history) addDifferences(before Sample, after State) {
	for w, word := range after.words {
		changed := word ^ before.State.words[w]
		if before.Unknown.n > 0 {
			changed |= before.Unknown.words[w]
		}
		for bit := range setBits(changed) {
			i := w*wordBits + bit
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
	for len(h.thinned)*h.stride < first.steps {
		if len(h.thinned) == maxThinnedEnergies {
			h.thinned = everyOther(h.thinned)
			h.stride *= 2
		}
		h.thinned = append(h.thinned, h.energyAt(len(h.thinned)*h.stride))
	}
	h.nodes = slices.Delete(h.nodes, 0, first.flips-h.log[0].flips)
	h.log = slices.Delete(h.log, 0, dropped)
}

func (h *history) addCheckpoint(now mark, state Sample) {
	if now.steps-h.checkpoints[len(h.checkpoints)-1].steps < h.spacing {
		return
	}
	h.checkpoints = append(h.checkpoints, checkpoint{now, state.Clone()})
	bytes := 8 * len(state.State.words) * len(h.checkpoints)
	if len(h.checkpoints) > maxCheckpoints || bytes > maxCheckpointBytes {
		h.checkpoints = everyOther(h.checkpoints)
		h.spacing = now.steps / len(h.checkpoints)
	}
}

// everyOther keeps the first, the third and so on, in place.
func everyOther[T any](items []T) []T {
	kept := (len(items) + 1) / 2
	for k := range kept {
		items[k] = items[2*k]
	}
	return slices.Delete(items, kept, len(items))
}

// logged returns the index of the last mark at or before a step, or -1 if the log begins later.
func (h *history) logged(step int) int {
	return sort.Search(len(h.log), func(k int) bool { return h.log[k].steps > step }) - 1
}

func (h *history) energyAt(step int) float64 {
	if k := h.logged(step); k >= 0 {
		return h.log[k].energy
	}
	return h.thinned[step/h.stride]
}

// goBack forgets what followed a step, given the present state. It returns the
// state at that step or, if the log does not reach so far, at an earlier one.
func (h *history) goBack(step int, present Sample) checkpoint {
	h.checkpoints = slices.DeleteFunc(h.checkpoints, func(c checkpoint) bool { return c.steps > step })
	k := h.logged(step)
	if k < 0 {
		latest := h.checkpoints[len(h.checkpoints)-1]
		h.log, h.nodes = append(h.log[:0], latest.mark), h.nodes[:0]
		h.thinned = h.thinned[:(latest.steps+h.stride-1)/h.stride]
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
