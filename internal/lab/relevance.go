package lab

import (
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/settings"
)

// This file tells which settings play a part in a sweep.

// Replaces reports whether an axis sets the setting, so that its own value plays no part.
func (s *Sweep) Replaces(setting *settings.Setting) bool {
	return s.Varies(setting.Name) || setting == settings.Count && s.Varies(Load)
}

// IsBlindTo reports whether the measure looks at the clean patterns, and so cannot feel the setting.
func (s *Sweep) IsBlindTo(setting *settings.Setting) bool {
	return !s.Plan.Measure.Runs() && setting.OnlyAffects(settings.Fitting|settings.Cueing|settings.Running)
}

// Uses reports whether the workspace's value of a setting plays a part in the sweep.
func (s *Sweep) Uses(setting *settings.Setting) bool {
	if setting == settings.Rule || s.Replaces(setting) || s.IsBlindTo(setting) {
		return false
	}
	ignoring, _ := s.RulesIgnoring(setting)
	return len(ignoring) < len(s.Rules())
}

// RulesIgnoring lists the rules under which a setting means nothing at any point, with the reason for the first.
func (s *Sweep) RulesIgnoring(setting *settings.Setting) (rules []hopfield.Rule, reason string) {
	ws := s.Workspace
	for _, rule := range s.Rules() {
		var why string
		applies := slices.ContainsFunc(s.points, func(p point) bool {
			if p.Rule != rule {
				return false
			}
			ws.Settings = p.Settings
			why = ws.DisabledReason(setting, rule)
			return why == ""
		})
		if applies {
			continue
		}
		if rules == nil {
			reason = why
		}
		rules = append(rules, rule)
	}
	return rules, reason
}

// checkAxesApply refuses to vary what means nothing under every rule. The count of given patterns takes the first.
func (s *Sweep) checkAxesApply() error {
	for _, axis := range s.Axes() {
		if axis.Setting == nil || axis.setsCount() {
			continue
		}
		if ignoring, reason := s.RulesIgnoring(axis.Setting); len(ignoring) == len(s.Rules()) {
			return fmt.Errorf("cannot vary %s: %s", axis.Name, reason)
		}
	}
	return nil
}

// BlankShare is the greatest chance, at any point, that a random pattern is blank.
func (s *Sweep) BlankShare() float64 {
	share := 0.0
	for _, setup := range s.Experiment.Setups {
		share = max(share, setup.BlankShare())
	}
	return share
}

// Largest returns the most nodes, and the most patterns, of any point.
func (s *Sweep) Largest() (nodes, count int) {
	for _, p := range s.points {
		nodes, count = max(nodes, p.Nodes), max(count, p.Count)
	}
	return nodes, count
}
