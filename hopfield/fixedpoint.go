package hopfield

import "math"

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
func roundSymmetric(t training, source columnSource[float64]) (*matrix, error) {
	t.SelfWeights = true
	guess, err := sampleRows(t.nodes, source, t.nodes/4, t.nodes/2, 3*t.nodes/4).scale()
	if err != nil {
		return nil, err
	}
	meter := newReachMeter(t.nodes)
	m, err := newMirroredMatrix(t, guess, rounded(meter.watchUpper(source), t.nodes, guess))
	if err != nil {
		return nil, err
	}
	scale, err := meter.scale()
	if err != nil || scale == guess {
		return m, err
	}
	return newMirroredMatrix(t, scale, rounded(source, t.nodes, scale))
}

// roundMeasured stores real weights whose rows the meter has seen, with the diagonal that the source gives.
func roundMeasured(t training, symmetric bool, source columnSource[float64], meter *reachMeter) (*matrix, error) {
	scale, err := meter.scale()
	if err != nil {
		return nil, err
	}
	t.SelfWeights = true
	return newMatrix(t, scale, symmetric, rounded(source, t.nodes, scale))
}
