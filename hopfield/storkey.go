package hopfield

import (
	"math"

	"example.com/hopnet/hopfield/internal/kernel"
	"example.com/hopnet/hopfield/internal/weights"
)

// Storkey adds the patterns one at a time (Storkey, 1997). In the textbook's
// units each adds
//
//	(p(i)·p(j) − p(i)·h(j,i) − h(i,j)·p(j)) / N
//
// to w(i,j), where h(i,j) is the input to i from all nodes but i and j.
const Storkey Rule = "storkey"

var storkeyRule = ruleRecord{
	name:    Storkey,
	summary: "holds more than Hebb, a pattern at a time",
	traits:  Traits{PairWeights: true, NeedsMatrix: true},
	train: func(t weights.Training, _ *Memory) (weights.Weights, error) {
		return weights.Storkey(t)
	},
	workspace: func(nodes, count float64) float64 {
		return 13 * nodes * (min(nodes, 4*count) + 8*kernel.PanelWidth)
	},
	capacity: textbookCapacity(func(n, logN float64) Capacity { return exactCapacity(n / math.Sqrt(2*logN)) }),
}
