//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// An instructionSet is a version of the kernels.
type instructionSet int

const (
	plainGo instructionSet = iota
	avx2
	avx512
)

// inUse is the widest version that the processor can run. Tests lower it.
var inUse = func() instructionSet {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasFMA:
		return plainGo
	case x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ && x86.HasAVX512VPOPCNTDQ:
		return avx512
	default:
		return avx2
	}
}()

func addScaled[W Weight](dst []int32, src []W, scale int32) {
	switch inUse {
	case avx512:
		switch src := any(src).(type) {
		case []int8:
			addScaled8AVX512(dst, src, scale)
		case []int16:
			addScaled16AVX512(dst, src, scale)
		case []int32:
			addScaled32AVX512(dst, src, scale)
		}
	case avx2:
		switch src := any(src).(type) {
		case []int8:
			addScaled8AVX2(dst, src, scale)
		case []int16:
			addScaled16AVX2(dst, src, scale)
		case []int32:
			addScaled32AVX2(dst, src, scale)
		}
	default:
		addScaledGo(dst, src, scale)
	}
}

// addColumns keeps each block of dst in registers through all the changes, if there are several.
func addColumns[W Weight](dst []int32, weights []W, stride int, changes []Change) {
	if inUse != avx512 || len(changes) < 2 {
		addColumnsInTurn(dst, weights, stride, changes)
		return
	}
	switch weights := any(weights).(type) {
	case []int8:
		addColumns8AVX512(dst, weights, stride, changes)
	case []int16:
		addColumns16AVX512(dst, weights, stride, changes)
	case []int32:
		addColumns32AVX512(dst, weights, stride, changes)
	}
}

func narrow[W Weight](dst []W, src []int32) bool {
	if inUse >= avx2 {
		switch dst := any(dst).(type) {
		case []int8:
			return narrow8AVX2(dst, src)
		case []int16:
			return narrow16AVX2(dst, src)
		}
	}
	return narrowGo(dst, src)
}

func addSigns(dst []int32, signs []uint64, scale int32) {
	switch inUse {
	case avx512:
		addSignsAVX512(dst, signs, scale)
	case avx2:
		addSignsAVX2(dst, signs, scale)
	default:
		addSignsGo(dst, signs, scale)
	}
}

func atLeast(block *[Block]int32, bar int32) uint64 {
	switch inUse {
	case avx512:
		return atLeastAVX512(block, bar)
	case avx2:
		return atLeastAVX2(block, bar)
	default:
		return atLeastGo(block, bar)
	}
}

func dots(dst []int32, halves []uint32, query, mask []uint64, counted int32) {
	switch inUse {
	case avx512:
		dotsAVX512(dst, halves, query, mask, counted)
	case avx2:
		dotsAVX2(dst, halves, query, mask, counted)
	default:
		dotsGo(dst, halves, query, mask, counted)
	}
}

func addWeighted(dst []int32, halves []uint32, tileStep int, weights *[halfBits]int32) {
	switch inUse {
	case avx512:
		addWeightedAVX512(dst, halves, tileStep, weights)
	case avx2:
		addWeightedAVX2(dst, halves, tileStep, weights)
	default:
		addWeightedGo(dst, halves, tileStep, weights)
	}
}

func dot(a []float32, b []float64) float64 {
	switch inUse {
	case avx512:
		return dotAVX512(a, b)
	case avx2:
		return dotAVX2(a, b)
	default:
		return dotGo(a, b)
	}
}

func maskedSum(values []float64, mask []uint64) float64 {
	switch inUse {
	case avx512:
		return maskedSumAVX512(values, mask)
	case avx2:
		return maskedSumAVX2(values, mask)
	default:
		return maskedSumGo(values, mask)
	}
}

func addProducts(dst []float64, a []float32, b []float64, scale float64) {
	switch inUse {
	case avx512:
		addProductsAVX512(dst, a, b, scale)
	case avx2:
		addProductsAVX2(dst, a, b, scale)
	default:
		addProductsGo(dst, a, b, scale)
	}
}

func mulAdd(dst *tile, a []float64, rowStep, columnStep int, b []float64) {
	switch inUse {
	case avx512:
		mulAddAVX512(dst, a, rowStep, columnStep, b)
	case avx2:
		mulAddAVX2(dst, a, rowStep, columnStep, b)
	default:
		mulAddGo(dst, a, rowStep, columnStep, b)
	}
}

// drawBelow has no AVX2 version, because that lacks a 64-bit multiplication.
func drawBelow(dst []int32, seed uint64, first int, n int32) {
	if inUse == avx512 {
		drawBelowAVX512(dst, seed, first, n)
		return
	}
	drawBelowGo(dst, seed, first, n)
}

func coarsen(dst []int16, src []float64, scale float64) {
	if inUse >= avx2 {
		coarsenAVX2(dst, src, scale)
		return
	}
	coarsenGo(dst, src, scale)
}

func coarseDots(dst *[CoarseRows]int32, rows []int8, b []int16) {
	if inUse >= avx2 {
		coarseDotsAVX2(dst, rows, b)
		return
	}
	coarseDotsGo(dst, rows, b)
}
