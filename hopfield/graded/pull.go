package graded

import (
	"math"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/internal/portable"
	"example.com/hopnet/internal/distance"
)

// A pull is what the patterns make of a state: the share that each has in drawing it to itself.
type pull struct {
	memory *Memory
	// shares lists the patterns within reach, in their order, and largest is the index in it of the first nearest.
	shares  []share
	largest int
	// energy is that of the state, and floor is the least to which these shares could take any state.
	energy, floor float64

	// table is the one that the distances are in, and searcher is its searcher.
	table     *table
	searcher  *distance.Searcher
	shortlist shortlist
	// gaps and weights are scratch space for the rule.
	gaps, weights []float64
}

type share struct {
	pattern          int
	distance, weight float64
}

func (m *Memory) newPull() *pull { return &pull{memory: m} }

// An origin is what is already known of the patterns near a state.
type origin struct {
	// near lists all that are within reach of a cue. If it is nil there is a search,
	// which is quicker if guess is a pattern that is near, and not noGuess.
	near  []distance.Match
	guess int
}

const noGuess = -1

// find shares out the pull on a state.
func (p *pull) find(s *state, from origin) {
	t := s.table
	if p.table != t {
		p.table, p.searcher = t, t.index.NewSearcher()
	}
	near, isRounded := from.near, false
	if near == nil {
		list := &p.shortlist
		list.restart(t.reach, math.Sqrt(s.distance(t.levelsOf(s.sample))))
		if from.guess != noGuess {
			list.expect(s.distance(t.levels[from.guess]))
		}
		p.searcher.Search(new(t.query(s.sample, list.limit, list.found)))
		near, isRounded = list.prune(), list.rounding > 0
	}
	p.shares = p.shares[:0]
	for _, match := range near {
		exact := float64(match.Distance)
		if isRounded {
			exact = s.distance(t.levels[match.Pattern])
		}
		p.shares = append(p.shares, share{pattern: match.Pattern, distance: exact})
	}
	p.weigh(s.unknown)
}

// weigh turns distances into shares. The rule gets them relative to the nearest pattern's, so nothing underflows.
func (p *pull) weigh(unknown int) {
	least, unit := math.Inf(1), p.table.unit
	for _, s := range p.shares {
		least = min(least, s.distance)
	}
	p.shares = slices.DeleteFunc(p.shares, func(s share) bool { return s.distance-least > p.table.reach })
	p.largest = slices.IndexFunc(p.shares, func(s share) bool { return s.distance == least })

	p.gaps = p.gaps[:0]
	for _, s := range p.shares {
		p.gaps = append(p.gaps, (s.distance-least)/(2*unit))
	}
	p.weights = append(p.weights[:0], p.gaps...)
	saving := p.memory.sharing.Weigh(p.memory.beta, p.gaps, p.weights)
	total, excess := portable.Sum(p.weights), 0.0
	for j, weight := range p.weights {
		p.shares[j].weight = weight / total
		excess += float64(weight * p.gaps[j])
	}
	p.energy = float64((least/unit+float64(unknown))/2) - saving
	p.floor = 0 - saving - excess/total
}

// nearest returns the pattern with the largest share, the first of equals.
func (p *pull) nearest() int { return p.shares[p.largest].pattern }

// blend sets each node of levels to the patterns' weighted mean.
func (p *pull) blend(levels []float64) {
	clear(levels)
	for _, s := range p.shares {
		distance.AddScaled(levels, p.memory.levels[s.pattern], s.weight)
	}
}

// variance is the weighted variance of the patterns at node i, about their means, added up over its channels.
func (p *pull) variance(i int, means []float64) float64 {
	sum := 0.0
	for _, s := range p.shares {
		for c, mean := range means {
			difference := float64(p.memory.levels[s.pattern][i*len(means)+c]) - mean
			sum += float64(s.weight * difference * difference)
		}
	}
	return sum
}

// isOn is the on/off form of node i of the blend, whose level is given. A pattern's own
// form need not be its levels cut at the middle, so one with most of the pull decides.
func (p *pull) isOn(i int, level float64) bool {
	if largest := &p.shares[p.largest]; largest.weight > 0.5 {
		return p.memory.patterns[largest.pattern].State.On(i)
	}
	return level > hopfield.MaxLevel/2.0
}

// A shortlist gathers the patterns that may be within reach of a state, from
// their distances to its rounded levels. By the triangle inequality, the root
// of a true distance differs from that by no more than the rounding.
type shortlist struct {
	reach, rounding float64
	least, limit    int64
	matches         []distance.Match
}

func (l *shortlist) restart(reach, rounding float64) {
	*l = shortlist{
		reach: reach, rounding: rounding,
		least: distance.NoLimit, limit: distance.NoLimit,
		matches: l.matches[:0],
	}
}

// expect lowers the limit, given that some pattern's true distance is at most this.
func (l *shortlist) expect(nearest float64) {
	root := math.Sqrt(nearest+l.reach) + l.rounding
	if limit := math.Ceil(root*root) + 1; limit < float64(l.limit) {
		l.limit = int64(limit)
	}
}

func (l *shortlist) found(pattern int, rounded int64) (limit int64) {
	if rounded < l.least {
		l.least = rounded
		root := math.Sqrt(float64(rounded)) + l.rounding
		l.expect(float64(root * root))
	}
	if rounded > l.limit {
		return l.limit
	}
	if len(l.matches) == cap(l.matches) {
		kept := l.prune()
		l.matches = slices.Grow(kept, len(kept))
	}
	l.matches = append(l.matches, distance.Match{Pattern: pattern, Distance: rounded})
	return l.limit
}

// prune drops the patterns that the limit has passed since they were found, and returns the rest.
func (l *shortlist) prune() []distance.Match {
	l.matches = slices.DeleteFunc(l.matches, func(m distance.Match) bool { return m.Distance > l.limit })
	return l.matches
}
