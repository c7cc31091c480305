package workspace

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// Settings are the values of everything in the [Table].
type Settings struct {
	Rule        hopfield.Rule
	Degree      int
	Coding      hopfield.Coding
	SelfWeights bool
	Update      hopfield.Update
	Noise       float64
	Degrade     float64
	Directed    bool
	Temperature float64
	// Threshold counts only if HasThreshold is set; otherwise the rule's own does.
	Threshold    float64
	HasThreshold bool
	Seed         hopfield.Seed
	MaxSweeps    int
	// Count, Nodes and Activity shape the random set.
	Count, Nodes int
	Activity     float64
}

// A Setting is one row of the table that feeds the flags, the Settings panel,
// the lessons and the saved file.
type Setting struct {
	Name, Help, Default string
	control
	// obstacle gives the reason that the setting means nothing under a rule, or "".
	obstacle func(s Settings, rule hopfield.Rule) string
	// OfRandom marks a setting of the random set.
	OfRandom bool
}

// Own is the value of a setting that is left to the rule.
const Own = "own"

// Table lists every setting.
var Table = []Setting{
	{
		Name: "rule", Default: "auto", Help: "how patterns are stored",
		control: choice(func(s *Settings) *hopfield.Rule { return &s.Rule }, append([]hopfield.Rule{hopfield.Auto}, hopfield.Rules()...)),
	},
	{
		Name: "noise", Default: "20%", Help: "the chance that each node of a cue is flipped",
		control: share(func(s *Settings) *float64 { return &s.Noise }),
	},
	{
		Name: "update", Default: "sequential", Help: "the order in which nodes are visited",
		control: choice(func(s *Settings) *hopfield.Update { return &s.Update }, hopfield.Updates()),
	},
	{
		Name: "temperature", Default: "0", Help: "above 0, nodes follow their input only by chance",
		control: number(func(s *Settings) *float64 { return &s.Temperature }, 0),
	},
	{
		Name: "self-weights", Default: "off", Help: "let each node have a weight to itself",
		control: toggle(func(s *Settings) *bool { return &s.SelfWeights }), obstacle: selfWeightsObstacle,
	},
	{
		Name: "coding", Default: Own, Help: "off is -1 (bipolar) or 0 (binary); the rule's own is bipolar but for covariance",
		control:  choice(func(s *Settings) *hopfield.Coding { return &s.Coding }, []hopfield.Coding{"", hopfield.Bipolar, hopfield.Binary}),
		obstacle: needsWeights,
	},
	{
		Name: "threshold", Default: Own, Help: "the input per node that a node needs to turn on; the rule's own is 0 but for covariance",
		control: threshold(), obstacle: needsWeights,
	},
	{
		Name: "degrade", Default: "0%", Help: "the chance that each weight is cut",
		control: share(func(s *Settings) *float64 { return &s.Degrade }), obstacle: needsWeights,
	},
	{
		Name: "directed", Default: "off", Help: "cut, or draw, the two directions of a weight apart",
		control: toggle(func(s *Settings) *bool { return &s.Directed }), obstacle: directedObstacle,
	},
	{
		Name: "degree", Default: "3", Help: "the power in the energy of the dense rule",
		control: whole(func(s *Settings) *int { return &s.Degree }, 2, hopfield.MaxDegree, nil), obstacle: degreeObstacle,
	},
	{
		Name: "seed", Default: "1", Help: "picks every random draw",
		control: whole(func(s *Settings) *hopfield.Seed { return &s.Seed }, 0, 1<<63-1, nil),
	},
	{
		Name: "max-sweeps", Default: "100", Help: "a run stops after visiting the nodes so many times over",
		control: whole(func(s *Settings) *int { return &s.MaxSweeps }, 1, 1_000_000, []int{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000}),
	},
	{
		Name: "count", Default: "5", Help: "the number of random patterns", OfRandom: true,
		control: whole(func(s *Settings) *int { return &s.Count }, 1, patterns.MaxPatterns, nil),
	},
	{
		Name: "nodes", Default: "100", Help: "the number of nodes in a random pattern", OfRandom: true,
		control: whole(func(s *Settings) *int { return &s.Nodes }, 1, patterns.MaxNodes,
			[]int{4, 9, 16, 25, 36, 64, 100, 144, 256, 400, 576, 1024, 2304, 4096}),
	},
	{
		Name: "activity", Default: "50%", Help: "the chance that a node of a random pattern is on", OfRandom: true,
		control: share(func(s *Settings) *float64 { return &s.Activity }),
	},
}

// Defaults returns the settings that hold when nothing says otherwise.
func Defaults() Settings {
	var s Settings
	for _, setting := range Table {
		_ = setting.Parse(&s, setting.Default) // A test holds each default to its setting.
	}
	return s
}

// Lookup returns the setting of a name. It is for names fixed in the program, and panics on others.
func Lookup(name string) Setting {
	return Table[slices.IndexFunc(Table, func(s Setting) bool { return s.Name == name })]
}

// Values are settings as text, by name.
type Values map[string]string

// Apply returns the settings with the values in place.
func (v Values) Apply(s Settings) (Settings, error) {
	for _, setting := range Table {
		if text, ok := v[setting.Name]; ok {
			if err := setting.Parse(&s, text); err != nil {
				return s, fmt.Errorf("--%s: %w", setting.Name, err)
			}
		}
	}
	return s, nil
}

// Values writes out every setting.
func (s Settings) Values() Values {
	values := Values{}
	for _, setting := range Table {
		values[setting.Name] = setting.Format(s)
	}
	return values
}

// Obstacle tells why a setting means nothing here under a rule, or returns "".
func (w Workspace) Obstacle(setting Setting, rule hopfield.Rule) string {
	switch {
	case setting.OfRandom && !w.Random:
		return "only the random set has it, until it is edited"
	case setting.obstacle != nil:
		return setting.obstacle(w.Settings, rule)
	}
	return ""
}

// Ignored returns an error for each given setting that would have no effect
// under a rule. To ask for what is so anyway, such as --degrade 0, is no error.
func (w Workspace) Ignored(given Values, rule hopfield.Rule) []error {
	var errs []error
	for _, setting := range Table {
		if setting.OfRandom && slices.Index(w.Origin.Args, "random") == 0 {
			continue // It has had its effect, even if only some patterns were taken.
		}
		value, reason := setting.Format(w.Settings), w.Obstacle(setting, rule)
		if _, ok := given[setting.Name]; ok && reason != "" && !slices.Contains([]string{"off", "0%", "0", Own, "bipolar"}, value) {
			errs = append(errs, fmt.Errorf("--%s does not apply: %s", setting.Name, reason))
		}
	}
	return errs
}

func needsWeights(_ Settings, rule hopfield.Rule) string {
	if !rule.HasWeights() {
		return string(rule) + " has no weights"
	}
	return ""
}

func selfWeightsObstacle(s Settings, rule hopfield.Rule) string {
	switch {
	case rule == hopfield.Given:
		return "the file gives the diagonal"
	case rule.HasWeights() && !rule.AllowsSelfWeights():
		return string(rule) + " keeps the diagonal at zero"
	}
	return needsWeights(s, rule)
}

func directedObstacle(s Settings, rule hopfield.Rule) string {
	if rule.HasWeights() && rule != hopfield.Gaussian && s.Degrade == 0 {
		return "it needs degrade above 0, or the gaussian rule"
	}
	return needsWeights(s, rule)
}

func degreeObstacle(_ Settings, rule hopfield.Rule) string {
	if rule != hopfield.Dense {
		return "only the dense rule has it"
	}
	return ""
}

// Percent writes a share as a percentage, with the digits that it needs.
func Percent(share float64) string { return strconv.FormatFloat(100*share, 'g', 15, 64) + "%" }
