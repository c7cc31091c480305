package weights

import (
	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/kernel"
)

// An overlapTracker keeps the dot product of a state with each pattern. It
// only notes changes as they come, and does the work when asked to catch up.
type overlapTracker struct {
	*nodeValues
	index *bits.Index
	// overlaps has one entry a pattern, and room for the kernels' padding.
	overlaps []int32
	pending  []kernel.Change
	// lost is set when there were too many changes to note.
	lost bool
	// given is set from when the overlaps are handed over until the next catching up.
	given   bool
	nonzero bits.Row
}

func newOverlapTracker(index *bits.Index, values *nodeValues) overlapTracker {
	return overlapTracker{
		nodeValues: values,
		index:      index,
		overlaps:   index.NewOverlaps()[:len(index.Patterns)],
		nonzero:    bits.NewRow(index.Nodes),
	}
}

func (t *overlapTracker) reset() { t.pending, t.lost = t.pending[:0], true }

// resetCost counts on a reset taking 32 nodes in about the time that a change takes one.
func (t *overlapTracker) resetCost() int { return t.index.Nodes / 32 }

func (t *overlapTracker) changed(i, change int) {
	if t.lost || len(t.pending) > t.resetCost() {
		t.reset()
		return
	}
	t.pending = append(t.pending, kernel.Change{Node: int32(i), Amount: int32(change)})
}

// behind reports whether the overlaps need to catch up.
func (t *overlapTracker) behind() bool { return t.lost || t.given || len(t.pending) > 0 }

func (t *overlapTracker) catchUp() {
	padded := t.overlaps[:cap(t.overlaps)]
	if t.lost {
		t.markNonzero(t.nonzero)
		t.index.Table().Dots(padded, t.state.Words, t.nonzero.Words)
	}
	for _, c := range t.pending {
		kernel.AddSigns(padded, t.index.ByNode().Row(int(c.Node)).Words, c.Amount)
	}
	t.pending, t.lost, t.given = t.pending[:0], false, false
}

// netVotes tallies the patterns' votes on node i by their overlaps with all the
// other nodes, and leaves out those that cancel. It decides the near ties that
// floating point cannot.
func (t *overlapTracker) netVotes(i int) map[int]int {
	votes, node, value := map[int]int{}, t.index.ByNode().Row(i), t.value(i)
	for k, overlap := range t.overlaps {
		sign := node.Sign(k)
		others := int(overlap) - sign*value
		votes[others] += sign
		if votes[others] == 0 {
			delete(votes, others)
		}
	}
	return votes
}

// nearTie is the share of the total pull below which a net pull may be rounding error.
const nearTie = 1e-9

// A leaderTracker is an overlapTracker with a short cut. Late in most runs one pattern, the leader, pulls harder
// than all the others together. Every node then wants what the leader has, or the opposite, and no input is needed.
type leaderTracker struct {
	overlapTracker
	// owner embeds this tracker. Its update catches up with the overlaps, and calls setLeader.
	owner interface {
		tracker
		update()
	}
	// leadLasts is set if a leader stays one while nodes only move toward it.
	leadLasts       bool
	leader          bits.Row
	isLed, inverted bool
}

// setLeader takes the pattern that pulls hardest, whether it pulls toward its inverse, and whether it leads.
func (t *leaderTracker) setLeader(pattern bits.Row, inverted, leads bool) {
	t.leader, t.inverted, t.isLed = pattern, inverted, leads
}

func (t *leaderTracker) reset() {
	t.overlapTracker.reset()
	t.isLed = false
}

func (t *leaderTracker) resetTo(overlaps []int32) {
	t.reset()
	copy(t.overlaps, overlaps)
	t.lost, t.given = false, true
}

func (t *leaderTracker) changed(i, change int) {
	t.overlapTracker.changed(i, change)
	t.isLed = t.isLed && t.leadLasts && t.leaderWantsOn(i) == (change > 0)
}

func (t *leaderTracker) hasLeader() bool {
	if !t.isLed && t.behind() {
		t.owner.update()
	}
	return t.isLed
}

func (t *leaderTracker) leaderWantsOn(i int) bool { return t.leader.On(i) != t.inverted }

func (t *leaderTracker) WantsOn(i int) bool {
	if t.hasLeader() {
		return t.leaderWantsOn(i)
	}
	return t.owner.Input(i) >= 0
}

func (t *leaderTracker) FirstUnstable(from, to int) int {
	if !t.hasLeader() {
		return scanUnstable(t.owner, t.state, from, to)
	}
	var inversion uint64
	if t.inverted {
		inversion = ^inversion
	}
	return bits.FirstOne(from, to, func(w int) uint64 { return t.leader.Words[w] ^ inversion ^ t.state.Words[w] })
}

func (t *leaderTracker) StableVisits(order []int32) int {
	if !t.hasLeader() {
		return 0
	}
	leader, inverted, state := t.leader, t.inverted, t.state
	for count, i := range order {
		if (leader.Bit(int(i)) != state.Bit(int(i))) != inverted {
			return count
		}
	}
	return len(order)
}
