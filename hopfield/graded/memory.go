package graded

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// Inside this package, levels run from 0 to [hopfield.MaxLevel]. The distances of
// cues are then whole numbers, which a float64 holds exactly.
const (
	// still is the furthest that a sweep may move a node of a settled state.
	still = 0.5
	// alike is the furthest that a node may be from that of a pattern, in a state that counts as the pattern.
	alike = 1
)

// A Memory holds patterns of levels. It never changes, so goroutines may share it.
type Memory struct {
	patterns []hopfield.Sample
	// table has the patterns' colours if any has some, and else their greys. greys always gives the latter.
	*table
	greys   func() *table
	rule    hopfield.Rule
	sharing hopfield.Sharing
	beta    float64
	workers int
}

// A table holds the patterns with so many levels a node.
type table struct {
	channels int
	levels   [][]uint8
	index    *distance.Index
	// unit is the distance between a dark node and a light one.
	unit float64
	// reach is how much further than the nearest a pattern can be, and still matter.
	reach float64
}

func (m *Memory) newTable(channels int) *table {
	t := &table{channels: channels, levels: make([][]uint8, len(m.patterns))}
	for k, pattern := range m.patterns {
		t.levels[k] = t.levelsOf(pattern)
	}
	t.index, t.unit = distance.NewIndex(t.levels), float64(channels*hopfield.MaxLevel*hopfield.MaxLevel)
	// However great β is, the reach takes in any pattern that a state counts as.
	t.reach = max(2*m.sharing.Horizon*t.unit/m.beta, t.furthestAlike())
	return t
}

// furthestAlike is the greatest distance from a state to a pattern that it counts as.
func (t *table) furthestAlike() float64 { return float64(len(t.levels[0])) * alike * alike }

func (t *table) levelsOf(sample hopfield.Sample) hopfield.Levels {
	if t.channels == 1 {
		return sample.AllLevels()
	}
	return sample.AllColours()
}

func (t *table) query(sample hopfield.Sample, limit int64, found func(int, int64) int64) distance.Query {
	return distance.Query{Levels: t.levelsOf(sample), Unknown: sample.Unknown, Limit: limit, Found: found}
}

// tableFor returns the table to compare a cue with. One that has no colour is compared by brightness.
func (m *Memory) tableFor(cue hopfield.Sample) *table {
	if cue.Colours == nil {
		return m.greys()
	}
	return m.table
}

// Store makes a memory of the patterns, which must all have the same length. Of the options it uses
// Beta, Workers and Rule, where [hopfield.Auto] means [hopfield.Softmax].
// It keeps the patterns, so they must not change afterwards.
func Store(patterns []hopfield.Sample, options hopfield.Options) (*Memory, error) {
	rule, beta := options.Rule, cmp.Or(options.Beta, hopfield.DefaultBeta)
	if cmp.Or(rule, hopfield.Auto) == hopfield.Auto {
		rule = hopfield.Softmax
	}
	switch {
	case len(patterns) == 0 || patterns[0].Len() == 0:
		return nil, errors.New("there is no pattern to store")
	case !rule.Traits().Graded:
		return nil, fmt.Errorf("%s is not a graded rule", rule)
	case !(beta > 0) || math.IsInf(beta, 1):
		return nil, fmt.Errorf("beta is %g; it must be a number above 0", beta)
	}
	for k, pattern := range patterns {
		if nodes := patterns[0].Len(); pattern.CheckSize("", nodes) != nil { // Only a fault is worth a name.
			return nil, pattern.CheckSize("pattern "+strconv.Itoa(k+1), nodes)
		}
	}
	m := &Memory{patterns: patterns, rule: rule, sharing: rule.Sharing(), beta: beta, workers: options.Workers}
	m.greys = sync.OnceValue(func() *table { return m.newTable(1) })
	if !slices.ContainsFunc(patterns, hasColour) {
		m.table = m.greys()
		return m, nil
	}
	m.patterns = slices.Clone(patterns)
	for k, pattern := range patterns {
		m.patterns[k].Levels, m.patterns[k].Colours = pattern.AllLevels(), pattern.AllColours()
	}
	m.table = m.newTable(hopfield.Channels)
	return m, nil
}

func hasColour(sample hopfield.Sample) bool { return sample.Colours != nil }

// HasGreys reports whether any of the patterns has colour, or a level that is neither dark nor light.
func HasGreys(patterns []hopfield.Sample) bool {
	isGrey := func(level uint8) bool { return level != 0 && level != hopfield.MaxLevel }
	return slices.ContainsFunc(patterns, func(p hopfield.Sample) bool {
		return hasColour(p) || slices.ContainsFunc(p.Levels, isGrey)
	})
}

// Nodes returns the number of nodes.
func (m *Memory) Nodes() int { return m.patterns[0].Len() }

// Patterns returns the stored patterns, all in colour if any is. They are not the caller's to change.
func (m *Memory) Patterns() []hopfield.Sample { return m.patterns }

// Rule returns the rule in use.
func (m *Memory) Rule() hopfield.Rule { return m.rule }

// Distance returns d(k): the squared distance from the known nodes of a cue, of the memory's length, to a pattern.
func (m *Memory) Distance(cue hopfield.Sample, pattern int) float64 {
	t := m.tableFor(cue)
	return squaredDistance(t.levelsOf(cue), t.levels[pattern], cue.Unknown) / t.unit
}

// squaredDistance is the distance between two rows of levels, over the nodes that are not unknown.
func squaredDistance[L uint8 | float64](levels []L, pattern []uint8, unknown hopfield.State) float64 {
	perNode := len(levels) / max(unknown.Len(), 1)
	sum := 0.0
	for node := range len(levels) / perNode {
		if unknown.Len() > 0 && unknown.On(node) {
			continue
		}
		for i := node * perNode; i < (node+1)*perNode; i++ {
			difference := float64(levels[i]) - float64(pattern[i])
			sum += float64(difference * difference)
		}
	}
	return sum
}

// Overlap returns the [hopfield.Sample.LevelOverlap] of a state, of the memory's length, with a pattern.
func (m *Memory) Overlap(state hopfield.Sample, pattern int) float64 {
	if state.Levels == nil { // If the pattern has no greys either, they are compared a word at a time.
		return state.LevelOverlap(m.patterns[pattern])
	}
	stored := m.patterns[pattern]
	if stored.Levels == nil {
		stored.Levels = m.levels[pattern]
	}
	return state.LevelOverlap(stored)
}
