package hopfield

import (
	"math"
	"math/bits"

	"example.com/hopnet/hopfield/internal/kernel"
)

// A matrix keeps all N² weights as integers. A flip costs one pass down a
// column, and reading an input costs nothing.
type matrix struct {
	columns columns
	// self is the diagonal, kept apart because it alone may need a wider type.
	self []int32
	// scale is the integer that stands for a weight of 1.
	scale                   float64
	symmetric, negativeSelf bool
	sums                    columnSums[int32]
	// products, if set, are the same weights in a form that may find a state's inputs faster.
	products *outerProducts
	// unconverged is set by a rule that gave up before it was done.
	unconverged bool
}

func (m *matrix) descends() bool { return m.symmetric && !m.negativeSelf }

// addColumn adds scale times the weights out of node j to inputs.
func (m *matrix) addColumn(inputs []int32, j int, scale int32) {
	m.columns.add(inputs, j, scale)
	inputs[j] += scale * m.self[j]
}

func (m *matrix) weight(i, j int) float64 {
	if i == j {
		return float64(m.self[i]) / m.scale
	}
	return float64(m.columns.at(i, j)) / m.scale
}

func (m *matrix) rowReader() func(i int, row []float64) {
	return func(i int, row []float64) {
		m.columns.readRow(row, i, m.symmetric, m.scale)
		row[i] = m.weight(i, i)
	}
}

func (m *matrix) cut(t training, damage Damage) (couplings, error) {
	t.SelfWeights = true // Whatever diagonal there is stays, unless it is cut.
	cut, err := newMatrix(t, m.scale, m.symmetric && !damage.Directed, stateless(func(j int, column []int32) {
		clear(column)
		m.addColumn(column, j, 1)
		cutColumn(column[:t.nodes], j, damage)
	}))
	if err != nil {
		return nil, err
	}
	cut.unconverged = m.unconverged
	return cut, nil
}

func (m *matrix) track(values *nodeValues) tracker {
	// The bar is the least raw input that turns a node on, as input rounds it.
	bar := math.Floor(min(max(values.bias*m.scale, math.MinInt32), math.MaxInt32-1))
	if bar/m.scale < values.bias {
		bar++
	}
	t := &matrixTracker{matrix: m, nodeValues: values, inputs: make([]int32, kernel.Pad(len(m.self))), bar: int32(bar)}
	if m.products != nil {
		t.overlaps = newOverlapTracker(m.products.sources, values)
	}
	return t
}

type matrixTracker struct {
	*matrix
	*nodeValues
	// inputs are raw: not yet scaled, and without the bias. Their padding means nothing.
	inputs []int32
	bar    int32
	// overlaps serve the matrix's products, if it has them.
	overlaps overlapTracker
	// pairs is Σ s(i)·inputs[i], while pairsKnown.
	pairs      int
	pairsKnown bool
}

func (t *matrixTracker) reset() {
	t.pairsKnown = false
	_, columnsToAdd := t.commonValue()
	productsAreQuicker := t.products != nil && len(t.products.targets.patterns) < columnsToAdd
	if !productsAreQuicker {
		t.sums.load(t.inputs, t.nodeValues)
		return
	}
	t.overlaps.reset()
	t.overlaps.catchUp()
	clear(t.inputs)
	t.products.addInputs(t.inputs, &t.overlaps)
}

func (t *matrixTracker) resetCost() int {
	_, others := t.commonValue()
	if t.products != nil {
		return min(others, len(t.products.targets.patterns))
	}
	return others
}

func (t *matrixTracker) changed(i, change int) {
	t.pairs += change * (2*int(t.inputs[i]) + change*int(t.self[i]))
	t.pairsKnown = t.pairsKnown && t.symmetric
	t.addColumn(t.inputs, i, int32(change))
}

func (t *matrixTracker) input(i int) float64 { return float64(t.inputs[i])/t.scale - t.bias }

func (t *matrixTracker) wantsOn(i int) bool { return t.inputs[i] >= t.bar }

func (t *matrixTracker) energy() float64 {
	if !t.pairsKnown {
		t.pairs, t.pairsKnown = 0, true
		for i, input := range t.inputs[:t.state.n] {
			t.pairs += t.value(i) * int(input)
		}
	}
	return t.pairEnergy(float64(t.pairs) / t.scale)
}

// wantedWord is word w of the state that the inputs ask for.
func (t *matrixTracker) wantedWord(w int) uint64 {
	return kernel.AtLeast((*[kernel.Block]int32)(t.inputs[w*wordBits:]), t.bar)
}

func (t *matrixTracker) writeWanted(dst State) {
	for w := range dst.words {
		dst.words[w] = t.wantedWord(w)
	}
	dst.trim()
}

func (t *matrixTracker) firstUnstable(from, to int) int {
	return firstSetBit(from, to, func(w int) uint64 { return t.wantedWord(w) ^ t.state.words[w] })
}

// firstSetBit returns the first bit in [from, to) that is set in a row of words, or else to.
func firstSetBit(from, to int, word func(w int) uint64) int {
	for ; from < to; from = from&^(wordBits-1) + wordBits {
		if rest := word(from/wordBits) >> (uint(from) % wordBits); rest != 0 {
			return min(from+bits.TrailingZeros64(rest), to)
		}
	}
	return to
}

// stableVisits counts the visits that come before the first to an unstable node.
func (t *matrixTracker) stableVisits(order []int32) int {
	inputs, state, bar := t.inputs, t.state, t.bar
	for count, i := range order {
		if (inputs[i] >= bar) != (state.bit(int(i)) == 1) {
			return count
		}
	}
	return len(order)
}
