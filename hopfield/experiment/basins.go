package experiment

import (
	"bytes"
	"cmp"
	"slices"
)

// basins count the starts that reached each attractor.
type basins struct {
	attractors []Attractor
	// positions finds an attractor by its state.
	positions          map[string]int
	starts, unfinished int
}

func (b *basins) add(a Attractor) {
	key := string(a.Levels)
	if a.Levels == nil {
		key = a.State.String()
	}
	at, isKnown := b.positions[key]
	if !isKnown {
		if b.positions == nil {
			b.positions = map[string]int{}
		}
		b.positions[key] = len(b.attractors)
		b.attractors = append(b.attractors, a)
		return
	}
	// States that round to the same levels differ a little in energy. The least does not depend on their order.
	known := &b.attractors[at]
	known.Starts += a.Starts
	known.Energy = min(known.Energy, a.Energy)
}

func (b *basins) merge(other basins) {
	b.starts += other.starts
	b.unfinished += other.unfinished
	for _, a := range other.attractors {
		b.add(a)
	}
}

func deeperFirst(a, b Attractor) int {
	return cmp.Or(cmp.Compare(a.Energy, b.Energy), a.State.Compare(b.State), bytes.Compare(a.Levels, b.Levels))
}

func widerFirst(a, b Attractor) int {
	if a.Starts != b.Starts {
		return cmp.Compare(b.Starts, a.Starts)
	}
	return deeperFirst(a, b)
}

// widest returns so many attractors in order, without sorting the rest.
func widest(attractors []Attractor, count int) []Attractor {
	var kept []Attractor
	hasCutoff := false
	for _, a := range attractors {
		if hasCutoff && widerFirst(a, kept[count-1]) > 0 {
			continue
		}
		kept = append(kept, a)
		if len(kept) == 2*count {
			slices.SortFunc(kept, widerFirst)
			kept, hasCutoff = kept[:count], true
		}
	}
	slices.SortFunc(kept, widerFirst)
	return kept[:count]
}

// joinNeighbours makes one attractor of graded end states that are all but equal. A graded run
// stops a little short of its fixed point, and on the side that it came from.
func joinNeighbours(ends []Attractor) []Attractor {
	const tolerance = 12 // levels, of 255
	slices.SortFunc(ends, deeperFirst)
	var joined []Attractor
	for _, end := range ends {
		at := slices.IndexFunc(joined, func(deeper Attractor) bool {
			return slices.EqualFunc(deeper.Levels, end.Levels, func(a, b uint8) bool {
				return max(a, b)-min(a, b) <= tolerance
			})
		})
		if at < 0 {
			joined = append(joined, end)
		} else {
			joined[at].Starts += end.Starts
		}
	}
	return joined
}
