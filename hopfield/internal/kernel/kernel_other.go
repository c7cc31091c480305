//go:build !amd64 || purego

package kernel

func addScaled[W Weight](dst []int32, src []W, scale int32) { addScaledGo(dst, src, scale) }

func addColumns[W Weight](dst []int32, weights []W, stride int, changes []Change) {
	addColumnsInTurn(dst, weights, stride, changes)
}

func addSigns(dst []int32, signs []uint64, scale int32) { addSignsGo(dst, signs, scale) }

func atLeast(block *[Block]int32, bar int32) uint64 { return atLeastGo(block, bar) }

func narrow[W Weight](dst []W, src []int32) bool { return narrowGo(dst, src) }

func dots(dst []int32, halves []uint32, query, mask []uint64, counted int32) {
	dotsGo(dst, halves, query, mask, counted)
}

func addWeighted(dst []int32, halves []uint32, tileStep int, weights *[halfBits]int32) {
	addWeightedGo(dst, halves, tileStep, weights)
}

func dot(a []float32, b []float64) float64 { return dotGo(a, b) }

func maskedSum(values []float64, mask []uint64) float64 { return maskedSumGo(values, mask) }

func addProducts(dst []float64, a []float32, b []float64, scale float64) {
	addProductsGo(dst, a, b, scale)
}

func mulAdd(dst *tile, a []float64, rowStep, columnStep int, b []float64) {
	mulAddGo(dst, a, rowStep, columnStep, b)
}

func drawBelow(dst []int32, seed uint64, first int, n int32) { drawBelowGo(dst, seed, first, n) }

func coarsen(dst []int16, src []float64, scale float64) { coarsenGo(dst, src, scale) }

func coarseDots(dst *[CoarseRows]int32, rows []int8, b []int16) { coarseDotsGo(dst, rows, b) }
