//go:build !purego

package distance

import "golang.org/x/sys/cpu"

var (
	hasAVX2 = cpu.X86.HasAVX2
	hasVNNI = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VNNI
)

// avx2Nodes is how many nodes the AVX2 kernels take at a time. Plain Go does what is left over.
const avx2Nodes = 16

func addSquares(sums []int64, rows [][]uint8, t target, from, end int) {
	whole := end - (end-from)%avx2Nodes
	switch {
	case hasVNNI:
		addSquaresVNNI(sums[:len(rows)], rows, t.levels[:end], t.known[:end], from)
		return
	case hasAVX2 && whole > from:
		addSquaresAVX2(sums[:len(rows)], rows, t.levels[:whole], t.known[:whole], from)
		from = whole
	}
	if from < end {
		addSquaresGo(sums, rows, t, from, end)
	}
}

func subtractDots(sums *[lanes][]int64, rows [][]uint8, queries *[lanes][]int8, from, end int) {
	whole := end - (end-from)%avx2Nodes
	switch {
	case hasVNNI:
		subtractDotsVNNI(sums, rows, queries, from, end)
		return
	case hasAVX2 && whole > from:
		subtractDotsAVX2(sums, rows, queries, from, whole)
		from = whole
	}
	if from < end {
		subtractDotsGo(sums, rows, queries, from, end)
	}
}

func firstAtMost(values []int64, from int, limit int64) int {
	if hasAVX2 {
		from = skipAboveAVX2(values, from, limit)
	}
	return firstAtMostGo(values, from, limit)
}

func partialSquares(partial *[floatLanes]float64, levels []float64, row []uint8) {
	if hasAVX2 && len(row) > 0 {
		partialSquaresAVX2(partial, levels, row)
		return
	}
	partialSquaresGo(partial, levels, row)
}

func addScaled(levels []float64, row []uint8, scale float64) {
	if hasAVX2 && len(row) > 0 {
		addScaledAVX2(levels, row, scale)
		return
	}
	addScaledGo(levels, row, scale)
}

// The kernels need at least one row and one node.

//go:noescape
func addSquaresAVX2(sums []int64, rows [][]uint8, levels, known []int16, from int)

//go:noescape
func addSquaresVNNI(sums []int64, rows [][]uint8, levels, known []int16, from int)

//go:noescape
func subtractDotsAVX2(sums *[lanes][]int64, rows [][]uint8, queries *[lanes][]int8, from, end int)

//go:noescape
func subtractDotsVNNI(sums *[lanes][]int64, rows [][]uint8, queries *[lanes][]int8, from, end int)

//go:noescape
func partialSquaresAVX2(partial *[floatLanes]float64, levels []float64, row []uint8)

//go:noescape
func addScaledAVX2(levels []float64, row []uint8, scale float64)

// skipAboveAVX2 stops at the first value within the limit, or where fewer than 16 are left.
//
//go:noescape
func skipAboveAVX2(values []int64, from int, limit int64) int
