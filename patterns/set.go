package patterns

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/fit"
	"example.com/hopnet/patterns/internal/sheet"
)

// A Pattern is a named grid, its nodes in row order.
type Pattern struct {
	Name string
	// Numbered is set if nothing named the pattern, so that Name is only its position.
	Numbered bool
	// Class is the subfolder that the pattern came from, if any. See [Pattern.ClassName].
	Class string

	State hopfield.State
	// Levels is nil if the pattern is purely on and off.
	Levels hopfield.Levels
	// Colours is as in [hopfield.Sample].
	Colours hopfield.Levels
	// Unknown marks the nodes of a cue that have no value yet. It is the zero State if there are none.
	Unknown hopfield.State

	// OwnSize is that of the picture that was scaled to make the pattern. It is zero if none was.
	OwnSize Shape
	// File is set for a cue that had a file to itself, and Scan for one that is kept for fitting.
	File *File
	Scan *fit.Scan
}

// A File is where a cue came from.
type File struct {
	Path string
	// InFolder is the path from the folder that was named, with slashes, or else the file's own name.
	InFolder string
}

// ClassName returns the pattern's subfolder if it came from one, and else its name.
func (p Pattern) ClassName() string { return cmp.Or(p.Class, p.Name) }

// IsLabelled reports whether the class was given, and so says what a cue should recall.
func (p Pattern) IsLabelled() bool { return p.Class != "" || p.Name != "" && !p.Numbered }

// Sample returns the pattern's nodes, which it shares, as a memory takes them.
func (p Pattern) Sample() hopfield.Sample {
	return hopfield.Sample{State: p.State, Levels: p.Levels, Colours: p.Colours, Unknown: p.Unknown}
}

// WithSample returns the pattern with other nodes.
func (p Pattern) WithSample(sample hopfield.Sample) Pattern {
	p.State, p.Levels, p.Colours, p.Unknown = sample.State, sample.Levels, sample.Colours, sample.Unknown
	return p
}

// WithName returns the pattern under a name that the user gave.
func (p Pattern) WithName(name string) Pattern {
	p.Name, p.Numbered = CleanName(name), false
	return p
}

// A Set is a list of patterns of one shape. Functions of this package return
// new sets and never change the nodes of the ones they are given.
type Set struct {
	Shape    Shape
	Patterns []Pattern
	// Range holds the numbers that stood for dark and for light in the set's files.
	// Cues are read on the same scale: see [Options.ForCues].
	Range Range
}

// A Range is a least and a greatest value. The zero value means "not known".
type Range struct{ Low, High float64 }

// States returns the on/off forms of the patterns.
func (s Set) States() []hopfield.State {
	states := make([]hopfield.State, len(s.Patterns))
	for k, p := range s.Patterns {
		states[k] = p.State
	}
	return states
}

// Samples returns the patterns as a memory takes them.
func (s Set) Samples() []hopfield.Sample {
	samples := make([]hopfield.Sample, len(s.Patterns))
	for k, p := range s.Patterns {
		samples[k] = p.Sample()
	}
	return samples
}

// ClassNames returns the class of each pattern.
func (s Set) ClassNames() []string {
	names := make([]string, len(s.Patterns))
	for k, p := range s.Patterns {
		names[k] = p.ClassName()
	}
	return names
}

// IsLabelled reports whether any pattern was given a name or a class.
func (s Set) IsLabelled() bool { return slices.ContainsFunc(s.Patterns, Pattern.IsLabelled) }

// HasGreys reports whether any pattern has levels.
func (s Set) HasGreys() bool {
	return slices.ContainsFunc(s.Patterns, func(p Pattern) bool { return p.Levels != nil })
}

// HasColour reports whether any pattern has colours.
func (s Set) HasColour() bool {
	return slices.ContainsFunc(s.Patterns, func(p Pattern) bool { return p.Colours != nil })
}

// HasUnknown reports whether any pattern has a node with no value.
func (s Set) HasUnknown() bool {
	return slices.ContainsFunc(s.Patterns, func(p Pattern) bool { return p.Sample().HasUnknown() })
}

// WithoutGreys returns the set in its on/off form alone.
func (s Set) WithoutGreys() Set {
	s.Patterns = slices.Clone(s.Patterns)
	for k := range s.Patterns {
		s.Patterns[k].Levels, s.Patterns[k].Colours = nil, nil
	}
	return s
}

// Equal reports whether two sets have the same shape, names, classes and nodes.
func (s Set) Equal(t Set) bool {
	return s.Shape == t.Shape && slices.EqualFunc(s.Patterns, t.Patterns, func(a, b Pattern) bool {
		return a.Name == b.Name && a.Class == b.Class && a.Sample().Equal(b.Sample())
	})
}

// CleanName makes any text fit to be a pattern's name: printable, and at most 80 characters long.
func CleanName(text string) string { return sheet.CleanName(text) }

// nameByNumber calls each pattern that has no name by its number.
func (s Set) nameByNumber() {
	for k := range s.Patterns {
		if p := &s.Patterns[k]; p.Name == "" {
			p.Name, p.Numbered = strconv.Itoa(k+1), true
		}
	}
}
