package graded

import (
	"math"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// A state is the levels of a run's nodes.
type state struct {
	// levels has so many channels for each node in turn. They are 0 at an unknown node.
	levels   []float64
	channels int
	// sample has the levels rounded, the on/off form and the unknown nodes. rounded is its form of levels.
	sample  hopfield.Sample
	rounded hopfield.Levels
	unknown int
	// table is what the state is compared with. For a grey cue that is the greys, until its first sweep ends.
	table *table
}

func (m *Memory) newState() state {
	nodes := m.Nodes()
	s := state{levels: make([]float64, m.channels*nodes), channels: m.channels}
	s.sample = hopfield.Sample{
		State: hopfield.NewState(nodes), Levels: make(hopfield.Levels, nodes), Unknown: hopfield.NewState(nodes),
	}
	if m.channels > 1 {
		s.sample.Colours = make(hopfield.Levels, len(s.levels))
	}
	s.rounded = m.levelsOf(s.sample)
	return s
}

// load makes the state that of a sample.
func (s *state) load(m *Memory, sample hopfield.Sample) {
	copy(s.sample.Levels, sample.AllLevels())
	if s.channels > 1 {
		copy(s.rounded, sample.AllColours())
	}
	for i, level := range s.rounded {
		s.levels[i] = float64(level)
	}
	s.sample.State = sample.State.Clone()
	if s.unknown > 0 || sample.HasUnknown() {
		for i := range sample.Len() {
			s.sample.Unknown.Set(i, sample.IsUnknown(i))
		}
	}
	s.unknown, s.table = sample.Unknown.Active(), m.tableFor(sample)
}

func (s *state) isUnknown(i int) bool { return s.unknown > 0 && s.sample.Unknown.On(i) }

// isByBrightness reports whether the state has colours that play no part in its distances.
func (s *state) isByBrightness() bool { return s.table.channels < s.channels }

// node returns node i's part of levels that are laid out as the state's are.
func (s *state) node(levels []float64, i int) []float64 { return levels[i*s.channels:][:s.channels] }

// set gives node i its part of a goal, and an on/off form.
func (s *state) set(i int, goal []float64, on bool) {
	if s.isUnknown(i) {
		s.sample.Unknown.Flip(i)
		s.unknown--
	}
	first := i * s.channels
	for c := first; c < first+s.channels; c++ {
		s.levels[c], s.rounded[c] = goal[c], uint8(goal[c]+0.5)
	}
	if s.channels > 1 {
		s.sample.Levels[i] = hopfield.Brightness(s.rounded[first], s.rounded[first+1], s.rounded[first+2])
	}
	s.sample.State.Set(i, on)
}

// distance is the squared distance from the known nodes to a row of the state's table.
func (s *state) distance(pattern []uint8) float64 {
	switch {
	case s.isByBrightness():
		return squaredDistance(s.sample.Levels, pattern, s.sample.Unknown)
	case s.unknown > 0:
		return squaredDistance(s.levels, pattern, s.sample.Unknown)
	}
	return distance.Squared(s.levels, pattern)
}

// differing counts the nodes that are unknown, or too far from a pattern's to count as the same.
func (s *state) differing(pattern []uint8) int {
	count := 0
	for i := range s.sample.Len() {
		differs := s.isUnknown(i)
		for c := i * s.channels; c < (i+1)*s.channels; c++ {
			differs = differs || math.Abs(s.levels[c]-float64(pattern[c])) > alike
		}
		if differs {
			count++
		}
	}
	return count
}

// isMove reports whether going from one level to another is a change.
func isMove(from, to float64) bool { return math.Abs(to-from) > still }

func isStill(from, to []float64) bool {
	return slices.EqualFunc(from, to, func(a, b float64) bool { return !isMove(a, b) })
}

// wouldMove reports whether giving node i its part of a goal is a change.
func (s *state) wouldMove(i int, goal []float64) bool {
	return s.isUnknown(i) || !isStill(s.node(s.levels, i), s.node(goal, i))
}

// isAt reports whether no node would move to a goal.
func (s *state) isAt(goal []float64) bool { return s.unknown == 0 && isStill(s.levels, goal) }

// brightness returns the grey of a node's exact levels: the one level, or the [hopfield.Brightness] of three.
func brightness(node []float64) float64 {
	if len(node) == 1 {
		return node[0]
	}
	return float64(hopfield.Brightness(uint8(node[0]+0.5), uint8(node[1]+0.5), uint8(node[2]+0.5)))
}

// normalised turns a level into one from 0 to 1. Shares that add up to a hair over 1 do not take it past that.
func normalised(level float64) float64 {
	if level >= hopfield.MaxLevel {
		return 1
	}
	return level / hopfield.MaxLevel
}
