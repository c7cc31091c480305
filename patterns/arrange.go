package patterns

import (
	"fmt"
	"slices"
)

// arrange divides a sheet into patterns. What the user or the file says comes
// first, then what the layout shows, and only then a guess.
func (in *reading) arrange(s *sheet) (Set, error) {
	if s.rows == 0 || s.columns == 0 {
		return Set{}, errEmpty
	}
	if len(s.blocks) > 1 && s.blocks[0].name == "" && s.blocks[1].name != "" && s.nextName != "" {
		return Set{}, fmt.Errorf("the name %q has no pattern under it; put each name above its pattern", s.nextName)
	}
	if err := in.separate(s); err != nil {
		return Set{}, err
	}
	shape, err := in.shapeOf(s)
	if err != nil {
		return Set{}, err
	}
	count := s.rows * s.columns / shape.Nodes()
	if err := CheckSize(shape, count); err != nil {
		return Set{}, err
	}
	if h := s.header; h.count != 0 && h.count != count {
		return Set{}, fmt.Errorf("line %d promises %d patterns, but there are %d; correct one or the other", h.line, h.count, count)
	}
	set := Set{Shape: shape, Patterns: make([]Pattern, count)}
	names := s.names(shape, count)
	for k := range set.Patterns {
		first := k * shape.Nodes()
		set.Patterns[k] = Pattern{Name: names[k], State: shape.paint(func(x, y int) bool { return s.cells.On(first + y*shape.Width + x) })}
	}
	return set, nil
}

func (in *reading) shapeOf(s *sheet) (Shape, error) {
	asked, memory := in.beforeTranspose(in.Shape), in.beforeTranspose(in.Memory)
	grid, gridErr := s.grid()
	switch {
	case s.divides(asked):
		return asked, nil
	case s.divides(in.Shape):
		return in.Shape, nil
	case grid.given() && gridErr != nil && !s.divides(s.header.shape):
		return Shape{}, gridErr
	case asked.given():
		return asked, in.reshape(s, asked)
	case s.columns == memory.Nodes() && s.divides(memory) && grid.Height < 2:
		return memory, nil
	case s.header.shape.given():
		return s.statedShape()
	case grid.given():
		return grid, nil
	case s.divides(memory):
		return memory, nil
	}
	if named := in.beforeTranspose(findShape(stem(in.name))); s.divides(named) && (!s.drawn || s.columns == named.Width) {
		return named, nil
	}
	return in.guess(s)
}

// grid returns the shape of the blocks, if the sheet is laid out as a grid a
// block, and an error if one of them differs from the others.
func (s *sheet) grid() (Shape, error) {
	votes, height := map[int]int{}, 0
	for _, b := range s.blocks {
		if votes[b.rows]++; votes[b.rows] > votes[height] {
			height = b.rows
		}
	}
	// Long rows with an empty line here and there are not wide, flat pictures.
	flat := height == 1 || s.columns > 4*height || s.columns*height > MaxNodes || s.labels != nil
	if !s.exact && (len(s.blocks) == 1 || !s.drawn && flat) {
		return Shape{}, nil
	}
	shape := Shape{s.columns, height}
	for _, b := range s.blocks {
		if b.rows != height {
			return shape, fmt.Errorf("line %d: this pattern's height is %d, and the others' is %d; "+
				"give each the same number of rows", b.line, b.rows, height)
		}
	}
	return shape, nil
}

// checkChannels refuses a stack of grids so narrow that their columns may be the colours of one picture.
func (in *reading) checkChannels(s *sheet) error {
	grid, _ := s.grid()
	if !s.exact || grid.Width != 3 && grid.Width != 4 || grid.Height <= 4*grid.Width || slices.Contains(in.statedShapes(s), grid) {
		return nil
	}
	return fmt.Errorf("it could be a colour picture of %v (save it in grey, or as a PNG) or %d narrow patterns (--shape %v); %w",
		Shape{grid.Height, len(s.blocks)}, len(s.blocks), grid, ErrAmbiguous)
}

// divides reports whether the sheet is whole patterns of a shape: a pattern a
// row, grids one under another, or one long line or column.
func (s *sheet) divides(shape Shape) bool {
	if CheckSize(shape, 1) != nil {
		return false
	}
	if s.columns == shape.Nodes() {
		return true
	}
	return (s.columns == shape.Width || s.rows == 1 || s.columns == 1) &&
		!slices.ContainsFunc(s.blocks, func(b block) bool { return b.rows*s.columns%shape.Nodes() != 0 })
}

// reshape tries the layouts that only an explicit shape can vouch for.
func (in *reading) reshape(s *sheet, shape Shape) error {
	switch {
	case !slices.ContainsFunc(s.blocks, func(b block) bool { return b.rows*s.columns != shape.Nodes() }):
		return nil
	case len(s.blocks) == 1 && s.rows == shape.Nodes() && !s.drawn:
		in.notef("read each of its %d columns as a pattern", s.columns)
		flat := Shape{s.rows, s.columns}
		*s = sheet{
			cells:   flat.paint(func(x, y int) bool { return s.cells.On(x*s.columns + y) }),
			columns: flat.Width, rows: flat.Height,
		}
		return nil
	}
	return fmt.Errorf("its %d by %d cells do not divide into patterns of %v; check --shape, which is width by height",
		s.columns, s.rows, in.Shape)
}

// statedShape checks a size header against the cells. Its two sides may come in either order.
func (s *sheet) statedShape() (Shape, error) {
	for _, shape := range []Shape{s.header.shape, s.header.shape.swapped()} {
		if s.divides(shape) {
			return shape, nil
		}
	}
	return Shape{}, fmt.Errorf("line %d gives the size %v, but its %d by %d cells do not divide into that; "+
		"correct it, or pass --shape", s.header.line, s.header.shape, s.columns, s.rows)
}

// names returns a name, or "", for each pattern.
func (s *sheet) names(shape Shape, count int) []string {
	if s.labels != nil && s.columns == shape.Nodes() {
		return s.labels
	}
	names, cell := make([]string, count), 0
	for _, b := range s.blocks {
		if b.rows*s.columns == shape.Nodes() {
			names[cell/shape.Nodes()] = b.name
		}
		cell += b.rows * s.columns
	}
	if len(s.blocks) > 1 && s.blocks[0].titled && s.blocks[1].name == "" {
		names[0] = ""
	}
	return names
}
