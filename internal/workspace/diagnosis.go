package workspace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hopnet/hopfield"
)

// Limits on the work of a diagnosis, which grows with the square of the patterns.
const (
	MaxOverlaps = 200
	maxCompared = 2000
)

// Stability says how many patterns are fixed points. It needs the reports.
func (n *Network) Stability() string {
	switch held := hopfield.Held(n.Reports); {
	case held == 1 && len(n.Reports) == 1:
		return "1 of 1 is stable"
	case held == 2 && len(n.Reports) == 2:
		return "both are stable"
	case held == len(n.Reports):
		return fmt.Sprintf("all %d are stable", held)
	default:
		return fmt.Sprintf("%d of %d are stable", held, len(n.Reports))
	}
}

// Ranks gives each pattern's place by energy, the lowest first. Equals share a place. It needs the reports.
func (n *Network) Ranks() []int {
	energies, ranks := make([]float64, len(n.Reports)), make([]int, len(n.Reports))
	for k, r := range n.Reports {
		energies[k] = r.Energy
	}
	slices.Sort(energies)
	slack := 0.0
	if n.Rule() == hopfield.Projection { // Its patterns lie equally deep, but for the rounding of its weights.
		slack = 1e-5
	}
	for k, r := range n.Reports {
		lower, _ := slices.BinarySearch(energies, r.Energy-slack*math.Abs(r.Energy))
		ranks[k] = lower + 1
	}
	return ranks
}

// Overlaps returns the overlap of each pair of patterns, or nil if there are more than [MaxOverlaps].
func (n *Network) Overlaps() [][]float64 {
	if len(n.States) > MaxOverlaps {
		return nil
	}
	overlaps := make([][]float64, len(n.States))
	for i, a := range n.States {
		for _, b := range n.States {
			overlaps[i] = append(overlaps[i], a.Overlap(b))
		}
	}
	return overlaps
}

// Findings are sentences on how well the rule suits the patterns. They need the reports.
func (n *Network) Findings() []string {
	stability := n.Stability()
	if hopfield.Held(n.Reports) < len(n.Reports) {
		stability += "; an unstable pattern cannot be recalled"
	}
	all := []string{n.Notice(), stability, n.load(), n.mostAlike(), n.duplicates(), n.bias()}
	return slices.DeleteFunc(all, func(finding string) bool { return finding == "" })
}

func (n *Network) load() string {
	count, nodes := len(n.States), n.Memory.Nodes()
	load := fmt.Sprintf("the load is %.3g patterns per node", float64(count)/float64(nodes))
	switch capacity := n.Memory.Capacity(); {
	case math.IsNaN(capacity):
		return load
	case capacity > 1e6:
		return fmt.Sprintf("%s; the capacity of %s is over a million random patterns", load, n.Rule())
	case capacity < float64(count):
		return fmt.Sprintf("%s, over the capacity of %s: about %.0f random patterns", load, n.Rule(), math.Floor(capacity))
	default:
		return fmt.Sprintf("%s; the capacity of %s is about %.0f random patterns", load, n.Rule(), math.Floor(capacity))
	}
}

func (n *Network) mostAlike() string {
	compared := n.States[:min(len(n.States), maxCompared, 1<<23/n.Memory.Nodes()+MaxOverlaps)]
	first, second, least := 0, 0, math.MaxInt
	for j, b := range compared {
		for i, a := range compared[:j] {
			if d := a.Distance(b); d < least {
				first, second, least = i, j, d
			}
		}
	}
	if second == 0 {
		return ""
	}
	among := ""
	if len(compared) < len(n.States) {
		among = fmt.Sprintf(" of the first %d", len(compared))
	}
	return fmt.Sprintf("most alike%s are %s and %s, with overlap %+.2f; random patterns are within about ±%.2f", among,
		n.name(first), n.name(second), compared[first].Overlap(compared[second]), min(2/math.Sqrt(float64(n.Memory.Nodes())), 1))
}

func (n *Network) duplicates() string {
	order := make([]int, len(n.States))
	for k := range order {
		order[k] = k
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(n.States[a].Compare(n.States[b]), a-b) })
	var pairs []string
	for i := 1; i < len(order); i++ {
		if a, b := order[i-1], order[i]; n.States[a].Equal(n.States[b]) {
			pairs = append(pairs, n.name(a)+" = "+n.name(b))
		}
	}
	const shown = 5
	if len(pairs) > shown {
		pairs = append(pairs[:shown], fmt.Sprintf("and %d more", len(pairs)-shown))
	}
	if pairs == nil {
		return ""
	}
	return "duplicates: " + strings.Join(pairs, ", ")
}

func (n *Network) bias() string {
	on := 0
	for _, state := range n.States {
		on += state.Active()
	}
	share := float64(on) / float64(len(n.States)*n.Memory.Nodes())
	if math.Abs(share-0.5) < 0.1 {
		return ""
	}
	return fmt.Sprintf("%.0f%% of the nodes are on; so far from half, patterns share a background, which Hebb handles badly", 100*share)
}
