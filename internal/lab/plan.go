// Package lab sets experiments up on a workspace, and writes the commands that repeat them.
package lab

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// DefaultTrials and DefaultSamples size an experiment unless the user does.
const (
	DefaultTrials  = 20
	DefaultSamples = 1000
)

// A Plan is a sweep as a command line words it.
type Plan struct {
	// Vary is NAME=A,B,C or NAME=FROM:TO:STEP.
	Vary         string
	Measure      experiment.Measure
	Rules        []hopfield.Rule
	Trials, Cues int
}

// Sweep sets up a plan on the workspace's patterns and settings.
func Sweep(w workspace.Workspace, p Plan) (experiment.Sweep, error) {
	s := w.Settings
	sweep := experiment.Sweep{
		Setup: experiment.Setup{
			Nodes: s.Nodes, Count: s.Count, Activity: s.Activity, Options: w.Options(), Dynamics: s.Dynamics,
			Noise: s.Noise, Degrade: s.Degrade, Seed: s.Seed,
		},
		Rules: p.Rules, Measure: p.Measure, Trials: p.Trials, Cues: p.Cues,
	}
	if !w.Random {
		sweep.Patterns = w.Set.States()
	}
	name, values, _ := strings.Cut(p.Vary, "=")
	var err error
	if sweep.Values, err = parseValues(values); err != nil {
		return sweep, fmt.Errorf("--vary: %w", err)
	}
	sweep.Vary = experiment.Variable(strings.TrimSpace(name))
	return sweep, sweep.Check()
}

// Unused names the settings whose values play no part in a sweep.
func Unused(sweep experiment.Sweep) []string {
	unused := []string{string(sweep.Vary)}
	if sweep.Vary == experiment.Load {
		unused[0] = "count"
	}
	if !sweep.Measure.Runs() {
		unused = append(unused, "noise", "update", "temperature", "max-sweeps")
	}
	return unused
}

// Throughout returns the workspace with weights cut if the sweep cuts any, which decides what settings apply.
func Throughout(w workspace.Workspace, sweep experiment.Sweep) workspace.Workspace {
	if sweep.Vary == experiment.Degrade {
		w.Settings.Degrade = slices.Max(sweep.Values)
	}
	return w
}

// Shapes reports whether a setting's value plays a part in a sweep.
func Shapes(w workspace.Workspace, setting *settings.Setting, sweep experiment.Sweep) bool {
	w = Throughout(w, sweep)
	return setting.Name != "rule" && !slices.Contains(Unused(sweep), setting.Name) &&
		slices.ContainsFunc(sweep.Rules, func(rule hopfield.Rule) bool { return w.DisabledReason(setting, rule) == "" })
}

func parseValues(text string) ([]float64, error) {
	separator := ","
	if strings.Contains(text, ":") {
		separator = ":"
	}
	var values []float64
	for field := range strings.SplitSeq(text, separator) {
		value, err := settings.ParseNumber(field)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number; write NAME=A,B,C or NAME=FROM:TO:STEP", field)
		}
		values = append(values, value)
	}
	if separator == "," {
		return values, nil
	}
	if len(values) != 3 {
		return nil, errors.New("a range has three parts; write NAME=FROM:TO:STEP")
	}
	from, step := values[0], values[2]
	steps := math.Floor((values[1]-from)/step + 1e-9)
	switch {
	case step == 0 || steps < 0:
		return nil, fmt.Errorf("steps of %g never lead from %g to %g; correct the range", step, from, values[1])
	case steps >= experiment.MaxValues:
		return nil, fmt.Errorf("that is %.0f values, and the limit is %d; take larger steps", steps+1, experiment.MaxValues)
	}
	values = values[:0]
	for i := range int(steps) + 1 {
		value := settings.Round(from+float64(i)*step, 12)
		if math.Abs(value) < 1e-9*math.Abs(step) {
			value = 0
		}
		values = append(values, value)
	}
	return values, nil
}

// Census sets up a count of the network's attractors.
func Census(w workspace.Workspace, n *network.Network, samples int) experiment.Census {
	dynamics := w.Dynamics(n.Rule())
	dynamics.Seed = w.Settings.Seed
	memory, _ := engine.OnOff(n.Memory)
	return experiment.Census{Memory: memory, Dynamics: dynamics, Samples: samples}
}

// SweepCommand writes the command line that repeats a sweep.
func SweepCommand(w workspace.Workspace, p Plan, sweep experiment.Sweep) string {
	args := []string{"--vary", p.Vary, "--measure", string(p.Measure)}
	var rules []string
	for _, rule := range p.Rules {
		rules = append(rules, string(rule))
	}
	if p.Rules[0] != hopfield.Given {
		args = append(args, "--rule", strings.Join(rules, ","))
	}
	if p.Trials != DefaultTrials {
		args = append(args, "--trials", strconv.Itoa(p.Trials))
	}
	if p.Cues != 0 {
		args = append(args, "--cues", strconv.Itoa(p.Cues))
	}
	w.Origin.Settings.Noise = 0
	return command(w, "sweep", args, p.Rules[0], func(s *settings.Setting) bool { return Shapes(w, s, sweep) })
}

// CensusCommand writes the command line that repeats a count of attractors under a rule.
func CensusCommand(w workspace.Workspace, rule hopfield.Rule) string {
	return command(asSaved(w), "attractors", nil, rule, func(s *settings.Setting) bool { return s.Name != "noise" && w.DisabledReason(s, rule) == "" })
}

// Unsaved stands in a command line for a workspace that has yet to be saved.
const Unsaved = "YOUR-FILE" + workspace.Extension

// asSaved gives edited patterns the origin that they will have once they are saved.
func asSaved(w workspace.Workspace) workspace.Workspace {
	if w.Edited() {
		w.Origin = workspace.Origin{Args: []string{Unsaved}, Settings: w.Settings}
	}
	return w
}

var plainWord = regexp.MustCompile(`^[\w./:,=%+-]+$`)

// command adds to its arguments the source, and each setting that matters and differs from the source's.
func command(w workspace.Workspace, name string, args []string, rule hopfield.Rule, matters func(*settings.Setting) bool) string {
	// A command line takes weights or a rule, not both.
	if at := slices.Index(w.Origin.Args, "--weights"); at >= 0 && rule != hopfield.Given {
		w.Origin.Args = slices.Delete(slices.Clone(w.Origin.Args), at, at+2)
	}
	words := append(append([]string{"hopnet", name}, w.Origin.Args...), args...)
	for _, setting := range settings.All() {
		if value := setting.Format(w.Settings); matters(setting) && value != setting.Format(w.Origin.Settings) {
			words = append(words, "--"+setting.Name+"="+value)
		}
	}
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
