package hopfield

// Hebb sets w(i,j) to the sum over patterns of p(i)·p(j).
const Hebb Rule = "hebb"

// hebbLoad is the most patterns a node that come back nearly right (Amit, Gutfreund and Sompolinsky, 1985).
const hebbLoad = 0.138

var hebbRule = ruleRecord{
	name:       Hebb,
	traits:     Traits{PairWeights: true, SelfWeights: true},
	train:      func(t training) (couplings, error) { return trainOuterProducts(t, 0) },
	weightStep: 2,
	capacity: textbookCapacity(func(n, logN float64) Capacity {
		// The second is from McEliece and others (1987). It is for large N, and cannot pass the first.
		return Capacity{NearlyRight: hebbLoad * n, Exact: min(n/(2*logN), hebbLoad*n)}
	}),
}
