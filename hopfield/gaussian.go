package hopfield

import "math"

// trainGaussian ignores the patterns and draws each weight from a normal
// distribution of variance N: the Sherrington-Kirkpatrick spin glass.
func trainGaussian(t training) (field, error) {
	seed, spread := t.Seed.For(ForWeights, 0), math.Sqrt(float64(t.nodes))
	return roundMatrix(t, !t.Directed, func(j int, column []float64) {
		for i := range column {
			column[i] = spread * seed.normal(link(i, j, t.Directed))
		}
	})
}

// link numbers the weight into i from j. Unless directed, its twin has the same number.
func link(i, j int, directed bool) int {
	if !directed && i > j {
		i, j = j, i
	}
	return i*MaxMatrixNodes + j
}
