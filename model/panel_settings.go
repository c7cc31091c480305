package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/view"
)

// A settingsPanel lists the settings that apply, between a row
// that switches the set of patterns and one that leads to all the others.
type settingsPanel struct {
	*env
	// selected is the setting under the cursor. While it is nil, the cursor is on the first row or the last.
	selected *settings.Setting
	isOnLast bool
}

// listed returns the settings that apply. The selected one stays, so that no row vanishes as it is changed.
func (p *settingsPanel) listed(now session.Snapshot) []*settings.Setting {
	return slices.DeleteFunc(slices.Clone(settings.All()), func(setting *settings.Setting) bool {
		switch {
		case setting == settings.Rule && now.Puzzle == nil, setting == p.selected:
			return false
		case now.DisabledReason(setting, now.Rule) != "":
			return true
		case setting.IsRare:
			return setting.Format(now.Settings) == setting.Default
		case setting == settings.Fit:
			return now.Settings.Fit == settings.FitAuto && now.Cue.Scan == nil
		case setting.OnlyAffects(settings.Cueing): // Only the kinds of damage in use, or else noise.
			return setting.Number(now.Settings) == 0 && (setting != settings.Noise || !now.Settings.Damage.IsNone())
		}
		return false
	})
}

func (p *settingsPanel) cursor(listed []*settings.Setting) int {
	if p.isOnLast {
		return 1 + len(listed)
	}
	return 1 + slices.Index(listed, p.selected)
}

func (p *settingsPanel) move(by offset) {
	listed := p.listed(p.session.Snapshot())
	row := within(p.cursor(listed), by.down, len(listed)+2)
	p.selected, p.isOnLast = nil, row > len(listed)
	if row > 0 && !p.isOnLast {
		p.selected = listed[row-1]
	}
	if by.right != 0 && !p.isOnLast {
		p.step(by.right)
	}
}

// blur returns the cursor to the first row if its setting no longer applies.
func (p *settingsPanel) blur() {
	selected := p.selected
	p.selected = nil
	if slices.Contains(p.listed(p.session.Snapshot()), selected) {
		p.selected = selected
	}
}

func (p *settingsPanel) step(direction int) {
	switch setting := p.selected; setting {
	case nil:
		stepSet(p.env, direction)
	case settings.Rule: // Only those that fit the workspace.
		rules := append([]hopfield.Rule{hopfield.Auto}, p.session.Workspace().Rules()...)
		adjust(p.session, setting, func(s *settings.Settings) { s.Rule = settings.Cycle(rules, s.Rule, direction) })
	default:
		adjust(p.session, setting, func(s *settings.Settings) { setting.Step(s, direction) })
	}
}

// choose asks for a value that is typed, and steps one that is picked.
func (p *settingsPanel) choose() {
	switch setting := p.selected; {
	case p.isOnLast:
		f := openFinder(p.env)
		f.setText("setting ")
		f.narrow()
	case setting == nil || setting.Kind == settings.Switch || setting.Kind == settings.Choice:
		p.step(1)
	default:
		askSetting(p.env, setting)
	}
}

func askSetting(e *env, setting *settings.Setting) {
	hint := setting.Help + "; now " + ansi.Truncate(setting.Format(e.session.Workspace().Settings), 40, "…")
	e.askText(setting.Name, hint, func(text string) error { return setSetting(e.session, setting, text) })
}

func setSetting(s *session.Session, setting *settings.Setting, text string) error {
	return s.Adjust(setting, func(values *settings.Settings) error { return setting.ParseTyped(values, text) })
}

func (p *settingsPanel) detail(now session.Snapshot) view.Line {
	switch {
	case p.session.Playback.IsPlaying():
		return nil
	case p.isOnLast:
		return view.Say(view.Plain, "enter lists every setting, with other kinds of damage such as mask and shift")
	case p.selected == nil:
		return view.Say(view.Plain, "the stored patterns").And(view.Dim, "   ← and → change a setting")
	}
	if reason := now.Unavailable(p.selected, now.Rule); reason != "" {
		return view.Say(view.Warn, "unavailable: "+reason)
	}
	return view.Say(view.Plain, p.selected.Help)
}

func (p *settingsPanel) data(now session.Snapshot) view.Settings {
	const widestBesideSlider = len("100%")
	listed, inUse := p.listed(now), settingsInUse(now)
	rows := []view.Setting{{Name: "set", Value: fmt.Sprintf("%.16s", now.Name)}}
	for _, setting := range listed {
		row := view.Setting{Name: setting.Name, Value: setting.Format(inUse)}
		row.IsLeftToRule = setting.IsOwn != nil && setting.IsOwn(now.Settings)
		if setting == settings.Rule {
			row.Value = ruleName(now)
		}
		if setting.Kind == settings.List {
			row.Value = ansi.Truncate(row.Value, 12, "…")
		}
		if setting.Kind == settings.Share && len(row.Value) <= widestBesideSlider {
			row.Slider = new(setting.Number(now.Settings))
		}
		rows = append(rows, row)
	}
	return view.Settings{Cursor: p.cursor(listed), Rows: append(rows, view.Setting{Name: "more…"})}
}

// settingsInUse fills in the values that were left to the rule.
func settingsInUse(now session.Snapshot) settings.Settings {
	s := now.Settings
	s.Update = s.UpdateUnder(now.Rule)
	if now.Network == nil { // What most rules take, until that is known.
		s.Coding, s.Threshold = cmp.Or(s.Coding, hopfield.Bipolar), cmp.Or(s.Threshold, new(0.0))
		return s
	}
	if memory := now.Network.Memory.Weights(); memory != nil {
		s.Coding, s.Threshold = memory.Coding(), new(settings.Round(memory.Threshold(), 3))
	}
	return s
}
