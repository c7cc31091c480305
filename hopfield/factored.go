package hopfield

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/hopnet/hopfield/internal/kernel"
)

// maxFactor is the greatest whole number up to which a float32 holds them all.
const maxFactor = 1 << 24

// factored weights are never written out. They are lowRank weights whose
// vectors have been scaled and rounded to whole numbers, so that a state's
// overlap with each is exact. Memory and time grow with N, not N².
type factored struct {
	// factors holds, for each node in turn, its entry in each vector.
	factors []float32
	// signs has a sign for each vector, and then zeros up to the length of a node's factors.
	signs []float64
	// removed is the part of each node's raw self-weight that is left out.
	removed []float64
	// quantum is a step in which the removed parts can be counted and added up exactly.
	quantum float64
	// sums give a state's overlap with each vector, times its sign.
	sums columnSums[float64]
	// unit is the weight that a raw 1 stands for.
	unit float64
	// longest is the greatest raw Σ factor² of a node, which no raw weight is over, and longestNode has it.
	longest     float64
	longestNode int
	// source is nil if the network is too large ever to be written out.
	source *lowRank
}

// newFactored rounds the vectors, in which one stands for 1. That must leave none over maxFactor.
func newFactored(t training, l *lowRank, one float64) *factored {
	width := kernel.RoundUp(l.rank, kernel.FloatBlock)
	f := &factored{
		factors: make([]float32, l.nodes*width),
		signs:   make([]float64, width),
		removed: make([]float64, l.nodes),
		unit:    l.gain / one / one,
	}
	if l.nodes <= MaxMatrixNodes {
		f.source = l
	}
	copy(f.signs, l.signs[:l.rank])
	f.sums.init(f, t.patternIndex, l.rank, width, t.Workers)
	signed := make([]float64, width)
	for i := range l.nodes {
		node, squares := f.node(i), 0.0
		for k, entry := range l.row(i)[:l.rank] {
			node[k] = float32(toFixed[int32](entry, one))
			squares += entry * entry
		}
		if length := squares * one * one; length > f.longest {
			f.longest, f.longestNode = length, i
		}
		if diagonal := kernel.Dot(node, f.signedNode(i, signed)); !l.keepsDiagonal(diagonal / one / one) {
			f.removed[i] = diagonal
		}
	}
	_, exponent := math.Frexp(floats.Norm(f.removed, 1))
	f.quantum = max(math.Ldexp(1, exponent-60), 1)
	return f
}

func (f *factored) descends() bool { return true }

func (f *factored) maxWeight() float64 { return f.longest * f.unit }

func (f *factored) node(i int) []float32 { return f.factors[i*len(f.signs):][:len(f.signs)] }

// addNode adds scale times node i's factors, each with its sign, to overlaps.
func (f *factored) addNode(overlaps []float64, i, scale int) {
	kernel.AddProducts(overlaps, f.node(i), f.signs, float64(scale))
}

// addColumns takes all the overlaps at once.
func (f *factored) addColumns(overlaps []float64, _ int, changes []kernel.Change) {
	for _, c := range changes {
		f.addNode(overlaps, int(c.Node), int(c.Amount))
	}
}

// readRow writes every node's entry in vector k, times the vector's sign.
func (f *factored) readRow(k int, row []int32) {
	factors, width, sign := f.factors[k:], len(f.signs), int32(f.signs[k])
	for i := range row {
		row[i] = sign * int32(factors[i*width])
	}
}

// signedNode writes node i's factors times their signs to dst, and returns it.
func (f *factored) signedNode(i int, dst []float64) []float64 {
	clear(dst)
	f.addNode(dst, i, 1)
	return dst
}

func (f *factored) weight(i, j int) float64 {
	var weight [1]float64
	f.sampleRow(i, []int{j}, weight[:])
	return weight[0]
}

func (f *factored) sampleRow(i int, nodes []int, row []float64) {
	signed := f.signedNode(i, make([]float64, len(f.signs)))
	for c, j := range nodes {
		raw := kernel.Dot(f.node(j), signed)
		if i == j {
			raw -= f.removed[i]
		}
		row[c] = raw * f.unit
	}
}

func (f *factored) rowReader() func(i int, row []float64) {
	all := evenlySpaced(len(f.removed), len(f.removed))
	return func(i int, row []float64) { f.sampleRow(i, all, row) }
}

func (f *factored) cut(t training, damage Damage) (couplings, error) {
	intact, err := roundSymmetric(t, f.source.columns)
	if err != nil {
		return nil, err
	}
	return intact.cut(t, damage)
}

func (f *factored) blockSums(side int) []float64 {
	sums, totals := make([]float64, side*side), make([][]float64, side)
	for block := range side {
		totals[block] = make([]float64, len(f.signs))
		from, to := span(block, side, len(f.removed))
		for i := from; i < to; i++ {
			f.addNode(totals[block], i, 1)
			sums[block*side+block] -= f.removed[i] * f.unit
		}
	}
	unsigned := make([]float64, len(f.signs))
	for row := range side {
		floats.MulTo(unsigned, totals[row], f.signs)
		for column := range side {
			sums[row*side+column] += floats.Dot(unsigned, totals[column]) * f.unit
		}
	}
	return sums
}

func (f *factored) track(values *nodeValues) tracker { return f.newTracker(values) }

func (f *factored) newTracker(values *nodeValues) *factoredTracker {
	return &factoredTracker{factored: f, nodeValues: values, overlaps: make([]float64, len(f.signs))}
}

type factoredTracker struct {
	*factored
	*nodeValues
	// overlaps are the state's with each vector, times its sign.
	overlaps []float64
	origin   origin
	// removedPairs is Σ removed(i)·s(i)², in quanta, while removedKnown.
	removedPairs int64
	removedKnown bool
}

func (t *factoredTracker) removedQuanta(i int) int64 { return int64(t.removed[i] / t.quantum) }

func (t *factoredTracker) reset() {
	t.sums.moveNear(&t.origin, t.nodeValues)
	t.sums.load(t.overlaps, 0, t.nodeValues, &t.origin)
	t.removedKnown = false
}

func (t *factoredTracker) resetCost() int { return t.sums.usualDistance(t.nodeValues) }

func (t *factoredTracker) changed(i, change int) {
	t.addNode(t.overlaps, i, change)
	t.removedPairs += int64(squareChange(t.value(i), change)) * t.removedQuanta(i)
}

func (t *factoredTracker) input(i int) float64 {
	raw := kernel.Dot(t.node(i), t.overlaps) - float64(t.removed[i]*float64(t.value(i)))
	return float64(raw*t.unit) - t.bias
}

func (t *factoredTracker) wantsOn(i int) bool { return t.input(i) >= 0 }

func (t *factoredTracker) firstUnstable(from, to int) int { return t.firstDoubtful(t, 0, from, to) }

// firstDoubtful is firstUnstable for a tracker that agrees with this one wherever
// an input is beyond a tolerance. It asks that tracker only of the other nodes.
func (t *factoredTracker) firstDoubtful(asked tracker, tolerance float64, from, to int) int {
	if t.missing > 0 {
		return scanUnstable(asked, t.state, from, to)
	}
	factors, overlaps, removed, state := t.factors, t.overlaps, t.removed, t.state
	unit, bias, width := t.unit, t.bias, len(t.overlaps)
	values, signs := [2]float64{float64(t.valueOf(0)), 1}, [2]float64{-1, 1}
	for i := from; i < to; i++ {
		bit := state.bit(i)
		raw := kernel.Dot(factors[i*width:][:width], overlaps) - float64(removed[i]*values[bit])
		margin := signs[bit] * (float64(raw*unit) - bias)
		if margin < -tolerance || margin <= tolerance && asked.wantsOn(i) != (bit == 1) {
			return i
		}
	}
	return to
}

func (t *factoredTracker) energy() float64 {
	if !t.removedKnown {
		t.removedPairs, t.removedKnown = 0, true
		for i := range t.state.n {
			t.removedPairs += int64(t.value(i)*t.value(i)) * t.removedQuanta(i)
		}
	}
	pairs := -float64(t.removedPairs) * t.quantum
	for k, overlap := range t.overlaps {
		pairs += float64(t.signs[k] * overlap * overlap)
	}
	return t.pairEnergy(pairs * t.unit)
}
