package patterns

import (
	"fmt"

	"example.com/hopnet/hopfield"
)

// A Shape is the size of a grid. The zero value means "not given".
type Shape struct{ Width, Height int }

// Nodes returns the number of cells in the grid.
func (s Shape) Nodes() int { return s.Width * s.Height }

// String writes the shape as WxH.
func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// A Pattern is a named grid, its nodes in row order.
type Pattern struct {
	Name  string
	State hopfield.State
}

// A Set is a list of patterns of one shape. Functions of this package return
// new sets and never change the states of the ones they are given.
type Set struct {
	Shape    Shape
	Patterns []Pattern
}

// States returns the patterns without their names.
func (s Set) States() []hopfield.State {
	states := make([]hopfield.State, len(s.Patterns))
	for k, p := range s.Patterns {
		states[k] = p.State
	}
	return states
}
