package report

import (
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// RunProgress counts a run's steps, for the views of the Energy panel.
func RunProgress(run engine.Run) view.RunProgress {
	return view.RunProgress{
		Steps: run.Steps(), PerSweep: run.StepsPerSweep(), Sweeps: run.Sweeps(), Flips: run.Flips(),
		Energy: run.Energy(),
	}
}

// A Relief is a landscape made ready to draw, at any step of its run.
type Relief struct {
	*experiment.Landscape
	// Stills has a picture for each of the ground's valleys.
	Stills []Still
	ground view.Landscape
}

// NewRelief names the valleys in a landscape of the network's energy.
func NewRelief(n *network.Network, l *experiment.Landscape) *Relief {
	r := &Relief{Landscape: l}
	for _, point := range l.Ground {
		r.ground.Ground = append(r.ground.Ground, pointOf(point))
	}
	addValley := func(point int, name view.Span, still Still) {
		if last := len(r.Stills) - 1; last >= 0 && r.ground.Valleys[last].At == pointOf(l.Ground[point]) {
			r.ground.Valleys[last].Name.Text += ", " + name.Text // Equal patterns share a valley.
			return
		}
		r.Stills = append(r.Stills, still)
		valley := view.Valley{At: pointOf(l.Ground[point]), Name: name, Picture: still.Picture()}
		r.ground.Valleys = append(r.ground.Valleys, valley)
	}
	for _, valley := range l.Valleys {
		k := valley.Pattern
		if k == l.Nearest && l.Settled && l.Outcome.Kind != hopfield.Stored {
			name := view.Span{Text: string(l.Outcome.Kind), Tone: view.Bad}
			addValley(l.Bottom, name, StillLike(n.Set, k, l.Trace[len(l.Trace)-1].Sample))
		}
		name := view.Span{Text: Name(n, k), Tone: view.Strong}
		if !n.Report(k).Stable() {
			name.Tone, r.ground.HasUnstable = view.Dim, true
			name.Text = view.UnstableMark + name.Text
		}
		addValley(valley.Point, name, StillLike(n.Set, k, n.Pattern(k)))
	}
	r.ground.Scope = "a path through " + Count(n.Count(), "pattern")
	if len(l.Valleys) < n.Count() {
		r.ground.Scope = fmt.Sprintf("a path through %d of the %d patterns", len(l.Valleys), n.Count())
	}
	return r
}

func pointOf(p experiment.GroundPoint) view.Point { return view.Point{X: p.Along, Y: p.Energy} }

// Empty shows the landscape with no marble, under the progress of any run.
func (r *Relief) Empty(run engine.Run) view.Landscape {
	l := r.ground
	l.Progress = RunProgress(run)
	return l
}

// At shows the landscape with the marble where a run is. The run must be the one that was surveyed, at any step.
func (r *Relief) At(run engine.Run) view.Landscape { return r.withMarble(r.Empty(run), run.Energy()) }

// AtEnd shows the landscape with the marble where the run ends.
func (r *Relief) AtEnd() view.Landscape {
	return r.withMarble(r.ground, r.Trace[len(r.Trace)-1].Energy)
}

func (r *Relief) withMarble(l view.Landscape, energy float64) view.Landscape {
	l.Cue, l.Marble = pointOf(r.Ground[r.Cue]), new(pointOf(r.Place(energy)))
	return l
}

// Survey asks for the landscape around the run of a workspace's cue, once that is prepared.
func Survey(n *network.Network, ws workspace.Workspace, cue workspace.Prepared, rival int) experiment.Survey {
	survey := experiment.Survey{
		Memory: n.Memory, Pattern: experiment.None, Rival: rival, Cue: cue.Sample, Dynamics: ws.Dynamics(n.Rule()),
	}
	if ws.Cue.HasTarget {
		survey.Pattern = ws.Cue.Pattern
	}
	return survey
}
