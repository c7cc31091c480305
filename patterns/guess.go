package patterns

import (
	"fmt"
	"math"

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
	return len(s.Blocks) == 1 && isStout && (r.amongOthers || (isNamed || isDrawn) && !isSquareFrom9(s.Columns))
}

func isSquareFrom9(n int) bool { return n >= 9 && Squarest(n).square() }

// blockDoubt lists what one block could be.
func (r shapeFinder) blockDoubt(s *sheet.Sheet) *doubt {
	d := &doubt{subject: blockSubject(s), otherShapes: s.Rows >= 2*s.Columns && s.Rows%s.Columns != 0}
	if s.Rows > s.Columns && s.Rows%s.Columns == 0 {
		square := Shape{s.Columns, s.Columns}
		d.choices = append(d.choices, choice{stacked, func(o *Options) {
			o.Shape = square
			if s.Rows == square.Nodes() && !s.Marks { // The shape alone would leave columns possible.
				o.Layout = Grids
			}
		}})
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

// guessLabelled reads a labelled row as a pattern, unless the labels or the headings suggest otherwise.
func (r shapeFinder) guessLabelled(s *sheet.Sheet) (Shape, error) {
	// Grids may have a label beside their first row alone.
	height := 1
	for height < s.Rows && s.Labels[height] == "" {
		height++
	}
	labelsGrids := height > 1 && s.Rows%height == 0 && s.Labels[0] != ""
	for row, label := range s.Labels {
		labelsGrids = labelsGrids && (label != "") == (row%height == 0)
	}
	isNarrow := s.Rows > 2*s.Columns && s.Columns < shortestSquareRow && !isSquareFrom9(s.Columns)
	mayLabelNodes := isNarrow && hasOwnHeadings(s) && mayBeColumns(s)
	switch {
	case labelsGrids && s.Columns <= 4*height:
		return Shape{s.Columns, height}, nil
	case mayLabelNodes:
		return Shape{}, &doubt{subject: blockSubject(s), choices: []choice{layoutChoice(Rows), layoutChoice(Columns)}}
	}
	return r.guessRowShape(s, s.Columns), nil
}

// guessRowShape finds the shape of patterns that are flat rows of so many nodes.
func (r shapeFinder) guessRowShape(s *sheet.Sheet, nodes int) Shape {
	if nodes > MaxNodes {
		return Shape{nodes, 1} // for CheckSize to refuse
	}
	shape, why := Squarest(nodes), "a square"
	if !shape.square() {
		// Very narrow shapes would win on the likeness of horizontal neighbours.
		isStout := func(c Shape) bool { return c.Width <= 4*c.Height && c.Height <= 4*c.Width }
		shape, _ = sampleOf(s).likeliest(nodes, isStout)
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

// A cellSample holds the on/off form of a sheet's first cells.
type cellSample []bool

func sampleOf(s *sheet.Sheet) cellSample {
	const enough = 1 << 18
	v := s.Values()
	cells := make(cellSample, min(s.Len(), enough))
	for i := range cells {
		cells[i] = s.At(i/s.Columns, i%s.Columns) > v.Low/2+v.High/2
	}
	return cells
}

// likeliest returns the allowed shape in which vertical neighbours agree most, and how much.
func (cells cellSample) likeliest(nodes int, allowed func(Shape) bool) (best Shape, most float64) {
	best, most = Squarest(nodes), -1
	for width := min(nodes/2, MaxNodes); width > 1; width-- {
		shape := Shape{width, nodes / width}
		if shape.Nodes() != nodes || !allowed(shape) {
			continue
		}
		if agreement := cells.agreement(shape); agreement >= most {
			best, most = shape, agreement
		}
	}
	return best, most
}

// agreement is the share of cells that equal the one below.
func (cells cellSample) agreement(shape Shape) float64 {
	same, pairs := 0, 0
	for i := range max(len(cells)-shape.Width, 0) {
		if i%shape.Nodes()+shape.Width >= shape.Nodes() {
			continue
		}
		pairs++
		if cells[i] == cells[i+shape.Width] {
			same++
		}
	}
	return float64(same) / float64(max(pairs, 1))
}
