package hopfield

// The lagged rule ties each pattern to the one Lag places on. At lag 0 it is Hebb's.
func init() {
	rules = append(rules, &ruleRecord{
		name:   "lagged",
		traits: Traits{PairWeights: true},
		train:  func(t training) (couplings, error) { return trainOuterProducts(t, t.Lag) },
	})
}
