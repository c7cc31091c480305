package experiment

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// Limits on the work of a diagnosis, which grows with the square of the patterns.
const (
	maxOverlaps = 200
	maxCompared = 2000
)

// Overlaps returns the overlap of each pair of a memory's patterns, or nil if there are more than 200.
func Overlaps(memory engine.Memory) [][]float64 {
	patterns := memory.Patterns()
	if len(patterns) > maxOverlaps {
		return nil
	}
	overlaps := make([][]float64, len(patterns))
	for j := range overlaps {
		overlaps[j] = make([]float64, len(patterns))
		for i := range j + 1 {
			overlaps[j][i] = memory.Overlap(patterns[i], j)
			overlaps[i][j] = overlaps[j][i]
		}
	}
	return overlaps
}

// A Pair is two patterns, by index.
type Pair struct{ First, Second int }

// MostAlike returns the two patterns of the greatest overlap among the first so many, which are
// all unless there are very many. With fewer than two compared, the pair means nothing.
func MostAlike(memory engine.Memory) (pair Pair, overlap float64, compared int) {
	patterns := memory.Patterns()
	compared = min(len(patterns), maxCompared, 1<<23/memory.Nodes()+maxOverlaps)
	if memory.Rule().Traits().Graded { // Levels are compared one at a time, and not 64 to a word.
		compared = min(compared, int(math.Sqrt(float64(1<<27/memory.Nodes()))))
	}
	greatest := math.Inf(-1)
	for j := range compared {
		for i := range j {
			if overlap := memory.Overlap(patterns[i], j); overlap > greatest {
				pair, greatest = Pair{i, j}, overlap
			}
		}
	}
	return pair, greatest, compared
}

// Duplicates lists the pairs of patterns that the memory sees as equal.
func Duplicates(memory engine.Memory) []Pair {
	patterns := memory.Patterns()
	order := sortedIndexes(len(patterns), func(a, b int) int {
		if byState := patterns[a].State.Compare(patterns[b].State); byState != 0 {
			return byState
		}
		return cmp.Or(
			bytes.Compare(patterns[a].Levels, patterns[b].Levels),
			bytes.Compare(patterns[a].Colours, patterns[b].Colours))
	})
	var pairs []Pair
	for i := 1; i < len(order); i++ {
		if a, b := order[i-1], order[i]; patterns[a].Equal(patterns[b]) {
			pairs = append(pairs, Pair{a, b})
		}
	}
	return pairs
}

// sortedIndexes puts the numbers from 0 up to count in an order. Of equals, the lower comes first.
func sortedIndexes(count int, compare func(a, b int) int) []int {
	order := make([]int, count)
	for k := range order {
		order[k] = k
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compare(a, b), a-b) })
	return order
}

// Ranks gives each pattern's place by the energy in its report, from 1 for the lowest. Equals share a place.
func Ranks(reports []hopfield.Report, rule hopfield.Rule) []int {
	energies := make([]float64, len(reports))
	for k, r := range reports {
		energies[k] = r.Energy
	}
	slices.Sort(energies)
	slack := 0.0
	if rule.Traits().EqualDepths {
		slack = 1e-5
	}
	ranks := make([]int, len(reports))
	for k, r := range reports {
		lower, _ := slices.BinarySearch(energies, r.Energy-float64(slack*math.Abs(r.Energy)))
		ranks[k] = lower + 1
	}
	return ranks
}
