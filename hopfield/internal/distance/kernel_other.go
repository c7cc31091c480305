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
