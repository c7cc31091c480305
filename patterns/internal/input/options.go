package input

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/hopnet/patterns/internal/sheet"
)

// Options are what the user and the caller say about a file. Their shapes are as they would lie in it,
// before any transposing.
type Options struct {
	// Asked is the shape that the user asked for. Memory is set when reading cues, which must have that shape.
	Asked, Memory sheet.Shape
	// StoredRange is that of the patterns that the cues are for.
	StoredRange sheet.Range
	Layout      Layout
	Labels      Labels
	Array       string
	Transpose   bool
	// LongestSide is that above which a picture is scaled down, unless a shape is wanted.
	LongestSide int
	// KeepsScans asks for each picture in its own proportions too.
	KeepsScans bool
	// AmongOthers is set if other files are read with this one, which then most likely holds one pattern.
	AmongOthers bool
	// ReadsMatrix and ReadsLabels are set if the file holds weights or labels, and not patterns.
	ReadsMatrix, ReadsLabels bool
	// MostCells, if not 0, takes the place of [sheet.MaxCells].
	MostCells int
}

// CheckCells refuses more cells than may be read.
func (o *Options) CheckCells(cells int) error {
	switch {
	case o.MostCells > 0 && cells > o.MostCells:
		return fmt.Errorf("it comes to more than %d nodes in all, which is the limit here; use fewer", o.MostCells)
	case cells > sheet.MaxCells:
		return sheet.ErrCells
	}
	return nil
}

// ReadsCues reports whether the file holds cues, which alone may have unknown nodes.
func (o *Options) ReadsCues() bool { return o.Memory.IsGiven() }

// Wanted returns the shape that was asked for or that cues must have, if any.
func (o *Options) Wanted() sheet.Shape { return cmp.Or(o.Asked, o.Memory) }

// Transposed converts, either way, between a shape as it lies in the file and as the user sees it.
func (o *Options) Transposed(shape sheet.Shape) sheet.Shape {
	if o.Transpose {
		return shape.Swapped()
	}
	return shape
}

// LabelsFlag returns the flag that sets Labels.
func (o *Options) LabelsFlag() string {
	if o.ReadsCues() {
		return "--cue-labels"
	}
	return "--labels"
}

// ShellWord quotes a flag's value if a shell would not take it as it is.
func ShellWord(text string) string {
	if strings.ContainsAny(text, " '\"()[]&;|<>*?$#") {
		return strconv.Quote(text)
	}
	return text
}

// A Layout says how a block of numbers divides into patterns. The zero value means "not given".
type Layout string

// The layouts: a pattern a row, a pattern a column, and grids one under another.
const (
	Rows    Layout = "rows"
	Columns Layout = "columns"
	Grids   Layout = "grids"
)

// Labels says where names stand. Any value but the constants is the path of a
// file that holds them, and the zero value means "not given".
type Labels string

// Names stand before the values, after them, or nowhere.
const (
	LabelsFirst Labels = "first"
	LabelsLast  Labels = "last"
	NoLabels    Labels = "none"
)

// IsPlace reports whether the labels are said to stand before or after the values.
func (l Labels) IsPlace() bool { return l == LabelsFirst || l == LabelsLast }

// IsFile reports whether the labels are in a file of their own.
func (l Labels) IsFile() bool { return l != "" && !l.IsPlace() && l != NoLabels }
