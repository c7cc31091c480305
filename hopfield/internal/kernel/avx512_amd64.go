//go:build !purego

package kernel

//go:noescape
func addScaled8AVX512(dst []int32, src []int8, scale int32)

//go:noescape
func addScaled16AVX512(dst []int32, src []int16, scale int32)

//go:noescape
func addScaled32AVX512(dst []int32, src []int32, scale int32)

//go:noescape
func addColumns8AVX512(dst []int32, weights []int8, stride int, changes []Change)

//go:noescape
func addColumns16AVX512(dst []int32, weights []int16, stride int, changes []Change)

//go:noescape
func addColumns32AVX512(dst []int32, weights []int32, stride int, changes []Change)

//go:noescape
func addSignsAVX512(dst []int32, signs []uint64, scale int32)

//go:noescape
func atLeastAVX512(block *[Block]int32, bar int32) uint64

//go:noescape
func dotsAVX512(dst []int32, halves []uint32, query, mask []uint64, counted int32)

//go:noescape
func addWeightedAVX512(dst []int32, halves []uint32, tileStep int, weights *[halfBits]int32)

//go:noescape
func dotAVX512(a []float32, b []float64) float64

//go:noescape
func maskedSumAVX512(values []float64, mask []uint64) float64

//go:noescape
func addProductsAVX512(dst []float64, a []float32, b []float64, scale float64)

//go:noescape
func mulAddAVX512(dst *tile, a []float64, rowStep, columnStep int, b []float64)

//go:noescape
func drawBelowAVX512(dst []int32, seed uint64, first int, n int32)
