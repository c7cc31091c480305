package puzzle

import (
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/internal/portable"
)

// A Board asks for a queen, or a rook, in each row with none attacking another. A node is a square.
type Board struct{ choices }

func newBoard(problem Problem) (Puzzle, error) {
	n := problem.Rows
	if n < 1 || n > MaxSide {
		return nil, fmt.Errorf("a board has from 1 to %d rows, not %d", MaxSide, n)
	}
	lines := func(row, column int) []int {
		if problem.Kind == Rooks {
			return []int{row, n + column}
		}
		return []int{row, n + column, 2*n + row + column, 5*n + row - column}
	}
	return &Board{newChoices(problem, n, n, lines)}, nil
}

// Weights are −1 between two squares that attack each other.
func (b *Board) Weights(node int, add func(from int, weight float64)) {
	for rival := range b.rivals(node) {
		add(rival, -1)
	}
}

// Threshold makes a piece worth a little less than a clash costs. A square that only one
// piece attacks is then often taken, which is how pieces move, but never for good.
func (*Board) Threshold() float64 { return -0.9 }

// Cost is 0 for any answer.
func (b *Board) Cost(state hopfield.State) (cost float64, isAnswer bool) {
	return 0, b.isComplete(state)
}

// Dynamics start cooler on a larger board. It has more ways to be wrong,
// and the odds of each go as exp(−1/T), so T must go as 1/ln(rows).
func (b *Board) Dynamics() hopfield.Dynamics {
	hot := 0.45 / portable.Log(float64(max(b.side, 4)))
	dynamics := hopfield.Dynamics{Anneal: hopfield.Annealing{Hot: hot, Cold: hot / 2}, MaxSweeps: 1000}
	if b.problem.Kind == Rooks { // In order, they would always fill the diagonal.
		dynamics.Update = hopfield.Shuffled
	}
	return dynamics
}

// Columns reads an answer: the column of each row's piece, from 0.
func (b *Board) Columns(answer hopfield.State) []int { return b.columns(answer) }

// HasAnswer is false for two queens, and for three.
func (b *Board) HasAnswer() bool { return b.problem.Kind == Rooks || b.side != 2 && b.side != 3 }
