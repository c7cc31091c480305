// Package distance finds the stored patterns that are near a state, by the
// squared distance between their levels. Distances are whole numbers, in
// squared levels, so every path through the package gives the same result.
//
// A search does not list distances. It reports each pattern that is within a
// limit, and its caller lowers the limit as it learns more. A lone query uses partial distance search:
// it abandons a pattern as soon as part of its distance passes the limit. Queries
// that come together share each block of patterns while it is in the cache.
package distance

import (
	"cmp"
	"math"
	"slices"
)

// NoLimit is more than any distance.
const NoLimit = math.MaxInt64 / 2

// headNodes is how many nodes a lone query compares before it reads a whole pattern.
const headNodes = 64

// An Index holds patterns for searching. It never changes, so goroutines may share it.
type Index struct {
	rows [][]uint8
	// head lists the nodes that vary most among the patterns, and heads holds
	// each pattern's levels at them. Both are nil where that would save nothing.
	head  []int
	heads [][]uint8
}

// NewIndex indexes one or more rows of equal length. It keeps them, so they must not change afterwards.
func NewIndex(rows [][]uint8) *Index {
	x := &Index{rows: rows}
	if len(rows[0]) < 4*headNodes || len(rows) < headNodes {
		return x
	}
	x.head = mostVaried(rows, headNodes)
	x.heads = make([][]uint8, len(rows))
	levels := make([]uint8, len(rows)*headNodes)
	for k, row := range rows {
		x.heads[k] = levels[k*headNodes:][:headNodes]
		for h, i := range x.head {
			x.heads[k][h] = row[i]
		}
	}
	return x
}

// mostVaried picks count nodes: every third of those that vary most. Neighbours
// in a picture say much the same, so nodes that are spread out tell more apart.
func mostVaried(rows [][]uint8, count int) []int {
	variances := nodeVariances(rows)
	order := make([]int, len(variances))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(variances[j], variances[i]) })
	const spacing = 3
	varied := order[:spacing*count]
	slices.Sort(varied)
	picked := make([]int, count)
	for h := range picked {
		picked[h] = varied[h*spacing]
	}
	return picked
}

// nodeVariances is in proportion to each node's variance over a few hundred of the rows.
func nodeVariances(rows [][]uint8) []int64 {
	const sampleSize = 256
	sums, variances := make([]int64, len(rows[0])), make([]int64, len(rows[0]))
	count := min(len(rows), sampleSize)
	for k := range count {
		for i, level := range rows[k*len(rows)/count] {
			sums[i] += int64(level)
			variances[i] += int64(level) * int64(level)
		}
	}
	for i, sum := range sums {
		variances[i] = int64(count)*variances[i] - sum*sum
	}
	return variances
}
