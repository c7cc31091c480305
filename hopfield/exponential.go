package hopfield

import (
	"math"

	"example.com/hopnet/hopfield/internal/portable"
	"example.com/hopnet/hopfield/internal/weights"
)

// Exponential is the modern Hopfield network on binary nodes (Demircigil and
// others, 2017): E = −log Σ exp(p·s) over patterns. A node's input is the
// energy it saves by being on, scaled so that a lone pattern gives N.
const Exponential Rule = "exponential"

var exponentialRule = ruleRecord{
	name:    Exponential,
	summary: "the modern net, on on/off nodes",
	traits:  Traits{FindsNearest: true},
	train: func(t weights.Training, _ *Memory) (weights.Weights, error) {
		return weights.Exponential(t), nil
	},
	pull: func(_ *Memory, overlap, greatest int32) float64 { return portable.Exp(float64(overlap - greatest)) },
	capacity: func(m *Memory) Capacity { // 2 to the power of N/2
		return exactCapacity(math.Ldexp(math.Sqrt(float64(1+m.Nodes()%2)), m.Nodes()/2))
	},
}
