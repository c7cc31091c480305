package puzzle

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t testing.TB, p Puzzle, seed int, hasHistory bool) *hopfield.Run {
	dynamics := p.Dynamics()
	dynamics.Seed, dynamics.NoHistory = hopfield.Seed(seed), !hasHistory
	memory := must(hopfield.Store(t.Context(), nil, hopfield.Options{Rule: hopfield.Solver, Puzzle: p}))
	return must(memory.RecallSample(p.Start(), dynamics))
}

func solve(t testing.TB, p Puzzle, seed int) hopfield.Answer {
	t.Helper()
	run := start(t, p, seed, false)
	err := run.Finish(t.Context())
	answer, ok := run.Answer()
	if err != nil || !ok {
		t.Fatalf("%v, seed %d: there is no answer, and the error is %v", p.Problem(), seed, err)
	}
	return answer
}

func isPermutation(values []int, count int) bool {
	sorted := slices.Compact(slices.Sorted(slices.Values(values)))
	return len(values) == count && len(sorted) == count && sorted[0] == 0 && sorted[count-1] == count-1
}

func TestBoardsAreSolved(t *testing.T) {
	for _, rows := range []int{1, 4, 6, 8, 13, 32, 64} {
		queens, rooks := must(New(Problem{Kind: Queens, Rows: rows})), must(New(Problem{Kind: Rooks, Rows: rows}))
		for seed := range 5 {
			answer := solve(t, queens, seed)
			columns := queens.(*Board).Columns(answer.State)
			for a, column := range columns {
				for b, other := range columns[:a] {
					if a-b == column-other || a-b == other-column {
						t.Errorf("two queens of %v share a diagonal", columns)
					}
				}
			}
			if !isPermutation(columns, rows) || math.Abs(answer.Energy+0.9*float64(rows)) > 1e-9 {
				t.Errorf("%d queens stand at %v, with energy %g", rows, columns, answer.Energy)
			}
			if columns := rooks.(*Board).Columns(solve(t, rooks, seed).State); !isPermutation(columns, rows) {
				t.Errorf("%d rooks stand at %v", rows, columns)
			}
		}
	}
}

func TestThreeQueensAreNeverCalledSolved(t *testing.T) {
	run := start(t, must(New(Problem{Kind: Queens, Rows: 3})), 1, false)
	err := run.Finish(t.Context())
	if _, ok := run.Answer(); ok || err != nil || run.Status() != hopfield.Settled || run.State().Active() != 2 {
		t.Errorf("it is %s on %v, with error %v", run.Status(), run.State(), err)
	}
}

func TestASudokuIsSolvedAndKeepsItsGivens(t *testing.T) {
	grid := must(New(must(Example(Sudoku, 0, 0)))).(*Grid)
	for seed := range 20 {
		cells := grid.Digits(solve(t, grid, seed).State)
		var units [27][]int
		for cell, digit := range cells {
			if given := easySudoku[cell : cell+1]; len(digit) != 1 || given != "0" && given != digit {
				t.Fatalf("cell %d holds %q, where %s was given", cell, digit, given)
			}
			for _, unit := range []int{cell / 9, 9 + cell%9, 18 + cell/27*3 + cell%9/3} {
				units[unit] = append(units[unit], int(digit[0]-'1'))
			}
		}
		if slices.ContainsFunc(units[:], func(unit []int) bool { return !isPermutation(unit, 9) }) {
			t.Fatalf("%v is no answer", cells)
		}
	}
}

// layouts place a city, given its index and two draws from 0 to 1.
var layouts = map[string]func(k int, x, y float64) (float64, float64){
	"even":     func(_ int, x, y float64) (float64, float64) { return x, y },
	"tiny":     func(_ int, x, y float64) (float64, float64) { return x / 1e9, y / 1e9 },
	"clusters": func(k int, x, y float64) (float64, float64) { return 1e6 * (x + float64(k%3*9)), 1e6 * y },
	"outlier":  func(k int, x, y float64) (float64, float64) { return x + float64(max(1-k, 0)*20), y },
	"line":     func(k int, _, _ float64) (float64, float64) { return math.Pow(1.5, float64(k)), 0 },
	"twins":    func(_ int, x, y float64) (float64, float64) { return math.Floor(2 * x), math.Floor(2 * y) },
}

func tourOf(count, seed int, place func(k int, x, y float64) (float64, float64)) *Tour {
	draws, cities := rand.New(rand.NewPCG(uint64(seed), 0)), make([]City, count)
	for k := range cities {
		cities[k].X, cities[k].Y = place(k, draws.Float64(), draws.Float64())
	}
	return must(New(must(Between(cities, func(a, b int) float64 { return cities[a].Distance(cities[b]) })))).(*Tour)
}

// shortest is exact, by Held and Karp's recurrence.
func shortest(distances [][]float64) float64 {
	n := len(distances)
	ways := slices.Repeat([]float64{math.Inf(1)}, n<<n) // by the set of cities seen, and the last
	ways[n] = 0
	for seen := 1; seen < 1<<n; seen += 2 {
		for last := range n {
			for next := range n {
				if at := (seen|1<<next)*n + next; seen>>next&1 == 0 {
					ways[at] = min(ways[at], ways[seen*n+last]+distances[last][next])
				}
			}
		}
	}
	least := math.Inf(1)
	for last, way := range ways[len(ways)-n:] {
		least = min(least, way+distances[last][0])
	}
	return least
}

func TestToursAreValidAndShortInAnyLayoutAndUnit(t *testing.T) {
	for name, place := range layouts {
		for _, count := range []int{3, 4, 5, 13, 30} {
			tour := tourOf(count, count, place)
			answer, length := solve(t, tour, 1), 0.0
			order := tour.Order(answer.State)
			for stop, city := range order {
				length += tour.problem.Distances[city][order[(stop+1)%count]]
			}
			if !isPermutation(order, count) || length != answer.Cost {
				t.Errorf("%s: the tour %v is %g long, and is said to be %g", name, order, length, answer.Cost)
			}
			if count <= 13 && length > 1.1*shortest(tour.problem.Distances) {
				t.Errorf("%s, %d cities: %g is over 10%% longer than the shortest", name, count, length)
			}
		}
	}
}

func TestOneWayRoadsAreTakenTheShortWay(t *testing.T) {
	clockwise := func(from, to int) float64 { return float64((to - from + 7) % 7) }
	tour := must(New(must(Between(make([]City, 7), clockwise))))
	if answer := solve(t, tour, 1); answer.Cost != 7 {
		t.Errorf("the tour is %g long", answer.Cost)
	}
}

func TestRewindingForgetsLaterAnswers(t *testing.T) {
	run := start(t, tourOf(14, 1, layouts["even"]), 1, true)
	_ = run.Finish(t.Context())
	best, _ := run.Answer()
	_ = run.Seek(t.Context(), best.Step-1)
	if earlier, _ := run.Answer(); earlier.Cost <= best.Cost {
		t.Errorf("before the best of %g it knows one of %g", best.Cost, earlier.Cost)
	}
	run.Step()
	if again, _ := run.Answer(); again.Cost != best.Cost || !run.State().Equal(best.State) {
		t.Errorf("the step that met %g now gives %g", best.Cost, again.Cost)
	}
}

func TestBadProblemsAreRefused(t *testing.T) {
	for want, problem := range map[string]Problem{
		"1 to 64 rows":                 {Kind: Queens, Rows: 65},
		"81 digits":                    {Kind: Sudoku, Givens: "123"},
		"5 is in row 1, column 1 and ": {Kind: Sudoku, Givens: "5000000000" + "5" + strings.Repeat("0", 70)},
		"3 to 64 cities":               {Kind: Salesman, Cities: make([]City, 2)},
		"square table":                 {Kind: Salesman, Cities: make([]City, 3)},
		"city 1 to city 2 is -1": {
			Kind: Salesman, Cities: make([]City, 3), Distances: [][]float64{{0, -1, 1}, {1, 0, 1}, {1, 1, 0}},
		},
		"no puzzle called": {Kind: "kings"},
	} {
		if _, err := New(problem); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkSolve times a run to its answer, from one seed after another, on weights that are ready.
func BenchmarkSolve(b *testing.B) {
	for _, c := range []struct {
		kind Kind
		size int
	}{{Queens, 8}, {Queens, 32}, {Queens, 64}, {Sudoku, 0}, {Salesman, 17}, {Salesman, 30}} {
		b.Run(fmt.Sprint(c.kind, c.size), func(b *testing.B) {
			p := must(New(must(Example(c.kind, c.size, 1))))
			run := start(b, p, 0, false)
			for seed := hopfield.Seed(1); b.Loop(); seed++ {
				if err := errors.Join(run.Restart(p.Start(), seed), run.Finish(b.Context())); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
