// Package kernel holds the loops in which training and recall spend their time.
//
// Each is written in plain Go, and again in AVX2 and AVX-512 assembly that amd64
// processors use when they have it. All give the same result, bit for bit.
// Slices must be a whole number of blocks long, so that no loop has a tail.
package kernel

import "math/bits"

// Block is the number of elements that an integer kernel handles at a time.
const Block = 64

// Pad rounds n up to a whole number of blocks.
func Pad(n int) int { return RoundUp(n, Block) }

// RoundUp rounds n up to a multiple of step.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }

// A Weight is an integer type in which weights are stored.
type Weight interface{ int8 | int16 | int32 }

// AddScaled adds scale times src to dst.
func AddScaled[W Weight](dst []int32, src []W, scale int32) { addScaled(dst, src[:len(dst)], scale) }

func addScaledGo[W Weight](dst []int32, src []W, scale int32) {
	for i, w := range src[:len(dst)] {
		dst[i] += scale * int32(w)
	}
}

// AddSigns adds scale to dst[i] where bit i of signs is set, and subtracts it elsewhere.
func AddSigns(dst []int32, signs []uint64, scale int32) { addSigns(dst, signs[:len(dst)/Block], scale) }

func addSignsGo(dst []int32, signs []uint64, scale int32) {
	for w, word := range signs {
		block := (*[Block]int32)(dst[w*Block:])
		for i := range block {
			block[i] += scale * (2*int32(word>>i&1) - 1)
		}
	}
}

// AtLeast sets bit i of the result when block[i] ≥ bar.
func AtLeast(block *[Block]int32, bar int32) uint64 { return atLeast(block, bar) }

func atLeastGo(block *[Block]int32, bar int32) (mask uint64) {
	for i, v := range block {
		mask |= uint64(int64(bar)-1-int64(v)) >> 63 << i
	}
	return mask
}

// Narrow copies src to dst and reports whether every value fits. If not, dst holds nothing of use.
func Narrow[W Weight](dst []W, src []int32) (fits bool) {
	if wide, ok := any(dst).([]int32); ok {
		copy(wide, src)
		return true
	}
	return narrow(dst, src[:len(dst)])
}

func narrowGo[W Weight](dst []W, src []int32) (fits bool) {
	var lost int32
	for i, v := range src[:len(dst)] {
		dst[i] = W(v)
		lost |= v ^ int32(W(v))
	}
	return lost == 0
}

// A BitTable holds rows of bits, laid out so that a query meets many at once.
type BitTable struct {
	// halves has a tile for each block of rows. A tile holds the first 32 bits
	// of each of its rows, then the next 32 of each, and so on.
	halves []uint32
	words  int
}

// NewBitTable copies rows that are each so many words long.
func NewBitTable(rows, words int, row func(r int) []uint64) BitTable {
	halves := make([]uint32, Pad(rows)*2*words)
	for r := range rows {
		first := r/Block*Block*2*words + r%Block
		for w, word := range row(r) {
			halves[first+2*w*Block] = uint32(word)
			halves[first+(2*w+1)*Block] = uint32(word >> 32)
		}
	}
	return BitTable{halves, words}
}

// Dots sets dst[r] to the dot product of row r and the query, both read as ±1,
// over the bits that are set in mask. The rows that pad the table are all −1.
func (t BitTable) Dots(dst []int32, query, mask []uint64) {
	counted := 0
	for _, word := range mask[:t.words] {
		counted += bits.OnesCount64(word)
	}
	dots(dst, t.halves[:len(dst)*2*t.words], query[:t.words], mask, int32(counted))
}

func dotsGo(dst []int32, halves []uint32, query, mask []uint64, counted int32) {
	for start := 0; start < len(dst); start += Block {
		block := (*[Block]int32)(dst[start:])
		for r := range block {
			block[r] = counted
		}
		for w, word := range query {
			pair, wanted := (*[2 * Block]uint32)(halves), mask[w]
			for r := range block {
				row := uint64(pair[r]) | uint64(pair[Block+r])<<32
				block[r] -= 2 * int32(bits.OnesCount64((row^word)&wanted))
			}
			halves = halves[2*Block:]
		}
	}
}
