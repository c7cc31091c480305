package patterns

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"
)

// LoadMatrix reads the weights among so many nodes from a table of numbers or a .npy file.
func LoadMatrix(path string, nodes int) ([][]float64, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	defer file.Close()
	values, err := readMatrix(file, nodes)
	if err != nil {
		return nil, FileError(path, err)
	}
	return slices.Collect(slices.Chunk(values, nodes)), nil
}

func readMatrix(r io.Reader, nodes int) (values []float64, err error) {
	data, err := sized(r)
	if err != nil {
		return nil, err
	}
	keep := func(value float64, _ int) {
		if len(values) <= nodes*nodes {
			values = append(values, value)
		}
	}
	if strings.HasPrefix(headOf(data), npyMagic) {
		a, err := openNpy(data)
		if err != nil {
			return nil, err
		}
		if !slices.Equal(a.dims, []int{nodes, nodes}) {
			return nil, fmt.Errorf("the matrix is %s, but the patterns have %d nodes; give one of %[2]d by %[2]d", a.size(), nodes)
		}
		if err := a.numbers(keep); err != nil {
			return nil, err
		}
		for i := range values {
			if j := a.position(i); j > i {
				values[i], values[j] = values[j], values[i]
			}
		}
		return values, nil
	}
	text, err := decodeText(data)
	t, _ := sniffTable(text)
	if err != nil || t.columns == 0 || isBracketed(text) {
		return nil, errors.New("weights must be a table of numbers, such as CSV, or a .npy array")
	}
	if t.columns != nodes && t.columns != nodes+1 { // The first may be an index.
		return nil, fmt.Errorf("its rows have %d weights, but the patterns have %d nodes; give a matrix of %[2]d by %[2]d", t.columns, nodes)
	}
	// A first row of 0, 1, 2… is weights, not a header, if the matrix needs it.
	for _, t.headless = range []bool{false, true} {
		values = values[:0]
		if err := t.numbers(t.columns-nodes, t.columns, keep); err != nil || len(values) == nodes*nodes {
			return values, err
		}
	}
	return nil, fmt.Errorf("the matrix does not have %d rows, one for each node; correct it", nodes)
}

// MatrixWriter returns the function that writes weights in the format of a file's extension: .csv or .npy.
func MatrixWriter(path string) (write func(w io.Writer, nodes int, weight func(i, j int) float64) error, ok bool) {
	switch extension(path) {
	case ".csv":
		return writeMatrixCSV, true
	case ".npy":
		return writeMatrixNpy, true
	}
	return nil, false
}

func writeMatrixCSV(w io.Writer, nodes int, weight func(i, j int) float64) error {
	out := bufio.NewWriter(w)
	var line []byte
	for i := range nodes {
		line = line[:0]
		for j := range nodes {
			line = append(strconv.AppendFloat(line, weight(i, j), 'f', -1, 64), ',')
		}
		line[len(line)-1] = '\n'
		_, _ = out.Write(line) // Flush reports any failure.
	}
	return out.Flush()
}

func writeMatrixNpy(w io.Writer, nodes int, weight func(i, j int) float64) error {
	matrix := mat.NewDense(nodes, nodes, nil)
	matrix.Apply(func(i, j int, _ float64) float64 { return weight(i, j) }, matrix)
	return npy.Write(w, matrix)
}
