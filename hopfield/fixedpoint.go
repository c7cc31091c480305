package hopfield

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"
)

// Real weights are stored in fixed point, with as many decimal places as an
// input can hold, so that weights typed as decimals stay exact.

// A reachMeter finds how large an input can be: the greatest sum of the
// magnitudes in a row. Goroutines may share it, each with rows of its own.
type reachMeter struct {
	sums       []float64
	fractional atomic.Bool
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

// reach is NaN if any weight is.
func (r *reachMeter) reach() float64 { return max(slices.Max(r.sums), 1e-100) }

// scale returns the power of ten that stands for a weight of 1 in an int32.
func (r *reachMeter) scale() (float64, error) {
	if !(r.reach() < 1e100) {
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
	return int(math.Floor(math.Log10((limit - MaxMatrixNodes) / reach)))
}

// measureRows measures every row that a source gives.
func measureRows(t training, rows columnSource[float64]) (*reachMeter, error) {
	meter := newReachMeter(t.nodes)
	err := forEachColumn(t, rows, t.nodes, func(i int, row []float64) error {
		meter.measure(i, row)
		return nil
	})
	return meter, err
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

// toFixed rounds w·scale to the nearest whole number, halves away from 0, as math.Round would more slowly.
func toFixed[T int32 | int64](w, scale float64) T {
	const justUnderHalf = 0.49999999999999994
	return T(float64(w*scale) + math.Copysign(justUnderHalf, w))
}

// rounded is the source's columns in fixed point. The meter, if there is one, sees them first.
func rounded(source columnSource[float64], nodes int, scale float64, meter *reachMeter) columnSource[int32] {
	return func() func(int, []int32) {
		fill, weights := source(), make([]float64, nodes)
		return func(j int, column []int32) {
			fill(j, weights)
			if meter != nil {
				meter.measure(j, weights)
			}
			for i, w := range weights {
				column[i] = toFixed[int32](w, scale)
			}
		}
	}
}

// roundSymmetric stores real, symmetric weights, with the diagonal that the
// source gives. The scale depends on them all, but a sample nearly always
// foretells it, which saves working them out twice.
func roundSymmetric(t training, source columnSource[float64]) (*matrix, error) {
	t.SelfWeights = true
	meter := sampleRows(t.nodes, source, t.nodes/4, t.nodes/2, 3*t.nodes/4)
	guess, err := meter.scale()
	if err != nil {
		return nil, err
	}
	m, err := newMatrix(t, guess, true, rounded(source, t.nodes, guess, meter))
	if err != nil {
		return nil, err
	}
	scale, err := meter.scale()
	if err != nil || scale == guess {
		return m, err
	}
	return newMatrix(t, scale, true, rounded(source, t.nodes, scale, nil))
}

// roundMeasured stores real weights whose rows the meter has seen, with the diagonal that the source gives.
func roundMeasured(t training, symmetric bool, source columnSource[float64], meter *reachMeter) (*matrix, error) {
	scale, err := meter.scale()
	if err != nil {
		return nil, err
	}
	t.SelfWeights = true
	return newMatrix(t, scale, symmetric, rounded(source, t.nodes, scale, nil))
}
