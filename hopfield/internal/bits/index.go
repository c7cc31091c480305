package bits

import (
	"math"
	"slices"
	"sync"

	"example.com/hopnet/hopfield/internal/kernel"
	"example.com/hopnet/hopfield/internal/lazy"
)

// An Index holds the stored patterns, and lays them out in other ways when first asked.
type Index struct {
	Patterns      []Row
	Nodes         int
	lazyTable     lazy.Value[kernel.BitTable]
	lazyByNode    lazy.Value[Matrix]
	lazyNodeTable lazy.Value[kernel.BitTable]
	lazyFirstOf   lazy.Value[map[Fingerprint]int]
}

// NewIndex keeps the patterns, which must not change afterwards.
func NewIndex(patterns []Row, nodes int) *Index {
	return &Index{Patterns: patterns, Nodes: nodes}
}

// Table compares a state with every pattern at once.
func (x *Index) Table() kernel.BitTable {
	return x.lazyTable.Get(func() kernel.BitTable {
		return kernel.NewBitTable(len(x.Patterns), WordsFor(x.Nodes), func(k int) []uint64 {
			return x.Patterns[k].Words
		})
	})
}

// ByNode has a row for each node, which holds that node of every pattern.
func (x *Index) ByNode() Matrix {
	return x.lazyByNode.Get(func() Matrix { return transpose(x.Patterns, x.Nodes) })
}

// NodeTable has the rows of ByNode, to take a product with all of them at once.
func (x *Index) NodeTable() kernel.BitTable {
	return x.lazyNodeTable.Get(func() kernel.BitTable {
		byNode := x.ByNode()
		return kernel.NewBitTable(x.Nodes, WordsFor(len(x.Patterns)), func(i int) []uint64 {
			return byNode.Row(i).Words
		})
	})
}

// firstOf gives the first pattern with each fingerprint.
func (x *Index) firstOf() map[Fingerprint]int {
	return x.lazyFirstOf.Get(func() map[Fingerprint]int {
		first := make(map[Fingerprint]int, len(x.Patterns))
		for k, p := range slices.Backward(x.Patterns) {
			first[p.Fingerprint()] = k
		}
		return first
	})
}

// Find returns the index of the first pattern that equals a state, or -1.
func (x *Index) Find(state Row) int {
	const fewPatterns = 1024 // Up to this many, a map would not repay its making.
	if len(x.Patterns) <= fewPatterns {
		return slices.IndexFunc(x.Patterns, state.Equal)
	}
	if k, ok := x.firstOf()[state.Fingerprint()]; ok && x.Patterns[k].Equal(state) {
		return k
	}
	return -1
}

// Nearest returns the index of the pattern closest to a state, the first of equals, and the number of
// nodes that differ. It leaves out those that are on in unknown. The index is -1 if there is no pattern.
func (x *Index) Nearest(state, unknown Row) (index, distance int) {
	if unknown.Count() == 0 {
		if k := x.Find(state); k >= 0 {
			return k, 0
		}
	}
	x.Overlaps(state, unknown, func(overlaps []int32, known int) {
		index = Greatest(overlaps)
		if index >= 0 {
			distance = (known - int(overlaps[index])) / 2
		}
	})
	return index, distance
}

// NewOverlaps returns room for a number for each pattern, padded as the kernels need.
func (x *Index) NewOverlaps() []int32 { return make([]int32, kernel.Pad(len(x.Patterns))) }

// spareOverlaps saves a large allocation on every comparison with a large set.
var spareOverlaps = sync.Pool{New: func() any { return new([]int32) }}

// Overlaps passes use the dot product of a state with each pattern, over the
// known nodes, and the number of those. The slice has room for its padding,
// and is valid only during the call.
func (x *Index) Overlaps(state, unknown Row, use func(overlaps []int32, known int)) {
	x.OverlapsOfEach([]Query{{state, unknown}}, func(_ int, overlaps []int32) {
		use(overlaps, x.Nodes-unknown.Count())
	})
}

// A Query is a state, and a row that marks its unknown nodes. That may be the zero Row.
type Query struct{ State, Unknown Row }

// OverlapsOfEach passes use the index and the [Index.Overlaps] of each query. It reads the patterns
// once for them all, which is quicker than once for each if they are too many for the cache.
func (x *Index) OverlapsOfEach(queries []Query, use func(q int, overlaps []int32)) {
	spare := spareOverlaps.Get().(*[]int32)
	defer spareOverlaps.Put(spare)
	padded := kernel.Pad(len(x.Patterns))
	*spare = slices.Grow((*spare)[:0], len(queries)*padded)
	overlaps := (*spare)[:len(queries)*padded]
	x.compare(overlaps, queries)
	for q := range queries {
		use(q, overlaps[q*padded:][:len(x.Patterns)])
	}
}

// compare writes the padded overlaps of one query after another.
func (x *Index) compare(dst []int32, queries []Query) {
	known := NewMatrix(len(queries), x.Nodes)
	for q, query := range queries {
		mask := known.Row(q)
		for w := range mask.Words {
			mask.Words[w] = ^query.Unknown.Word(w)
		}
		mask.Trim()
	}
	const cachedBits = 8 * (16 << 10) // Every query meets this much of the table while it is in the nearest cache.
	table, padded, step := x.Table(), kernel.Pad(len(x.Patterns)), kernel.Pad(1+cachedBits/max(x.Nodes, 1))
	for first := 0; first < padded; first += step {
		for q, query := range queries {
			part := dst[q*padded:][first:min(first+step, padded)]
			table.From(first).Dots(part, query.State.Words, known.Row(q).Words)
		}
	}
}

// Greatest returns the index of the greatest overlap, the first of equals, or
// -1 if there is none. The slice must have room for its padding.
func Greatest(overlaps []int32) int {
	index := -1
	EachAbove(overlaps, func(k int) int32 {
		index = k
		return overlaps[k]
	})
	return index
}

// EachAbove calls found, in order, with the index of each overlap that is above the bar which found last returned.
// At first there is no bar, and it must never fall. The slice must have room for its padding.
func EachAbove(overlaps []int32, found func(k int) (bar int32)) {
	bar := int32(math.MinInt32)
	for start := 0; start < len(overlaps); start += kernel.Block {
		for bit := range Ones(atLeast(overlaps, start, bar+1)) {
			if k := start + bit; overlaps[k] > bar {
				bar = found(k)
			}
		}
	}
}

// AppendAtLeast appends the indexes of the overlaps that reach a bar. The slice must have room for its padding.
func AppendAtLeast(indexes []int, overlaps []int32, bar int32) []int {
	for start := 0; start < len(overlaps); start += kernel.Block {
		for bit := range Ones(atLeast(overlaps, start, bar)) {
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

// Activity is the share of all the patterns' nodes that are on.
func Activity(patterns []Row) float64 {
	on := 0
	for _, p := range patterns {
		on += p.Count()
	}
	return float64(on) / float64(len(patterns)*patterns[0].Len)
}
