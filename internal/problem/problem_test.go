package problem

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"example.com/hopnet/hopfield/puzzle"
)

func readText(t *testing.T, kind puzzle.Kind, text string) (puzzle.Problem, error) {
	return Read(t.Context(), kind, strings.NewReader(text), "file")
}

func TestASudokuInAnyLayout(t *testing.T) {
	want := "120000003" + strings.Repeat("0", 72)
	for _, text := range []string{
		want,
		"\ufeffGrid 01\r\n12......3\r\n" + strings.Repeat(".........\r\n", 8),
		".-------.-------.\n| 1 2 . | . . . | . . 3 |\n" + strings.Repeat("| . . . | . . . | . . . |\n---+---\n", 8),
		"1,2,,,,,,,3\n" + strings.Repeat(",,,,,,,,\n", 8),
		"1\t2\t\t\t\t\t\t\t3\n" + strings.Repeat("\t\t\t\t\t\t\t\t\n", 8),
		"grid = [[1, 2, 0, 0, 0, 0, 0, 0, 3],\n" + strings.Repeat(" [0, 0, 0, 0, 0, 0, 0, 0, 0],\n", 8) + "]",
		"1.0,2.000000e+00,,,,,,,3.0\n" + strings.Repeat(",,,,,,,,\n", 8),
		"12------3\n- - + - -\n" + strings.Repeat("xxx XXX ***\n", 8),
		"x = [1, 2, 0, 0, 0, 0, 0, 0, 3,\n" + strings.Repeat("0, ", 72) + "]",
		`{"puzzle": "` + want + `"}`,
	} {
		if got, err := readText(t, puzzle.Sudoku, text); err != nil || got.Givens != want {
			t.Errorf("%q gives %q, with error %v", text, got.Givens, err)
		}
	}
}

func TestCitiesInAnyLayout(t *testing.T) {
	want := [][]float64{{0, 3, 5, 4}, {3, 0, 4, 5}, {5, 4, 0, 3}, {4, 5, 3, 0}}
	const explicit = "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
	for text, last := range map[string]string{
		"0 0\n3 0\n3 4\n0 4\n":                                                                              "4",
		"x,y\r\n0,0\r\n3,0\r\n3,4\r\n0,4":                                                                   "4",
		"1 0 0\n2 3 0\n3 3 4\n4 0 4\n":                                                                      "4",
		"id,x,y\n0,0,0\n1,3,0\n2,3,4\n3,0,4\n":                                                              "3",
		"A;0,5;0\nB;3,5;0\nC;3,5;4\nNew York;0,5;4\n":                                                       "New York",
		"id,y,x,demand\n10,0,0,7\n20,0,3,7\n30,4,3,7\n40,4,0,7\n":                                           "40",
		"n,city,x,y,land\n1,A,0,0,EU\n2,B,3,0,EU\n3,C,3,4,EU\n4,D,0,4,EU\n":                                 "D",
		"0,3,5,4\n0,0,4,5\n0,0,0,3\n0,0,0,0\n":                                                              "4",
		",w,x,y,z\nw,0,3,5,4\nx,3,0,4,5\ny,5,4,0,3\nz,4,5,3,0\n":                                            "z",
		"A 0 0\nB 3 0\nC 3 4\nD 0 4\n":                                                                      "D",
		"x,y,name\n0,0,Aby\n3,0,Bay\n3,4,Cay\n0,4,Day\n":                                                    "Day",
		"[[0, 0], [3, 0], [3, 4], [0, 4]]":                                                                  "4",
		"0,3,5,4\n3,0,4,5\n5,4,0,3\n4,5,3,0\n":                                                              "4",
		",A,B,C,D\nA,0,3,5,4\nB,3,0,4,5\nC,5,4,0,3\nD,4,5,3,0\n":                                            "D",
		explicit + "UPPER_ROW\nEDGE_WEIGHT_SECTION\n3 5 4\n4 5 3":                                           "4",
		explicit + "LOWER_ROW\nEDGE_WEIGHT_SECTION\n3 5 4 4 5 3\nEOF":                                       "4",
		"DIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3.1 0\n3 3 4\n4 0 4\nEOF\n": "4",
	} {
		got, err := readText(t, puzzle.Salesman, text)
		if err != nil || !reflect.DeepEqual(got.Distances, want) || got.Cities[3].Name != last {
			t.Errorf("%q gives %v, with error %v", text, got, err)
		} else if drawn := got.Cities[0].Distance(got.Cities[2]); math.Abs(drawn-5) > 1e-9 {
			t.Errorf("%q draws a way of 5 as %g", text, drawn)
		}
	}
}

func TestPlacesOnTheGlobe(t *testing.T) {
	for text, want := range map[string]float64{
		"lon,lat\n0,90\n0,0\n9,9\n": 10007.5, // from the pole to the equator
		"DIMENSION: 3\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0.30 0\n2 0 0\n3 9 9": 56, // 30 minutes
	} {
		if got, err := readText(t, puzzle.Salesman, text); err != nil || math.Abs(got.Distances[0][1]-want) > 0.1 {
			t.Errorf("%q gives %v, with error %v", text, got.Distances, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"0,7,2,3\n7,0,4,5\n2,4,0,6\n":                                         "nor a square table",
		"0,1,2\n1,0,-4\n2,4,0\n":                                              "city 2 to city 3 is -4",
		"A,1O,2\nB,3,4\nC,5,9\nD,1,1\n":                                       "neither a header nor two numbers",
		"lat,lon\n139,35\n2,48\n0,51\n":                                       "latitude of 139",
		"5,7,2\n6,1,9\n2,4,8\n":                                               "from itself",
		"x,y\n0,1\n2,\n3,3\n":                                                 "line 3",
		strings.Repeat("1.5,2\n", 65):                                         "from 3 to 64 cities, not 65",
		strings.Repeat("1.5,2\n", 1<<18):                                      "over 1 MB",
		"DIMENSION: 900\nNODE_COORD_SECTION\n":                                "from 3 to 64 cities, not 900",
		"DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n": "has 3 numbers",
	} {
		if _, err := readText(t, puzzle.Salesman, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"123": "has 3 cells",
		"........\n" + strings.Repeat(".........\n", 8): "row 1 has 8 cells",
		strings.Repeat(".........\n", 18):               "2 grids",
	} {
		if _, err := readText(t, puzzle.Sudoku, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
