package hopfield

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/hopnet/hopfield/internal/kernel"
)

// A patternIndex holds the stored patterns, and lays them out in other ways when first asked.
type patternIndex struct {
	patterns      []State
	nodes         int
	lazyTable     lazy[kernel.BitTable]
	lazyByNode    lazy[bitRows]
	lazyNodeTable lazy[kernel.BitTable]
	lazyFirstOf   lazy[map[fingerprint]int]
}

func newPatternIndex(patterns []State, nodes int) *patternIndex {
	return &patternIndex{patterns: patterns, nodes: nodes}
}

// table compares a state with every pattern at once.
func (x *patternIndex) table() kernel.BitTable {
	return x.lazyTable.get(func() kernel.BitTable {
		return kernel.NewBitTable(len(x.patterns), wordsFor(x.nodes), func(k int) []uint64 {
			return x.patterns[k].words
		})
	})
}

// byNode has a row for each node, which holds that node of every pattern.
func (x *patternIndex) byNode() bitRows {
	return x.lazyByNode.get(func() bitRows { return transpose(x.patterns, x.nodes) })
}

// nodeTable has the rows of byNode, to take a product with all of them at once.
func (x *patternIndex) nodeTable() kernel.BitTable {
	return x.lazyNodeTable.get(func() kernel.BitTable {
		byNode := x.byNode()
		return kernel.NewBitTable(x.nodes, wordsFor(len(x.patterns)), func(i int) []uint64 {
			return byNode.row(i).words
		})
	})
}

// firstOf gives the first pattern with each fingerprint.
func (x *patternIndex) firstOf() map[fingerprint]int {
	return x.lazyFirstOf.get(func() map[fingerprint]int {
		first := make(map[fingerprint]int, len(x.patterns))
		for k, p := range slices.Backward(x.patterns) {
			first[fingerprintOf(p)] = k
		}
		return first
	})
}

// find returns the index of the first pattern that equals a state, or -1.
func (x *patternIndex) find(state State) int {
	const fewPatterns = 1024 // Up to this many, a map would not repay its making.
	if len(x.patterns) <= fewPatterns {
		return slices.IndexFunc(x.patterns, state.Equal)
	}
	if k, ok := x.firstOf()[fingerprintOf(state)]; ok && x.patterns[k].Equal(state) {
		return k
	}
	return -1
}

func (x *patternIndex) checkSize(cue Sample) error {
	switch {
	case cue.Len() != x.nodes:
		return fmt.Errorf("the cue has %d nodes, but the memory has %d", cue.Len(), x.nodes)
	case cue.Unknown.n != 0 && cue.Unknown.n != x.nodes:
		return fmt.Errorf("the cue's unknown nodes are marked among %d, but it has %d", cue.Unknown.n, x.nodes)
	}
	return nil
}

// nearest is [Memory.Nearest].
func (x *patternIndex) nearest(sample Sample) (index, distance int) {
	if k := x.find(sample.State); k >= 0 && !sample.HasUnknown() {
		return k, 0
	}
	x.compare(sample, func(overlaps []int32, known int) {
		index = greatest(overlaps)
		if index >= 0 {
			distance = (known - int(overlaps[index])) / 2
		}
	})
	return index, distance
}

// newOverlaps returns room for a number for each pattern, padded as the kernels need.
func (x *patternIndex) newOverlaps() []int32 { return make([]int32, kernel.Pad(len(x.patterns))) }

// spareOverlaps saves a large allocation on every comparison with a large set.
var spareOverlaps = sync.Pool{New: func() any { return new([]int32) }}

// compare passes use the dot product of a sample with each pattern, over the
// known nodes, and the number of those. The slice has room for its padding,
// and is valid only during the call.
func (x *patternIndex) compare(sample Sample, use func(overlaps []int32, known int)) {
	known := NewState(x.nodes)
	known.mustMatch(sample.State)
	copy(known.words, sample.Unknown.words)
	known = known.Inverse()

	spare := spareOverlaps.Get().(*[]int32)
	defer spareOverlaps.Put(spare)
	padded := kernel.Pad(len(x.patterns))
	if len(*spare) < padded {
		*spare = x.newOverlaps()
	}
	overlaps := (*spare)[:padded]
	x.table().Dots(overlaps, sample.State.words, known.words)
	use(overlaps[:len(x.patterns)], known.Active())
}

// greatest returns the index of the greatest overlap, the first of equals, or
// -1 if there is none. The slice must have room for its padding.
func greatest(overlaps []int32) int {
	index, top := -1, int32(math.MinInt32)
	for start := 0; start < len(overlaps); start += kernel.Block {
		for bit := range setBits(atLeast(overlaps, start, top+1)) {
			if k := start + bit; overlaps[k] > top {
				index, top = k, overlaps[k]
			}
		}
	}
	return index
}

// appendAtLeast appends the indexes of the overlaps that reach a bar. The slice must have room for its padding.
func appendAtLeast(indexes []int, overlaps []int32, bar int32) []int {
	for start := 0; start < len(overlaps); start += kernel.Block {
		for bit := range setBits(atLeast(overlaps, start, bar)) {
			indexes = append(indexes, start+bit)
		}
	}
	return indexes
}

// atLeast has a bit for each of the block of values from start on, set if the value reaches the bar.
func atLeast(values []int32, start int, bar int32) uint64 {
	padding := max(start+kernel.Block-len(values), 0)
	return kernel.AtLeast((*[kernel.Block]int32)(values[start:start+kernel.Block]), bar) << padding >> padding
}

// bitRows are rows of bits of one length, each a whole number of words.
type bitRows struct {
	words  []uint64
	length int
}

func (b bitRows) row(i int) State {
	stride := wordsFor(b.length)
	return State{b.words[i*stride:][:stride], b.length}
}

// transpose turns patterns on their side, 64 by 64 bits at a time.
func transpose(patterns []State, nodes int) bitRows {
	stride := wordsFor(len(patterns))
	words := make([]uint64, kernel.Pad(nodes)*stride)
	for group := range stride {
		members := patterns[group*wordBits : min((group+1)*wordBits, len(patterns))]
		for w := range wordsFor(nodes) {
			var square [wordBits]uint64
			for k, p := range members {
				square[k] = p.words[w]
			}
			transposeSquare(&square)
			for i, word := range &square {
				words[(w*wordBits+i)*stride+group] = word
			}
		}
	}
	return bitRows{words, len(patterns)}
}

// transposeSquare swaps the two off-diagonal quarters of the square, then those of each quarter, and so on.
func transposeSquare(square *[wordBits]uint64) {
	mask := uint64(math.MaxUint32)
	for half := uint(wordBits / 2); half > 0; half /= 2 {
		for row := uint(0); row < wordBits; row = (row + half + 1) &^ half {
			upper, lower := &square[row], &square[(row+half)%wordBits]
			swapped := (*upper>>half ^ *lower) & mask
			*upper ^= swapped << half
			*lower ^= swapped
		}
		mask ^= mask << (half / 2)
	}
}
