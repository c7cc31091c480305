package problem

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/mds"

	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/patterns"
)

var (
	across   = regexp.MustCompile(`(?i)^(x|lon|lng|long|longitude)$`)
	upward   = regexp.MustCompile(`(?i)^(y|lat|latitude)$`)
	latitude = regexp.MustCompile(`(?i)^lat(itude)?$`)
	numeral  = regexp.MustCompile(`^[-−+.]?\pN`)
)

// fromTable takes a square table for distances, and else two columns for x and y.
func fromTable(t patterns.Table) (puzzle.Problem, error) {
	if err := puzzle.CheckCities(len(t.Rows)); err != nil {
		return puzzle.Problem{}, err
	}
	t = withoutNumbering(t)
	rows, columns := len(t.Rows), len(t.Rows[0])
	if columns != 2 && columns != rows {
		return puzzle.Problem{}, fmt.Errorf(
			"its %d rows of %d numbers are neither x and y, nor a square table of distances", rows, columns)
	}
	// A first row with a slip in it passes for the header.
	if columns == 2 && slices.ContainsFunc(t.Headings, numeral.MatchString) {
		return puzzle.Problem{}, fmt.Errorf("%.20q is neither a header nor two numbers; correct that row", t.Headings)
	}
	if t.Names == nil && columns == rows {
		t.Names = t.Headings
	}
	cities := numbered(rows)
	for k, row := range t.Rows {
		if t.Names != nil {
			cities[k].Name = cmp.Or(patterns.CleanName(t.Names[k]), cities[k].Name)
		}
		if slices.ContainsFunc(row, math.IsNaN) {
			return puzzle.Problem{}, fmt.Errorf("the row of city %s lacks a number; fill it in", cities[k].Name)
		}
		cities[k].X, cities[k].Y = row[0], row[1]
	}
	switch {
	case columns == rows:
		return fromDistances(cities, mirrored(t.Rows))
	case t.Headings != nil && latitude.MatchString(t.Headings[1]):
		if at := slices.IndexFunc(cities, func(c puzzle.City) bool { return math.Abs(c.Y) > 90 }); at >= 0 {
			return puzzle.Problem{}, fmt.Errorf("city %s has a latitude of %g, and the poles are at 90; "+
				"are the columns swapped?", cities[at].Name, cities[at].Y)
		}
		return onGlobe(cities, func(a, b puzzle.City) float64 { return 6371 * arc(a, b, math.Pi/180) })
	}
	return puzzle.Between(cities, func(from, to int) float64 { return cities[from].Distance(cities[to]) })
}

// withoutNumbering takes a first column that counts the cities for their names.
func withoutNumbering(t patterns.Table) patterns.Table {
	rows, columns := len(t.Rows), len(t.Rows[0])
	isDistances := rows == columns && t.Rows[0][0] == 0 && t.Rows[1][1] == 0 && t.Rows[2][2] == 0
	if isDistances || columns != 3 && columns != rows+1 || !firstColumnCounts(t.Rows) {
		return t
	}
	names := make([]string, rows)
	for k, row := range t.Rows {
		names[k], t.Rows[k] = fmt.Sprint(row[0]), row[1:]
	}
	if t.Names == nil {
		t.Names = names
	}
	if t.Headings != nil {
		t.Headings = t.Headings[1:]
	}
	return t
}

// firstColumnCounts reports whether it goes 0, 1, 2… or 1, 2, 3….
func firstColumnCounts(rows [][]float64) bool {
	first := rows[0][0]
	for k, row := range rows {
		if row[0] != first+float64(k) {
			return false
		}
	}
	return first == 0 || first == 1
}

// mirrored fills in a table of distances that has only zeros on one side of its diagonal.
func mirrored(distances [][]float64) [][]float64 {
	var above, below float64
	for from, row := range distances {
		below, above = below+floats.Norm(row[:from], 1), above+floats.Norm(row[from+1:], 1)
	}
	if above != 0 && below != 0 {
		return distances
	}
	for from, row := range distances {
		for to := range from {
			row[to] += distances[to][from]
			distances[to][from] = row[to]
		}
	}
	return distances
}

func numbered(count int) []puzzle.City {
	cities := make([]puzzle.City, count)
	for k := range cities {
		cities[k].Name = strconv.Itoa(k + 1)
	}
	return cities
}

// fromDistances places the cities on a map that keeps their distances as well as a plane can.
func fromDistances(cities []puzzle.City, distances [][]float64) (puzzle.Problem, error) {
	for k, row := range distances {
		if row[k] != 0 && row[k] < slices.Max(row) { // Some tables forbid staying with a huge number.
			return puzzle.Problem{}, fmt.Errorf("city %s is %g from itself; in a table of distances, write 0 there",
				cities[k].Name, row[k])
		}
	}
	problem, err := puzzle.Between(cities, func(from, to int) float64 { return distances[from][to] })
	if err != nil {
		return problem, err
	}
	apart := mat.NewSymDense(len(cities), nil)
	for from, row := range problem.Distances {
		for to := range from {
			apart.SetSym(from, to, (row[to]+problem.Distances[to][from])/2)
		}
	}
	var places mat.Dense
	dimensions, _ := mds.TorgersonScaling(&places, nil, apart)
	for k := range cities {
		place := make([]float64, 2)
		if dimensions > 0 {
			copy(place, places.RawRowView(k))
		}
		cities[k].X, cities[k].Y = place[0], place[1]
	}
	return problem, nil
}

// arc is the angle between two cities on a globe, whose X is east and Y north in units of so many radians.
func arc(a, b puzzle.City, unit float64) float64 {
	across, apart, together := math.Cos((a.X-b.X)*unit), math.Cos((a.Y-b.Y)*unit), math.Cos((a.Y+b.Y)*unit)
	return math.Acos(min(((1+across)*apart-(1-across)*together)/2, 1))
}

// onGlobe measures between cities whose places are in degrees, and then flattens those for the map.
func onGlobe(cities []puzzle.City, distance func(a, b puzzle.City) float64) (puzzle.Problem, error) {
	problem, err := puzzle.Between(cities, func(from, to int) float64 { return distance(cities[from], cities[to]) })
	narrowing := math.Cos(cities[0].Y * math.Pi / 180)
	for k := range cities {
		cities[k].X *= narrowing
	}
	return problem, err
}
