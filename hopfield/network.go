package hopfield

import "math/bits"

// A network is a state of a memory, with the tracker that keeps up with it.
// Every change to the state goes through it.
type network struct {
	nodeValues
	tracker tracker
	loaded  bool
}

// newNetwork returns a network that needs a moveTo before use. InOrder says
// that its inputs will mostly be read from the first node to the last.
func newNetwork(m *Memory, inOrder bool) *network {
	track := m.couplings.track
	if ordered, ok := m.couplings.(orderedCouplings); ok && inOrder {
		track = ordered.trackInOrder
	}
	var states [2]State
	allocateStates(m.nodes, states[:])
	n := &network{nodeValues: nodeValues{units: m.options.units(m.nodes), state: states[0], unknown: states[1]}}
	n.tracker = track(&n.nodeValues)
	return n
}

// flip changes a node that is known.
func (n *network) flip(i int) {
	n.state.flip(i)
	n.tracker.changed(i, n.swing*n.state.sign(i))
}

// set turns a node on or off, whether or not it was known.
func (n *network) set(i int, on bool) {
	switch {
	case n.isUnknown(i):
		n.unknown.flip(i)
		n.missing--
		n.state.Set(i, on)
		n.tracker.changed(i, n.value(i))
	case n.state.On(i) != on:
		n.flip(i)
	}
}

// forget makes a node that is known unknown.
func (n *network) forget(i int) {
	change := -n.value(i)
	n.state.Set(i, false)
	n.unknown.flip(i)
	n.missing++
	n.tracker.changed(i, change)
}

// moveTo takes on a sample of the same length: a node at a time if it is near, else all at once.
func (n *network) moveTo(target Sample) {
	unknownWord := func(w int) uint64 {
		if target.Unknown.n == 0 {
			return 0
		}
		return target.Unknown.words[w]
	}
	stateWord := func(w int) uint64 { return target.State.words[w] &^ unknownWord(w) }
	differing := func(w int) uint64 {
		return (n.state.words[w] ^ stateWord(w)) | (n.unknown.words[w] ^ unknownWord(w))
	}

	distance := 0
	for w := range n.state.words {
		distance += bits.OnesCount64(differing(w))
	}
	if !n.loaded || distance > n.tracker.resetCost() {
		for w := range n.state.words {
			n.state.words[w], n.unknown.words[w] = stateWord(w), unknownWord(w)
		}
		n.missing, n.loaded = n.unknown.Active(), true
		n.tracker.reset()
		return
	}
	for w := range n.state.words {
		for bit := range setBits(differing(w)) {
			if i := w*wordBits + bit; target.IsUnknown(i) {
				n.forget(i)
			} else {
				n.set(i, target.State.On(i))
			}
		}
	}
}

// writeWanted sets each node of dst as its input in the network asks.
func (n *network) writeWanted(dst State) {
	copy(dst.words, n.state.words)
	if all, ok := n.tracker.(wordTracker); ok {
		all.writeWanted(dst)
		return
	}
	for i := n.tracker.firstUnstable(0, dst.n); i < dst.n; i = n.tracker.firstUnstable(i+1, dst.n) {
		dst.flip(i)
	}
}

// mismatches returns a state with a node on wherever the network wants other than the target.
func (n *network) mismatches(target State) State {
	wrong := NewState(target.n)
	n.writeWanted(wrong)
	for w, word := range target.words {
		wrong.words[w] ^= word
	}
	return wrong
}

// An EnergyMeter finds the energies of many states, quickly if each is near
// the last. It belongs to one goroutine.
type EnergyMeter struct{ network *network }

// NewEnergyMeter returns a meter for the memory's energy.
func (m *Memory) NewEnergyMeter() *EnergyMeter { return &EnergyMeter{newNetwork(m, false)} }

// Energy returns the energy of a state, which must have the memory's length.
func (e *EnergyMeter) Energy(state State) float64 {
	e.network.state.mustMatch(state)
	e.network.moveTo(Sample{State: state})
	return e.network.tracker.energy()
}
