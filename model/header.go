package model

import (
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/view"
)

// headerFacts are the header's words, the most telling first.
func headerFacts(s *session.Session) []string {
	now := s.Snapshot()
	name, rule := fmt.Sprintf("%.24s", now.Name), string(now.Rule)
	if s.HasUnsaved() {
		name += "*"
	}
	if now.Settings.Rule == hopfield.Auto && now.Rule != hopfield.Auto {
		rule += " (auto)"
	}
	facts := []string{name, rule}
	add := func(setting *settings.Setting, isNotable bool, fact string) {
		if isNotable && now.DisabledReason(setting, now.Rule) == "" {
			facts = append(facts, fact)
		}
	}
	set := now.Settings
	add(settings.Beta, now.Rule.Traits().Beta, "beta "+settings.Beta.Format(set))
	add(settings.Degrade, set.Degrade > 0, settings.Degrade.Format(set)+" cut")
	add(settings.SelfWeights, set.SelfWeights, "self-weights")
	add(settings.Coding, set.Coding == hopfield.Binary, string(set.Coding))
	add(settings.Temperature, set.Temperature > 0, "T "+settings.Temperature.Format(set))
	add(settings.Threshold, set.Threshold != nil, "threshold "+settings.Threshold.Format(set))
	facts = append(facts, string(now.Dynamics(now.Rule).Update))
	if now.Cue.Damaged || len(now.Cues) == 0 && now.HasPatterns() {
		facts = append(facts, report.DamageTerms(set.Damage)...)
	}
	return append(facts, "seed "+settings.Seed.Format(set))
}

// badge is the word at the right of the header: that of the highest screen that has one.
func badge(e *env) view.Span {
	if _, isSlow := e.session.IsTraining(); isSlow {
		return view.Span{Text: "TRAINING", Tone: view.Warn}
	}
	for _, s := range slices.Backward(e.stack.screens) {
		if b, ok := s.(badger); ok {
			return b.badge()
		}
	}
	return view.Span{}
}
