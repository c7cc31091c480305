package hopfield

import (
	"fmt"

	"example.com/hopnet/hopfield/internal/kernel"
	"example.com/hopnet/hopfield/internal/weights"
)

// Projection makes the weights N times the projector onto the span of the
// patterns: the sum of the outer products of an orthonormal basis. It is also called
// the pseudo-inverse rule (Personnaz, Guyon and Dreyfus, 1985). With the patterns as the columns of X,
//
//	W = N·X·X⁺
const Projection Rule = "projection"

// maxBasisEntries bounds the basis of a projection at 2 GB.
const maxBasisEntries = 1 << 28

var projectionRule = ruleRecord{
	name:    Projection,
	summary: "the pseudo-inverse, for patterns that are alike",
	traits:  Traits{PairWeights: true, SelfWeights: true, Decorrelates: true, EqualDepths: true},
	train: func(t weights.Training, _ *Memory) (weights.Weights, error) {
		return weights.Projection(t)
	},
	limit: func(nodes, count int) error {
		if min(count, nodes) <= maxBasisEntries/max(nodes, 1) {
			return nil
		}
		return fmt.Errorf("projection of %d patterns on %d nodes needs over 2 GB; exponential works at this size",
			count, nodes)
	},
	workspace: func(nodes, count float64) float64 { return 13 * nodes * (min(nodes, count) + 2*kernel.PanelWidth) },
	capacity: func(m *Memory) Capacity {
		if m.Coding() != Bipolar || m.hasThreshold() {
			return noCapacity
		}
		return exactCapacity(float64(m.Nodes()))
	},
}
