package settings

import (
	"cmp"
	"strings"

	"example.com/hopnet/hopfield"
)

// This file says what applies under each rule.

// UpdateUnder returns the order of visits under a rule, which is the rule's own unless another is set.
func (s Settings) UpdateUnder(rule hopfield.Rule) hopfield.Update {
	return cmp.Or(s.Update, rule.Traits().Update)
}

// Applying returns the settings with no cuts and no temperature, unless those apply under a rule.
func (s Settings) Applying(rule hopfield.Rule) Settings {
	traits := rule.Traits()
	if !traits.PairWeights {
		s.Degrade = 0
	}
	if traits.Graded {
		s.Temperature, s.Anneal = 0, hopfield.Annealing{}
	}
	return s
}

// TrainingStages returns the stages that make up training under the rule of the settings.
func (s Settings) TrainingStages() Stage {
	if s.Rule.Traits().RandomWeights {
		return Training | RandomWeights
	}
	return Training
}

// DrawsOrCutsWeights reports whether the weights of a rule depend on the seed.
func (s Settings) DrawsOrCutsWeights(rule hopfield.Rule) bool {
	return unlessWeightsAreDrawnOrCut(s.WithRule(rule)) == ""
}

// Each of the next functions gives the reason that a setting means nothing under a rule, or "".

func unlessWeights(s Settings) string {
	if !s.Rule.Traits().PairWeights {
		return string(s.Rule) + " has no weights"
	}
	return ""
}

func unlessOneThreshold(s Settings) string {
	if s.Thresholds != nil {
		return "thresholds gives each node its own"
	}
	return unlessWeights(s)
}

func unlessSelfWeights(s Settings) string {
	switch traits := s.Rule.Traits(); {
	case traits.GivenWeights:
		return "the file gives the diagonal"
	case traits.PairWeights && !traits.SelfWeights:
		return string(s.Rule) + " keeps the diagonal at zero"
	}
	return unlessWeights(s)
}

func unlessWeightsAreDrawnOrCut(s Settings) string {
	if traits := s.Rule.Traits(); traits.PairWeights && !traits.RandomWeights && s.Degrade == 0 {
		return "it needs degrade above 0, or the gaussian rule"
	}
	return unlessWeights(s)
}

func unlessDegree(s Settings) string {
	if !s.Rule.Traits().Degree {
		return "only the dense rule has it"
	}
	return ""
}

// unlessBeta lets the automatic rule have a β, as it may yet choose softmax.
func unlessBeta(s Settings) string {
	if s.Rule != hopfield.Auto && !s.Rule.Traits().Beta {
		return "only the " + rulesWithBeta() + " rule has it"
	}
	return ""
}

func unlessOnOff(s Settings) string {
	if s.Rule.Traits().Graded {
		return string(s.Rule) + " leaves nothing to chance; a lower beta melts it"
	}
	return ""
}

func unlessSteadyHeat(s Settings) string {
	if s.Anneals() && !s.Rule.Traits().Graded {
		return "anneal sets it, unless that is off"
	}
	return unlessOnOff(s)
}

// rulesWithBeta names the rules that have a β, for a sentence.
func rulesWithBeta() string {
	var names []string
	for _, rule := range hopfield.AllRules() {
		if rule.Traits().Beta {
			names = append(names, string(rule))
		}
	}
	return strings.Join(names, " or ")
}
