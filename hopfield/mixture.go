package hopfield

import (
	"cmp"
	"slices"
)

// The search for a mixture starts from each of the nearest maxAnchors patterns
// and inverses, and pairs up the nearest maxPartners that could go with it.
const (
	maxAnchors  = 256
	maxPartners = 1024
)

// A signedPattern is a pattern or its inverse, with its distance from a state.
// They sort by distance, then by pattern, with an inverse last.
type signedPattern uint64

func newSignedPattern(distance, pattern int, inverted bool) signedPattern {
	s := signedPattern(distance)<<32 | signedPattern(pattern)<<1
	if inverted {
		s |= 1
	}
	return s
}

func (s signedPattern) distance() int { return int(s >> 32) }

func (s signedPattern) part() Part { return Part{Pattern: int(uint32(s) >> 1), Inverted: s&1 == 1} }

// A mixtureSearch looks for three patterns or inverses whose majority is a
// state. That is so exactly when no two of them are wrong at the same node, so
// their distances add up to N at most.
type mixtureSearch struct {
	*patternIndex
	state    State
	overlaps []int32
	// everyPattern has a bit set for each pattern.
	everyPattern State
	// wrong and groups are scratch space.
	wrong  State
	groups []patternGroup
}

// findMixture returns the parts of a mixture in order, or nil. It takes the state's overlap with each pattern.
func findMixture(index *patternIndex, state State, overlaps []int32) []Part {
	s := mixtureSearch{index, state, overlaps, NewState(len(overlaps)).Inverse(), NewState(state.n), nil}
	for _, anchor := range s.anchors() {
		if parts := s.complete(anchor); parts != nil {
			slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Pattern, b.Pattern) })
			return parts
		}
	}
	return nil
}

// anchors returns the nearest patterns and inverses, of those that could be the nearest part of a mixture.
func (s *mixtureSearch) anchors() []signedPattern {
	var anchors []signedPattern
	farthest := s.state.n / 3
	for k, overlap := range s.overlaps {
		if nearer := s.signed(k, overlap < 0); nearer.distance() <= farthest {
			anchors = append(anchors, nearer)
		}
		if len(anchors) == 2*maxAnchors {
			anchors = closest(anchors, maxAnchors)
			farthest = anchors[maxAnchors-1].distance() - 1
		}
	}
	return closest(anchors, maxAnchors)
}

func closest(all []signedPattern, count int) []signedPattern {
	slices.Sort(all)
	return all[:min(len(all), count)]
}

func (s *mixtureSearch) signed(k int, inverted bool) signedPattern {
	overlap := int(s.overlaps[k])
	if inverted {
		overlap = -overlap
	}
	return newSignedPattern((s.state.n-overlap)/2, k, inverted)
}

// markWrong sets wrong to the nodes at which a signed pattern differs from the state.
func (s *mixtureSearch) markWrong(p signedPattern) {
	inversion := -uint64(p & 1)
	for w, word := range s.patterns[p.part().Pattern].words {
		s.wrong.words[w] = word ^ inversion ^ s.state.words[w]
	}
	s.wrong.trim()
}

// A patternGroup is 64 patterns, with bits for those, and for their inverses, that are still in question.
type patternGroup struct {
	number          int
	plain, inverted uint64
}

// partners returns the further patterns and inverses that are right wherever the anchor is wrong.
func (s *mixtureSearch) partners(anchor signedPattern) []signedPattern {
	groups := s.groups[:0]
	for number, members := range s.everyPattern.words {
		groups = append(groups, patternGroup{number, members, members})
	}
	s.groups = groups
	s.markWrong(anchor)
	byNode := s.byNode()
	for i := range s.wrong.onNodes {
		node, stateBits, kept := byNode.row(i).words, -uint64(s.state.bit(i)), 0
		for _, g := range groups {
			differs := node[g.number] ^ stateBits
			g.plain &^= differs
			g.inverted &= differs
			groups[kept] = g
			if g.plain|g.inverted != 0 {
				kept++
			}
		}
		groups = groups[:kept]
		if kept == 0 {
			return nil
		}
	}
	var partners []signedPattern
	for _, g := range groups {
		for bit := range setBits(g.plain | g.inverted) {
			k := g.number*wordBits + bit
			if partner := s.signed(k, g.inverted>>bit&1 == 1); partner > anchor && k != anchor.part().Pattern {
				partners = append(partners, partner)
			}
		}
	}
	return closest(partners, maxPartners)
}

// complete returns a mixture whose nearest part is the anchor, or nil.
func (s *mixtureSearch) complete(anchor signedPattern) []Part {
	partners := s.partners(anchor)
	for count, third := range partners {
		s.markWrong(third)
		for _, second := range partners[:count] {
			if anchor.distance()+second.distance()+third.distance() > s.state.n {
				break
			}
			if s.rightWhereWrong(second) {
				return []Part{anchor.part(), second.part(), third.part()}
			}
		}
	}
	return nil
}

// rightWhereWrong reports whether a signed pattern agrees with the state at every node marked wrong.
func (s *mixtureSearch) rightWhereWrong(p signedPattern) bool {
	inversion := -uint64(p & 1)
	for w, word := range s.patterns[p.part().Pattern].words {
		if (word^inversion^s.state.words[w])&s.wrong.words[w] != 0 {
			return false
		}
	}
	return true
}
