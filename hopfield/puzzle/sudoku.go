package puzzle

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
)

const easySudoku = "004361870070080500000000230020140097700605008940028050032000000007030080095872300"

// A Grid is a sudoku. A node is a digit in a cell, and a cell's nine lie in a square, as pencil marks do.
type Grid struct {
	choices
	// givens has the nodes on that the given digits stand for.
	givens hopfield.State
}

// Node returns the node of a digit, from 1, in a cell. Cells are numbered row by row, from 0.
func (*Grid) Node(cell, digit int) int { return (cell/9*3+(digit-1)/3)*27 + cell%9*3 + (digit-1)%3 }

// Choice undoes [Grid.Node].
func (*Grid) Choice(node int) (cell, digit int) {
	row, column := node/27, node%27
	return row/3*9 + column/3, row%3*3 + column%3 + 1
}

func newGrid(problem Problem) (Puzzle, error) {
	if len(problem.Givens) != 81 || strings.Trim(problem.Givens, "0123456789") != "" {
		return nil, fmt.Errorf("a sudoku has 81 digits, not %.90q", problem.Givens)
	}
	g := &Grid{givens: hopfield.NewState(27 * 27)}
	// A cell has one digit, and a row, a column and a box each have a digit once.
	g.choices = newChoices(problem, 27, 81, func(y, x int) []int {
		cell, digit := g.Choice(y*27 + x)
		row, column := cell/9, cell%9
		box := row/3*3 + column/3
		return []int{cell, 80 + 9*row + digit, 161 + 9*column + digit, 242 + 9*box + digit}
	})
	for cell, digit := range problem.Givens {
		if digit != '0' {
			g.givens.Set(g.Node(cell, int(digit-'0')), true)
		}
	}
	for node := range g.givens.OnNodes {
		for rival := range g.rivals(node) {
			if g.givens.On(rival) {
				return nil, g.clash(node, rival)
			}
		}
	}
	return g, nil
}

func (g *Grid) clash(node, rival int) error {
	cell, digit := g.Choice(node)
	other, _ := g.Choice(rival)
	return fmt.Errorf("the givens clash: %d is in row %d, column %d and in row %d, column %d; correct one",
		digit, cell/9+1, cell%9+1, other/9+1, other%9+1)
}

// Weights are −1 for each rule that two digits break together, and four times that if one is given.
// Any other digit could give way, but a given one never will.
func (g *Grid) Weights(node int, add func(from int, weight float64)) {
	for rival := range g.rivals(node) {
		if g.givens.On(node) || g.givens.On(rival) {
			add(rival, -4)
		} else {
			add(rival, -1)
		}
	}
}

// Threshold makes a digit worth about what one clash costs. One too many would make four.
func (*Grid) Threshold() float64 { return -1.15 }

// Cost is 0 for any answer.
func (g *Grid) Cost(state hopfield.State) (cost float64, isAnswer bool) {
	// With 81 on, all the givens are among them only if so many others are.
	return 0, g.isComplete(state) && state.Distance(g.givens) == 81-g.givens.Active()
}

// Start knows the given cells, and nothing of the others.
func (g *Grid) Start() hopfield.Sample {
	blanks := hopfield.NewState(g.Nodes())
	for node := range blanks.Len() {
		cell, _ := g.Choice(node)
		blanks.Set(node, g.problem.Givens[cell] == '0')
	}
	return hopfield.Sample{State: g.givens}.Masked(blanks)
}

// Dynamics clamp the givens, and stay near the temperature at which a grid freezes.
func (*Grid) Dynamics() hopfield.Dynamics {
	return hopfield.Dynamics{Clamp: true, Anneal: hopfield.Annealing{Hot: 0.3, Cold: 0.22}, MaxSweeps: 60_000}
}

// Digits reads a state: those that are on in each cell.
func (g *Grid) Digits(state hopfield.State) (cells [81]string) {
	for node := range state.OnNodes {
		cell, digit := g.Choice(node)
		cells[cell] += strconv.Itoa(digit)
	}
	return cells
}
