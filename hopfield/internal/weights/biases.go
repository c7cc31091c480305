package weights

import "example.com/hopnet/hopfield/internal/bits"

// Subtract takes a bias of its own from each node's input. It must come before the first MoveTo.
func (n *LiveState) Subtract(biases []float64) {
	t := &biasedTracker{tracker: n.tracker, values: &n.nodeValues, biases: biases, exactInput: n.tracker.Input}
	t.sums = make([]wordSum, len(n.state.Words))
	if n.exactInput != nil { // An estimate is sure only of its own sign.
		t.exactInput = n.exactInput
	}
	n.tracker, n.exactInput, n.tolerance = t, nil, 0
}

// A biasedTracker asks another for one input at a time, since the quick ways all take one bias for every node.
type biasedTracker struct {
	tracker
	values     *nodeValues
	biases     []float64
	exactInput func(i int) float64
	sums       []wordSum
}

// A wordSum is the energy of the biases of one word's nodes, when those were on and unknown as words says.
type wordSum struct {
	words   [2]uint64
	energy  float64
	isKnown bool
}

func (t *biasedTracker) Input(i int) float64 { return t.exactInput(i) - t.biases[i] }

func (t *biasedTracker) WantsOn(i int) bool { return t.Input(i) >= 0 }

func (t *biasedTracker) FirstUnstable(from, to int) int {
	return scanUnstable(t, t.values.state, from, to)
}

func (*biasedTracker) StableVisits([]int32) int { return 0 }

// Energy is asked for at every flip, so it adds again only the words that have changed.
// A running total would be quicker still, but its rounding would depend on the way to the state.
func (t *biasedTracker) Energy() float64 {
	energy := t.tracker.Energy()
	for w := range t.sums {
		sum := &t.sums[w]
		if words := [2]uint64{t.values.state.Words[w], t.values.unknown.Words[w]}; !sum.isKnown || words != sum.words {
			*sum = wordSum{words: words, isKnown: true}
			for i := w * bits.PerWord; i < min((w+1)*bits.PerWord, len(t.biases)); i++ {
				sum.energy += float64(t.biases[i] * float64(t.values.value(i)))
			}
		}
		energy += sum.energy
	}
	return energy
}
