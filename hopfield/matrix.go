package hopfield

import (
	"errors"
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
	scale               float64
	symmetric, descends bool
	// shortcut, if set, finds a state's inputs faster than adding up columns.
	shortcut func(inputs []int32, state State, u units)
	// unconverged is set by a rule that gave up before it was done.
	unconverged bool
}

// columns are the weights off the diagonal, in whichever type fits them.
type columns interface {
	// add adds scale times the weights out of node j to inputs.
	add(inputs []int32, j int, scale int32)
	at(i, j int) int32
}

type packed[W kernel.Weight] struct {
	weights []W
	stride  int
}

func (p *packed[W]) add(inputs []int32, j int, scale int32) {
	kernel.AddScaled(inputs, p.weights[j*p.stride:][:p.stride], scale)
}

func (p *packed[W]) at(i, j int) int32 { return int32(p.weights[j*p.stride+i]) }

var errTooWide = errors.New("a weight does not fit its type")

// newMatrix stores whole-number weights in the narrowest type that holds them.
// fill writes those out of node j, and must leave the column's padding at 0.
func newMatrix(t training, scale float64, symmetric bool, fill func(j int, column []int32)) (*matrix, error) {
	m := &matrix{self: make([]int32, t.nodes), scale: scale, symmetric: symmetric, descends: symmetric}
	err := pack[int8](t, m, fill)
	if errors.Is(err, errTooWide) {
		err = pack[int16](t, m, fill)
	}
	if errors.Is(err, errTooWide) {
		err = pack[int32](t, m, fill)
	}
	return m, err
}

func pack[W kernel.Weight](t training, m *matrix, fill func(j int, column []int32)) error {
	stride := kernel.Pad(t.nodes)
	column := make([]int32, stride)
	p := &packed[W]{weights: make([]W, stride), stride: stride}
	for j := range t.nodes {
		if err := t.reached(j, t.nodes); err != nil {
			return err
		}
		if j == 1 { // The first column fits, so the rest are worth their memory.
			p.weights = append(make([]W, 0, t.nodes*stride), p.weights...)[:t.nodes*stride]
		}
		fill(j, column)
		if t.SelfWeights {
			m.self[j] = column[j]
			m.descends = m.descends && column[j] >= 0
		}
		column[j] = 0
		if !kernel.Narrow(p.weights[j*stride:][:stride], column) {
			return errTooWide
		}
	}
	m.columns = p
	return nil
}

// roundMatrix stores real weights in fixed point, with as many decimal places
// as an input can hold, so that weights typed as decimals stay exact.
func roundMatrix(t training, symmetric bool, fill func(j int, column []float64)) (*matrix, error) {
	column, reach := make([]float64, t.nodes), make([]float64, t.nodes)
	whole := true
	for j := range t.nodes {
		if err := t.reached(j, t.nodes); err != nil {
			return nil, err
		}
		fill(j, column)
		if !t.SelfWeights {
			column[j] = 0
		}
		for i, w := range column {
			reach[i] += math.Abs(w)
			whole = whole && w == math.Trunc(w)
		}
	}
	greatest := 1e-100
	for _, r := range reach {
		greatest = max(greatest, r)
	}
	if !(greatest < 1e100) {
		return nil, errors.New("the weights are too large to add up")
	}
	places := math.Floor(math.Log10((math.MaxInt32 - MaxMatrixNodes) / greatest))
	if whole {
		places = min(places, 0)
	}
	scale := math.Pow10(int(places))
	return newMatrix(t, scale, symmetric, func(j int, rounded []int32) {
		fill(j, column)
		for i, w := range column {
			rounded[i] = int32(math.Round(w * scale))
		}
	})
}

func (m *matrix) raw(i, j int) int32 {
	switch {
	case i == j:
		return m.self[i]
	case m.symmetric: // Callers run along rows, and a column is contiguous.
		return m.columns.at(j, i)
	default:
		return m.columns.at(i, j)
	}
}

func (m *matrix) weight(i, j int) float64 { return float64(m.raw(i, j)) / m.scale }

func (m *matrix) expand(training) (*matrix, error) { return m, nil }

func (m *matrix) track(state State, u units) tracker {
	// The bar is the least raw input that turns a node on, as input rounds it.
	bar := math.Floor(min(max(u.bias*m.scale, math.MinInt32), math.MaxInt32-1))
	if bar/m.scale < u.bias {
		bar++
	}
	return &matrixTracker{m, u, state, make([]int32, kernel.Pad(state.n)), int32(bar)}
}

type matrixTracker struct {
	*matrix
	units
	state  State
	inputs []int32
	bar    int32
}

func (t *matrixTracker) reset() {
	clear(t.inputs)
	if t.shortcut != nil {
		t.shortcut(t.inputs, t.state, t.units)
		return
	}
	for j := range t.state.n {
		if value := t.value(t.state, j); value != 0 {
			t.add(j, int32(value))
		}
	}
}

func (t *matrixTracker) flipped(i int) { t.add(i, int32(t.change(t.state, i))) }

func (t *matrixTracker) add(j int, scale int32) {
	t.columns.add(t.inputs, j, scale)
	t.inputs[j] += scale * t.self[j]
}

func (t *matrixTracker) input(i int) float64 { return float64(t.inputs[i])/t.scale - t.bias }

func (t *matrixTracker) energy() float64 {
	pairs := 0
	for i := range t.state.n {
		pairs += t.value(t.state, i) * int(t.inputs[i])
	}
	return t.units.energy(t.state, float64(pairs)/t.scale)
}

// firstUnstable looks at 64 nodes at a time.
func (t *matrixTracker) firstUnstable(from, to int) int {
	for start := from &^ (wordBits - 1); start < to; start += wordBits {
		wantOn := kernel.AtLeast((*[kernel.Block]int32)(t.inputs[start:]), t.bar)
		skip := max(from-start, 0)
		if unstable := (wantOn ^ t.state.words[start/wordBits]) >> skip; unstable != 0 {
			return min(start+skip+bits.TrailingZeros64(unstable), to)
		}
	}
	return to
}
