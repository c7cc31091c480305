package weights

import (
	"fmt"
	"math"
	"slices"
)

// Given stores a square matrix in 32 bits if that is fine enough for it, else in 64, and else refuses it.
func Given(t Training, weights [][]float64) (Weights, error) {
	rows := stateless(func(i int, row []float64) { copy(row, weights[i]) })
	meter, err := measureRows(t, rows)
	if err != nil {
		return nil, err
	}
	scale, err := meter.scale()
	if err != nil {
		return nil, err
	}
	symmetric := isSymmetric(weights)
	// What is this small, beside the rest and in itself, is the rounding error of the program that made the matrix.
	noise := min(1e-13*slices.Max(meter.sums), 1e-10)
	if meter.fractional.Load() {
		if over, ok := commonDenominator(weights, noise); ok && placesWithin(math.MaxInt32, over*meter.reach()) >= 0 {
			scale = over
		}
	}
	smallest, fineEnough := resolves(weights, scale, noise)
	if fineEnough {
		columns := rows
		if !symmetric {
			columns = columnsOf(func(i, j int) float64 { return weights[i][j] })
		}
		t.SelfWeights = true
		return newMatrix(t, scale, symmetric, rounded(columns, t.Nodes, scale))
	}
	// Places beyond the smallest weight's ninth digit would only spoil decimals that are exact.
	scale = math.Pow10(min(placesWithin(maxWideInput, meter.reach()), placesWithin(math.MaxInt32, smallest)))
	_, fineEnough = resolves(weights, scale, noise)
	if !fineEnough {
		return nil, fmt.Errorf("a weight of %g is too small to count beside inputs of up to %g; "+
			"make it 0, or bring the sizes closer", smallest, meter.reach())
	}
	return newWideMatrix(weights, scale, symmetric), nil
}

func isSymmetric(weights [][]float64) bool {
	for i, row := range weights {
		for j, w := range row[:i] {
			if w != weights[j][i] {
				return false
			}
		}
	}
	return true
}

// resolves reports whether a scale is fine enough for the weights that are more
// than noise: it turns none to 0, and keeps three digits of 99 in 100. It also
// returns the smallest magnitude among them.
func resolves(weights [][]float64, scale, noise float64) (smallest float64, fineEnough bool) {
	smallest = math.Inf(1)
	counted, blurred := 0, 0
	for _, row := range weights {
		for _, w := range row {
			size := math.Abs(w)
			if size <= noise {
				continue
			}
			counted++
			smallest = min(smallest, size)
			if steps := float64(size * scale); steps < 1000 && math.Abs(math.Round(steps)-steps) > steps/1000 {
				blurred++
			}
		}
	}
	return smallest, smallest*scale >= 0.5 && 100*blurred <= counted
}
