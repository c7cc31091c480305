// Package kernel holds the loops in which recall spends its time.
//
// Each is written in plain Go here, and again in AVX2 assembly that amd64
// processors use when they have it. Both give the same result, bit for bit.
// Slices must be a whole number of blocks long, so that no loop has a tail.
package kernel

import "math/bits"

// Block is the number of elements that a kernel handles at a time.
const Block = 64

// Pad rounds n up to a whole number of blocks.
func Pad(n int) int { return (n + Block - 1) / Block * Block }

// A Weight is an integer type in which weights are stored.
type Weight interface{ int8 | int16 | int32 }

func addScaledGo[W Weight](dst []int32, src []W, scale int32) {
	for i, w := range src[:len(dst)] {
		dst[i] += scale * int32(w)
	}
}

func atLeastGo(block *[Block]int32, bar int32) (mask uint64) {
	for i, v := range block {
		mask |= uint64(int64(bar)-1-int64(v)) >> 63 << i
	}
	return mask
}

func subtractDistancesGo(dst []int32, words []uint32, word uint32) {
	for i, other := range words[:len(dst)] {
		dst[i] -= 2 * int32(bits.OnesCount32(word^other))
	}
}

func narrowGo[W Weight](dst []W, src []int32) (fits bool) {
	var lost int32
	for i, v := range src[:len(dst)] {
		dst[i] = W(v)
		lost |= v ^ int32(W(v))
	}
	return lost == 0
}
