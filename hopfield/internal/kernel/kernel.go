// Package kernel holds the loops in which training and recall spend their time.
//
// Each is written in plain Go, and again in AVX2 and AVX-512 assembly that amd64
// processors use when they have it. All give the same result, bit for bit.
// Slices must be a whole number of blocks long, so that no loop has a tail.
package kernel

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

// A Change is the amount by which the value of a node has changed.
type Change struct{ Node, Amount int32 }

// AddColumns adds to dst, for each change, its amount times the weights from number stride·Node on.
func AddColumns[W Weight](dst []int32, weights []W, stride int, changes []Change) {
	// The processor fetches ahead in only so many columns at once.
	const columnsAtOnce = 16
	for len(changes) > 0 {
		some := changes[:min(len(changes), columnsAtOnce)]
		for _, c := range some {
			_ = weights[int(c.Node)*stride:][:len(dst)]
		}
		addColumns(dst, weights, stride, some)
		changes = changes[len(some):]
	}
}

func addColumnsInTurn[W Weight](dst []int32, weights []W, stride int, changes []Change) {
	for _, c := range changes {
		AddScaled(dst, weights[int(c.Node)*stride:], c.Amount)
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
