package workspace

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// A CacheKey is all that a workspace's network depends on. Workspaces with equal keys can share one.
type CacheKey struct {
	// Training is all that the network depends on before any weights are cut.
	Training TrainingKey
	cutting  string
}

// A TrainingKey is part of a [CacheKey].
type TrainingKey struct {
	patterns *patterns.Pattern
	weights  *[]float64
	puzzle   puzzle.Puzzle
	settings string
	rule     hopfield.Rule
	// needs is zero unless the automatic rule has yet to choose.
	needs needs
}

// Identity stands for one of a workspace's lists. Those never change, so the address of the first entry will do.
func Identity[T any](list []T) *T {
	if len(list) == 0 {
		return nil
	}
	return &list[0]
}

// CacheKey returns what the workspace's network depends on.
func (w Workspace) CacheKey() CacheKey {
	s := w.Settings
	key := CacheKey{Training: TrainingKey{
		patterns: Identity(w.Set.Patterns), weights: Identity(w.Weights), puzzle: w.Puzzle,
		settings: s.Key(s.TrainingStages()), rule: w.Rule(),
	}}
	if key.Training.rule == hopfield.Auto {
		key.Training.needs = w.needs()
	}
	if s.Degrade > 0 {
		key.cutting = s.Key(settings.Cutting)
	}
	return key
}

// Options returns how the patterns are to be stored.
func (w Workspace) Options() hopfield.Options {
	options := w.Settings.Options
	options.Rule, options.Seed = w.Rule(), w.Settings.Seed
	if options.Rule != hopfield.Auto { // It would take any weights for its choice. Other rules ignore them.
		options.Weights, options.Puzzle = w.Weights, w.Puzzle
	}
	return w.withPurpose(options)
}

// Cuts returns which weights are to be cut under a rule.
func (w Workspace) Cuts(rule hopfield.Rule) hopfield.Damage {
	s := w.Settings.Applying(rule)
	return hopfield.Damage{Share: s.Degrade, Directed: s.Directed, Seed: s.Seed}
}

// Dynamics returns how the run from the cue moves under a rule.
func (w Workspace) Dynamics(rule hopfield.Rule) hopfield.Dynamics {
	dynamics := w.Settings.Applying(rule).Dynamics
	dynamics.Seed, dynamics.Update = w.cueSeed(w.Cue.Draw), w.Settings.UpdateUnder(rule)
	return dynamics
}

// IsSeeded reports whether the seed has a part in making the network under a rule.
func (w Workspace) IsSeeded(rule hopfield.Rule) bool {
	return w.Origin.DrewRandom || w.Random || w.Settings.DrawsOrCutsWeights(rule)
}
