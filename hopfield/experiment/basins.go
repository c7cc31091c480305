package experiment

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/hopnet/hopfield"
)

// A basin is an attractor as it is counted. There may be a million, so it is kept small.
type basin struct {
	state hopfield.State
	// levels is nil in an on/off memory. In colour it has the greys, and then the colours.
	levels         hopfield.Levels
	energy         float64
	period, starts int32
}

func (b *basin) key() string {
	if b.levels != nil {
		return string(b.levels)
	}
	return b.state.String()
}

// basins count the starts that reached each attractor, by its key.
type basins map[string]*basin

func (b basins) add(key string, more *basin) {
	known := b[key]
	if known == nil {
		b[key] = more
		return
	}
	known.starts += more.starts
	// States that round to the same levels differ a little in energy. The least does not depend on their order.
	known.energy = min(known.energy, more.energy)
}

func deeperFirst(a, b *basin) int {
	return cmp.Or(cmp.Compare(a.energy, b.energy), a.state.Compare(b.state), bytes.Compare(a.levels, b.levels))
}

func widerFirst(a, b *basin) int {
	if a.starts != b.starts {
		return cmp.Compare(b.starts, a.starts)
	}
	return deeperFirst(a, b)
}

// widest returns so many attractors in order, without sorting the rest.
func widest(all []*basin, count int) []Attractor {
	var kept []*basin
	hasCutoff := false
	for _, a := range all {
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
	attractors := make([]Attractor, count)
	for i, b := range kept[:count] {
		sample := hopfield.Sample{State: b.state, Levels: b.levels}
		if nodes := b.state.Len(); len(b.levels) > nodes {
			sample.Levels, sample.Colours = b.levels[:nodes], b.levels[nodes:]
		}
		attractors[i] = Attractor{Sample: sample, Period: int(b.period), Energy: b.energy, Starts: int(b.starts)}
	}
	return attractors
}

// joinNeighbours makes one attractor of graded end states that are all but equal. A graded run
// stops a little short of its fixed point, and on the side that it came from.
func joinNeighbours(ends []*basin) []*basin {
	const tolerance = 12 // levels, of 255
	slices.SortFunc(ends, deeperFirst)
	var joined []*basin
	for _, end := range ends {
		at := slices.IndexFunc(joined, func(deeper *basin) bool {
			return slices.EqualFunc(deeper.levels, end.levels, func(a, b uint8) bool {
				return max(a, b)-min(a, b) <= tolerance
			})
		})
		if at < 0 {
			joined = append(joined, end)
		} else {
			joined[at].starts += end.starts
		}
	}
	return joined
}
