package report

import (
	"fmt"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/view"
)

// Coverage says how many attractors a census found, and from which starts.
func Coverage(n *network.Network, census experiment.CensusResult) string {
	starts := fmt.Sprintf("sampled from %d random starts", census.Starts)
	switch {
	case census.Partial():
		starts = fmt.Sprintf("partial: from %d of %d starts", census.Starts, census.Planned)
	case census.Exhaustive && n.Rule().Traits().Graded:
		starts = fmt.Sprintf("from all %d on/off states", census.Starts)
	case census.Exhaustive:
		starts = fmt.Sprintf("from all %d states", census.Starts)
	}
	var unfinished, unlisted string
	if census.Unfinished > 0 {
		unfinished = fmt.Sprintf("%d hit the sweep limit", census.Unfinished)
	}
	if len(census.Attractors) < census.Found {
		unlisted = fmt.Sprintf("the %d widest are listed", len(census.Attractors))
	}
	return joinClauses("; ", Count(census.Found, "attractor")+", "+starts, unfinished, unlisted)
}

// attractorName names an attractor by what it is in terms of the stored patterns.
func attractorName(n *network.Network, a experiment.Attractor) view.Span {
	isStored := a.Outcome.Kind == hopfield.Stored
	playsAll := n.Rule().Traits().Sequence && a.Period == len(n.Set.Patterns)
	switch {
	case playsAll && isStored:
		return view.Span{Text: "the sequence", Tone: view.Good}
	case playsAll && a.Outcome.Kind == hopfield.Inverse:
		return view.Span{Text: "its inverse"}
	case a.Period > 1:
		return view.Span{Text: fmt.Sprintf("cycle of %d", a.Period), Tone: view.Warn}
	case len(n.Set.Patterns) == 0:
		return view.Span{Text: "fixed point"}
	case isStored:
		return view.Span{Text: Outcome(n, a.Outcome), Tone: view.Good}
	}
	return view.Span{Text: Outcome(n, a.Outcome)}
}

// AttractorTiles pictures the attractors with the widest basins.
func AttractorTiles(n *network.Network, census experiment.CensusResult, most int) []view.Tile {
	var tiles []view.Tile
	for _, a := range census.Attractors[:min(len(census.Attractors), most)] {
		figures := view.Say(view.Plain, Percent(census.Share(a))).And(view.Dim, " E "+view.Number(a.Energy))
		tiles = append(tiles, view.Tile{
			Picture: Picture(n.Set.Shape, a.Sample),
			Title:   view.Line{attractorName(n, a)},
			Notes:   view.Lines{figures},
		})
	}
	return tiles
}

// StatesFitInRows reports whether [AttractorTable] writes the states out, so that they need no pictures.
func StatesFitInRows(n *network.Network) bool {
	return n.Memory.Nodes() <= experiment.MaxExhaustiveNodes && !n.Rule().Traits().Graded
}

// AttractorTable lists the attractors.
func AttractorTable(n *network.Network, census experiment.CensusResult) view.Lines {
	head := []string{"", "outcome", "energy", "share", ""}
	if StatesFitInRows(n) {
		head[4] = "state"
	}
	rows := make([]view.Line, len(census.Attractors))
	for i, a := range census.Attractors {
		rows[i] = view.Line{
			{Text: strconv.Itoa(i + 1), Tone: view.Dim},
			attractorName(n, a),
			{Text: view.Number(a.Energy)},
			{Text: Percent(census.Share(a))},
		}
		if StatesFitInRows(n) {
			rows[i] = rows[i].And(view.Plain, a.State.String())
		}
	}
	return view.Table("rlrrl", head, rows)
}
