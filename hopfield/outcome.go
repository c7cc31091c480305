package hopfield

import (
	"cmp"
	"slices"
)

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
// equals, and the number of nodes that differ.
func Nearest(patterns []State, state State) (index, distance int) {
	distance = state.n + 1
	for k, p := range patterns {
		if d := p.Distance(state); d < distance {
			index, distance = k, d
		}
	}
	return index, distance
}

// Majority returns the state in which each node agrees with at least two of three.
func Majority(a, b, c State) State {
	s := NewState(a.n)
	for w := range s.words {
		s.words[w] = a.words[w]&b.words[w] | c.words[w]&(a.words[w]|b.words[w])
	}
	return s
}

// Classify names a state that has the patterns' length. Among more than 256
// patterns it finds a mixture only if one part is among the 256 nearest.
func Classify(patterns []State, state State) Outcome {
	candidates := make([]candidate, 0, 2*len(patterns))
	for k, p := range patterns {
		d := p.Distance(state)
		if d == 0 {
			return Outcome{Stored, []Part{{Pattern: k}}}
		}
		candidates = append(candidates,
			candidate{Part{Pattern: k}, p.words, 0, d},
			candidate{Part{Pattern: k, Inverted: true}, p.words, ^uint64(0), state.n - d})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	if candidates[0].distance == 0 {
		return Outcome{Inverse, []Part{candidates[0].Part}}
	}
	if parts := findMixture(candidates, state); parts != nil {
		slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Pattern, b.Pattern) })
		return Outcome{Mixture, parts}
	}
	return Outcome{Kind: Spurious}
}

type candidate struct {
	Part
	words    []uint64
	flip     uint64
	distance int
}

// findMixture searches candidates, nearest first. A state is the majority of
// three exactly when no two of them are wrong at the same node, so their
// distances add up to N at most.
func findMixture(candidates []candidate, state State) []Part {
	const maxAnchors = 256
	var partners []candidate
	for first, a := range candidates[:min(len(candidates), maxAnchors)] {
		if 3*a.distance > state.n {
			break
		}
		partners = partners[:0]
		for _, c := range candidates[first+1:] {
			if c.Pattern == a.Pattern || !neverBothWrong(a, c, state) {
				continue
			}
			for _, b := range partners {
				if a.distance+b.distance+c.distance > state.n {
					break
				}
				if neverBothWrong(b, c, state) {
					return []Part{a.Part, b.Part, c.Part}
				}
			}
			partners = append(partners, c)
		}
	}
	return nil
}

func neverBothWrong(a, b candidate, state State) bool {
	for w, word := range state.words {
		both := (a.words[w] ^ a.flip ^ word) & (b.words[w] ^ b.flip ^ word)
		if unused := max((w+1)*wordBits-state.n, 0); both<<unused != 0 {
			return false
		}
	}
	return true
}
