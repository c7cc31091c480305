//go:build !purego

package kernel

//go:noescape
func addScaled8AVX2(dst []int32, src []int8, scale int32)

//go:noescape
func addScaled16AVX2(dst []int32, src []int16, scale int32)

//go:noescape
func addScaled32AVX2(dst []int32, src []int32, scale int32)

//go:noescape
func narrow8AVX2(dst []int8, src []int32) bool

//go:noescape
func narrow16AVX2(dst []int16, src []int32) bool

//go:noescape
func addSignsAVX2(dst []int32, signs []uint64, scale int32)

//go:noescape
func atLeastAVX2(block *[Block]int32, bar int32) uint64

//go:noescape
func dotsAVX2(dst []int32, halves []uint32, query, mask []uint64, counted int32)

//go:noescape
func addWeightedAVX2(dst []int32, halves []uint32, tileStep int, weights *[halfBits]int32)

//go:noescape
func dotAVX2(a []float32, b []float64) float64

//go:noescape
func maskedSumAVX2(values []float64, mask []uint64) float64

//go:noescape
func addProductsAVX2(dst []float64, a []float32, b []float64, scale float64)

//go:noescape
func mulAddAVX2(dst *tile, a []float64, rowStep, columnStep int, b []float64)

//go:noescape
func coarsenAVX2(dst []int16, src []float64, scale float64)

//go:noescape
func coarseDotsAVX2(dst *[CoarseRows]int32, rows []int8, b []int16)
