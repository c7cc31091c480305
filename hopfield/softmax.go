package hopfield

// Softmax is the modern Hopfield network on levels (Ramsauer and others, 2020).
// Package graded implements it, and package engine stores it like any other rule.
const Softmax Rule = "softmax"

// DefaultBeta is the usual β of a [Softmax] memory.
const DefaultBeta = 32

var softmaxRule = ruleRecord{
	name:      Softmax,
	traits:    Traits{Graded: true, Beta: true, FindsNearest: true},
	workspace: func(nodes, count float64) float64 { return 2 * nodes * count },
}
