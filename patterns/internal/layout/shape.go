package layout

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

// statedShapes lists the shapes, some of them zero, that anything but the cells suggests, in order of precedence.
func (r arranger) statedShapes(s *sheet.Sheet) []sheet.Shape {
	return []sheet.Shape{r.Asked, r.Memory, headerShape(s), r.NamedShape()}
}

// headerShape returns the shape that the file states, unless that counts its flat patterns and their nodes.
func headerShape(s *sheet.Sheet) sheet.Shape {
	isFlat := s.Form == sheet.Unsure && s.Headings == nil && s.Columns >= 4*s.Rows
	if isFlat && s.Size.Shape == s.Whole() || s.Size.Nodes() == 0 {
		return sheet.Shape{}
	}
	return s.Size.Shape
}

// mayBeColumns reports whether the sheet is one block of numbers.
func mayBeColumns(s *sheet.Sheet) bool { return len(s.Blocks) == 1 && s.Form == sheet.Unsure }

// turnColumns makes rows of the columns, if the user says that those are the patterns.
func (r arranger) turnColumns(s *sheet.Sheet) (*sheet.Sheet, error) {
	r.Used.Layout = s.Form != sheet.Grids
	if r.Layout != input.Columns || s.Form == sheet.Grids {
		return s, nil
	}
	if nodes := r.Memory.Nodes(); r.ReadsCues() && s.Rows != nodes && s.Rows != nodes+1 {
		r.Layout = "" // It was meant for the stored patterns.
		return s, nil
	}
	return r.columnsAsRows(s), checkMargins(s)
}

// columnsAsRows transposes a sheet. Its headings, or a caption with a word for each column, become the labels.
func (r arranger) columnsAsRows(s *sheet.Sheet) *sheet.Sheet {
	turned := s.Transposed()
	turned.Form = sheet.Flat
	if hasOwnHeadings(s) || r.Labels.IsPlace() {
		turned.Labels = s.Headings
	}
	if words := strings.Fields(s.Blocks[0].Name); s.Headings == nil && len(words) == s.Columns && len(s.Captions) > 0 {
		turned.Labels = words
	}
	return turned
}

func isRows(s *sheet.Sheet, shape sheet.Shape) bool { return s.Columns == shape.Nodes() }

// isStacked reports whether the sheet is grids one under another, or whole patterns in one long line or column.
func isStacked(s *sheet.Sheet, shape sheet.Shape) bool {
	isLine := s.Rows == 1 || s.Columns == 1
	return shape.Check(1) == nil && (s.Columns == shape.Width || isLine) &&
		lists.All(s.Blocks, func(b sheet.Block) bool { return b.Rows*s.Columns%shape.Nodes() == 0 })
}

// divides reports whether the sheet is whole patterns of a shape, in the layout that was asked for, if any.
func (r arranger) divides(s *sheet.Sheet, shape sheet.Shape) bool {
	switch {
	case shape.Check(1) != nil:
		return false
	case r.ReadsCues() || s.Form == sheet.Grids: // The layout may have been meant for another file.
	case r.Layout == input.Rows || r.Layout == input.Columns:
		return isRows(s, shape)
	case r.Layout == input.Grids:
		return isStacked(s, shape)
	}
	return isRows(s, shape) || isStacked(s, shape)
}

// findShape returns the patterns' shape, and a sheet in which they follow one another.
func (r arranger) findShape(s *sheet.Sheet) (*sheet.Sheet, sheet.Shape, error) {
	if err := r.checkChannels(s); err != nil {
		return nil, sheet.Shape{}, err
	}
	wanted := r.Wanted()
	if r.Layout == "" && s.Rows == wanted.Nodes() && s.Columns > 1 && mayBeColumns(s) && !s.Marks {
		return r.rowsOrColumns(s, wanted)
	}
	shape, err := r.shapeOf(s)
	return s, shape, err
}

// rowsOrColumns settles a block that has a row for each node of the wanted shape.
func (r arranger) rowsOrColumns(s *sheet.Sheet, shape sheet.Shape) (*sheet.Sheet, sheet.Shape, error) {
	stated := s.Size.Shape
	if stated.IsGiven() && stated != shape && stated != s.Whole() {
		return nil, shape, fmt.Errorf("line %d gives the size %v; if it names the columns, pass --layout columns",
			s.Size.Line, stated)
	}
	if !r.divides(s, shape) {
		r.Notef("read each of its %d columns as a pattern", s.Columns)
		return r.columnsAsRows(s), shape, nil
	}
	other := inGrids
	if isRows(s, shape) {
		other = inRows
	}
	if s.Labels != nil && other == inRows || headerShape(s) == shape {
		return s, shape, nil
	}
	return nil, shape, askOfBlock(s, other, inColumns)
}

// shapeOf returns the first shape that fits, in the order that docs/formats.md gives.
func (r arranger) shapeOf(s *sheet.Sheet) (sheet.Shape, error) {
	asked, memory, header, named := r.Asked, r.Memory, headerShape(s), r.NamedShape()
	height, areGrids := commonHeight(s)
	isFlat := r.Layout == input.Rows && s.Form != sheet.Grids && !r.ReadsCues() || r.Layout == input.Columns
	areGrids = !isFlat && (areGrids || r.Layout == input.Grids && len(s.Blocks) > 1)
	uneven := slices.IndexFunc(s.Blocks, func(b sheet.Block) bool { return b.Rows != height })
	switch {
	case r.divides(s, asked):
		return asked, nil
	case r.divides(s, r.Transposed(asked)): // With --transpose, the user may have given the shape on file.
		return r.Transposed(asked), nil
	case areGrids && uneven >= 0 && !r.divides(s, header) && !isRows(s, memory):
		return sheet.Shape{}, sheet.AtLine(s.Blocks[uneven].Line, fmt.Errorf(
			"this pattern's height is %d, and the others' is %d; give each the same number of rows",
			s.Blocks[uneven].Rows, height))
	case asked.IsGiven() && isWrapped(s, asked):
		return asked, nil
	case asked.IsGiven():
		return sheet.Shape{}, fmt.Errorf(
			"its %d by %d cells do not divide into patterns of %v; check --shape, which is width by height",
			s.Columns, s.Rows, r.Transposed(asked))
	case isRows(s, memory) && s.Form != sheet.Grids && s.Form != sheet.Picture:
		return memory, nil
	case header.IsGiven():
		return r.checkedHeader(s)
	case areGrids && (height > 1 || !isRows(s, memory)):
		return sheet.Shape{Width: s.Columns, Height: height}, nil
	case r.divides(s, memory):
		return memory, nil
	case r.divides(s, named) && (s.Form != sheet.Picture || s.Columns == named.Width):
		return r.checkedName(s, named)
	case named.Nodes() == s.Columns+1 && s.Form != sheet.Picture:
		return sheet.Shape{}, fmt.Errorf(
			"its name says %v, but its rows have %d values; fill in the last, or pass --shape",
			r.Transposed(named), s.Columns)
	case isFlat:
		return r.guessRowShape(s, s.Columns), nil
	}
	return r.guess(s)
}

// isWrapped reports whether each block is one flat pattern that has been broken into lines.
// A grid of the shape's sides the other way round is more likely a mistake in the shape.
func isWrapped(s *sheet.Sheet, shape sheet.Shape) bool {
	return s.Columns != shape.Height && s.Form != sheet.Picture &&
		lists.All(s.Blocks, func(b sheet.Block) bool { return b.Rows*s.Columns == shape.Nodes() })
}

// commonHeight returns the commonest height of the blocks, and whether each block is plainly a grid.
func commonHeight(s *sheet.Sheet) (height int, areGrids bool) {
	votes := map[int]int{}
	for _, b := range s.Blocks {
		votes[b.Rows]++
		if votes[b.Rows] > votes[height] {
			height = b.Rows
		}
	}
	// Long rows with an empty line here and there are not wide, flat pictures.
	looksFlat := height == 1 || s.Columns > 4*height || s.Columns*height > sheet.MaxNodes || s.Labels != nil
	switch s.Form {
	case sheet.Grids:
		return height, true
	case sheet.Flat:
		return height, false
	case sheet.Picture:
		return height, len(s.Blocks) > 1
	}
	return height, len(s.Blocks) > 1 && !looksFlat
}

// checkedHeader checks a size header against the cells. Its two sides may come in either order.
func (r arranger) checkedHeader(s *sheet.Sheet) (sheet.Shape, error) {
	stated := headerShape(s)
	for _, shape := range []sheet.Shape{stated, stated.Swapped()} {
		if r.divides(s, shape) {
			return shape, nil
		}
	}
	return sheet.Shape{}, fmt.Errorf(
		"line %d gives the size %v, but its %d by %d cells do not divide into that; correct it, or pass --shape",
		s.Size.Line, stated, s.Columns, s.Rows)
}

// checkedName refuses the shape in a file's name if flat patterns look more like pictures with its sides swapped.
func (r arranger) checkedName(s *sheet.Sheet, named sheet.Shape) (sheet.Shape, error) {
	if named.Width == named.Height || !r.divides(s, named.Swapped()) {
		return named, nil
	}
	cells := sampleOf(s)
	if cells.coherence(named.Swapped()) <= max(cells.coherence(named), 0)+cells.luck() {
		return named, nil
	}
	return sheet.Shape{}, ask(fmt.Sprintf("the %v in its name", r.Transposed(named)),
		choice{how: "with the height first", shape: named.Swapped()}, choice{how: "with the width first", shape: named})
}

// checkChannels refuses a stack of grids so narrow that their columns may be the colours of one picture.
func (r arranger) checkChannels(s *sheet.Sheet) error {
	grid := s.FirstBlock()
	mayBeColours := s.Form == sheet.Grids && (grid.Width == 3 || grid.Width == 4) && grid.Height > 4*grid.Width
	if !mayBeColours || s.Literal || s.Marks || slices.Contains(r.statedShapes(s), grid) {
		return nil
	}
	const subject = "its narrow grids (if not one colour picture, for --shape %dx%d)"
	return ask(fmt.Sprintf(subject, grid.Height, len(s.Blocks)), choice{shape: grid})
}
