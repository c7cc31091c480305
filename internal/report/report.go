// Package report turns results into what package view draws. The workbench and
// the commands share it, so that they show a result in the same way.
package report

import (
	"fmt"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// Picture shows a state.
func Picture(shape patterns.Shape, state hopfield.State) view.Picture {
	return view.Picture{Width: shape.Width, Height: shape.Height, On: state.On}
}

// Against shows a state with the nodes that differ from another picked out.
func Against(shape patterns.Shape, state, other hopfield.State) view.Picture {
	picture := Picture(shape, state)
	picture.Wrong = func(node int) bool { return state.On(node) != other.On(node) }
	return picture
}

// Unstable shows a stored pattern with the nodes that an update would flip picked out.
func Unstable(n *workspace.Network, k int) view.Picture {
	picture := Picture(n.Set.Shape, n.States[k])
	picture.Wrong = n.Reports[k].Unstable.On
	return picture
}

// Stability says whether a stored pattern is a fixed point.
func Stability(r hopfield.Report) view.Line {
	if r.Stable() {
		return view.Say(view.Good, "stable")
	}
	return view.Say(view.Bad, workspace.Count(r.Unstable.Active(), "unstable node"))
}

// Verdict says what a run came to.
func Verdict(v workspace.Verdict) view.Line {
	if v.Recalled {
		return view.Say(view.Good, v.Summary)
	}
	return view.Say(view.Bad, v.Summary)
}

// Diagnose gathers all of a diagnosis but its pattern. The network must have its reports.
func Diagnose(n *workspace.Network, bins int) view.Diagnosis {
	d := view.Diagnosis{Findings: n.Findings()}
	if overlaps := n.Overlaps(); overlaps != nil {
		count := len(overlaps)
		d.Overlaps = view.Heat{Width: count, Height: count, Exact: true, Value: func(i int) float64 { return overlaps[i/count][i%count] }}
	}
	if n.Rule().HasWeights() {
		h := n.Memory.Histogram(bins)
		d.Weights, d.Sampled = view.Histogram{Low: h.Low, High: h.High, Counts: h.Counts}, h.Sampled
	}
	return d
}

// Percent writes a share to a tenth of a percent, and never rounds one away.
func Percent(share float64) string {
	if share > 0 && share < 0.001 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// UnstableNames lists the first of the patterns that are not fixed points, or is nil.
func UnstableNames(n *workspace.Network) view.Line {
	const most = 60
	var names []string
	for k, r := range n.Reports {
		if len(names) < most && !r.Stable() {
			names = append(names, n.Set.Patterns[k].Name)
		}
	}
	if names == nil {
		return nil
	}
	return view.Say(view.Bad, "unstable: ").And(view.Plain, strings.Join(names, " "))
}
