package hopfield

import "math"

// Gaussian ignores the patterns and draws each weight from a normal
// distribution of variance N: the Sherrington-Kirkpatrick spin glass.
const Gaussian Rule = "gaussian"

var gaussianRule = ruleRecord{
	name:     Gaussian,
	traits:   Traits{PairWeights: true, SelfWeights: true, NeedsMatrix: true, RandomWeights: true},
	train:    trainGaussian,
	capacity: func(*Memory) Capacity { return Capacity{} },
}

func trainGaussian(t training) (couplings, error) {
	seed, spread := t.Seed.For(ForWeights, 0), math.Sqrt(float64(t.nodes))
	weight := func(i, j int) float64 {
		if i == j && !t.SelfWeights {
			return 0
		}
		return spread * seed.normal(link(i, j, t.Directed))
	}
	columns := stateless(func(j int, column []float64) {
		for i := range column {
			column[i] = weight(i, j)
		}
	})
	if !t.Directed {
		return roundSymmetric(t, columns)
	}
	meter, err := measureRows(t, stateless(func(i int, row []float64) {
		for j := range row {
			row[j] = weight(i, j)
		}
	}))
	if err != nil {
		return nil, err
	}
	return roundMeasured(t, false, columns, meter)
}

// link numbers the weight into i from j. Unless directed, its twin has the same number.
func link(i, j int, directed bool) int {
	if !directed && i > j {
		i, j = j, i
	}
	return i*MaxMatrixNodes + j
}
