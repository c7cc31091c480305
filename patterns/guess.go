package patterns

import (
	"fmt"
	"math"
	"slices"

	"example.com/hopnet/patterns/internal/sheet"
)

// shortestSquareRow is the length from which a row of a square length is taken for a whole pattern.
const shortestSquareRow = 25

// guess finds a shape for a sheet that states none, or refuses if two are plausible.
func (r shapeFinder) guess(s *sheet.Sheet) (Shape, error) {
	rows, columns := s.Rows, s.Columns
	whole := Shape{columns, rows}
	isTall := rows >= 3*columns
	hasSquareRows := columns >= shortestSquareRow && Squarest(columns).square() && rows != columns
	// Digits that are written without blanks are as often a picture as they are flat patterns.
	// So is a list that has a name of its own.
	mayBePicture := s.Marks || s.Dims != nil && hasOwnName(s)
	isWide := rows < columns && (!mayBePicture || 2*rows <= columns)
	height := s.Blocks[0].Rows
	areEven := len(s.Blocks) > 1 && every(s.Blocks, func(b sheet.Block) bool { return b.Rows == height })
	switch {
	case s.Form == sheet.Picture && (!isTall || s.Blocks[0].Name != ""):
		if hasSquareRows && rows > 1 && !whole.isStout() {
			r.notef("read as one picture of %v; --layout rows takes each line for a pattern", whole)
		}
		return whole, nil
	case s.Form == sheet.Flat:
		return r.guessRowShape(s, columns), nil
	case r.Layout == Grids && (rows <= columns || rows%columns != 0 && !isTall):
		return whole, nil
	case s.Form == sheet.Picture, r.Layout == Grids:
		return Shape{}, r.blockDoubt(s)
	case rows == 1, columns == 1 && s.Labels == nil:
		return r.guessLine(s)
	case s.Labels != nil:
		return r.guessLabelled(s)
	case areEven && height > 1:
		return Shape{}, &doubt{
			subject: fmt.Sprintf("its %d blocks of %d by %d", len(s.Blocks), columns, height),
			choices: []choice{layoutChoice(Rows), layoutChoice(Grids)},
		}
	case (isWide || hasSquareRows && Squarest(rows).square()) && r.speaksAgainstRows(s):
		return Shape{}, r.blockDoubt(s)
	case isWide, hasSquareRows, areEven && s.Blocks[1].Name != "":
		return r.guessRowShape(s, columns), nil
	case r.isOneGrid(s):
		r.notef("read as one grid of %v; --layout rows says otherwise", whole)
		return whole, nil
	}
	return Shape{}, r.blockDoubt(s)
}

func hasOwnName(s *sheet.Sheet) bool {
	return len(s.Blocks) == 1 && s.Blocks[0].Name != "" && !collective.MatchString(s.Blocks[0].Name)
}

// isOneGrid reports whether more than its size speaks for a block's being one pattern.
func (r shapeFinder) isOneGrid(s *sheet.Sheet) bool {
	isNamed := hasOwnName(s) || s.Marks && s.Blocks[0].Name != ""
	isStout := s.Rows == s.Columns || s.Marks && s.Rows < 3*s.Columns
	isDrawn := s.Marks && s.Rows >= s.Columns || isStout && hasThirdValue(s, s.Values())
	switch {
	case len(s.Blocks) > 1 || !isStout:
		return false
	case r.amongOthers:
		return true
	case isSquareFrom9(s.Columns):
		return false
	}
	rowsAreTooShort := s.Columns == 3 || s.Columns == 5 // to be patterns: they fold into no grid
	cells := sampleOf(s)
	return isNamed || isDrawn || rowsAreTooShort || cells.coherence(Shape{s.Columns, s.Rows}) > cells.luck()
}

// speaksAgainstRows reports whether a block's headings or values suggest a pattern a column, or one picture.
func (r shapeFinder) speaksAgainstRows(s *sheet.Sheet) bool {
	const fewestNodes = 9
	if s.Rows < fewestNodes || s.Marks || !mayBeColumns(s) || r.Layout != "" {
		return false
	}
	areNamed := hasOwnHeadings(s) && headingPositions(s.Headings) == nil
	if areNamed && Squarest(s.Rows).square() && !Squarest(s.Columns).square() {
		return true
	}
	rows, columns := sampleOf(s), sampleOf(s.Crop(0, min(s.Columns, sampleCells/s.Rows+1)).Transposed())
	rowShape, _ := rows.likeliest(s.Columns, Shape.isStout)
	columnShape, _ := columns.likeliest(s.Rows, Shape.isStout)
	against := columns.coherence(columnShape)
	if s.Rows < s.Columns && 2*s.Rows > s.Columns { // In one picture, each row is like the next.
		against = max(against, columns.coherence(Shape{1, s.Rows}))
	}
	return against > 2*max(rows.coherence(rowShape), 0)+columns.luck()
}

func isSquareFrom9(n int) bool { return n >= 9 && Squarest(n).square() }

// blockDoubt lists what one block could be.
func (r shapeFinder) blockDoubt(s *sheet.Sheet) *doubt {
	d := &doubt{subject: blockSubject(s), otherShapes: s.Rows >= 2*s.Columns && s.Rows%s.Columns != 0}
	if s.Rows > s.Columns && s.Rows%s.Columns == 0 {
		d.choices = append(d.choices, r.gridsChoice(s, Shape{s.Columns, s.Columns}))
	}
	if s.Form == sheet.Unsure && r.Layout == "" {
		d.choices = append(d.choices, layoutChoice(Rows))
		if !s.Marks {
			d.choices = append(d.choices, layoutChoice(Columns))
		}
	}
	d.choices = append(d.choices, r.shapeChoice("", Shape{s.Columns, s.Rows}))
	return d
}

func (r shapeFinder) gridsChoice(s *sheet.Sheet, grid Shape) choice {
	return choice{stacked, func(o *Options) {
		o.Shape = r.beforeTranspose(grid)
		if s.Rows == grid.Nodes() && !s.Marks { // The shape alone would leave columns possible.
			o.Layout = Grids
		}
	}}
}

// guessLabelled reads a labelled row as a pattern, unless the labels or the headings suggest otherwise.
func (r shapeFinder) guessLabelled(s *sheet.Sheet) (Shape, error) {
	grid := Shape{s.Columns, labelledHeight(s.Labels)}
	mayBeGrids := grid.Height > 1 && grid.Width <= 4*grid.Height
	isShort := s.Columns < shortestSquareRow && !isSquareFrom9(s.Columns)
	switch {
	case mayBeGrids && s.Labels[1] == "":
		return grid, nil
	case mayBeGrids && isShort && grid.Height > 2:
		return Shape{}, &doubt{
			subject: blockSubject(s),
			choices: []choice{r.gridsChoice(s, grid), layoutChoice(Rows)},
		}
	case isShort && s.Rows > 2*s.Columns && hasOwnHeadings(s) && mayBeColumns(s): // The labels may be the nodes'.
		return Shape{}, &doubt{subject: blockSubject(s), choices: []choice{layoutChoice(Rows), layoutChoice(Columns)}}
	}
	return r.guessRowShape(s, s.Columns), nil
}

// labelledHeight returns the height of grids that have their label beside the first row or beside each, or else 1.
func labelledHeight(labels []string) int {
	height := 1
	for height < len(labels) && (labels[height] == "" || labels[height] == labels[0] && labels[1] != "") {
		height++
	}
	for grid := range slices.Chunk(labels, height) {
		if len(grid) < height || grid[0] == "" || soleLabel(grid) == "" {
			return 1
		}
	}
	return height
}

// guessRowShape finds the shape of patterns that are flat rows of so many nodes.
func (r shapeFinder) guessRowShape(s *sheet.Sheet, nodes int) Shape {
	if nodes > MaxNodes {
		return Shape{nodes, 1} // for CheckSize to refuse
	}
	shape, why := Squarest(nodes), "a square"
	if !shape.square() {
		// Very narrow shapes would win on the likeness of horizontal neighbours.
		shape, _ = sampleOf(s).likeliest(nodes, Shape.isStout)
		why = "where vertical neighbours agree most"
	}
	if shape.Height == 1 {
		why = "a line"
	}
	unit := "row"
	if r.Layout == Columns || s.Columns == 1 {
		unit = "column"
	}
	r.notef("read each %s of %d values as %v, %s; --shape WxH says otherwise", unit, nodes, shape, why)
	return shape
}

// guessLine reads one long line as one pattern, unless it looks like several.
func (r shapeFinder) guessLine(s *sheet.Sheet) (Shape, error) {
	const longest, shortest = 4096, 32
	nodes, cells := s.Len(), sampleOf(s)
	best, agreement := cells.likeliest(nodes, func(c Shape) bool { return c.Width > 2 && c.Height > 2 })
	isStack := best.Height > best.Width && best.Height%best.Width == 0
	one := Squarest(nodes)
	isSeveral := nodes > longest || nodes >= shortest && (isStack || best.Height > 3*best.Width)
	if one.square() { // It takes more than chance to overrule a square.
		isSeveral = isStack && agreement > cells.agreement(one)+2/math.Sqrt(float64(nodes))
	}
	if !isSeveral {
		return r.guessRowShape(s, nodes), nil
	}
	d := &doubt{subject: fmt.Sprintf("its one line of %d values", nodes), otherShapes: !isStack}
	if isStack {
		d.choices = append(d.choices, r.shapeChoice("", Shape{best.Width, best.Width}))
	}
	d.choices = append(d.choices, r.shapeChoice("", one))
	return Shape{}, d
}
