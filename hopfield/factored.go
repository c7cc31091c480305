package hopfield

// A factored field is a weight matrix that is never written out: the sum of the
// outer products of a few vectors, less its diagonal. It follows a state's
// overlap with each vector, so memory and time grow with N, not N².
type factored[F int8 | int32] struct {
	// factors holds, for each node in turn, its entry in each of rank vectors.
	factors []F
	rank    int
	// removed is the part of each node's self-weight that is left out.
	removed []int
	// unit is the weight that a raw 1 stands for.
	unit float64
	// written makes the same weights as a matrix.
	written func(training) (*matrix, error)
}

// overlapsAreCheaper reports whether rank vectors beat a matrix. A visit costs
// rank operations with the first; a flip costs N with the second, but vectorised.
func overlapsAreCheaper(nodes, rank int) bool {
	return nodes > MaxMatrixNodes || nodes > 1024 && 32*rank <= nodes
}

func (f *factored[F]) node(i int) []F { return f.factors[i*f.rank:][:f.rank] }

// product is the raw weight between two nodes, before any is removed.
func (f *factored[F]) product(i, j int) int {
	sum, other := 0, f.node(j)
	for k, factor := range f.node(i) {
		sum += int(factor) * int(other[k])
	}
	return sum
}

func (f *factored[F]) weight(i, j int) float64 {
	raw := f.product(i, j)
	if i == j {
		raw -= f.removed[i]
	}
	return float64(raw) * f.unit
}

func (f *factored[F]) expand(t training) (*matrix, error) { return f.written(t) }

// blockSums adds up the weights between each two of side runs of nodes.
func (f *factored[F]) blockSums(side int) []float64 {
	sums, totals := make([]float64, side*side), make([]float64, side*f.rank)
	for a := range side {
		from, to := span(a, side, len(f.removed))
		for i := from; i < to; i++ {
			sums[a*side+a] -= float64(f.removed[i]) * f.unit
			for k, factor := range f.node(i) {
				totals[a*f.rank+k] += float64(factor)
			}
		}
	}
	for cell := range sums {
		for k := range f.rank {
			sums[cell] += totals[cell/side*f.rank+k] * totals[cell%side*f.rank+k] * f.unit
		}
	}
	return sums
}

func (f *factored[F]) track(state State, u units) tracker {
	return &factoredTracker[F]{factored: f, units: u, state: state, overlaps: make([]int, f.rank)}
}

type factoredTracker[F int8 | int32] struct {
	*factored[F]
	units
	state    State
	overlaps []int
	// removedPairs is the share of Σ overlap² that comes from removed self-weights.
	removedPairs int
}

func (t *factoredTracker[F]) reset() {
	clear(t.overlaps)
	t.removedPairs = 0
	for i := range t.state.n {
		t.move(i, 0, t.value(t.state, i))
	}
}

func (t *factoredTracker[F]) flipped(i int) {
	value := t.value(t.state, i)
	t.move(i, value-t.change(t.state, i), value)
}

func (t *factoredTracker[F]) move(i, from, to int) {
	for k, factor := range t.node(i) {
		t.overlaps[k] += (to - from) * int(factor)
	}
	t.removedPairs += (to*to - from*from) * t.removed[i]
}

func (t *factoredTracker[F]) input(i int) float64 {
	raw := -t.removed[i] * t.value(t.state, i)
	for k, factor := range t.node(i) {
		raw += int(factor) * t.overlaps[k]
	}
	return float64(float64(raw)*t.unit) - t.bias
}

func (t *factoredTracker[F]) energy() float64 {
	pairs := -float64(t.removedPairs)
	for _, overlap := range t.overlaps {
		pairs += float64(overlap) * float64(overlap)
	}
	return t.units.energy(t.state, pairs*t.unit)
}
