//go:build !amd64 || purego

package distance

func addSquares(sums []int64, rows [][]uint8, t target, from, end int) {
	addSquaresGo(sums, rows, t, from, end)
}

func subtractDots(sums *[lanes][]int64, rows [][]uint8, queries *[lanes][]int8, from, end int) {
	subtractDotsGo(sums, rows, queries, from, end)
}

func firstAtMost(values []int64, from int, limit int64) int {
	return firstAtMostGo(values, from, limit)
}

func partialSquares(partial *[floatLanes]float64, levels []float64, row []uint8) {
	partialSquaresGo(partial, levels, row)
}

func addScaled(levels []float64, row []uint8, scale float64) { addScaledGo(levels, row, scale) }
