package report

import (
	"slices"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// An OverlapHistory is a run's overlaps with the patterns that matter to it, ready to draw at any step.
type OverlapHistory struct {
	trace    experiment.Trace
	patterns []patterns.Pattern
	whole    view.Overlaps
}

// NewOverlapHistory follows the target and a few other patterns through a trace. For a sequence it follows more.
func NewOverlapHistory(set patterns.Set, trace experiment.Trace, target int, isSequence bool) *OverlapHistory {
	count := 5
	if isSequence {
		count = 12
	}
	h := &OverlapHistory{trace: trace, whole: view.Overlaps{InLanes: isSequence}}
	for _, snapshot := range trace {
		h.whole.Steps = append(h.whole.Steps, snapshot.Step)
	}
	for _, k := range trace.Leaders(set.States(), target, count) {
		p := set.Patterns[k]
		h.patterns = append(h.patterns, p)
		h.whole.Curves = append(h.whole.Curves, view.OverlapCurve{Name: p.Name, Values: trace.Overlaps(p.State)})
	}
	return h
}

// At shows the overlaps up to where a run is. The run must be the one that was traced, at any step.
func (h *OverlapHistory) At(run engine.Run) view.Overlaps {
	past := h.trace.Before(run.Steps())
	overlaps := view.Overlaps{Progress: RunProgress(run), InLanes: h.whole.InLanes}
	overlaps.Steps = append(slices.Clip(h.whole.Steps[:past]), run.Steps())
	for i, curve := range h.whole.Curves {
		curve.Values = append(slices.Clip(curve.Values[:past]), run.Sample().Overlap(h.patterns[i].State))
		overlaps.Curves = append(overlaps.Curves, curve)
	}
	return overlaps
}
