package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// PuzzleAbout says what each kind of puzzle asks for.
var PuzzleAbout = map[puzzle.Kind]string{
	puzzle.Queens:   "a queen in each row, with none attacking another",
	puzzle.Rooks:    "a rook in each row and each column",
	puzzle.Sudoku:   "each digit once in every row, column and box",
	puzzle.Salesman: "a short round trip through every city",
}

// pieceNames are the nouns for a node that is on.
var pieceNames = map[puzzle.Kind]string{
	puzzle.Queens: "queen", puzzle.Rooks: "rook", puzzle.Sudoku: "digit", puzzle.Salesman: "stop",
}

// PuzzleName is such as "8 queens".
func PuzzleName(p puzzle.Puzzle) string {
	switch problem := p.Problem(); problem.Kind {
	case puzzle.Sudoku:
		return "a sudoku with " + Count(81-strings.Count(problem.Givens, "0"), "given")
	case puzzle.Salesman:
		return fmt.Sprintf("a tour of %d cities", len(problem.Cities))
	default:
		return Count(problem.Rows, pieceNames[problem.Kind])
	}
}

// PuzzleTitle heads a figure of a run with all that is needed to repeat it.
func PuzzleTitle(ws workspace.Workspace) string {
	terms := []string{string(ws.Settings.UpdateUnder(hopfield.Solver))}
	terms = append(terms, SettingTerms(ws, hopfield.Solver)...)
	terms = append(terms, "seed "+settings.Seed.Format(ws.Settings))
	return PuzzleName(ws.Puzzle) + "; " + strings.Join(terms, ", ")
}

// Choice says what a puzzle's node stands for. It is "" if the node's place says that, or there is no puzzle.
func Choice(p puzzle.Puzzle, node int) string {
	switch p := p.(type) {
	case *puzzle.Grid:
		cell, digit := p.Choice(node)
		return fmt.Sprintf("%d at row %d, col %d", digit, cell/9+1, cell%9+1)
	case *puzzle.Tour:
		return fmt.Sprintf("city %.12s at stop %d", p.Problem().Cities[node%p.Side()].Name, node/p.Side()+1)
	}
	return ""
}

// Length writes that of a tour, in any unit.
func Length(length float64) string {
	if length >= 1e5 && length < 1e15 {
		return strconv.FormatFloat(length, 'f', 0, 64)
	}
	return strconv.FormatFloat(length, 'g', 6, 64)
}

func puzzleSummary(p puzzle.Puzzle, v network.Ending) string {
	switch {
	case v.Verdict == engine.Unsolved:
		return "found no answer"
	case p.Problem().Kind == puzzle.Salesman:
		return "found a tour of length " + Length(v.Answer.Cost)
	}
	return "solved " + PuzzleName(p)
}

// PuzzleState is the state to show of a run: the live one, or once it has stopped its answer, if it has one.
func PuzzleState(run engine.Run) hopfield.State {
	if answer, ok := run.Answer(); ok && run.Status() != hopfield.Running {
		return answer.State
	}
	return run.Sample().State
}

// PuzzleGoal gives the energy that a run is to be held against, and a name for that.
func PuzzleGoal(n *network.Network, run engine.Run) (energy float64, name string) {
	answer, hasAnswer := run.Answer()
	if n.Puzzle.Problem().Kind == puzzle.Salesman && hasAnswer {
		return answer.Energy, "best tour"
	}
	// Each piece gives its bias, and with no clash or road there is nothing else.
	energy = float64(n.Puzzle.Pieces()) * n.Memory.Weights().Bias(0)
	if n.Puzzle.Problem().Kind == puzzle.Salesman {
		return energy, "all stops"
	}
	return energy, "answer"
}

// PuzzleStanding says how near a state is to an answer.
func PuzzleStanding(p puzzle.Puzzle, state hopfield.State) view.Line {
	cost, isAnswer := p.Cost(state)
	switch {
	case isAnswer && p.Problem().Kind == puzzle.Salesman:
		return view.Say(view.Good, "a tour of length "+Length(cost))
	case isAnswer:
		return view.Say(view.Good, "complete, with no clash")
	}
	placed := fmt.Sprintf("%d of %s", state.Active(), Count(p.Pieces(), pieceNames[p.Problem().Kind]))
	clashing := p.Clashing(state).Active()
	return view.Say(view.Warn, placed).And(view.Bad, sayIf(clashing > 0, ", %d clash", clashing))
}

// PuzzleView draws a state as a [view.Board], a [view.Sudoku] or a [view.TourMap]. The marks point at nodes.
func PuzzleView(p puzzle.Puzzle, state hopfield.State, marks []view.Mark) view.Drawer {
	clashing, problem := p.Clashing(state), p.Problem()
	marks = slices.Clone(marks)
	switch p := p.(type) {
	case *puzzle.Grid:
		sudoku, wrong := view.Sudoku{Marks: marks}, p.Digits(clashing)
		for cell, digits := range p.Digits(state) {
			isGiven := digits == problem.Givens[cell:cell+1]
			sudoku.Cells[cell] = view.SudokuCell{Digits: digits, IsGiven: isGiven, Clashes: wrong[cell] != ""}
		}
		for i, mark := range marks {
			marks[i].Node, _ = p.Choice(mark.Node)
		}
		return sudoku
	case *puzzle.Tour:
		tour := view.TourMap{Legs: p.Legs(state), Marks: marks}
		for _, city := range problem.Cities {
			tour.Cities = append(tour.Cities, view.MapCity{Name: city.Name, At: view.Point{X: city.X, Y: city.Y}})
		}
		for node := range state.OnNodes {
			city := &tour.Cities[node%p.Side()]
			city.IsVisited, city.Clashes = true, city.Clashes || clashing.On(node)
		}
		for i := range marks {
			marks[i].Node %= p.Side()
		}
		return tour
	}
	picture := view.Picture{Width: p.Side(), Height: p.Side(), On: state.On, Wrong: clashing.On, Marks: marks}
	return view.Board{Picture: picture, IsRooks: problem.Kind == puzzle.Rooks}
}

// Solution tells how a run on a puzzle ended, under a drawing of its answer or else of its last state.
func (p Printer) Solution(n *network.Network, run engine.Run, v network.Ending) string {
	state, width, height := PuzzleState(run), p.Width, 18
	var answer []string
	var label string
	switch solved := n.Puzzle.(type) {
	case *puzzle.Board:
		width, height = min(width, 2*solved.Side()), solved.Side()
		if 2*height > p.Width {
			width, height = min(width, height), (height+1)/2
		}
		for _, column := range solved.Columns(state) {
			answer = append(answer, strconv.Itoa(column+1))
		}
		label = "columns: "
	case *puzzle.Grid:
		width, height = 29, 11
	case *puzzle.Tour:
		for _, city := range solved.Order(state) {
			answer = append(answer, solved.Problem().Cities[city].Name)
		}
		label = "tour: "
	}
	summary := view.Say(Tone(v), Summary(n, v)).And(view.Plain, " in "+Count(v.Sweeps, "sweep"))
	detail := p.wrap(view.Plain, label+strings.Join(answer, ", "))
	if !v.Succeeded() {
		summary = append(summary.And(view.Plain, "; it ended with "), PuzzleStanding(n.Puzzle, state)...)
		detail = p.wrap(view.Warn, Advice(n, v))
	}
	drawing := view.Render(p.Theme, width, height, PuzzleView(n.Puzzle, state, nil))
	return document(p.say(view.Strong, Heading(n)), drawing, paragraph(p.lines(summary), detail))
}
