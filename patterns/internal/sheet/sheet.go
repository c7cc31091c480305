// Package sheet holds what the readers and writers of files pass around. A [Sheet] is a file's numbers
// as they lie in it, which package layout divides into [Patterns].
package sheet

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/lists"
)

// A Form is what the format itself shows about a sheet's rows.
type Form int

// The forms.
const (
	Unsure  Form = iota // nothing
	Picture             // each row is a row of a picture
	Grids               // each block is one pattern
	Flat                // each row is one pattern
)

// A Sheet is a rectangle of cells, with all that stood around them. Its
// methods leave it unchanged, so that several readings can be tried.
type Sheet struct {
	Columns, Rows int
	Form          Form
	// Marks is set if the cells were drawn, so that no column is a label.
	Marks bool
	// Literal is set for an array whose dimensions need no interpreting.
	Literal bool
	// InColour is set if each three cells of a row are the red, green and blue of one node.
	InColour bool
	// Group, if not 0, is the number of cells between wide gaps that run through every row.
	Group int
	// Size is what the file says of its own size.
	Size Size

	// Blocks are the runs of rows with nothing between them, and Captions the lines of words around those.
	Blocks   []Block
	Captions []Caption
	// Headings, if not nil, has an entry for each column. Labels and Classes likewise for each row.
	Headings, Labels, Classes []string
	// Margins holds the text of a table's outer columns, by column.
	Margins map[int]*Margin

	Origin

	cells Cells
	// Row r starts at cell offset + r*stride.
	offset, stride int
	lines          []rowOnLine
}

// An Origin says which of a file's arrays, lists or worksheets a sheet is. It is zero for a plain table or art.
type Origin struct {
	// Key is the outermost variable or key that holds the array, and Field the innermost.
	Key, Field string
	// Line is 0 unless the array is a list in source code or JSON.
	Line int
	Dims []int
	// InArchive is set for an array of an archive or a worksheet, and InCode for a list in source code.
	InArchive, InCode bool
	// IsCue is set if a script names or uses the array as a cue.
	IsCue bool
	// Words holds an array of text, which has no cells.
	Words []string
	// Fault says why the array cannot be read. It matters only if the array is wanted.
	Fault error
}

// A Block is a run of rows.
type Block struct {
	Name       string
	Line, Rows int
}

// A Caption is a line of words: a name, a title or a footer.
type Caption struct {
	Text string
	// Block is the index of the block that follows.
	Line, Block                int
	Quoted                     bool
	TouchesAbove, TouchesBelow bool
}

// A Size is a stated shape and number of patterns, and the line that states them. Any field may be zero.
type Size struct {
	Shape
	Count, Line int
}

// A Margin is the text of a column that may hold names. A cell that is no number is 0 in the sheet.
type Margin struct {
	// Text stops after [MaxPatterns] rows.
	Text []string
	// Words and Blanks count the cells that are no number, and Fault reports the first.
	Words, Blanks int
	Fault         error
}

// A rowOnLine records a row that is not on the line after the row before.
type rowOnLine struct{ row, line int }

// FromArray makes a sheet of an array in row order.
func FromArray(dims []int, cells Cells, literal bool) *Sheet {
	s := &Sheet{Literal: literal, Origin: Origin{Dims: dims}}
	if len(dims) == 3 && dims[2] == 1 && !literal { // column vectors, or one picture's single channel
		dims = dims[:2]
	}
	if len(dims) == 4 && dims[3] == hopfield.Channels && (literal || !slices.Contains(dims[1:], 1)) {
		s.InColour, dims = true, []int{dims[0], dims[1], dims[2] * dims[3]}
	}
	for len(dims) > 3 && slices.Contains(dims[1:], 1) { // a single colour channel
		at := 1 + slices.Index(dims[1:], 1)
		dims = slices.Delete(slices.Clone(dims), at, at+1)
	}
	switch {
	case len(dims) > 3 || len(dims) == 0 || cells.Len() == 0:
		return Faulty(s.Dims, cells.Len(), fmt.Errorf(
			"the array is %s; give one of (count, height, width), (count, height, width, 3) or (count, nodes)",
			DimsText(s.Dims)))
	case len(dims) == 3 && dims[0] > MaxPatterns:
		return Faulty(s.Dims, cells.Len(), ErrTooMany)
	case len(dims) == 3:
		s.Form = Grids
	}
	dims = append([]int{1, 1}[:3-len(dims)], dims...)
	s.Columns, s.Rows = dims[2], dims[0]*dims[1]
	s.Blocks = slices.Repeat([]Block{{Rows: dims[1]}}, dims[0])
	s.Fill(cells)
	return s
}

// Faulty stands for an array of about so many cells that cannot be read. It has none.
func Faulty(dims []int, cells int, fault error) *Sheet {
	return &Sheet{Columns: max(cells, 1), Rows: 1, Origin: Origin{Dims: dims, Fault: fault}}
}

// madeUpKey matches the names that NumPy and spreadsheets give when the user gives none.
var madeUpKey = regexp.MustCompile(`(?i)^(arr_|sheet ?)\d+$`)

// SetArchiveKey marks the sheet as an archive's array with a key, such as test/x.
// The last part of the key names the blocks, unless they have captions.
func (s *Sheet) SetArchiveKey(key string) {
	s.Key, s.Field, s.InArchive = key, key[strings.LastIndex(key, "/")+1:], true
	if madeUpKey.MatchString(s.Field) || len(s.Captions) > 0 {
		return
	}
	for k := range s.Blocks {
		s.Blocks[k].Name = s.Field
	}
}

// Fill gives the sheet its cells, row after row.
func (s *Sheet) Fill(cells Cells) { s.cells, s.offset, s.stride = cells, 0, s.Columns }

// At returns a cell's value.
func (s *Sheet) At(row, column int) float64 { return s.cells.At(s.offset + row*s.stride + column) }

// Row returns the cells of a row.
func (s *Sheet) Row(row int) Cells {
	first := s.offset + row*s.stride
	return s.cells.Slice(first, first+s.Columns)
}

// Len returns the number of cells.
func (s *Sheet) Len() int { return s.Rows * s.Columns }

// Whole returns the shape of the sheet as one picture.
func (s *Sheet) Whole() Shape { return Shape{s.Columns, s.Rows} }

// FirstBlock returns the shape of the first block.
func (s *Sheet) FirstBlock() Shape { return Shape{s.Columns, s.Blocks[0].Rows} }

// HasEvenBlocks reports whether all the blocks have one height.
func (s *Sheet) HasEvenBlocks() bool {
	return lists.All(s.Blocks, func(b Block) bool { return b.Rows == s.Blocks[0].Rows })
}

// ColumnNumbers returns a column's numbers in their shortest form, with "" for an unknown one.
func (s *Sheet) ColumnNumbers(column int) []string {
	text := make([]string, min(s.Rows, MaxPatterns))
	for row := range text {
		if value := s.At(row, column); !math.IsNaN(value) {
			text[row] = strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return text
}

// AddRow counts a row at the end of the last block.
func (s *Sheet) AddRow(line int) {
	last := len(s.lines) - 1
	follows := last >= 0 && line-s.lines[last].line == s.Rows-s.lines[last].row
	if !follows {
		s.lines = append(s.lines, rowOnLine{s.Rows, line})
	}
	s.Blocks[len(s.Blocks)-1].Rows++
	s.Rows++
}

// LineOf returns the line of a row or, for a list, of its start. It is 0 if the file is not text.
func (s *Sheet) LineOf(row int) int {
	for _, known := range slices.Backward(s.lines) {
		if known.row <= row {
			return known.line + row - known.row
		}
	}
	for _, b := range s.Blocks {
		row -= b.Rows
		if row < 0 {
			return b.Line
		}
	}
	return 0
}

// DimsText writes an array's dimensions as NumPy does.
func DimsText(dims []int) string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(dims), "[]"), " ", ", ") + ")"
}

// AtLine puts a line's number before an error, unless the number is 0.
func AtLine(line int, err error) error {
	if line == 0 || err == nil {
		return err
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// Ragged is the error for a row of the wrong length.
func Ragged(width, want int) error {
	return fmt.Errorf("this row's width is %d, and the others' is %d; make them equal", width, want)
}
