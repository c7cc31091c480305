package patterns

import (
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
)

// A sheet is a file's cells as they lie in it, before they are divided into patterns.
type sheet struct {
	cells         hopfield.State // row after row
	columns, rows int
	// blocks are the runs of rows with nothing between them.
	blocks []block
	// labels, if not nil, name the rows.
	labels []string
	header sizeHeader
	// drawn is set when the format itself shows that each row is a row of a picture.
	drawn bool
	// exact is set when it also shows that each block is one pattern.
	exact bool
	// group, if not 0, is the number of cells between wide gaps that run through every row.
	group int

	open     bool // the next row continues the last block
	nextName string
	detached bool // an empty line followed nextName
}

type block struct {
	name       string
	line, rows int
	// titled is set if the name stood apart, and so may be the file's title.
	titled bool
}

// A sizeHeader is what a file says of its own size. Any field may be zero.
type sizeHeader struct {
	shape       Shape
	count, line int
}

// addRow counts a row, which starts a block unless one is open.
func (in *reading) addRow(s *sheet, line int) error {
	if !s.open {
		s.blocks = append(s.blocks, block{name: s.nextName, line: line, titled: s.detached})
		s.open, s.nextName, s.detached = true, "", false
	}
	s.blocks[len(s.blocks)-1].rows++
	s.rows++
	return in.checkLimits(s)
}

// checkLimits refuses a sheet as soon as no layout could bring it within the limits.
func (in *reading) checkLimits(s *sheet) error {
	stated := func(matches func(Shape) bool) bool { return slices.ContainsFunc(in.statedShapes(s), matches) }
	switch run := s.blocks[len(s.blocks)-1].rows; {
	case len(s.blocks) > MaxPatterns:
		return errTooMany
	case s.rows*s.columns > MaxCells:
		return errCells
	case s.columns > MaxNodes+3 && !stated(Shape.given): // Three may be labels.
		return fmt.Errorf("a row of %d is more than the limit of %d nodes; if it holds several patterns, pass --shape", s.columns, MaxNodes)
	case (run == MaxPatterns+1 || run > MaxPatterns && !s.open) && s.columns > 2 &&
		!stated(func(shape Shape) bool { return shape.Width == s.columns && shape.Height > 1 }): // as stacked grids would be
		return errTooMany
	}
	return nil
}

// statedShapes lists the shapes, some of them zero, that anything but the cells suggests.
func (in *reading) statedShapes(s *sheet) []Shape {
	return []Shape{in.beforeTranspose(in.Shape), in.beforeTranspose(in.Memory), s.header.shape, in.beforeTranspose(findShape(stem(in.name)))}
}

func ragged(width, want int) error {
	return fmt.Errorf("this row's width is %d, and the others' is %d; make them equal", width, want)
}

// addGap ends the open block.
func (s *sheet) addGap() { s.open, s.detached = false, true }

// addName ends the open block and names the next.
func (s *sheet) addName(name string) { s.open, s.nextName, s.detached = false, CleanName(name), false }
