package sheet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
)

// Limits that every reader keeps.
const (
	MaxNodes    = 512 * 512
	MaxPatterns = 100_000
	MaxCells    = 1 << 29
)

// Errors that every reader may give.
var (
	ErrTooMany = fmt.Errorf("there are more than %d patterns, which is the limit; split them", MaxPatterns)
	ErrCells   = fmt.Errorf("the patterns have more than %d nodes in all, which is the limit; use fewer", MaxCells)
	ErrEmpty   = errors.New("there is no pattern in it; write rows of # and . or of numbers")
	ErrUnknown = errors.New("a value is unknown, which only a cue's may be; fill it in, or pass it as --cue")
)

// A Shape is the size of a grid. The zero value means "not given".
type Shape struct{ Width, Height int }

var widthByHeight = regexp.MustCompile(`(\d+) ?[xX×] ?(\d+)`)

// FindShape returns the first WxH in a text, and the part of the text that gives it. Both are zero if there is none.
func FindShape(text string) (shape Shape, match string) {
	m := widthByHeight.FindStringSubmatch(text)
	if m == nil {
		return Shape{}, ""
	}
	return Shape{WholeNumber(m[1]), WholeNumber(m[2])}, m[0]
}

// WholeNumber reads digits, or gives 0. Too many of them give a number past every limit.
func WholeNumber(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

// Squarest returns the shape of so many nodes that is closest to a square, and no taller than wide.
func Squarest(nodes int) Shape {
	height := max(int(math.Sqrt(float64(nodes))), 1)
	for nodes%height != 0 {
		height--
	}
	return Shape{nodes / height, height}
}

// Nodes returns the number of cells in the grid.
func (s Shape) Nodes() int { return s.Width * s.Height }

// String writes the shape as WxH.
func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// IsGiven reports whether the shape is not the zero value.
func (s Shape) IsGiven() bool { return s != Shape{} }

// Swapped returns the shape with its sides exchanged.
func (s Shape) Swapped() Shape { return Shape{s.Height, s.Width} }

// Check reports whether so many patterns of the shape are within the limits.
func (s Shape) Check(count int) error {
	switch {
	case s.Width > MaxNodes || s.Height > MaxNodes || s.Nodes() > MaxNodes:
		return fmt.Errorf("%v is more than the limit of %d nodes (512x512)", s, MaxNodes)
	case s.Width < 1 || s.Height < 1:
		return fmt.Errorf("%v has no nodes; both sides must be 1 or more", s)
	case count > MaxPatterns:
		return ErrTooMany
	case count*s.Nodes() > MaxCells:
		return ErrCells
	}
	return nil
}

// Art draws a sample of this shape in '#' and '.', with '?' for an unknown node.
func (s Shape) Art(sample hopfield.Sample) []string {
	marks := []byte(sample.State.String())
	for i := range sample.Unknown.Len() {
		if sample.Unknown.On(i) {
			marks[i] = '?'
		}
	}
	rows := make([]string, 0, s.Height)
	for row := range slices.Chunk(marks, s.Width) {
		rows = append(rows, string(row))
	}
	return rows
}

// InProportionsOf returns the least shape with the proportions of a size that has room for
// all of this one's nodes, or that size if it is smaller. The zero size changes nothing,
// nor does one that would stretch a node over 16 times.
func (s Shape) InProportionsOf(size Shape) Shape {
	const mostStretch = 16
	across, down := size.Width*s.Height, size.Height*s.Width
	switch {
	case !size.IsGiven() || max(across, down) > mostStretch*min(across, down):
		return s
	case size.Width <= s.Width || size.Height <= s.Height:
		return size
	case across > down:
		return Shape{(across + size.Height/2) / size.Height, s.Height}
	}
	return Shape{s.Width, (down + size.Width/2) / size.Width}
}
