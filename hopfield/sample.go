package hopfield

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield/internal/bits"
)

// MaxLevel is the level of a node that is fully light.
const MaxLevel = 255

// Levels are the greys of a row of nodes, from 0 (dark) to [MaxLevel].
type Levels []uint8

// Channels is the number of levels in a colour: red, green and blue.
const Channels = 3

// Brightness returns the grey of a colour, by the weights of ITU-R BT.601.
func Brightness(red, green, blue uint8) uint8 {
	return uint8(((19595*uint32(red)+38470*uint32(green)+7471*uint32(blue))*0x101 + 1<<15) >> 24)
}

// A Sample is a pattern or a cue in the form that every memory takes. Like a
// [State], it refers to its storage.
type Sample struct {
	// State is the on/off form. An unknown node is off in it.
	State State
	// Levels is nil if the sample has no greys. An unknown node has level 0.
	Levels Levels
	// Colours, if not nil, has [Channels] levels for each node in turn. Levels is then their [Brightness].
	Colours Levels
	// Unknown has a node on wherever the sample has no value yet. It may be the zero State.
	Unknown State
}

// Samples wraps states that have no greys.
func Samples(states []State) []Sample {
	samples := make([]Sample, len(states))
	for k, state := range states {
		samples[k].State = state
	}
	return samples
}

// States returns the on/off forms of the samples.
func States(samples []Sample) []State {
	states := make([]State, len(samples))
	for k, sample := range samples {
		states[k] = sample.State
	}
	return states
}

// Len returns the number of nodes.
func (s Sample) Len() int { return s.State.Len() }

// CheckSize says why the sample does not fit a memory of so many nodes, if it does not. The error calls it by name.
func (s Sample) CheckSize(name string, nodes int) error {
	switch {
	case s.Len() != nodes:
		return fmt.Errorf("%s has %d nodes, but the memory has %d", name, s.Len(), nodes)
	case s.Unknown.Len() != 0 && s.Unknown.Len() != nodes:
		return fmt.Errorf("%s has unknown nodes marked among %d, not its %d", name, s.Unknown.Len(), nodes)
	case s.Levels != nil && len(s.Levels) != nodes:
		return fmt.Errorf("%s has %d levels for its %d nodes", name, len(s.Levels), nodes)
	case s.Colours != nil && (len(s.Colours) != Channels*nodes || s.Levels == nil):
		return fmt.Errorf("%s has colours, and needs three of them and a level for each of its %d nodes", name, nodes)
	}
	return nil
}

// Level returns the grey of node i, from 0 to 1. Without levels, off is 0 and on is 1.
func (s Sample) Level(i int) float64 {
	if s.Levels == nil {
		return float64(s.State.row.Bit(i))
	}
	return float64(s.Levels[i]) / MaxLevel
}

// Colour returns the red, green and blue of node i, which are equal in a sample that has no colours.
func (s Sample) Colour(i int) [Channels]uint8 {
	switch {
	case s.Colours != nil:
		return [Channels]uint8(s.Colours[Channels*i:])
	case s.Levels != nil:
		return [Channels]uint8{s.Levels[i], s.Levels[i], s.Levels[i]}
	}
	level := uint8(s.State.row.Bit(i)) * MaxLevel
	return [Channels]uint8{level, level, level}
}

// IsUnknown reports whether node i has no value yet.
func (s Sample) IsUnknown(i int) bool { return s.Unknown.Len() > 0 && s.Unknown.On(i) }

// HasUnknown reports whether any node has no value yet.
func (s Sample) HasUnknown() bool { return s.Unknown.Active() > 0 }

// Clone returns a copy with storage of its own.
func (s Sample) Clone() Sample {
	return Sample{s.State.Clone(), slices.Clone(s.Levels), slices.Clone(s.Colours), s.Unknown.Clone()}
}

// Equal reports whether two samples have the same nodes, levels, colours and unknown nodes.
func (s Sample) Equal(t Sample) bool {
	sameUnknown := s.Unknown.Equal(t.Unknown) || !s.HasUnknown() && !t.HasUnknown()
	return sameUnknown && s.State.Equal(t.State) && bytes.Equal(s.Levels, t.Levels) && bytes.Equal(s.Colours, t.Colours)
}

// Distance counts the known nodes whose on/off form differs from a state of the same length.
func (s Sample) Distance(t State) int {
	if s.Unknown.Len() == 0 {
		return s.State.Distance(t)
	}
	s.State.mustMatch(t)
	count := 0
	for w, word := range s.State.row.Words {
		count += bits.Count((word ^ t.row.Words[w]) &^ s.Unknown.row.Words[w])
	}
	return count
}

// Overlap is the mean product of the ±1 forms, to which an unknown node adds nothing.
func (s Sample) Overlap(t State) float64 {
	known := s.Len() - s.Unknown.Active()
	return float64(known-2*s.Distance(t)) / float64(s.Len())
}

// LevelOverlap is 1 less twice the mean difference of the levels, to which an unknown node of s adds nothing.
// It is 1 only for equal pictures, and is [Sample.Overlap] where neither has greys.
// Colours count only if both have them.
func (s Sample) LevelOverlap(t Sample) float64 {
	if s.Levels == nil && t.Levels == nil {
		return s.Overlap(t.State)
	}
	s.State.mustMatch(t.State)
	own, other := s.AllLevels(), t.AllLevels()
	if s.Colours != nil && t.Colours != nil {
		own, other = s.Colours, t.Colours
	}
	difference, perNode := 0, len(own)/s.Len()
	for i, level := range own {
		difference += max(int(level)-int(other[i]), int(other[i])-int(level))
	}
	for i := range s.Unknown.row.Ones { // Its levels are 0.
		for _, level := range other[i*perNode:][:perNode] {
			difference -= int(level)
		}
	}
	known := perNode * (s.Len() - s.Unknown.Active())
	return float64(known*MaxLevel-2*difference) / float64(len(own)*MaxLevel)
}

// AllLevels returns the levels or, for a sample that has none, 0 for off and [MaxLevel] for on.
func (s Sample) AllLevels() Levels {
	if s.Levels != nil {
		return s.Levels
	}
	levels := make(Levels, s.Len())
	for i := range levels {
		levels[i] = uint8(s.State.row.Bit(i)) * MaxLevel
	}
	return levels
}

// AllColours returns the colours or, for a sample that has none, each of its levels three times over.
func (s Sample) AllColours() Levels {
	if s.Colours != nil {
		return s.Colours
	}
	colours := make(Levels, 0, Channels*s.Len())
	for _, level := range s.AllLevels() {
		colours = append(colours, level, level, level)
	}
	return colours
}

// WithColours returns the sample with some colours, unless they are nil, and their brightness for its levels.
// It keeps the colours, and clears those of the unknown nodes.
func (s Sample) WithColours(colours Levels) Sample {
	if colours == nil {
		return s
	}
	s.Levels, s.Colours = make(Levels, s.Len()), colours
	for i := range s.Unknown.row.Ones {
		clear(colours[Channels*i:][:Channels])
	}
	for i := range s.Levels {
		colour := colours[Channels*i:][:Channels]
		s.Levels[i] = Brightness(colour[0], colour[1], colour[2])
	}
	return s
}

// Paint gives node i a colour, or as much of one as the sample holds: its brightness, or nothing.
// It leaves the on/off form as it is.
func (s Sample) Paint(i int, colour [Channels]uint8) {
	if s.Levels != nil {
		s.Levels[i] = Brightness(colour[0], colour[1], colour[2])
	}
	if s.Colours != nil {
		copy(s.Colours[Channels*i:], colour[:])
	}
}

// Flipped returns a copy in which the known nodes among those that are on in
// nodes have flipped. A level v becomes 1 − v.
func (s Sample) Flipped(nodes State) Sample {
	s.State.mustMatch(nodes)
	flipped := s.Clone()
	for w, word := range nodes.row.Words {
		word &^= s.Unknown.row.Word(w)
		flipped.State.row.Words[w] ^= word
		if s.Levels == nil {
			continue
		}
		for bit := range bits.Ones(word) {
			i := w*bits.PerWord + bit
			flipped.Levels[i] = MaxLevel - s.Levels[i]
			for c := Channels * i; s.Colours != nil && c < Channels*(i+1); c++ {
				flipped.Colours[c] = MaxLevel - s.Colours[c]
			}
		}
	}
	return flipped
}

// Inverse returns a copy with every known node flipped.
func (s Sample) Inverse() Sample { return s.Flipped(NewState(s.Len()).Inverse()) }

// Noisy returns a copy in which the nodes that [State.Noisy] would flip have flipped.
func (s Sample) Noisy(noise float64, seed Seed) Sample {
	if s.Levels == nil && s.Unknown.Len() == 0 {
		return Sample{State: s.State.Noisy(noise, seed)}
	}
	return s.Flipped(RandomState(s.Len(), noise, seed))
}

// Masked returns a copy in which the nodes that are on in nodes are unknown too.
func (s Sample) Masked(nodes State) Sample {
	s.State.mustMatch(nodes)
	masked := s.Clone()
	if masked.Unknown.Len() == 0 {
		masked.Unknown = NewState(s.Len())
	}
	masked.Unknown.row.SetAll(nodes.row)
	masked.State.row.ClearAll(nodes.row)
	if s.Levels != nil {
		for i := range nodes.row.Ones {
			masked.Paint(i, [Channels]uint8{})
		}
	}
	return masked
}
