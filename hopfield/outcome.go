package hopfield

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/portable"
)

// An OutcomeKind says how a state relates to the stored patterns.
type OutcomeKind string

// The kinds of state.
const (
	Stored   OutcomeKind = "stored"   // equal to a pattern
	Inverse  OutcomeKind = "inverse"  // a pattern with every node flipped
	Mixture  OutcomeKind = "mixture"  // the majority vote of three patterns or their inverses
	Spurious OutcomeKind = "spurious" // none of those
	// Blend is a state of a graded memory that lies between patterns.
	Blend OutcomeKind = "blend"
	// Attractor is any state of a memory that was given weights and no patterns.
	Attractor OutcomeKind = "attractor"
)

// A Part is a stored pattern, or its inverse, by index.
type Part struct {
	Pattern  int
	Inverted bool
	// Share is the pattern's share of a [Blend], from 0 to 1. It is 0 in the other kinds.
	Share float64
}

// An Outcome names a state in terms of the stored patterns.
type Outcome struct {
	Kind OutcomeKind
	// Parts has one entry for a stored pattern or an inverse, and three for a
	// mixture. A blend lists its largest shares, the largest first.
	Parts []Part
}

// Majority returns the state in which each node agrees with at least two of three.
func Majority(a, b, c State) State {
	a.mustMatch(b)
	a.mustMatch(c)
	s := NewState(a.Len())
	for w := range s.row.Words {
		s.row.Words[w] = a.row.Words[w]&b.row.Words[w] | c.row.Words[w]&(a.row.Words[w]|b.row.Words[w])
	}
	return s
}

// Classify names a state that has the patterns' length. Among more than 256
// patterns it may miss a mixture whose parts are not among the nearest.
// [Memory.Classify] is quicker over many states.
func Classify(patterns []State, state State) Outcome {
	for _, p := range patterns {
		p.mustMatch(state)
	}
	return newStoredPatterns(patterns, state.Len()).classify(state)
}

// Classify names a state in terms of the memory's patterns, as the function [Classify] does.
func (m *Memory) Classify(state State) Outcome {
	m.mustFit(state)
	return m.classify(state)
}

func (s storedPatterns) classify(state State) Outcome {
	if len(s.patterns) == 0 {
		return Outcome{Kind: Attractor}
	}
	if k := s.index.Find(state.row); k >= 0 {
		return Outcome{Stored, []Part{{Pattern: k}}}
	}
	outcome := Outcome{Kind: Spurious}
	s.index.Overlaps(state.row, bits.Row{}, func(overlaps []int32, nodes int) {
		if k := slices.Index(overlaps, int32(-nodes)); k >= 0 {
			outcome = Outcome{Inverse, []Part{{Pattern: k, Inverted: true}}}
			return
		}
		for _, part := range s.index.FindMixture(state.row, overlaps) {
			outcome = Outcome{Mixture, append(outcome.Parts, Part{Pattern: part.Pattern(), Inverted: part.Inverted()})}
		}
	})
	return outcome
}

// Reached returns the stored pattern that a stopped run has come back to, if any. Of equals it is the first.
//
// At temperature 0 that is the pattern on which it settled. A warm run never settles, so it counts as come back
// if it stayed by a pattern over the later half of its sweeps: its mean overlap was at least ½, and no node was
// against the pattern for over three quarters of the time, as some are in a spurious state nearby.
func (r *Run) Reached() (pattern int, ok bool) {
	switch {
	case r.status == Settled && r.live.Missing() == 0:
		pattern = r.memory.index.Find(r.state.row)
		return pattern, pattern >= 0
	case r.status == Limit && r.average != nil && r.live.Missing() == 0:
		pattern, _ = r.memory.Nearest(Sample{State: r.average.usualState()})
		return pattern, pattern >= 0 && r.average.staysBy(r.memory.patterns[pattern])
	}
	return -1, false
}

// Shares gives each pattern's share of the pull on the state, adding up to 1. It is nil in a memory with weights.
func (r *Run) Shares() []float64 {
	m, sample := r.memory, r.Sample()
	if m.rule.pull == nil {
		return nil
	}
	shares := make([]float64, m.Count())
	m.index.Overlaps(sample.State.row, sample.Unknown.row, func(overlaps []int32, _ int) {
		greatest := slices.Max(overlaps)
		for k, overlap := range overlaps {
			shares[k] = m.rule.pull(m, overlap, greatest)
		}
	})
	floats.Scale(1/max(portable.Sum(shares), 1), shares)
	return shares
}
