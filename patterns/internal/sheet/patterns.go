package sheet

import (
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/patterns/fit"
)

// Patterns are what a reader finds in a file, and what a writer puts in one.
type Patterns struct {
	Shape   Shape
	Samples []hopfield.Sample
	// Names and Classes are nil if no pattern has one.
	Names, Classes []string
	// OwnSizes is nil, or has the size of each picture before it was scaled. One that is not known is zero.
	OwnSizes []Shape
	// Scans is nil, or has each picture in its own proportions.
	Scans []fit.Picture
	// Range holds the numbers that stood for dark and for light.
	Range Range
	// IsScalable is set if the file can be read again at any shape.
	IsScalable bool
	// IsForeignPicture is set for a picture that hopnet did not write.
	IsForeignPicture bool
}

// HasGreys reports whether any pattern has levels.
func (p Patterns) HasGreys() bool {
	return slices.ContainsFunc(p.Samples, func(s hopfield.Sample) bool { return s.Levels != nil })
}

// HasColour reports whether any pattern has colours.
func (p Patterns) HasColour() bool {
	return slices.ContainsFunc(p.Samples, func(s hopfield.Sample) bool { return s.Colours != nil })
}

// HasUnknown reports whether any pattern has a node with no value.
func (p Patterns) HasUnknown() bool {
	return slices.ContainsFunc(p.Samples, hopfield.Sample.HasUnknown)
}

// An Encoding holds the bytes that a format writes for a node of each level, and for an unknown one.
type Encoding struct {
	Levels  [hopfield.MaxLevel + 1][]byte
	Unknown []byte
	// InColour writes three levels for each node.
	InColour bool
}

// Append adds the bytes of a sample's nodes.
func (e *Encoding) Append(out []byte, sample hopfield.Sample) []byte {
	levels, perNode := sample.AllLevels(), 1
	if e.InColour {
		levels, perNode = sample.AllColours(), hopfield.Channels
	}
	hasUnknown := sample.HasUnknown()
	for i, level := range levels {
		if hasUnknown && sample.IsUnknown(i/perNode) {
			out = append(out, e.Unknown...)
		} else {
			out = append(out, e.Levels[level]...)
		}
	}
	return out
}

// WriteEach writes a header, and then what encode appends to a buffer for each item. It keeps none of the items.
func WriteEach[T any](w io.Writer, header []byte, items iter.Seq2[int, T], encode func([]byte, int, T) []byte) error {
	const chunkBytes = 1 << 16
	buffer := header
	for k, item := range items {
		buffer = encode(buffer, k, item)
		if len(buffer) < chunkBytes {
			continue
		}
		if _, err := w.Write(buffer); err != nil {
			return err
		}
		buffer = buffer[:0]
	}
	_, err := w.Write(buffer)
	return err
}

// MaxName is the length in characters at which a name is cut.
const MaxName = 80

// CleanName makes any text fit to be a pattern's name.
func CleanName(text string) string {
	text = plaintext.Printable(text[:min(len(text), 16*MaxName)])
	text = norm.NFC.String(strings.TrimSpace(text))
	if len(text) <= MaxName {
		return text
	}
	runes := []rune(text)
	return strings.TrimSpace(string(runes[:min(len(runes), MaxName)]))
}
