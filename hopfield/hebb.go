package hopfield

import "example.com/hopnet/hopfield/internal/weights"

// Hebb strengthens the weight between two nodes for each pattern in which they agree, and weakens
// it for each in which they differ (Hopfield, 1982). With the patterns p in their ±1 form,
//
//	w(i,j) = Σ p(i)·p(j)
//
// and w(i,i) is 0 unless [Options.SelfWeights] is set. That is the sum of each pattern's outer product with itself.
const Hebb Rule = "hebb"

// hebbLoad is the most patterns a node that come back nearly right (Amit, Gutfreund and Sompolinsky, 1985).
const hebbLoad = 0.138

var hebbRule = ruleRecord{
	name:    Hebb,
	summary: "the textbook's rule, for a few unlike patterns",
	traits:  Traits{PairWeights: true, SelfWeights: true},
	train: func(t weights.Training, _ *Memory) (weights.Weights, error) {
		const lag = 0 // Each pattern leads to itself.
		return weights.OuterProducts(t, lag)
	},
	weightStep: 2,
	capacity: textbookCapacity(func(n, logN float64) Capacity {
		// The second is from McEliece and others (1987). It is for large N, and cannot pass the first.
		return Capacity{NearlyRight: hebbLoad * n, Exact: min(n/(2*logN), hebbLoad*n)}
	}),
}
