package hopfield

import "example.com/hopnet/hopfield/internal/weights"

// Solver takes its weights and threshold from [Options.Puzzle]. Its nodes are 0 or 1.
const Solver Rule = "puzzle"

var solverRule = ruleRecord{
	name:   Solver,
	traits: Traits{PairWeights: true, GivenWeights: true},
	train: func(t weights.Training, m *Memory) (weights.Weights, error) {
		m.puzzle = m.options.Puzzle
		return weights.Sparse(t, m.puzzle.Weights)
	},
}

// A Puzzle is a problem whose answers are the deepest valleys of a network. Package puzzle has some.
type Puzzle interface {
	Nodes() int
	// Weights passes add each weight into a node that is not 0. They are symmetric, and none is from the node itself.
	Weights(node int, add func(from int, weight float64))
	Threshold() float64
	// Cost reports whether a state is an answer and, if so, how poor a one. A run stops at one that costs 0.
	Cost(state State) (cost float64, isAnswer bool)
}

// An Answer is a state that solves a puzzle, with the step at which a run met it.
type Answer struct {
	State        State
	Step         int
	Cost, Energy float64
}

// Answer returns the best that the run has met so far, and of equals the first.
func (r *Run) Answer() (best Answer, ok bool) {
	if len(r.answers) == 0 {
		return Answer{}, false
	}
	return r.answers[len(r.answers)-1], true
}

// noteAnswer only looks on. Nothing but the updates moves the state.
func (r *Run) noteAnswer() {
	if r.memory.puzzle == nil || r.live.Missing() > 0 {
		return
	}
	cost, isAnswer := r.memory.puzzle.Cost(r.state)
	if isAnswer && (len(r.answers) == 0 || cost < r.answers[len(r.answers)-1].Cost) {
		r.answers = append(r.answers, Answer{r.state.Clone(), r.steps, cost, r.Energy()})
	}
}

func (r *Run) isSolved() bool { return len(r.answers) > 0 && r.answers[len(r.answers)-1].Cost == 0 }
