package hopfield

import (
	"math"

	"example.com/hopnet/hopfield/internal/weights"
)

// Gaussian ignores the patterns and draws each weight from a normal
// distribution of variance N: the Sherrington-Kirkpatrick spin glass.
const Gaussian Rule = "gaussian"

var gaussianRule = ruleRecord{
	name:     Gaussian,
	summary:  "random weights, which store nothing",
	traits:   Traits{PairWeights: true, SelfWeights: true, NeedsMatrix: true, RandomWeights: true},
	train:    trainGaussian,
	capacity: func(*Memory) Capacity { return Capacity{} },
}

func trainGaussian(t weights.Training, m *Memory) (weights.Weights, error) {
	draws, directed := m.options.Seed.For(ForWeights, 0).draws(), m.options.Directed
	spread := math.Sqrt(float64(t.Nodes))
	return weights.FromFormula(t, !directed, func(i, j int) float64 {
		if i == j && !t.SelfWeights {
			return 0
		}
		return spread * draws.Normal(weights.Link(i, j, directed))
	})
}
