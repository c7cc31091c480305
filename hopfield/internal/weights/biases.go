package weights

// Subtract takes a bias of its own from each node's input. It must come before the first MoveTo.
func (n *LiveState) Subtract(biases []float64) {
	t := &biasedTracker{tracker: n.tracker, values: &n.nodeValues, biases: biases, exactInput: n.tracker.Input}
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
}

func (t *biasedTracker) Input(i int) float64 { return t.exactInput(i) - t.biases[i] }

func (t *biasedTracker) WantsOn(i int) bool { return t.Input(i) >= 0 }

func (t *biasedTracker) FirstUnstable(from, to int) int {
	return scanUnstable(t, t.values.state, from, to)
}

func (*biasedTracker) StableVisits([]int32) int { return 0 }

func (t *biasedTracker) Energy() float64 {
	energy := t.tracker.Energy()
	for i, bias := range t.biases {
		energy += float64(bias * float64(t.values.value(i)))
	}
	return energy
}
