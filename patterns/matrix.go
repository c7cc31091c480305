package patterns

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns/internal/array"
	"example.com/hopnet/patterns/internal/sheet"
	"example.com/hopnet/patterns/internal/text"
)

// OpenMatrix reads a square matrix of weights from a table, a list or an array, with every value as it stands.
// Unless nodes is 0, it must have that many rows.
func OpenMatrix(ctx context.Context, path string, nodes int) ([][]float64, error) {
	var rows [][]float64
	err := withFile(ctx, path, func(in *input) (err error) {
		rows, err = readMatrix(in, nodes)
		return err
	})
	if err != nil {
		return nil, files.Error(path, err)
	}
	return rows, nil
}

var errNoMatrix = errors.New("weights must be one square table or array of numbers, such as CSV or .npy")

func readMatrix(in *input, nodes int) ([][]float64, error) {
	f, err := sniff(in)
	if err != nil {
		return nil, err
	}
	if f.sheets == nil {
		return nil, errNoMatrix
	}
	sheets, err := f.sheets(&reading{input: in, readsMatrix: true})
	if errors.Is(err, sheet.ErrEmpty) {
		return nil, errNoMatrix
	}
	if err != nil {
		return nil, err
	}
	if len(sheets) > 1 {
		sheets = only(sheets, func(s *sheet.Sheet) bool { return s.Rows == s.Columns && s.Rows > 1 })
	}
	if len(sheets) != 1 || sheets[0].Marks || sheets[0].Form == sheet.Grids || sheets[0].Words != nil {
		return nil, errNoMatrix
	}
	if sheets[0].Fault != nil {
		return nil, sheets[0].Fault
	}
	if sheets[0].Len() == 0 {
		return nil, errNoMatrix
	}
	return matrixOf(sheets[0], nodes)
}

func matrixOf(s *sheet.Sheet, nodes int) ([][]float64, error) {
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
	firstRow := s.Rearranged(1, s.Columns, func(row, _ int) (int, int) { return 0, row }).ColumnNumbers(0)
	if s.Rows == s.Columns+1 && s.Headings == nil && text.Counts(firstRow) {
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

// WriteMatrix writes the rows of a square matrix as they come, and keeps none.
type WriteMatrix func(w io.Writer, nodes int, rows iter.Seq2[int, []float64]) error

func writeMatrixCSV(w io.Writer, _ int, rows iter.Seq2[int, []float64]) error {
	return writeRows(w, nil, rows, func(line []byte, row []float64) []byte {
		for _, weight := range row {
			isSmallInteger := math.Float64bits(weight) == math.Float64bits(float64(int32(weight)))
			if isSmallInteger { // as most of Hebb's are, and much quicker
				line = strconv.AppendInt(line, int64(weight), 10)
			} else {
				line = strconv.AppendFloat(line, weight, 'f', -1, 64)
			}
			line = append(line, ',')
		}
		line[len(line)-1] = '\n'
		return line
	})
}

func writeMatrixNpy(w io.Writer, nodes int, rows iter.Seq2[int, []float64]) error {
	return writeRows(w, array.NpyHeader("<f8", nodes, nodes), rows, func(data []byte, row []float64) []byte {
		for _, weight := range row {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(weight))
		}
		return data
	})
}

type rowEncoder func(buffer []byte, row []float64) []byte

// writeRows writes what the buffer holds, and then the rows.
func writeRows(w io.Writer, buffer []byte, rows iter.Seq2[int, []float64], encode rowEncoder) error {
	const chunkBytes = 1 << 16
	for _, row := range rows {
		buffer = encode(buffer, row)
		if len(buffer) < chunkBytes {
			continue
		}
		if _, err := w.Write(buffer); err != nil {
			return err
		}
		buffer = buffer[:0]
	}
	_, err := w.Write(buffer)
	return err
}
