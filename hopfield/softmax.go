package hopfield

import "example.com/hopnet/hopfield/internal/portable"

// Softmax is the modern Hopfield network on levels (Ramsauer and others, 2020): a pattern's share of
// the pull is in proportion to exp(−β·d/2), where d is its squared distance from the state.
// Package graded runs it, and package engine stores it like any other rule.
const Softmax Rule = "softmax"

// DefaultBeta is the usual β of a graded memory.
const DefaultBeta = 32

var softmaxRule = ruleRecord{
	name:      Softmax,
	summary:   "the modern net, on greys and colours",
	traits:    Traits{Graded: true, Beta: true, FindsNearest: true},
	workspace: func(nodes, count float64) float64 { return 2 * nodes * count },
	// A share under e⁻⁴⁰ of the largest would be lost in the rounding of a float64.
	sharing: Sharing{Horizon: 40, Weigh: softmaxWeights},
}

func softmaxWeights(beta float64, gaps, weights []float64) (saving float64) {
	for k, gap := range gaps {
		weights[k] = portable.Exp(-beta * gap)
	}
	return portable.Log(portable.Sum(weights)) / beta
}
