package graded

import (
	"cmp"
	"slices"

	"example.com/hopnet/hopfield"
)

// A blend is named by its two largest shares, and by up to maxParts that are at least leastPart.
const (
	maxParts  = 4
	leastPart = 0.01
)

// Outcome names the state: [hopfield.Stored] if every node is within 1/255 of
// a pattern's, and else [hopfield.Blend], whose parts are the largest shares.
func (r *Run) Outcome() hopfield.Outcome {
	fresh := r.freshPull()
	if index, differing := r.nearest(fresh); differing == 0 {
		return hopfield.Outcome{Kind: hopfield.Stored, Parts: []hopfield.Part{{Pattern: index}}}
	}
	shares := slices.Clone(fresh.shares)
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(a.distance, b.distance) })
	var parts []hopfield.Part
	for _, s := range shares[:min(len(shares), maxParts)] {
		if len(parts) < 2 || s.weight >= leastPart {
			parts = append(parts, hopfield.Part{Pattern: s.pattern, Share: s.weight})
		}
	}
	return hopfield.Outcome{Kind: hopfield.Blend, Parts: parts}
}

// Reached returns the pattern on which the run has settled, if it has.
func (r *Run) Reached() (pattern int, ok bool) {
	pattern, differing := r.Nearest()
	return pattern, differing == 0 && r.status == hopfield.Settled
}

// Nearest returns the index of the pattern that the state counts as, or else of the closest,
// and the number of nodes that are unknown or over 1/255 away from it. Of equals it takes the first.
func (r *Run) Nearest() (index, differing int) { return r.nearest(r.freshPull()) }

func (r *Run) nearest(fresh *pull) (index, differing int) {
	index = fresh.nearest()
	differing = r.state.differing(r.memory.levels[index])
	if differing == 0 {
		return index, 0
	}
	for _, s := range fresh.shares {
		if s.distance <= fresh.table.furthestAlike() && r.state.differing(r.memory.levels[s.pattern]) == 0 {
			return s.pattern, 0
		}
	}
	return index, differing
}

// Shares gives each pattern's share of the pull in this sweep, adding up to 1.
func (r *Run) Shares() []float64 {
	shares := make([]float64, len(r.memory.levels))
	for _, s := range r.pull.shares {
		shares[s.pattern] = s.weight
	}
	return shares
}

// freshPull returns the pull on the state as it is now, which within a sweep is not the one at work.
func (r *Run) freshPull() *pull {
	if r.steps%r.StepsPerSweep() == 0 {
		return r.pull
	}
	fresh := r.memory.newPull()
	fresh.find(&r.state, origin{guess: r.pull.nearest()})
	return fresh
}
