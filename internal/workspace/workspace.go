// Package workspace joins patterns and settings into a memory and a run, puts
// the results in words, and saves the whole. The screen and the commands both
// work through it, so they cannot disagree.
package workspace

import (
	"maps"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// A Workspace is everything that a user has set up. It is a value: its methods
// return changed copies, and nothing that it refers to is ever modified.
type Workspace struct {
	// Name is what to call the patterns on screen.
	Name     string
	Set      patterns.Set
	Settings Settings
	// Random is set while the patterns follow the count, nodes, activity and seed settings.
	Random bool
	// Weights, if not nil, is the matrix of the rule [hopfield.Given].
	Weights [][]float64
	// Cues are the user's own, from files.
	Cues []Cue
	Cue  Cue
	// Step is the position in the run from the cue.
	Step int
	// Origin tells how a command could load these patterns. It has no Args once they are edited.
	Origin Origin
	// Loaded is the patterns before any edit, as they came from the source called LoadedFrom.
	Loaded     patterns.Set
	LoadedFrom string
	// File is the workspace file that this was opened from or saved as, if any.
	File string
}

// An Origin is a source of patterns as a command line names it.
type Origin struct {
	Args []string
	// Settings are those that the arguments bring with them.
	Settings Settings
}

// Edited reports whether the patterns have changed since they were loaded or saved.
func (w Workspace) Edited() bool { return w.Origin.Args == nil }

// Changed returns the settings that the user has moved from those that came with the patterns.
func (w Workspace) Changed() Values {
	changed, original := w.Settings.Values(), w.Origin.Settings.Values()
	maps.DeleteFunc(changed, func(name, value string) bool { return value == original[name] || value == string(hopfield.Given) })
	return changed
}

// Selected returns the pattern that cues are made from.
func (w Workspace) Selected() patterns.Pattern { return w.Set.Patterns[w.Cue.Pattern] }

// WithSettings changes the settings, and returns to the cue.
func (w Workspace) WithSettings(s Settings) (Workspace, error) {
	was := w.Settings
	w.Settings, w.Step = s, 0
	if !w.Random || s.Count == was.Count && s.Nodes == was.Nodes && s.Activity == was.Activity && s.Seed == was.Seed {
		return w, nil
	}
	shape := w.Set.Shape
	if shape.Nodes() != s.Nodes {
		shape = patterns.Squarest(s.Nodes)
	}
	if err := patterns.CheckSize(shape, s.Count); err != nil {
		return w, err
	}
	w = w.withSet(patterns.Random(shape, s.Count, s.Activity, s.Seed))
	w.Loaded = w.Set
	return w.WithCue(w.NoisyCue(min(w.Cue.Pattern, s.Count-1))), nil
}

// WithPatterns puts edited patterns in place, and shows the one at index k.
func (w Workspace) WithPatterns(set patterns.Set, k int) Workspace {
	w = w.withSet(set)
	w.Random, w.Origin.Args = false, nil
	return w.WithCue(w.CleanCue(k))
}

// withSet lets go of whatever does not fit the set's shape.
func (w Workspace) withSet(set patterns.Set) Workspace {
	if set.Shape != w.Set.Shape {
		w.Cues, w.Weights = nil, nil
		if w.Settings.Rule == hopfield.Given {
			w.Settings.Rule = hopfield.Auto
		}
	}
	w.Set = set
	return w
}

// Blank returns a workspace with one empty pattern to draw on.
func Blank(shape patterns.Shape) Workspace {
	w := Workspace{Name: "drawing", Settings: Defaults(), Origin: Origin{Settings: Defaults()}, Loaded: patterns.Blank(shape)}
	return w.WithPatterns(w.Loaded, 0)
}

// Rules lists the rules that can store the patterns.
func (w Workspace) Rules() []hopfield.Rule {
	var rules []hopfield.Rule
	for _, rule := range hopfield.Rules() {
		if !rule.NeedsMatrix() || w.Set.Shape.Nodes() <= hopfield.MaxMatrixNodes {
			rules = append(rules, rule)
		}
	}
	if w.Weights != nil {
		rules = append(rules, hopfield.Given)
	}
	return rules
}

// Dynamics returns how the run from the cue moves.
func (w Workspace) Dynamics() hopfield.Dynamics {
	s := w.Settings
	return hopfield.Dynamics{Update: s.Update, Temperature: s.Temperature, MaxSweeps: s.MaxSweeps, Seed: w.cueSeed()}
}

func (w Workspace) options() hopfield.Options {
	s := w.Settings
	options := hopfield.Options{
		Rule: s.Rule, Coding: s.Coding, SelfWeights: s.SelfWeights, Degree: s.Degree,
		Directed: s.Directed, Seed: s.Seed, Weights: w.Weights,
	}
	if s.HasThreshold {
		options.Threshold = &s.Threshold
	}
	return options
}
