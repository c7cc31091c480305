package patterns

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/text"
)

// A Shape is the size of a grid. The zero value means "not given".
type Shape struct{ Width, Height int }

var widthByHeight = regexp.MustCompile(`(\d+) ?[xX×] ?(\d+)`)

// ParseShape reads WxH.
func ParseShape(text string) (Shape, error) {
	text = strings.TrimSpace(text)
	if text == "" || widthByHeight.FindString(text) != text {
		return Shape{}, fmt.Errorf("%q is not a size; write the width and the height, as in 10x16", text)
	}
	shape := findShape(text)
	return shape, CheckSize(shape, 1)
}

// findShape returns the first WxH in a text, if any.
func findShape(words string) Shape {
	m := widthByHeight.FindStringSubmatch(words)
	if m == nil {
		return Shape{}
	}
	return Shape{text.WholeNumber(m[1]), text.WholeNumber(m[2])}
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

// Rows draws a state of this shape in '#' and '.'.
func (s Shape) Rows(state hopfield.State) []string { return s.Art(hopfield.Sample{State: state}) }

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

func (s Shape) given() bool { return s != Shape{} }

func (s Shape) swapped() Shape { return Shape{s.Height, s.Width} }

func (s Shape) square() bool { return s.Width == s.Height }

func (s Shape) isStout() bool { return s.Width <= 4*s.Height && s.Height <= 4*s.Width }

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
