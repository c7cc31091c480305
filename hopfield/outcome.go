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
// patterns it finds a mixture only if one part is among the 256 nearest.
// [Memory.Classify] is quicker over many states.
func Classify(patterns []State, state State) Outcome {
	if k := slices.IndexFunc(patterns, state.Equal); k >= 0 {
		return Outcome{Stored, []Part{{Pattern: k}}}
	}
	for _, p := range patterns {
		p.mustMatch(state)
	}
	return newPatternIndex(patterns, state.n).classify(state)
}

// Classify names a state in terms of the memory's patterns, as the function [Classify] does.
func (m *Memory) Classify(state State) Outcome { return m.classify(state) }

func (x *patternIndex) classify(state State) (outcome Outcome) {
	if len(x.patterns) == 0 {
		return Outcome{Kind: Attractor}
	}
	x.compare(Sample{State: state}, func(overlaps []int32, nodes int) {
		if k := greatest(overlaps); int(overlaps[k]) == nodes {
			outcome = Outcome{Stored, []Part{{Pattern: k}}}
		} else if k := slices.Index(overlaps, int32(-nodes)); k >= 0 {
			outcome = Outcome{Inverse, []Part{{Pattern: k, Inverted: true}}}
		} else if parts := findMixture(x, state, overlaps); parts != nil {
			outcome = Outcome{Mixture, parts}
		} else {
			outcome = Outcome{Kind: Spurious}
		}
	})
	return outcome
}
