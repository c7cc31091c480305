package patterns

import (
	"io"
)

// MatrixWriter is [MatrixRowWriter] for weights that come one by one.
func MatrixWriter(path string) (func(w io.Writer, nodes int, weight func(i, j int) float64) error, bool) {
	write, ok := MatrixRowWriter(path)
	return func(w io.Writer, nodes int, weight func(i, j int) float64) error {
		return write(w, nodes, func(yield func(int, []float64) bool) {
			row := make([]float64, nodes)
			for i := range nodes {
				for j := range row {
					row[j] = weight(i, j)
				}
				if !yield(i, row) {
					return
				}
			}
		})
	}, ok
}
