package weights

import "example.com/hopnet/hopfield/internal/bits"

// A LiveState is a state, with the tracker that keeps up with it under some weights.
// Every change to the state goes through it. It belongs to one goroutine.
type LiveState struct {
	nodeValues
	tracker
	loaded bool
}

// NewLiveState returns a state that needs a MoveTo before use. InOrder says
// that its inputs will mostly be read from the first node to the last.
func NewLiveState(weights Weights, u Units, nodes int, inOrder bool) *LiveState {
	track := weights.track
	if ordered, ok := weights.(orderedWeights); ok && inOrder {
		track = ordered.trackInOrder
	}
	rows := bits.NewMatrix(2, nodes)
	n := &LiveState{nodeValues: nodeValues{Units: u, state: rows.Row(0), unknown: rows.Row(1)}}
	n.tracker = track(&n.nodeValues)
	return n
}

// Live returns the state, in which an unknown node is off, and a row that marks the unknown nodes.
func (n *LiveState) Live() (state, unknown bits.Row) { return n.state, n.unknown }

// Missing counts the unknown nodes.
func (n *LiveState) Missing() int { return n.missing }

// Tolerance is how far an Input may be off, though never in its sign. It is 0 unless the weights are estimated.
func (n *LiveState) Tolerance() float64 { return n.tolerance }

// ExactInput is the drive on node i, which is costly if there is a tolerance.
func (n *LiveState) ExactInput(i int) float64 {
	if n.exactInput != nil {
		return n.exactInput(i)
	}
	return n.Input(i)
}

// Flip changes a node that is known.
func (n *LiveState) Flip(i int) {
	n.state.Flip(i)
	n.flips++
	n.tracker.changed(i, n.swing*n.state.Sign(i))
}

// Set turns a node on or off, whether or not it was known.
func (n *LiveState) Set(i int, on bool) {
	switch {
	case n.IsUnknown(i):
		n.unknown.Flip(i)
		n.missing--
		if on {
			n.state.Flip(i)
		}
		n.tracker.changed(i, n.value(i))
	case n.state.On(i) != on:
		n.Flip(i)
	}
}

// Forget makes a node that is known unknown.
func (n *LiveState) Forget(i int) {
	change := -n.value(i)
	if n.state.On(i) {
		n.state.Flip(i)
	}
	n.unknown.Flip(i)
	n.missing++
	n.tracker.changed(i, change)
}

// MoveTo takes on a state: a node at a time if it is near, else all at once. Unknown may be the zero Row.
func (n *LiveState) MoveTo(state, unknown bits.Row) {
	n.flips = 0
	clear(n.stableUntil)
	stateWord := func(w int) uint64 { return state.Words[w] &^ unknown.Word(w) }
	differing := func(w int) uint64 {
		return (n.state.Words[w] ^ stateWord(w)) | (n.unknown.Words[w] ^ unknown.Word(w))
	}

	distance := 0
	for w := range n.state.Words {
		distance += bits.Count(differing(w))
	}
	if !n.loaded || distance > n.tracker.resetCost() {
		for w := range n.state.Words {
			n.state.Words[w], n.unknown.Words[w] = stateWord(w), unknown.Word(w)
		}
		n.missing, n.loaded = n.unknown.Count(), true
		n.tracker.reset()
		return
	}
	for w := range n.state.Words {
		for bit := range bits.Ones(differing(w)) {
			if i := w*bits.PerWord + bit; unknown.Word(w)>>bit&1 == 1 {
				n.Forget(i)
			} else {
				n.Set(i, state.On(i))
			}
		}
	}
}

// TakeOverlaps copies the overlaps of the state with each pattern, which saves finding them.
// It is only for [Dense] and [Exponential].
func (n *LiveState) TakeOverlaps(overlaps []int32) {
	n.tracker.(interface{ resetTo(overlaps []int32) }).resetTo(overlaps)
}

// WriteWanted sets each node of dst as its input asks.
func (n *LiveState) WriteWanted(dst bits.Row) {
	copy(dst.Words, n.state.Words)
	if all, ok := n.tracker.(wordTracker); ok {
		all.writeWanted(dst)
		return
	}
	for i := n.FirstUnstable(0, dst.Len); i < dst.Len; i = n.FirstUnstable(i+1, dst.Len) {
		dst.Flip(i)
	}
}

// Mismatches returns a state with a node on wherever the input asks for other than the target.
func (n *LiveState) Mismatches(target bits.Row) bits.Row {
	wrong := bits.NewRow(target.Len)
	n.WriteWanted(wrong)
	wrong.FlipAll(target)
	return wrong
}
