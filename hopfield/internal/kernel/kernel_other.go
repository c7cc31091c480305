//go:build !amd64 || purego

package kernel

// AddScaled adds scale times src to dst.
func AddScaled[W Weight](dst []int32, src []W, scale int32) { addScaledGo(dst, src, scale) }

// AtLeast sets bit i of the result when block[i] ≥ bar.
func AtLeast(block *[Block]int32, bar int32) uint64 { return atLeastGo(block, bar) }

// SubtractDistances takes from dst[i] twice the number of bits in which words[i] differs from word.
func SubtractDistances(dst []int32, words []uint32, word uint32) {
	subtractDistancesGo(dst, words, word)
}

// Narrow copies src to dst and reports whether every value fits. If not, dst holds nothing of use.
func Narrow[W Weight](dst []W, src []int32) (fits bool) { return narrowGo(dst, src) }
