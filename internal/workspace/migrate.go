package workspace

import (
	"context"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// migrate gives a workspace that was read from an earlier version of the format the meaning that it had then.
func migrate(ctx context.Context, w Workspace, version int) (Workspace, error) {
	w.Set.Range = trueRange(w.Set)
	if version < 4 && w.Settings.Rule == hopfield.Given {
		w.Settings = inOwnUnits(w.Settings, w.Set.Shape.Nodes())
	}
	if version == 1 {
		return migrateVersion1(ctx, w)
	}
	return w, nil
}

// inOwnUnits puts in the factor of N by which a threshold and a temperature were multiplied under given weights.
func inOwnUnits(s settings.Settings, nodes int) settings.Settings {
	s.Temperature = settings.Round(float64(nodes)*s.Temperature, 15)
	if s.Threshold != nil {
		s.Threshold = new(hopfield.Bias(nodes, *s.Threshold))
	}
	return s
}

// trueRange mends the range of numbers that all lay within 0 to 1. Up to 0.2.0 it was saved as just that,
// though the patterns had been cut into on and off at the middle of their own range, as their cues must be.
func trueRange(set patterns.Set) patterns.Range {
	isCutElsewhere := func(p patterns.Pattern) bool {
		for i, level := range p.Levels {
			if on := p.State.On(i); on && level < hopfield.MaxLevel/2 || !on && level > hopfield.MaxLevel/2+1 {
				return true
			}
		}
		return false
	}
	if set.Range != (patterns.Range{High: 1}) || !slices.ContainsFunc(set.Patterns, isCutElsewhere) {
		return set.Range
	}
	levels := patterns.LevelRange(set.Patterns...)
	return patterns.Range{Low: levels.Low / hopfield.MaxLevel, High: levels.High / hopfield.MaxLevel}
}

func migrateVersion1(ctx context.Context, w Workspace) (Workspace, error) {
	if w.Settings.Update == hopfield.Sequential { // It was the default, which is now the rule's own order.
		w.Settings.Update = ""
	}
	for k := range w.Set.Patterns {
		p := &w.Set.Patterns[k]
		p.Numbered = p.Name == strconv.Itoa(k+1)
	}
	for i := range w.Cues { // Only the cues of --from were aimed.
		w.Cues[i].FromFile = !w.Cues[i].HasTarget
	}
	if w.Settings.Rule != hopfield.Auto {
		return w, nil
	}
	rule, err := version1Choice(ctx, w)
	return w.pinnedAsSaved(rule), err
}

// version1Choice is the rule that auto meant in version 1, which did not save it: Hebb if that
// holds every pattern, else projection up to N/2 patterns, and else the exponential memory.
func version1Choice(ctx context.Context, w Workspace) (hopfield.Rule, error) {
	options := w.Settings.Options
	options.Rule = hopfield.Hebb
	memory, err := hopfield.Store(ctx, w.Set.States(), options)
	if err != nil {
		return "", err
	}
	reports, err := memory.Examine(ctx, nil)
	switch {
	case err != nil:
		return "", err
	case hopfield.Held(reports) == len(reports):
		return hopfield.Hebb, nil
	case 2*len(reports) <= memory.Nodes():
		return hopfield.Projection, nil
	}
	return hopfield.Exponential, nil
}
