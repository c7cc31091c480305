package distance

// These are the kernels in assembly. Each needs at least one row and one node.
// In a build without assembly every call to them is dead code, and is dropped.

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
