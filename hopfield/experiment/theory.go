package experiment

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/hopnet/hopfield"
)

// Theory predicts the measure for a rule at one value, or returns NaN. It knows
// intact bipolar Hebb networks at threshold 0, in three cases: the one-step
// error and the overlap at temperature 0 of unbiased random patterns, and the
// overlap of a lone pattern at any temperature.
func (s Sweep) Theory(rule hopfield.Rule, x float64) float64 {
	p := s.at(rule, x)
	o := p.Options
	textbook := rule == hopfield.Hebb && o.Coding != hopfield.Binary && p.Degrade == 0 &&
		(o.Threshold == nil || *o.Threshold == 0)
	unbiased := s.Patterns == nil && p.Activity == 0.5
	switch {
	case !textbook:
	case s.Measure == Error && unbiased:
		return oneStepError(p.Nodes, p.Count, o.SelfWeights)
	case s.Measure != Overlap || p.Noise > 0:
	case p.Count == 1:
		return meanFieldOverlap(p.Dynamics.Temperature)
	case unbiased && p.Dynamics.Temperature == 0 && !o.SelfWeights && p.Dynamics.Update != hopfield.Sync:
		return retrievalOverlap(float64(p.Count) / float64(p.Nodes))
	}
	return math.NaN()
}

// oneStepError is the exact chance that one update flips a node of a stored
// pattern. The other patterns add (N−1)(P−1) coin tosses of ±1 to its signal,
// and a tie flips the half of the nodes that are off.
func oneStepError(nodes, count int, selfWeights bool) float64 {
	signal, tosses := nodes-1, (nodes-1)*(count-1)
	if selfWeights {
		signal += count
	}
	if tosses == 0 {
		return oneIf(signal == 0) / 2
	}
	heads := distuv.Binomial{N: float64(tosses), P: 0.5}
	tie := float64(tosses-signal) / 2
	return (heads.CDF(math.Ceil(tie)-1) + heads.CDF(math.Floor(tie))) / 2
}

// retrievalOverlap solves the equations of Amit, Gutfreund and Sompolinsky
// (1985) at temperature 0. Past a load of about 0.138 only 0 solves them.
func retrievalOverlap(load float64) float64 {
	return math.Erf(greatestRoot(10, func(y float64) float64 {
		return math.Erf(y) / (math.Sqrt(2*load) + 2/math.SqrtPi*math.Exp(-y*y))
	}))
}

// meanFieldOverlap is the greatest root of m = tanh(m/T).
func meanFieldOverlap(temperature float64) float64 {
	if temperature >= 1 {
		return 0
	}
	return greatestRoot(1, func(m float64) float64 { return math.Tanh(m / temperature) })
}

// greatestRoot iterates a rising function from above until x = f(x).
func greatestRoot(x float64, f func(float64) float64) float64 {
	for range 100_000 {
		next := f(x)
		if next < 1e-6 {
			return 0
		}
		if math.Abs(next-x) < 1e-12 {
			break
		}
		x = next
	}
	return x
}
