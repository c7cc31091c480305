package hopfield

import (
	"errors"
	"math"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/portable"
	"example.com/hopnet/hopfield/internal/weights"
)

// Covariance is the rule for sparse patterns (Tsodyks and Feigel'man, 1988):
// with nodes x in 0/1 and mean activity a, w(i,j) is the sum over patterns of
// (x(i)−a)(x(j)−a) / (a(1−a)).
const Covariance Rule = "covariance"

var covarianceRule = ruleRecord{
	name:     Covariance,
	summary:  "for patterns with few nodes on",
	traits:   Traits{PairWeights: true, SelfWeights: true, NeedsMatrix: true},
	train:    trainCovariance,
	defaults: covarianceDefaults,
	capacity: covarianceCapacity,
}

func covarianceDefaults(patterns []bits.Row) (Coding, float64) {
	return Binary, 0.5 - bits.Activity(patterns)
}

// covarianceCapacity grows as 1/(a·ln(1/a)). The law is for sparse patterns, at the rule's own coding and threshold.
func covarianceCapacity(m *Memory) Capacity {
	const maxSparseActivity = 0.15
	a := bits.Activity(m.index.Patterns)
	coding, threshold := covarianceDefaults(m.index.Patterns)
	if a > maxSparseActivity || m.Coding() != coding || m.Threshold() != threshold || m.options.SelfWeights {
		return noCapacity
	}
	n := float64(m.Nodes())
	return Capacity{NearlyRight: hebbLoad * n * math.Ln2 / (2 * a * -portable.Log(a)), Exact: math.NaN()}
}

func trainCovariance(t weights.Training, _ *Memory) (weights.Weights, error) {
	a := bits.Activity(t.Patterns)
	if a == 0 || a == 1 {
		return nil, errors.New("covariance needs some nodes on and some off; use another rule")
	}
	// In the ±1 form, x − a is (p − mean)/2, which leaves Hebb's sum and a correction.
	mean, count := 2*a-1, float64(len(t.Patterns))
	variance := 1 - float64(mean*mean)
	totals := make([]float64, t.Nodes)
	for i := range totals {
		totals[i] = float64(2*t.ByNode().Row(i).Count()) - count
	}
	return weights.FromHebb(t, func(j int, hebb []int32, column []float64) {
		for i := range column {
			column[i] = (float64(hebb[i]) - float64(mean*(totals[i]+totals[j]-float64(count*mean)))) / variance
		}
		if !t.SelfWeights {
			column[j] = 0
		}
	})
}
