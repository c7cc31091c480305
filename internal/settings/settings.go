// Package settings has the one table of settings. A row of it says how a value
// is read and written, when it applies and what it affects. The flags, the
// Settings panel, the saved file, retraining and sweeps all follow from the rows.
package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// Settings are the values of every row of the table. They are kept in the
// structs that the engines take, so a row reaches its engine with no more code.
type Settings struct {
	hopfield.Options
	hopfield.Dynamics
	patterns.Damage
	// Seed is the user's. The seeds of the structs above are derived from it when they are used.
	Seed hopfield.Seed
	Fit  FitMode
	// Degrade is the share of the weights that is cut.
	Degrade float64
	// Count, Nodes and Activity shape the random set.
	Count, Nodes int
	Activity     float64
	// These are Thresholds and Order as they were written.
	thresholdsText, orderText string
}

// A FitMode says which cues are fitted to the stored pictures.
type FitMode string

// The modes: those from picture files, all, and none.
const (
	FitAuto FitMode = "auto"
	FitOn   FitMode = "on"
	FitOff  FitMode = "off"
)

// A Stage is a step on the way from the settings to a finished run. Stages combine as a set.
type Stage uint8

// The stages.
const (
	// RandomPatterns is drawing the random set.
	RandomPatterns Stage = 1 << iota
	Training
	// RandomWeights is training under a rule whose weights come from the seed.
	RandomWeights
	// Cutting is degrading the trained weights.
	Cutting
	// Fitting is finding a stored picture in a cue.
	Fitting
	// Cueing is damaging a cue.
	Cueing
	Running
)

// A Setting is one row of the table.
type Setting struct {
	Name, Help, Default string
	// Affects lists the stages that must be done again when the value changes.
	Affects Stage
	// Usual, if not "", is the values that a sweep takes if it is given none.
	Usual string
	// IsRare keeps the setting out of the Settings panel while it has its default.
	IsRare bool
	// term, if not "", is the format in which a heading names the value, in place of the name and the value.
	term string
	control
	// disabled gives the reason that the setting means nothing under the rule in s, or "". It may be nil.
	disabled func(s Settings) string
	// neutral, which may be nil, reports whether the value asks only for what is so where the setting is disabled.
	neutral func(s Settings) bool
}

var table []*Setting

// add makes a row of the table.
func add(setting Setting) *Setting {
	table = append(table, &setting)
	return &setting
}

// All returns the rows of the table, in the order that users see them.
func All() []*Setting { return table }

// Lookup finds a setting by the name that a user wrote.
func Lookup(name string) (*Setting, bool) {
	at := slices.IndexFunc(table, func(s *Setting) bool { return s.Name == name })
	if at < 0 {
		return nil, false
	}
	return table[at], true
}

// OnlyAffects reports whether the setting plays no part outside the given stages.
func (setting *Setting) OnlyAffects(stages Stage) bool { return setting.Affects&^stages == 0 }

// DisabledReason tells why the setting means nothing under the rule in s, or returns "".
func (setting *Setting) DisabledReason(s Settings) string {
	if setting.disabled == nil {
		return ""
	}
	return setting.disabled(s)
}

// ParseTyped is Parse for a value typed in the workbench, where a share of 35 means 35%.
func (setting *Setting) ParseTyped(s *Settings, text string) error {
	number := text[strings.LastIndex(text, ":")+1:] // A mask's side comes first.
	if value, err := ParseNumber(number); setting.Kind == Share && err == nil && value > 1 {
		text = strings.TrimSuffix(text, "%") + "%"
	}
	return setting.Parse(s, text)
}

// Term names the value in s for a heading, such as "threshold 0.2".
func (setting *Setting) Term(s Settings) string {
	switch {
	case setting.term != "":
		return fmt.Sprintf(setting.term, setting.Format(s))
	case setting.Kind == Switch && setting.Number(s) == 1:
		return setting.Name
	}
	const longest = 24
	if value := []rune(setting.Format(s)); len(value) > longest {
		return setting.Name + " " + string(value[:longest]) + "…"
	}
	return setting.Name + " " + setting.Format(s)
}

// IsNeutral reports whether the value in s changes nothing, as with a degrade
// of 0. To give such a value to a disabled setting is no error.
func (setting *Setting) IsNeutral(s Settings) bool {
	return setting.neutral != nil && setting.neutral(s)
}

// Defaults returns the settings that hold when nothing says otherwise.
func Defaults() Settings {
	var s Settings
	for _, setting := range table {
		_ = setting.Parse(&s, setting.Default) // A test holds each default to its setting.
	}
	return s
}

// IsNamed reports whether a rule is a value of the rule setting. The one for given weights is not.
func IsNamed(rule hopfield.Rule) bool { return slices.Contains(Rule.Choices, string(rule)) }

// WithRule returns the settings under another rule.
func (s Settings) WithRule(rule hopfield.Rule) Settings {
	s.Rule = rule
	return s
}

// WithoutLists returns the settings with none that depends on the number of nodes.
func (s Settings) WithoutLists() Settings {
	s.Thresholds, s.thresholdsText, s.Order, s.orderText = nil, "", nil, ""
	return s
}

// Key returns a value that differs whenever a setting that affects one of the stages does.
func (s Settings) Key(stages Stage) string {
	var key strings.Builder
	for _, setting := range table {
		if setting.Affects&stages != 0 {
			key.WriteString(setting.Format(s))
			key.WriteByte(' ')
		}
	}
	return key.String()
}

// Equal reports whether every setting has the same value in both.
func (s Settings) Equal(other Settings) bool { return s.Key(^Stage(0)) == other.Key(^Stage(0)) }

// Values are settings as text, by name.
type Values map[string]string

// Values writes out every setting.
func (s Settings) Values() Values {
	values := Values{}
	for _, setting := range table {
		values[setting.Name] = setting.Format(s)
	}
	return values
}

// Has reports whether there is a value for the setting.
func (v Values) Has(setting *Setting) bool {
	_, has := v[setting.Name]
	return has
}

// HasAny reports whether there is a value for a setting that affects only the given stages.
func (v Values) HasAny(stages Stage) bool {
	return slices.ContainsFunc(table, func(s *Setting) bool { return s.OnlyAffects(stages) && v.Has(s) })
}

// Apply returns the settings with the values in place. Where cues are given
// another kind of damage, noise is 0 unless it is given too. A temperature or a
// threshold likewise ends any annealing, or any thresholds of each node's own.
func (v Values) Apply(s Settings) (Settings, error) {
	if v.HasAny(Cueing) {
		s.Noise = 0
	}
	if v.Has(Temperature) {
		s.Anneal = hopfield.Annealing{}
	}
	if v.Has(Threshold) {
		s.Thresholds, s.thresholdsText = nil, ""
	}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		setting, ok := Lookup(name)
		if !ok {
			return s, fmt.Errorf("there is no setting called %q", name)
		}
		if err := setting.Parse(&s, v[name]); err != nil {
			return s, fmt.Errorf("--%s: %w", name, err)
		}
	}
	return s, nil
}
