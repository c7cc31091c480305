package problem

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield/puzzle"
)

// This file follows Reinelt's "TSPLIB 95", whose distances are whole numbers.

var tsplibSection = regexp.MustCompile(`(NODE_COORD|EDGE_WEIGHT)_SECTION`)

var tsplibDistances = map[string]func(a, b puzzle.City) float64{
	"EUC_2D":  func(a, b puzzle.City) float64 { return math.Round(a.Distance(b)) },
	"CEIL_2D": func(a, b puzzle.City) float64 { return math.Ceil(a.Distance(b)) },
	"MAN_2D":  func(a, b puzzle.City) float64 { return math.Round(math.Abs(a.X-b.X) + math.Abs(a.Y-b.Y)) },
	"ATT":     func(a, b puzzle.City) float64 { return math.Ceil(a.Distance(b) / math.Sqrt(10)) },
}

// tsplibFormats tell which entries of the matrix are listed, row by row. A triangle by columns is the other by rows.
var tsplibFormats = map[string]func(row, column int) bool{
	"FULL_MATRIX":    func(int, int) bool { return true },
	"UPPER_ROW":      func(row, column int) bool { return column > row },
	"LOWER_COL":      func(row, column int) bool { return column > row },
	"LOWER_ROW":      func(row, column int) bool { return column < row },
	"UPPER_COL":      func(row, column int) bool { return column < row },
	"UPPER_DIAG_ROW": func(row, column int) bool { return column >= row },
	"LOWER_DIAG_COL": func(row, column int) bool { return column >= row },
	"LOWER_DIAG_ROW": func(row, column int) bool { return column <= row },
	"UPPER_DIAG_COL": func(row, column int) bool { return column <= row },
}

// A tsplibFile has the value of each keyword, and the numbers of each section.
type tsplibFile struct {
	values   map[string]string
	sections map[string][]float64
}

func readTSPLIB(lines []string) (puzzle.Problem, error) {
	f, err := parseTSPLIB(lines)
	if err != nil {
		return puzzle.Problem{}, err
	}
	count, err := strconv.Atoi(f.values["DIMENSION"])
	if err != nil {
		return puzzle.Problem{}, errors.New("it gives no DIMENSION; add one, with the number of cities")
	}
	if err := puzzle.CheckCities(count); err != nil {
		return puzzle.Problem{}, err
	}
	cities, kind := numbered(count), f.values["EDGE_WEIGHT_TYPE"]
	switch {
	case f.sections["FIXED_EDGES_SECTION"] != nil || strings.HasPrefix(f.values["TYPE"], "CVRP") ||
		strings.HasPrefix(f.values["TYPE"], "SOP"):
		return puzzle.Problem{}, errors.New("it asks for more than a shortest tour; give one of TYPE TSP or ATSP")
	case kind == "EXPLICIT":
		return f.explicit(cities)
	case kind != "GEO" && tsplibDistances[kind] == nil:
		return puzzle.Problem{}, fmt.Errorf(
			"its EDGE_WEIGHT_TYPE is %.20q; give EUC_2D, CEIL_2D, MAN_2D, ATT, GEO or EXPLICIT", kind)
	}
	if err := f.place(cities, "NODE_COORD_SECTION"); err != nil {
		return puzzle.Problem{}, err
	}
	if kind == "GEO" {
		return geographical(cities)
	}
	return puzzle.Between(cities, func(from, to int) float64 { return tsplibDistances[kind](cities[from], cities[to]) })
}

func parseTSPLIB(lines []string) (tsplibFile, error) {
	f, section := tsplibFile{map[string]string{}, map[string][]float64{}}, ""
	for _, line := range lines {
		keyword, value, hasValue := strings.Cut(line, ":")
		switch keyword = strings.TrimSpace(keyword); {
		case keyword == "EOF":
			return f, nil
		case strings.HasSuffix(keyword, "_SECTION"):
			section = keyword
		case hasValue:
			f.values[keyword] = strings.TrimSpace(value)
		default:
			for field := range strings.FieldsSeq(line) {
				number, err := strconv.ParseFloat(field, 64)
				if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
					return f, fmt.Errorf("%.20q is no number and no keyword; correct it", field)
				}
				f.sections[section] = append(f.sections[section], number)
			}
		}
	}
	return f, nil
}

// place reads a section with each city's number and its two coordinates.
func (f tsplibFile) place(cities []puzzle.City, section string) error {
	numbers := f.sections[section]
	if len(numbers) != 3*len(cities) {
		return fmt.Errorf("its %s has %d numbers, and %d cities need 3 each", section, len(numbers), len(cities))
	}
	for k := range cities {
		cities[k] = puzzle.City{Name: fmt.Sprint(numbers[3*k]), X: numbers[3*k+1], Y: numbers[3*k+2]}
	}
	return nil
}

// geographical takes each city's latitude and then its longitude, as degrees with minutes after the point.
func geographical(cities []puzzle.City) (puzzle.Problem, error) {
	const radius, pi = 6378.388, 3.141592
	degrees := func(value float64) float64 { return math.Trunc(value) + (value-math.Trunc(value))*5/3 }
	for k, city := range cities {
		cities[k].X, cities[k].Y = degrees(city.Y), degrees(city.X)
	}
	return onGlobe(cities, func(a, b puzzle.City) float64 { return math.Floor(radius*arc(a, b, pi/180) + 1) })
}

func (f tsplibFile) explicit(cities []puzzle.City) (puzzle.Problem, error) {
	format, numbers := f.values["EDGE_WEIGHT_FORMAT"], f.sections["EDGE_WEIGHT_SECTION"]
	isListed := tsplibFormats[format]
	if isListed == nil {
		return puzzle.Problem{}, fmt.Errorf("its EDGE_WEIGHT_FORMAT is %.20q; give one such as FULL_MATRIX", format)
	}
	distances, needed := make([][]float64, len(cities)), 0
	for row := range distances {
		distances[row] = make([]float64, len(cities))
	}
	for row := range distances {
		for column := range distances {
			if !isListed(row, column) {
				continue
			}
			if needed++; needed > len(numbers) || row == column {
				continue
			}
			distances[row][column] = numbers[needed-1]
			if !isListed(column, row) {
				distances[column][row] = numbers[needed-1]
			}
		}
	}
	if needed != len(numbers) {
		return puzzle.Problem{}, fmt.Errorf("it has %d distances, and %d cities in %s need %d",
			len(numbers), len(cities), format, needed)
	}
	problem, err := fromDistances(cities, distances)
	if err == nil && f.sections["DISPLAY_DATA_SECTION"] != nil {
		err = f.place(cities, "DISPLAY_DATA_SECTION")
	}
	return problem, err
}
