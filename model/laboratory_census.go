package model

import (
	"cmp"
	"context"
	"fmt"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A censusEntry is the count of attractors in the laboratory.
type censusEntry struct {
	workspace workspace.Workspace
	network   *network.Network
	census    experiment.Census
	command   string
	// err says why it cannot run.
	err error
	// tiles and coverage are the result. Until there is one, coverage is "".
	tiles    []view.Tile
	coverage string
}

func newCensusEntry(ws workspace.Workspace, net *network.Network, limits *session.Limits) *censusEntry {
	const mostTiles = 120
	e := &censusEntry{
		workspace: ws, network: net,
		census:  lab.Census(ws, net, lab.DefaultSamples),
		command: lab.CensusCommand(ws, net.Rule()),
	}
	e.census.Most, e.census.Workers = mostTiles, limits.Workers()
	size := float64(e.census.Starts()) * float64(net.Memory.Nodes()) * float64(max(net.Count(), 1))
	e.err = cmp.Or(e.census.Check(), limits.AllowExperiment(size))
	return e
}

const censusTitle = "attractors"

func (e *censusEntry) title() string { return censusTitle }

func (e *censusEntry) start(s *session.Session, slot *session.Slot) error {
	if e.err != nil {
		return e.err
	}
	net, census := e.network, e.census
	session.Experiment[experiment.CensusResult]{
		Label: censusTitle, Workspace: e.workspace,
		Run: func(ctx context.Context, tell func(experiment.CensusResult, float64)) (experiment.CensusResult, error) {
			return census.Run(ctx, func(done float64) { tell(experiment.CensusResult{}, done) })
		},
		Finish: func(result experiment.CensusResult) {
			e.tiles, e.coverage = report.AttractorTiles(net, result, census.Most), report.Coverage(net, result)
		},
	}.Start(s, slot)
	return nil
}

func (e *censusEntry) page(number, width, height int) labPage {
	const question = "Where do runs from random states end, and how often?"
	const tileWidth, tileHeight = 17, 7
	if e.err != nil {
		return labPage{body: view.Note(e.err.Error()), about: question}
	}
	stack := view.Stack{Top: view.Note("Enter runs the experiment."), Lines: commandLines(e.command, width)}
	if e.coverage == "" {
		return labPage{body: stack, about: question}
	}
	if len(e.tiles) == 0 {
		stack.Top = view.Note("No run reached an attractor.")
		return labPage{body: stack, about: e.coverage}
	}
	tilesOnAPage := max((width+1)/(tileWidth+1), 1) * max((height-len(stack.Lines))/tileHeight, 1)
	last := (len(e.tiles) - 1) / tilesOnAPage
	first := min(number, last) * tilesOnAPage
	end := min(first+tilesOnAPage, len(e.tiles))
	stack.Top = view.GalleryOf(e.tiles[first:end], tileWidth)
	note := fmt.Sprintf("← → %d to %d, by share", first+1, end)
	return labPage{body: stack, note: note, about: e.coverage, last: last}
}
