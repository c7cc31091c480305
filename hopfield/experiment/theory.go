package experiment

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/hopnet/hopfield"
)

// Theory predicts the measure for a rule at one value, or returns NaN. It knows
// intact bipolar Hebb networks at threshold 0, in three cases: the one-step
// error and the overlap of unbiased random patterns, and the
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
		return RetrievalOverlap(0, p.Dynamics.Temperature)
	case unbiased && !o.SelfWeights && p.Dynamics.Update != hopfield.Sync:
		return RetrievalOverlap(float64(p.Count)/float64(p.Nodes), p.Dynamics.Temperature)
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
