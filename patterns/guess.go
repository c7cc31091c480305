package patterns

import (
	"fmt"
	"math"
)

// guess finds a shape for a sheet that states none, or refuses if two are plausible.
func (in *reading) guess(s *sheet) (Shape, error) {
	rows, columns := s.rows, s.columns
	whole := Shape{columns, rows}
	squareRows := columns >= 25 && Squarest(columns).square()
	switch {
	case s.drawn && (rows < 3*columns || s.blocks[0].name != "" && !s.blocks[0].titled):
		return whole, nil
	case s.drawn:
	case rows == 1 || columns == 1:
		return in.guessLine(s, rows*columns)
	case rows < columns || s.labels != nil || squareRows && rows != columns:
		if columns > MaxNodes {
			return Shape{columns, 1}, nil // for CheckSize to refuse
		}
		return in.guessRows(s, columns), nil
	case rows == columns && !squareRows:
		in.notef("read as one %v grid; for a pattern a row, pass --shape %v", whole, Squarest(columns))
		return whole, nil
	}
	var first string
	switch {
	case rows > columns && rows%columns == 0:
		first = fmt.Sprintf("%d stacked grids (--shape %v)", rows/columns, Shape{columns, columns})
	case s.drawn:
		first = fmt.Sprintf("stacked grids (--shape %dxHEIGHT)", columns)
	case Squarest(rows).square() && rows > 4*columns:
		first = fmt.Sprintf("%d patterns of one column each (--shape %v)", columns, Squarest(rows))
	default:
		first = fmt.Sprintf("%d patterns of one row each (--shape %v)", rows, Squarest(columns))
	}
	return Shape{}, fmt.Errorf("its %d rows of %d could be %s or one picture (--shape %v); %w", rows, columns, first, whole, ErrAmbiguous)
}

// guessRows finds the shape of patterns that are flat rows of so many nodes.
func (in *reading) guessRows(s *sheet, nodes int) Shape {
	shape, why := Squarest(nodes), "a square"
	if !shape.square() {
		// Very narrow shapes would win on the likeness of horizontal neighbours.
		shape, _ = s.likeliest(nodes, func(c Shape) bool { return c.Width <= 4*c.Height && c.Height <= 4*c.Width })
		why = "where vertical neighbours agree most"
	}
	if shape.Height == 1 {
		why = "a line"
	}
	in.notef("read each row of %d values as %v, %s; --shape WxH says otherwise", nodes, shape, why)
	return shape
}

// guessLine reads one long line as one pattern, unless it looks like several.
func (in *reading) guessLine(s *sheet, nodes int) (Shape, error) {
	const longest, shortest = 4096, 32
	best, agreement := s.likeliest(nodes, func(c Shape) bool { return c.Width > 2 && c.Height > 2 })
	stacked := best.Height > best.Width && best.Height%best.Width == 0
	one := Squarest(nodes)
	several := nodes > longest || nodes >= shortest && (stacked || best.Height > 3*best.Width)
	if one.square() { // It takes more than chance to overrule a square.
		several = stacked && agreement > s.agreement(one)+2/math.Sqrt(float64(nodes))
	}
	if !several {
		return in.guessRows(s, nodes), nil
	}
	many := "several patterns (--shape WxH)"
	if stacked {
		many = fmt.Sprintf("%d patterns (--shape %v)", best.Height/best.Width, Shape{best.Width, best.Width})
	}
	return Shape{}, fmt.Errorf("its one line of %d values could be %s or a single one (--shape %v); %w", nodes, many, one, ErrAmbiguous)
}

// likeliest returns the allowed shape in which vertical neighbours agree most, and how much.
func (s *sheet) likeliest(nodes int, allowed func(Shape) bool) (best Shape, most float64) {
	best, most = Squarest(nodes), -1
	for width := min(nodes/2, MaxNodes); width > 1; width-- {
		if shape := (Shape{width, nodes / width}); shape.Nodes() == nodes && allowed(shape) {
			if agreement := s.agreement(shape); agreement >= most {
				best, most = shape, agreement
			}
		}
	}
	return best, most
}

// agreement is the share of cells that equal the one below, in a sample of the sheet.
func (s *sheet) agreement(shape Shape) float64 {
	const sample = 1 << 18
	same, pairs := 0, 0
	for i := range min(s.rows*s.columns, sample) {
		if i%shape.Nodes()+shape.Width < shape.Nodes() {
			if pairs++; s.cells.On(i) == s.cells.On(i+shape.Width) {
				same++
			}
		}
	}
	return float64(same) / float64(max(pairs, 1))
}
