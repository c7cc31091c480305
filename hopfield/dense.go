package hopfield

import (
	"fmt"
	"math"

	"example.com/hopnet/hopfield/internal/weights"
)

// Dense is the memory of Krotov and Hopfield (2016): E = −Σ (p·s)ⁿ over patterns.
// A node's input is the energy it saves by being on, scaled so that a lone
// pattern gives N, as under Hebb. Temperature then means the same for both.
const Dense Rule = "dense"

// The usual and the greatest degree, n, of a [Dense] memory.
const (
	DefaultDegree = 3
	MaxDegree     = 20
)

var denseRule = ruleRecord{
	name:    Dense,
	summary: "for many unlike patterns, by a steeper energy",
	traits:  Traits{Degree: true},
	train:   trainDense,
	pull: func(m *Memory, overlap, _ int32) float64 {
		return math.Pow(math.Abs(float64(overlap)), float64(m.options.Degree-1))
	},
	workspace: func(nodes, count float64) float64 { return float64(16*nodes) + float64(24*count) },
	capacity: func(m *Memory) Capacity {
		capacity := math.Pow(float64(m.Nodes()), float64(m.options.Degree-1)) / (2 * logNodes(m))
		for odd := 2*m.options.Degree - 3; odd > 1; odd -= 2 {
			capacity /= float64(odd)
		}
		return exactCapacity(capacity)
	},
}

func trainDense(t weights.Training, m *Memory) (weights.Weights, error) {
	degree := m.options.Degree
	if degree < 2 || degree > MaxDegree {
		return nil, fmt.Errorf("the degree is %d; it must be from 2 to %d", degree, MaxDegree)
	}
	return weights.Dense(t, degree), nil
}
