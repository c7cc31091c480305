package workspace

import (
	"cmp"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// A CacheKey is all that a workspace's network depends on. Workspaces with equal keys can share one.
type CacheKey struct {
	// Training is all that the network depends on before any weights are cut.
	Training TrainingKey
	cutting  string
}

// A TrainingKey is part of a [CacheKey]. Lists never change, so the address of a first entry identifies one.
type TrainingKey struct {
	patterns *patterns.Pattern
	weights  *[]float64
	settings string
	// The rest are set only under the automatic rule, whose choice they sway.
	cues                 *Cue
	cutsWeights, hasHeat bool
}

func first[T any](list []T) *T {
	if len(list) == 0 {
		return nil
	}
	return &list[0]
}

// CacheKey returns what the workspace's network depends on.
func (w Workspace) CacheKey() CacheKey {
	s, stages := w.Settings, settings.Training
	if s.Rule.Traits().RandomWeights {
		stages |= settings.RandomWeights
	}
	key := CacheKey{Training: TrainingKey{
		patterns: first(w.Set.Patterns), weights: first(w.Weights), settings: s.Key(stages),
	}}
	if s.Rule == hopfield.Auto {
		key.Training.cues = first(w.Cues)
		key.Training.cutsWeights = s.Degrade > 0
		key.Training.hasHeat = s.Temperature > 0 && w.Set.HasGreys()
	}
	if s.Degrade > 0 {
		key.cutting = s.Key(settings.Cutting)
	}
	return key
}

// A pin is the automatic rule's choice, kept so that a saved workspace reopens
// on the same rule. It holds until the patterns or the way of storing them change.
type pin struct {
	rule hopfield.Rule
	key  TrainingKey
}

func (w Workspace) pinKey() TrainingKey {
	w.Cues, w.Settings.Beta = nil, 0
	return w.CacheKey().Training
}

// Pinned returns the workspace with a rule noted as the automatic rule's choice.
func (w Workspace) Pinned(rule hopfield.Rule) Workspace {
	if w.Settings.Rule == hopfield.Auto {
		w.pin = pin{rule, w.pinKey()}
	}
	return w
}

// PinnedRule returns the rule that the automatic rule has chosen before, or "" if it must choose now.
func (w Workspace) PinnedRule() hopfield.Rule {
	if w.pin.rule == "" || w.pin.key != w.pinKey() {
		return ""
	}
	return w.pin.rule
}

// Rule returns the rule to store by: the pinned one, or else that of the settings.
func (w Workspace) Rule() hopfield.Rule { return cmp.Or(w.PinnedRule(), w.Settings.Rule) }

// Options returns how the patterns are to be stored.
func (w Workspace) Options() hopfield.Options {
	options := w.Settings.Options
	options.Rule = w.Rule()
	options.Seed = w.Settings.Seed
	if options.Rule.Traits().GivenWeights {
		options.Weights = w.Weights
	}
	if options.Rule == hopfield.Auto {
		options.WillDegrade = w.Settings.Degrade > 0
		options.Cues = make([]hopfield.Sample, 0, len(w.Cues))
		for _, cue := range w.Cues {
			if cue.FromFile {
				options.Cues = append(options.Cues, cue.Base)
			}
		}
	}
	return options
}

// Samples returns the patterns to store. Above temperature 0 the automatic rule
// gets them without greys, so that it does not choose a memory with no temperature.
func (w Workspace) Samples() []hopfield.Sample {
	if w.Rule() == hopfield.Auto && w.Settings.Temperature > 0 {
		return hopfield.Samples(w.Set.States())
	}
	return w.Set.Samples()
}

// Cuts returns which weights are to be cut.
func (w Workspace) Cuts() hopfield.Damage {
	return hopfield.Damage{Share: w.Settings.Degrade, Directed: w.Settings.Directed, Seed: w.Settings.Seed}
}

// Dynamics returns how the run from the cue moves under a rule.
func (w Workspace) Dynamics(rule hopfield.Rule) hopfield.Dynamics {
	dynamics := w.Settings.Dynamics
	dynamics.Seed = w.cueSeed(w.Cue.Draw)
	dynamics.Update = cmp.Or(dynamics.Update, rule.Traits().Update)
	if rule.Traits().Graded {
		dynamics.Temperature = 0
	}
	return dynamics
}
