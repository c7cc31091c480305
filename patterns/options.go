package patterns

import (
	"fmt"
	"strings"

	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/sheet"
)

// Options say how to read files. The zero value leaves all to what the files show.
type Options struct {
	// Shape is the shape that the user asked for, after any transposing. Pictures are scaled to it.
	Shape Shape
	// Layout says how a block of numbers divides into patterns.
	Layout Layout
	// Labels says where the names stand.
	Labels Labels
	// Array names the array of an archive or a source file, or the sheet of a workbook.
	Array string
	// Transpose swaps rows and columns, and Invert on and off.
	Transpose, Invert bool
	// Grey keeps only the brightness of colours.
	Grey bool

	// Memory is set when reading cues: it is the shape that they must have. Only cues may have unknown nodes.
	Memory Shape
	// Range is that of the stored patterns. The numbers of cues are placed on it, and clipped to it.
	Range Range
	// KeepsScans gives each cue from a picture file its [Pattern.Scan].
	KeepsScans bool
	// MostCells, if not 0, lowers the limit on the cells of a text, whose short rows count as whole ones.
	MostCells int
}

// ForCues returns the options for reading cues for a stored set: in its shape, on
// its scale, in colour only if it has some, and with their own labels.
func (o Options) ForCues(stored Set, labels Labels) Options {
	o.Memory, o.Range, o.Labels = stored.Shape, stored.Range, labels
	o.Grey = o.Grey || len(stored.Patterns) > 0 && !stored.HasColour()
	return o
}

func (o Options) readsCues() bool { return o.Memory != Shape{} }

func (o Options) labelsFlag() string { return new(o.forFile()).LabelsFlag() }

// forFile returns the options as the readers take them, with the shapes as they would lie in a file.
func (o Options) forFile() input.Options {
	f := input.Options{Layout: o.Layout, Labels: o.Labels, Array: o.Array, Transpose: o.Transpose}
	f.Asked, f.Memory = f.Transposed(sheet.Shape(o.Shape)), f.Transposed(sheet.Shape(o.Memory))
	f.StoredRange, f.KeepsScans, f.MostCells = sheet.Range(o.Range), o.KeepsScans, o.MostCells
	return f
}

// A Layout says how a block of numbers divides into patterns. The zero value means "not given".
type Layout = input.Layout

// The layouts: a pattern a row, a pattern a column, and grids one under another.
const (
	Rows    = input.Rows
	Columns = input.Columns
	Grids   = input.Grids
)

// ParseLayout reads rows, columns or grids.
func ParseLayout(text string) (Layout, error) {
	switch layout := Layout(strings.ToLower(strings.TrimSpace(text))); layout {
	case Rows, Columns, Grids:
		return layout, nil
	}
	return "", fmt.Errorf("%q is not a layout; write rows, columns or grids", text)
}

// Labels says where names stand. Any value but the constants is the path of a
// file that holds them, and the zero value means "not given".
type Labels = input.Labels

// Names stand before the values, after them, or nowhere.
const (
	LabelsFirst = input.LabelsFirst
	LabelsLast  = input.LabelsLast
	NoLabels    = input.NoLabels
)
