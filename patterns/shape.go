package patterns

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/fit"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/picture"
	"example.com/hopnet/patterns/internal/sheet"
)

// Limits on input. Each is checked before the memory it guards is allocated.
const (
	// MaxFileBytes holds for a file, and again for what it unpacks to.
	MaxFileBytes = input.MaxBytes
	MaxNodes     = sheet.MaxNodes
	MaxPatterns  = sheet.MaxPatterns
)

// A Shape is the size of a grid. The zero value means "not given".
type Shape struct{ Width, Height int }

// ParseShape reads WxH.
func ParseShape(text string) (Shape, error) {
	text = strings.TrimSpace(text)
	shape, match := sheet.FindShape(text)
	if text == "" || match != text {
		return Shape{}, fmt.Errorf("%q is not a size; write the width and the height, as in 10x16", text)
	}
	return Shape(shape), shape.Check(1)
}

// Squarest returns the shape of so many nodes that is closest to a square, and no taller than wide.
func Squarest(nodes int) Shape { return Shape(sheet.Squarest(nodes)) }

// CheckSize reports whether so many patterns of a shape are within the limits.
func CheckSize(shape Shape, count int) error { return sheet.Shape(shape).Check(count) }

// Nodes returns the number of cells in the grid.
func (s Shape) Nodes() int { return s.Width * s.Height }

// InProportionsOf returns the shape in which to show a pattern that was scaled from a size, which may be zero.
func (s Shape) InProportionsOf(ownSize Shape) Shape {
	return Shape(sheet.Shape(s).InProportionsOf(sheet.Shape(ownSize)))
}

// String writes the shape as WxH.
func (s Shape) String() string { return sheet.Shape(s).String() }

// CheckOwnSize says why the shape could not be a [Pattern.OwnSize], if it could not.
func (s Shape) CheckOwnSize() error { return picture.CheckOwnSize(sheet.Shape(s)) }

// Picture returns a sample of this shape as package fit takes it.
func (s Shape) Picture(sample hopfield.Sample) fit.Picture {
	return fit.Picture{Width: s.Width, Height: s.Height, Sample: sample}
}

// ShapeOf returns the shape of a picture.
func ShapeOf(p fit.Picture) Shape { return Shape{p.Width, p.Height} }

// Rows draws a state of this shape in '#' and '.'.
func (s Shape) Rows(state hopfield.State) []string { return s.Art(hopfield.Sample{State: state}) }

// Art draws a sample of this shape in '#' and '.', with '?' for an unknown node.
func (s Shape) Art(sample hopfield.Sample) []string { return sheet.Shape(s).Art(sample) }

// ParseArt reads what [Shape.Art] writes.
func (s Shape) ParseArt(rows []string) (hopfield.Sample, error) {
	isRagged := slices.ContainsFunc(rows, func(row string) bool { return len(row) != s.Width })
	if len(rows) != s.Height || isRagged {
		return hopfield.Sample{}, fmt.Errorf("its rows are not %v", s)
	}
	marks := strings.Join(rows, "")
	state, err := hopfield.ParseState(strings.ReplaceAll(marks, "?", "."))
	sample := hopfield.Sample{State: state}
	if strings.Contains(marks, "?") {
		sample.Unknown = s.paint(func(x, y int) bool { return rows[y][x] == '?' })
	}
	return sample, err
}

// paint returns the state whose nodes are on where the function says.
func (s Shape) paint(on func(x, y int) bool) hopfield.State {
	state := hopfield.NewState(s.Nodes())
	for y := range s.Height {
		for x := range s.Width {
			if on(x, y) {
				state.Flip(y*s.Width + x)
			}
		}
	}
	return state
}
