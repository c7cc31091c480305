package hopfield

import "slices"

// A Kind says how a state relates to the stored patterns.
type Kind string

// The kinds of state.
const (
	Stored   Kind = "stored"   // equal to a pattern
	Inverse  Kind = "inverse"  // a pattern with every node flipped
	Mixture  Kind = "mixture"  // the majority vote of three patterns or their inverses
	Spurious Kind = "spurious" // none of those
	// Blend is a state of a graded memory that lies between patterns.
	Blend Kind = "blend"
	// Attractor is any state of a memory that was given weights and no patterns.
	Attractor Kind = "attractor"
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
	Kind Kind
	// Parts has one entry for a stored pattern or an inverse, and three for a
	// mixture. A blend lists its largest shares, the largest first.
	Parts []Part
}

// Nearest returns the index of the pattern closest to a state, the first of
// equals, and the number of nodes that differ. The index is -1 if there is no
// pattern. [Memory.Nearest] is quicker over many states.
func Nearest(patterns []State, state State) (index, distance int) {
	index = -1
	for k, p := range patterns {
		if d := p.Distance(state); index < 0 || d < distance {
			index, distance = k, d
		}
	}
	return index, distance
}

// Majority returns the state in which each node agrees with at least two of three.
func Majority(a, b, c State) State {
	a.mustMatch(b)
	a.mustMatch(c)
	s := NewState(a.n)
	for w := range s.words {
		s.words[w] = a.words[w]&b.words[w] | c.words[w]&(a.words[w]|b.words[w])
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
	return classify(newPatternIndex(patterns, state.n), state, slices.IndexFunc(patterns, state.Equal))
}

// Classify names a state in terms of the memory's patterns, as the function [Classify] does.
func (m *Memory) Classify(state State) Outcome { return classify(m.patternIndex, state, m.find(state)) }

// classify takes the index of the pattern that equals the state, or -1.
func classify(index *patternIndex, state State, equal int) Outcome {
	switch {
	case len(index.patterns) == 0:
		return Outcome{Kind: Attractor}
	case equal >= 0:
		return Outcome{Stored, []Part{{Pattern: equal}}}
	}
	outcome := Outcome{Kind: Spurious}
	index.compare(Sample{State: state}, func(overlaps []int32, nodes int) {
		if k := slices.Index(overlaps, int32(-nodes)); k >= 0 {
			outcome = Outcome{Inverse, []Part{{Pattern: k, Inverted: true}}}
		} else if parts := findMixture(index, state, overlaps); parts != nil {
			outcome = Outcome{Mixture, parts}
		}
	})
	return outcome
}
