package puzzle

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/internal/portable"
	"example.com/hopnet/hopfield/internal/random"
)

// A City has a place only so that it can be drawn. The distances are given apart.
type City struct {
	Name string  `json:"name"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

// A Tour asks for a short round trip through every city (Hopfield and Tank, 1985). A node is a
// city at a stop: the stops are the rows of its square, and the cities the columns.
type Tour struct {
	choices
	// roads[a][b] is what it costs to go from one city to another, where a stop is worth 1.
	roads [][]float64
}

// CheckCities refuses a number of cities that makes no tour, or too large a network.
func CheckCities(count int) error {
	if count < 3 || count > MaxSide {
		return fmt.Errorf("a tour takes from 3 to %d cities, not %d", MaxSide, count)
	}
	return nil
}

// Between returns the problem of some cities, given the distance from each to each other by index.
func Between(cities []City, distance func(from, to int) float64) (Problem, error) {
	if err := CheckCities(len(cities)); err != nil {
		return Problem{}, err
	}
	problem := Problem{Kind: Salesman, Cities: cities, Distances: make([][]float64, len(cities))}
	for from := range cities {
		problem.Distances[from] = make([]float64, len(cities))
		for to := range cities {
			if to != from {
				problem.Distances[from][to] = distance(from, to)
			}
		}
	}
	return problem, checkDistances(problem.Distances)
}

func checkDistances(distances [][]float64) error {
	for from, row := range distances {
		if to := slices.IndexFunc(row, func(d float64) bool { return !(d >= 0 && d < 1e100) }); to >= 0 {
			return fmt.Errorf("the distance from city %d to city %d is %g; give one from 0 to 1e100",
				from+1, to+1, row[to])
		}
	}
	return nil
}

// Distance is the straight line to another city.
func (c City) Distance(other City) float64 {
	x, y := c.X-other.X, c.Y-other.Y
	return math.Sqrt(float64(x*x) + float64(y*y))
}

func randomCities(count int, seed hopfield.Seed) (Problem, error) {
	if err := CheckCities(count); err != nil {
		return Problem{}, err
	}
	cities, draws := make([]City, count), random.Table(seed.For(hopfield.ForPatterns, 0))
	for k := range cities {
		cities[k] = City{strconv.Itoa(k + 1), float64(draws.Below(2*k, 101)), float64(draws.Below(2*k+1, 101))}
	}
	return Between(cities, func(from, to int) float64 { return cities[from].Distance(cities[to]) })
}

func newTour(problem Problem) (Puzzle, error) {
	n := len(problem.Cities)
	if err := CheckCities(n); err != nil {
		return nil, err
	}
	isShort := func(row []float64) bool { return len(row) != n }
	if len(problem.Distances) != n || slices.ContainsFunc(problem.Distances, isShort) {
		return nil, fmt.Errorf("%d cities need a square table of %[1]d by %[1]d distances", n)
	}
	if err := checkDistances(problem.Distances); err != nil {
		return nil, err
	}
	stopAndCity := func(stop, city int) []int { return []int{stop, n + city} }
	return &Tour{newChoices(problem, n, n, stopAndCity), inStops(reduced(problem.Distances))}, nil
}

// reduced takes an amount for each city off every road that meets it, so that its shortest comes to about 0.
// That shortens all tours alike, but a remote city is no longer cheaper to leave out than any other.
func reduced(distances [][]float64) [][]float64 {
	const rounds = 20
	roads := make([][]float64, len(distances))
	for from := range roads {
		roads[from] = slices.Clone(distances[from])
	}
	amounts := make([]float64, len(roads))
	for range rounds {
		for city := range roads {
			amounts[city] = math.Inf(1)
			for other := range roads {
				if other != city { // It takes only half, since the other end may take some too.
					amounts[city] = min(amounts[city], roads[city][other]/2, roads[other][city]/2)
				}
			}
		}
		for from := range roads {
			for to := range roads {
				roads[from][to] = max(roads[from][to]-amounts[from]-amounts[to], 0)
			}
		}
	}
	return roads
}

// inStops rescales roads so that a stop is worth more than the mean road, and much more among few cities, where
// the tour needs most of the roads. With less, the net would leave stops out; with more, it would care less for
// the length. No road costs a whole stop, since a tour may be unable to avoid it.
func inStops(roads [][]float64) [][]float64 {
	const margin, dearest = 1.3, 0.9
	n, total := float64(len(roads)), 0.0
	for _, row := range roads {
		total += portable.Sum(row)
	}
	worth := cmp.Or(margin*total/((n-1)*(n-2)), 1)
	for _, row := range roads {
		for to, road := range row {
			row[to] = min(road/worth, dearest)
		}
	}
	return roads
}

// Weights keep a stop to one city and a city to one stop, and charge for the roads to the next stop and the last.
func (t *Tour) Weights(node int, add func(from int, weight float64)) {
	for rival := range t.rivals(node) {
		add(rival, -1.05)
	}
	n := t.side
	stop, city := node/n, node%n
	for other := range n {
		if other != city {
			add((stop+1)%n*n+other, -t.roads[city][other])
			add((stop+n-1)%n*n+other, -t.roads[other][city])
		}
	}
}

// Threshold makes a stop worth 1.
func (*Tour) Threshold() float64 { return -1 }

// Cost is the length of the tour.
func (t *Tour) Cost(state hopfield.State) (length float64, isAnswer bool) {
	if !t.isComplete(state) {
		return 0, false
	}
	cities := t.Order(state)
	for stop, city := range cities {
		length += t.problem.Distances[city][cities[(stop+1)%len(cities)]]
	}
	return length, true
}

// Dynamics cool through the temperatures at which a tour freezes, and more slowly if it is long.
func (t *Tour) Dynamics() hopfield.Dynamics {
	sweeps := min(max(60*t.Nodes(), 1000), 50_000)
	return hopfield.Dynamics{Anneal: hopfield.Annealing{Hot: 0.2, Cold: 0.07}, MaxSweeps: sweeps}
}

// Order reads an answer: the cities by index, from the first.
func (t *Tour) Order(answer hopfield.State) []int {
	cities := t.columns(answer)
	first := max(slices.Index(cities, 0), 0)
	return slices.Concat(cities[first:], cities[:first])
}

// Legs reads any state: each pair of cities that are on at neighbouring stops.
func (t *Tour) Legs(state hopfield.State) (legs [][2]int) {
	n := t.side
	for node := range state.OnNodes {
		for to := range n {
			if to != node%n && state.On((node/n+1)%n*n+to) {
				legs = append(legs, [2]int{node % n, to})
			}
		}
	}
	return legs
}
