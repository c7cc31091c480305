// Package puzzle has problems that a Hopfield network can solve by cooling. Each has a file, which gives its
// weights and its threshold, and reads a state.
//
// A node is a choice, such as a queen on a square. Its threshold is below 0, so it is on unless something holds it
// back. Choices that exclude each other are joined by negative weights. The energy is therefore lowest when
// as many are on as can be without a clash, and that is an answer.
package puzzle

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"example.com/hopnet/hopfield"
)

// A Puzzle is one of this package's types. It never changes.
type Puzzle interface {
	hopfield.Puzzle
	Problem() Problem
	// Side is that of the square in which the nodes lie, and Pieces is the number that are on in an answer.
	Side() int
	Pieces() int
	// Start and Dynamics give a run that is likely to meet an answer.
	Start() hopfield.Sample
	Dynamics() hopfield.Dynamics
	// Clashing returns a state with those nodes of another on that exclude each other.
	Clashing(state hopfield.State) hopfield.State
}

// A Kind is a family of puzzles.
type Kind string

// The kinds.
const (
	Queens   Kind = "queens"
	Rooks    Kind = "rooks"
	Sudoku   Kind = "sudoku"
	Salesman Kind = "salesman"
)

// Kinds lists them.
func Kinds() []Kind { return []Kind{Queens, Rooks, Sudoku, Salesman} }

// MaxSide bounds the rows of a board, and the number of cities. The nodes are its square.
const MaxSide = 64

// A Problem is all that is needed to make a puzzle, in a form that can be saved.
type Problem struct {
	Kind Kind `json:"kind"`
	// Rows is for queens and rooks.
	Rows int `json:"rows,omitempty"`
	// Givens has a sudoku's 81 digits, row by row, with 0 for a blank.
	Givens string `json:"givens,omitempty"`
	// Distances[a][b] is the way from one of a salesman's Cities to another.
	Cities    []City      `json:"cities,omitempty"`
	Distances [][]float64 `json:"distances,omitempty"`
}

// New makes a puzzle, or says what is wrong with the problem.
func New(problem Problem) (Puzzle, error) {
	switch problem.Kind {
	case Queens, Rooks:
		return newBoard(problem)
	case Sudoku:
		return newGrid(problem)
	case Salesman:
		return newTour(problem)
	}
	return nil, fmt.Errorf("there is no puzzle called %q", problem.Kind)
}

// Example returns a puzzle's problem of some size, or with 0 of the usual one. A sudoku has only that.
// The seed places a salesman's cities.
func Example(kind Kind, size int, seed hopfield.Seed) (Problem, error) {
	const usualRows, usualCities = 8, 12
	switch kind {
	case Sudoku:
		return Problem{Kind: kind, Givens: easySudoku}, nil
	case Salesman:
		return randomCities(cmp.Or(size, usualCities), seed)
	}
	return Problem{Kind: kind, Rows: cmp.Or(size, usualRows)}, nil
}

// choices is what all the puzzles share: a square of nodes, in groups of which at most one may be on.
type choices struct {
	problem      Problem
	side, pieces int
	// groupsOf lists the groups of each node, and members the nodes of each group.
	groupsOf, members [][]int
}

// maxGroups is the most that any puzzle has: the rows, the columns and the diagonals of the largest board.
const maxGroups = 6 * MaxSide

// newChoices takes the groups that the node at each place in the square is in.
func newChoices(problem Problem, side, pieces int, groupsAt func(row, column int) []int) choices {
	c := choices{problem, side, pieces, make([][]int, side*side), make([][]int, maxGroups)}
	for node := range c.groupsOf {
		c.groupsOf[node] = groupsAt(node/side, node%side)
		for _, group := range c.groupsOf[node] {
			c.members[group] = append(c.members[group], node)
		}
	}
	return c
}

func (c *choices) Problem() Problem { return c.problem }
func (c *choices) Side() int        { return c.side }
func (c *choices) Pieces() int      { return c.pieces }
func (c *choices) Nodes() int       { return c.side * c.side }

// Start has every node off.
func (c *choices) Start() hopfield.Sample {
	return hopfield.Sample{State: hopfield.NewState(c.Nodes())}
}

// rivals yields each node that a node excludes, once for each group that they share.
func (c *choices) rivals(node int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, group := range c.groupsOf[node] {
			for _, other := range c.members[group] {
				if other != node && !yield(other) {
					return
				}
			}
		}
	}
}

func (c *choices) Clashing(state hopfield.State) hopfield.State {
	var counts [maxGroups]int
	for node := range state.OnNodes {
		for _, group := range c.groupsOf[node] {
			counts[group]++
		}
	}
	clashing := hopfield.NewState(state.Len())
	for node := range state.OnNodes {
		clashing.Set(node, slices.ContainsFunc(c.groupsOf[node], func(group int) bool { return counts[group] > 1 }))
	}
	return clashing
}

// isComplete reports whether a state has all its pieces, and no clash. It is asked at every flip.
func (c *choices) isComplete(state hopfield.State) bool {
	if state.Active() != c.pieces {
		return false
	}
	var isTaken [maxGroups]bool
	for node := range state.OnNodes {
		for _, group := range c.groupsOf[node] {
			if isTaken[group] {
				return false
			}
			isTaken[group] = true
		}
	}
	return true
}

// columns returns, for each row of an answer that has one piece to a row, its column.
func (c *choices) columns(answer hopfield.State) []int {
	columns := make([]int, 0, c.side)
	for node := range answer.OnNodes {
		columns = append(columns, node%c.side)
	}
	return columns
}
