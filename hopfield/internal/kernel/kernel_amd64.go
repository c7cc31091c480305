//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// AddScaled adds scale times src to dst.
func AddScaled[W Weight](dst []int32, src []W, scale int32) {
	if !cpu.X86.HasAVX2 {
		addScaledGo(dst, src, scale)
		return
	}
	switch src := any(src[:len(dst)]).(type) {
	case []int8:
		addScaled8(dst, src, scale)
	case []int16:
		addScaled16(dst, src, scale)
	case []int32:
		addScaled32(dst, src, scale)
	}
}

// AtLeast sets bit i of the result when block[i] ≥ bar.
func AtLeast(block *[Block]int32, bar int32) uint64 {
	if !cpu.X86.HasAVX2 {
		return atLeastGo(block, bar)
	}
	return atLeast(block, bar)
}

// SubtractDistances takes from dst[i] twice the number of bits in which words[i] differs from word.
func SubtractDistances(dst []int32, words []uint32, word uint32) {
	if !cpu.X86.HasAVX2 {
		subtractDistancesGo(dst, words, word)
		return
	}
	subtractDistances(dst, words[:len(dst)], word)
}

// Narrow copies src to dst and reports whether every value fits. If not, dst holds nothing of use.
func Narrow[W Weight](dst []W, src []int32) (fits bool) {
	if bytes, ok := any(dst).([]int8); ok && cpu.X86.HasAVX2 {
		return narrow8(bytes, src[:len(dst)])
	}
	return narrowGo(dst, src)
}

//go:noescape
func addScaled8(dst []int32, src []int8, scale int32)

//go:noescape
func addScaled16(dst []int32, src []int16, scale int32)

//go:noescape
func addScaled32(dst []int32, src []int32, scale int32)

//go:noescape
func atLeast(block *[Block]int32, bar int32) uint64

//go:noescape
func subtractDistances(dst []int32, words []uint32, word uint32)

//go:noescape
func narrow8(dst []int8, src []int32) bool
