package layout

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

var errNoMatrix = errors.New("weights must be one square table or array of numbers, such as CSV or .npy")

// A Table is numbers in rows. Names and Headings are nil unless it has those for its rows and its columns.
type Table struct {
	Rows            [][]float64
	Names, Headings []string
}

// TableIn returns the one table among a file's sheets: the columns whose headings are
// wanted if it has them all, and else every one but that of the names.
func TableIn(sheets []*sheet.Sheet, wanted []*regexp.Regexp) (t Table, err error) {
	if len(sheets) != 1 || sheets[0].Marks || sheets[0].Form == sheet.Grids || sheets[0].Len() == 0 {
		return t, errors.New("it is not one table of numbers; save it as CSV")
	}
	s := sheets[0]
	if s.Fault != nil {
		return t, s.Fault
	}
	if at := slices.IndexFunc(s.Captions, func(c sheet.Caption) bool { return c.Block > 0 }); at >= 0 {
		return t, sheet.AtLine(s.Captions[at].Line, errors.New("this is no whole row; complete it, or take it out"))
	}
	columns, names := pickColumns(s, wanted)
	if t.Names = s.Labels; len(names) > 0 {
		t.Names = s.Margins[names[0]].Text
	}
	for _, column := range columns {
		if margin := s.Margins[column]; margin != nil && margin.Fault != nil {
			return t, margin.Fault
		}
		if s.Headings != nil {
			t.Headings = append(t.Headings, s.Headings[column])
		}
	}
	for row := range s.Rows {
		cells := s.Row(row)
		picked := cells.Gather(len(columns), func(i int) int { return columns[i] })
		t.Rows = append(t.Rows, picked.Floats())
	}
	return t, nil
}

// pickColumns returns the columns of a table's numbers, and those that could name its rows, the best first.
func pickColumns(s *sheet.Sheet, wanted []*regexp.Regexp) (numbers, names []int) {
	all := make([]int, s.Columns)
	for column := range all {
		all[column] = column
	}
	names = lists.Filter(all, func(column int) bool {
		return s.Columns > 1 && s.Margins[column] != nil && s.Margins[column].Words > s.Rows/2
	})
	for _, heading := range wanted {
		numbers = append(numbers, slices.IndexFunc(s.Headings, heading.MatchString))
	}
	// Headings that also name the rows are those of a matrix, even if they are x and y.
	isMatrix := len(names) > 0 && s.Headings != nil && slices.Equal(s.Margins[names[0]].Text, s.Headings[1:])
	if len(wanted) == 0 || slices.Contains(numbers, -1) || isMatrix {
		return lists.Filter(all, func(column int) bool { return len(names) == 0 || column != names[0] }), names
	}
	if indexHeading.MatchString(s.Headings[0]) && s.Margins[0] != nil {
		names = append(names, 0)
	}
	return numbers, names
}

// Matrix returns the one square matrix among a file's sheets. Unless nodes is 0, it must have that many rows.
func Matrix(sheets []*sheet.Sheet, nodes int) ([][]float64, error) {
	if len(sheets) > 1 {
		sheets = lists.Filter(sheets, func(s *sheet.Sheet) bool { return s.Rows == s.Columns && s.Rows > 1 })
	}
	if len(sheets) != 1 {
		return nil, errNoMatrix
	}
	s := sheets[0]
	switch {
	case s.Marks || s.Form == sheet.Grids || s.Len() == 0:
		return nil, errNoMatrix
	case s.Fault != nil:
		return nil, s.Fault
	}
	// A first column is no weights if it has words, or stands under an empty corner.
	first := s.Margins[0]
	hasWords := first != nil && first.Words == s.Rows
	if s.Columns > 1 && (hasWords || s.Headings != nil && indexHeading.MatchString(s.Headings[0])) {
		s = s.Crop(1, s.Columns)
	}
	if err := checkMargins(s); err != nil {
		return nil, err
	}
	// A first row of 0, 1, 2… is a header only if it is one too many.
	top := 0
	mayBeHeader := s.Rows == s.Columns+1 && s.Columns > 2 && s.Headings == nil
	if mayBeHeader && sheet.IsCounting(s.Columns, func(column int) float64 { return s.At(0, column) }) {
		top = 1
	}
	switch rows := s.Rows - top; {
	case rows != s.Columns:
		return nil, fmt.Errorf(
			"the matrix has %d rows of %d, and must be square; leave out any column of biases or indices",
			rows, s.Columns)
	case nodes != 0 && rows != nodes:
		return nil, fmt.Errorf("the matrix is %d by %[1]d, but the patterns have %d nodes; give one of %[2]d by %[2]d",
			rows, nodes)
	}
	matrix := make([][]float64, s.Columns)
	for i := range matrix {
		cells := s.Row(top + i)
		matrix[i] = cells.Floats()
		if slices.ContainsFunc(matrix[i], math.IsNaN) {
			return nil, fmt.Errorf("row %d has a weight that is not a number; correct it", i+1)
		}
	}
	return matrix, nil
}
