package distance

// The loops in which a search spends its time are written in plain Go here, and
// again in assembly for amd64 processors that have AVX2 or AVX-512 with VNNI.

const (
	// lanes is how many rows, and how many queries, a kernel takes at a time. Rows come in whole multiples of it.
	lanes = 4
	// stretch is the most nodes that a kernel takes at a time. Its sums then fit in 32 bits.
	stretch = 1024
	// avx2Nodes is how many nodes the AVX2 kernels take at a time. Plain Go does what is left over.
	avx2Nodes = 16
)

// vectorNodes is how many of some nodes AVX2 can take.
func vectorNodes(nodes int) int {
	if !hasAVX2 {
		return 0
	}
	return nodes - nodes%avx2Nodes
}

// addSquares adds to sums[k] the squared distance between rows[k] and the target, over the nodes from up to end.
func addSquares(sums []int64, rows [][]uint8, t target, from, end int) {
	whole := from + vectorNodes(end-from)
	switch {
	case hasVNNI:
		addSquaresVNNI(sums[:len(rows)], rows, t.levels[:end], t.known[:end], from)
		return
	case hasAVX2 && whole > from:
		addSquaresAVX2(sums[:len(rows)], rows, t.levels[:whole], t.known[:whole], from)
		from = whole
	}
	if from < end {
		addSquaresGo(sums, rows, t, from, end)
	}
}

func addSquaresGo(sums []int64, rows [][]uint8, t target, from, end int) {
	levels, known := t.levels[from:end], t.known[from:end]
	for k, row := range rows {
		var sum int32
		for i, level := range row[from:end] {
			difference := int32(int16(level)&known[i] - levels[i])
			sum += difference * difference
		}
		sums[k] += int64(sum)
	}
}

// subtractDots takes from sums[q][k] twice the dot product of queries[q] and rows[k], over the nodes from up to end.
func subtractDots(sums *[lanes][]int64, rows [][]uint8, queries *[lanes][]int8, from, end int) {
	whole := from + vectorNodes(end-from)
	switch {
	case hasVNNI:
		subtractDotsVNNI(sums, rows, queries, from, end)
		return
	case hasAVX2 && whole > from:
		subtractDotsAVX2(sums, rows, queries, from, whole)
		from = whole
	}
	if from < end {
		subtractDotsGo(sums, rows, queries, from, end)
	}
}

func subtractDotsGo(sums *[lanes][]int64, rows [][]uint8, queries *[lanes][]int8, from, end int) {
	for q, query := range queries {
		query = query[from:end]
		for k, row := range rows {
			var dot int32
			for i, level := range row[from:end] {
				dot += int32(level) * int32(query[i])
			}
			sums[q][k] -= 2 * int64(dot)
		}
	}
}

// firstAtMost returns the first index, from the given one on, of a value within the limit, or else len(values).
func firstAtMost(values []int64, from int, limit int64) int {
	if hasAVX2 {
		from = skipAboveAVX2(values, from, limit)
	}
	return firstAtMostGo(values, from, limit)
}

func firstAtMostGo(values []int64, from int, limit int64) int {
	for from < len(values) && values[from] > limit {
		from++
	}
	return from
}
