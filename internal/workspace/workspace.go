// Package workspace is the document: patterns, settings, a cue and a position
// in its run. It opens one from sources, and saves and reopens it whole.
package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

// A Workspace is everything that a user has set up. It is a value: its methods
// return changed copies, and nothing that it refers to is ever modified.
type Workspace struct {
	// Name is what to call the patterns on screen.
	Name string
	// Set has no patterns if the workspace was opened from weights alone.
	Set      patterns.Set
	Settings settings.Settings
	// Random is set while the patterns follow the settings of the random set.
	Random bool
	// Weights, if not nil, is the matrix of the rule [hopfield.Given].
	Weights [][]float64
	// Puzzle, if not nil, is that of the rule [hopfield.Solver]. There are then no patterns.
	Puzzle puzzle.Puzzle
	// Cues are the user's own.
	Cues []Cue
	Cue  Cue
	// Unreadable lists the files that were to be among the Cues. It is not saved.
	Unreadable []patterns.Unreadable
	// Step is the position in the run from the cue, or [ScanStep].
	Step int
	// Caption, if not "", is shown under the panels.
	Caption string
	View    View

	// Origin tells how a command could load these patterns. It has no Args once they are edited.
	Origin Origin
	// Loaded is the patterns before any edit, as they came from the Sources.
	Loaded  patterns.Set
	Sources []string
	// File is the workspace file that this was opened from or saved as, if any.
	// FileVersion is what that file was when it was opened.
	File        string
	FileVersion fs.FileInfo

	pin pin
	// album is that of the Set.
	album *album
}

// A View is how the workbench shows a workspace. The zero value is how it opens.
type View struct {
	// Focus names a panel, and Weights and Energy the views of those two.
	Focus   string `json:"focus,omitempty"`
	Weights string `json:"weights,omitempty"`
	Energy  string `json:"energy,omitempty"`
	Zoomed  bool   `json:"zoomed,omitempty"`
	// Cursor is a node, Partner the other node of the weight that is explained, and Rival the landscape's second
	// pattern. They count from 1, and 0 picks none.
	Cursor  int `json:"cursor,omitempty"`
	Partner int `json:"partner,omitempty"`
	Rival   int `json:"rival,omitempty"`
}

// MaxCaption is the most characters in a caption, which is what fits under the panels at 80 columns.
const MaxCaption = 200

// WithCaption puts other words under the panels, or none.
func (w Workspace) WithCaption(text string) (Workspace, error) {
	w.Caption = strings.Join(strings.Fields(plaintext.Printable(text)), " ")
	if length := utf8.RuneCountInString(w.Caption); length > MaxCaption {
		return w, fmt.Errorf("a caption has at most %d characters, not %d", MaxCaption, length)
	}
	return w, nil
}

// Same reports whether two workspaces are set up alike. It takes patterns, weights and cues by their [Identity].
func (w Workspace) Same(other Workspace) bool {
	sameScene := w.Step == other.Step && w.View == other.View && w.Caption == other.Caption
	return sameScene && w.sharesContents(other) && w.Cue.equal(other.Cue) && w.Settings.Equal(other.Settings)
}

// An Origin is a source of patterns as a command line names it.
type Origin struct {
	Args []string
	// Settings are those that the arguments bring with them.
	Settings settings.Settings
	// Rule, if not "", is the rule that a built-in set names, which is what the automatic rule takes for it.
	Rule hopfield.Rule
	// Saved is set if the source is a saved workspace.
	Saved bool
	// DrewRandom is set if the settings of the random set picked some of the patterns.
	DrewRandom bool
}

// Blank returns a workspace with one empty pattern to draw on.
func Blank(shape patterns.Shape) Workspace { return Of("drawing", patterns.Blank(shape)) }

// Of returns a workspace of some patterns, with the default settings.
func Of(name string, set patterns.Set) Workspace {
	defaults := settings.Defaults()
	w := Workspace{Name: name, Settings: defaults, Origin: Origin{Settings: defaults}, Loaded: set}
	return w.WithPatterns(set, 0)
}

// OfPuzzle returns a workspace with the settings that suit a problem, but for those that are given.
func OfPuzzle(problem puzzle.Problem, given settings.Values) (w Workspace, err error) {
	w.Puzzle, err = puzzle.New(problem)
	if err != nil {
		return w, err
	}
	own := settings.Defaults().WithRule(hopfield.Solver)
	own.Dynamics = w.Puzzle.Dynamics()
	own.Anneal = hopfield.Annealing{Hot: settings.Round(own.Anneal.Hot, 2), Cold: settings.Round(own.Anneal.Cold, 2)}
	w.Name, w.Origin.Settings = string(problem.Kind), own
	w.Set.Shape = patterns.Shape{Width: w.Puzzle.Side(), Height: w.Puzzle.Side()}
	w.Loaded, w.Cue = w.Set, Cue{Label: "the start", Base: w.Puzzle.Start()}
	w.Settings, err = given.Apply(own)
	return w, cmp.Or(err, w.checkNodes())
}

// Edited reports whether the patterns have changed since they were loaded or saved.
func (w Workspace) Edited() bool { return w.Origin.Args == nil }

// IsBuiltin reports whether the patterns are one of the built-in sets as it comes.
func (w Workspace) IsBuiltin() bool {
	return len(w.Origin.Args) == 1 && slices.Contains(Sets, w.Origin.Args[0])
}

// LoadedFrom returns the first of the sources, or "" if the patterns came from none.
func (w Workspace) LoadedFrom() string {
	if len(w.Sources) == 0 {
		return ""
	}
	return w.Sources[0]
}

// HasPatterns reports whether anything is stored. Without patterns there are only weights.
func (w Workspace) HasPatterns() bool { return len(w.Set.Patterns) > 0 }

// Kind returns the kind of memory that a rule makes here.
func (w Workspace) Kind(rule hopfield.Rule) engine.Kind {
	return engine.KindOf(rule, len(w.Set.Patterns))
}

// UsesDamage reports whether the damage in the settings is done to the cue, or would be to the next.
func (w Workspace) UsesDamage() bool { return w.Cue.Damaged || len(w.Cues) == 0 && w.HasPatterns() }

// HasSeededCue reports whether the seed has a part in the cue: in its damage, or for want of anything to make it of.
func (w Workspace) HasSeededCue() bool {
	return !w.Preparation().Damage.IsCertain() || len(w.Cues) == 0 && !w.HasPatterns() && w.Puzzle == nil
}

// WritesMatrix reports whether training writes out a weight for every pair of nodes.
func (w Workspace) WritesMatrix() bool {
	return w.Settings.Degrade > 0 || w.Settings.Rule.Traits().NeedsMatrix
}

// IsLight reports whether training is sure to be quick: it is for
// built-in pictures under a rule with no weights, and for a puzzle unless its weights are cut.
func (w Workspace) IsLight() bool {
	if w.Puzzle != nil {
		return !w.WritesMatrix()
	}
	return w.IsBuiltin() && !w.Random && !w.Settings.Rule.Traits().PairWeights
}

// Selected returns the pattern that cues are made from. The workspace must have patterns.
func (w Workspace) Selected() patterns.Pattern { return w.Set.Patterns[w.Cue.Pattern] }

// ChangedSettings returns the settings that the user has moved from those that came with the patterns,
// and that other patterns could take.
func (w Workspace) ChangedSettings() settings.Values {
	changed, original := w.Settings.WithoutLists().Values(), w.Origin.Settings.WithoutLists().Values()
	maps.DeleteFunc(changed, func(name, value string) bool { return value == original[name] })
	if !settings.IsNamed(w.Settings.Rule) { // The others are in the units of its weights.
		for _, setting := range []*settings.Setting{
			settings.Rule, settings.Threshold, settings.Temperature, settings.Anneal,
		} {
			delete(changed, setting.Name)
		}
	}
	if w.Puzzle != nil {
		delete(changed, settings.MaxSweeps.Name)
	}
	if changed.HasAny(settings.Cueing) { // Without it, other damage would mean no noise.
		changed[settings.Noise.Name] = settings.Noise.Format(w.Settings)
	}
	return changed
}

// WithSettings changes the settings, and returns to the cue.
func (w Workspace) WithSettings(s settings.Settings) (Workspace, error) {
	redraw := w.Random && s.Key(settings.RandomPatterns) != w.Settings.Key(settings.RandomPatterns)
	if s.Rule == hopfield.Auto && w.Settings.Rule != hopfield.Auto { // To ask for it anew is to have it choose anew.
		w.pin = pin{}
	}
	w.Settings, w.Step = s, 0
	if !redraw {
		return w, w.checkNodes()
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
	return w.WithCue(w.DamagedCue(min(w.Cue.Pattern, s.Count-1))), w.checkNodes()
}

// checkNodes refuses settings that do not fit the number of nodes.
func (w Workspace) checkNodes() error {
	switch s, nodes := w.Settings, w.Set.Shape.Nodes(); {
	case s.Flips > nodes:
		return fmt.Errorf("--flips: there are only %d nodes, so %d cannot be flipped", nodes, s.Flips)
	case s.CheckThresholds(nodes) != nil:
		return fmt.Errorf("--thresholds: that is %d for %d nodes; give one for each, or one --threshold for all",
			len(s.Thresholds), nodes)
	case s.CheckOrder(nodes) != nil:
		return fmt.Errorf("--order: %w", s.CheckOrder(nodes))
	}
	return nil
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
		w.Cues, w.Weights, w.Settings = nil, nil, w.Settings.WithoutLists()
		if w.Settings.Rule.Traits().GivenWeights {
			w.Settings.Rule = hopfield.Auto
		}
	}
	w.Set, w.album = set, newAlbum(set)
	return w
}

// Rules lists the rules that can make a memory here.
func (w Workspace) Rules() []hopfield.Rule {
	var rules []hopfield.Rule
	for _, rule := range hopfield.AllRules() {
		fits := !rule.Traits().NeedsMatrix || w.Set.Shape.Nodes() <= hopfield.MaxMatrixNodes
		if fits && w.HasPatterns() {
			rules = append(rules, rule)
		}
	}
	if w.Puzzle != nil {
		return []hopfield.Rule{hopfield.Solver}
	}
	if w.Weights != nil {
		rules = append(rules, hopfield.Given)
	}
	return rules
}

// DisabledReason tells why a setting means nothing here under a rule, or returns "".
func (w Workspace) DisabledReason(setting *settings.Setting, rule hopfield.Rule) string {
	isOfPatterns := setting == settings.Rule || setting == settings.Coding || setting == settings.SelfWeights ||
		setting.OnlyAffects(settings.Cueing)
	switch {
	case w.Puzzle != nil && isOfPatterns:
		return "a puzzle gives its own weights and start"
	case setting.OnlyAffects(settings.RandomPatterns) && !w.Random:
		return "only the random set has it, until it is edited"
	case setting == settings.Fit && !w.CanFit():
		return fmt.Sprintf("it needs stored pictures of at least %[1]dx%[1]d", fit.LeastSide)
	case setting == settings.Rule && !w.HasPatterns():
		return "there are weights, and no patterns to store"
	}
	return setting.DisabledReason(w.Settings.WithRule(rule))
}

// Unavailable tells why a setting cannot be changed while a rule is in use, or returns "". Under
// the automatic rule it can if another rule has it, since the rule is then chosen again.
func (w Workspace) Unavailable(setting *settings.Setting, inUse hopfield.Rule) string {
	choosesAgain := w.Settings.Rule == hopfield.Auto && !inUse.Traits().PairWeights
	if choosesAgain && w.DisabledReason(setting, hopfield.Hebb) == "" {
		return ""
	}
	return w.DisabledReason(setting, inUse)
}

// CheckApplies returns an error if the value of a setting that the user gave
// could have no effect under a rule. To ask for what is so anyway, such as
// --degrade 0, is no error.
func (w Workspace) CheckApplies(setting *settings.Setting, rule hopfield.Rule) error {
	hadEffect := setting.OnlyAffects(settings.RandomPatterns) && w.Origin.DrewRandom
	reason := w.DisabledReason(setting, rule)
	if hadEffect || reason == "" || setting.IsNeutral(w.Settings) {
		return nil
	}
	return fmt.Errorf("--%s does not apply: %s", setting.Name, reason)
}

// KeepsGreys reports whether the rule is graded, or is the automatic one and free to become so.
func (w Workspace) KeepsGreys() bool {
	return w.Rule().Traits().Graded || w.Rule() == hopfield.Auto && w.Allows(hopfield.Softmax)
}
