package weights

import (
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
)

// Real weights are stored in fixed point, with as many decimal places as an
// input can hold, so that weights typed as decimals stay exact.

// toFixed rounds w·scale to the nearest whole number, halves away from 0, as math.Round would more slowly.
func toFixed[T int32 | int64](w, scale float64) T {
	const justUnderHalf = 0.49999999999999994
	return T(float64(w*scale) + math.Copysign(justUnderHalf, w))
}

// rounded is the source's columns in fixed point.
func rounded(source columnSource[float64], nodes int, scale float64) columnSource[int32] {
	return func() func(int, []int32) {
		fill, room := source(), make([]float64, nodes)
		return func(j int, column []int32) {
			weights := room[:min(len(column), nodes)]
			fill(j, weights)
			roundAll(column, weights, scale)
		}
	}
}

func roundAll(dst []int32, weights []float64, scale float64) {
	dst = dst[:len(weights)]
	for i, w := range weights {
		dst[i] = toFixed[int32](w, scale)
	}
}

// roundSymmetric stores real, symmetric weights, with the diagonal that the
// source gives. The scale depends on them all, but a sample nearly always
// foretells it, which saves working them out twice.
func roundSymmetric(t Training, source columnSource[float64]) (*matrix, error) {
	t.SelfWeights = true
	guess, err := sampleRows(t.Nodes, source, t.Nodes/4, t.Nodes/2, 3*t.Nodes/4).scale()
	if err != nil {
		return nil, err
	}
	meter := newReachMeter(t.Nodes)
	m, err := newMirroredMatrix(t, guess, rounded(meter.watchUpper(source), t.Nodes, guess))
	if err != nil {
		return nil, err
	}
	scale, err := meter.scale()
	if err != nil || scale == guess {
		return m, err
	}
	return newMirroredMatrix(t, scale, rounded(source, t.Nodes, scale))
}

// FromFormula stores the real weights that a function gives, into node i from node j.
func FromFormula(t Training, symmetric bool, weight func(i, j int) float64) (Weights, error) {
	if symmetric {
		return roundSymmetric(t, columnsOf(weight))
	}
	rows := columnsOf(func(j, i int) float64 { return weight(i, j) })
	meter, err := measureRows(t, rows)
	if err != nil {
		return nil, err
	}
	scale, err := meter.scale()
	if err != nil {
		return nil, err
	}
	t.SelfWeights = true
	return newMatrix(t, scale, false, rounded(columnsOf(weight), t.Nodes, scale))
}

func columnsOf(weight func(i, j int) float64) columnSource[float64] {
	return stateless(func(j int, column []float64) {
		for i := range column {
			column[i] = weight(i, j)
		}
	})
}

// maxReach bounds the inputs. Weights that could give one so large are refused.
const maxReach = 1e100

// A reachMeter finds the reach, which is how large an input can be: the greatest sum of the magnitudes
// in a row, or the matrix's ∞-norm. Goroutines may share it, each with rows of its own.
type reachMeter struct {
	sums       []float64
	fractional atomic.Bool
	// mirrored has, for each goroutine that measures upper halves, what those add to the other rows.
	mirrored [][]float64
	mutex    sync.Mutex
}

func newReachMeter(nodes int) *reachMeter { return &reachMeter{sums: make([]float64, nodes)} }

func (r *reachMeter) measure(i int, row []float64) {
	sum := 0.0
	for _, w := range row {
		sum += math.Abs(w)
	}
	r.sums[i] = sum
	if !r.fractional.Load() && slices.ContainsFunc(row, func(w float64) bool { return w != math.Trunc(w) }) {
		r.fractional.Store(true)
	}
}

// watchUpper returns a source that shows the meter what it gives: the upper
// half of each column of a symmetric matrix. It may be asked for one again.
func (r *reachMeter) watchUpper(source columnSource[float64]) columnSource[float64] {
	seen := make([]bool, len(r.sums))
	return func() func(int, []float64) {
		fill, mirrored := source(), make([]float64, len(r.sums))
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.mirrored = append(r.mirrored, mirrored)
		return func(j int, column []float64) {
			fill(j, column[:j+1])
			if seen[j] {
				return
			}
			seen[j] = true
			r.measure(j, column[:j+1])
			addMagnitudes(mirrored, column[:j])
		}
	}
}

func addMagnitudes(sums, weights []float64) {
	for i, w := range weights {
		sums[i] += math.Abs(w)
	}
}

// reach is NaN if any weight is. It is for when the measuring is over.
func (r *reachMeter) reach() float64 {
	for _, mirrored := range r.mirrored {
		floats.Add(r.sums, mirrored)
	}
	r.mirrored = nil
	return max(slices.Max(r.sums), 1e-100)
}

// scale returns the power of ten that stands for a weight of 1 in an int32.
func (r *reachMeter) scale() (float64, error) {
	if !(r.reach() < maxReach) {
		return 0, errors.New("the weights are too large to add up")
	}
	places := placesWithin(math.MaxInt32, r.reach())
	if !r.fractional.Load() {
		places = min(places, 0)
	}
	return math.Pow10(places), nil
}

// placesWithin returns the most decimal places at which a reach, with its rounding, stays within a limit.
func placesWithin(limit, reach float64) int {
	return int(math.Floor(math.Log10((limit - MaxNodes) / reach)))
}

// measureRows measures every row that a source gives.
func measureRows(t Training, rows columnSource[float64]) (*reachMeter, error) {
	meter := newReachMeter(t.Nodes)
	err := forEachColumn(t, rows, t.Nodes, func(i int, row []float64) error {
		meter.measure(i, row)
		return nil
	})
	return meter, err
}

// measureSymmetric is measureRows for a symmetric matrix, in half the time.
func measureSymmetric(t Training, source columnSource[float64]) (*reachMeter, error) {
	meter := newReachMeter(t.Nodes)
	return meter, forEachColumn(t, meter.watchUpper(source), t.Nodes, func(int, []float64) error { return nil })
}

// sampleRows measures a few rows around each of the given ones.
func sampleRows(nodes int, rows columnSource[float64], around ...int) *reachMeter {
	const neighbours = 8
	meter, fill, row := newReachMeter(nodes), rows(), make([]float64, nodes)
	for _, place := range around {
		first := place - place%neighbours
		for i := first; i < min(first+neighbours, nodes); i++ {
			fill(i, row)
			meter.measure(i, row)
		}
	}
	return meter
}
