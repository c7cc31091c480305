package report

import (
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/view"
)

// Coverage says how many attractors a census found, and from which starts.
func Coverage(l experiment.Landscape) string {
	starts := fmt.Sprintf("sampled from %d random starts", l.Starts)
	switch {
	case l.Partial():
		starts = fmt.Sprintf("partial: from %d of %d starts", l.Starts, l.Planned)
	case l.Exhaustive:
		starts = fmt.Sprintf("from all %d states", l.Starts)
	}
	if l.Unfinished > 0 {
		starts += fmt.Sprintf("; %d hit the sweep limit", l.Unfinished)
	}
	return Count(len(l.Attractors), "attractor") + ", " + starts
}

// Attractor names an attractor.
func Attractor(n *network.Network, a experiment.Attractor) view.Span {
	if a.Period > 1 {
		return view.Span{Text: fmt.Sprintf("cycle of %d", a.Period), Tone: view.Warn}
	}
	outcome := hopfield.Classify(n.States, a.State)
	if outcome.Kind == hopfield.Stored {
		return view.Span{Text: Outcome(n, outcome), Tone: view.Good}
	}
	return view.Span{Text: Outcome(n, outcome)}
}

// AttractorTiles pictures the attractors with the widest basins.
func AttractorTiles(n *network.Network, l experiment.Landscape, most int) []view.Tile {
	var tiles []view.Tile
	for _, a := range l.Attractors[:min(len(l.Attractors), most)] {
		tiles = append(tiles, view.Tile{
			Picture: Picture(n.Set.Shape, hopfield.Sample{State: a.State}), Title: view.Line{Attractor(n, a)},
			Notes: view.Lines{view.Say(view.Plain, Percent(l.Share(a))).And(view.Dim, " E "+view.Number(a.Energy))},
		})
	}
	return tiles
}
