package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A Sweep is a plan, set up on a workspace. Goroutines may share it.
type Sweep struct {
	Plan      Plan
	Workspace workspace.Workspace
	// X is the first thing varied. By is the second, and has no name or values if there is none.
	X, By  Axis
	Series []Series
	// Experiment has a setup for each value of X in each series; [Sweep.Index] finds it.
	Experiment experiment.Sweep
	// Cues is how many patterns a trial cues. Zero means all.
	Cues int
	// Notices tell how the plan was read.
	Notices []string

	// Predictions returns the theory of each point, in the order of [Sweep.Index].
	Predictions func() []experiment.Prediction
	// Curves returns the distinct theories of the series. A heat map has none.
	Curves func() []Curve
	// Boundary returns the edge of recall in a heat map of a large network, as pairs of X and By, if one is known.
	Boundary func() [][2]float64

	samples []hopfield.Sample
	classes []int
	// points has the settings behind each setup.
	points []point
}

// A Series is one rule at one value of the second axis.
type Series struct {
	// Rule is "" if the rule is the first axis.
	Rule hopfield.Rule
	By   Value
}

// A point is the settings at one place in a sweep.
type point struct {
	settings.Settings
	// cued is the position, from 1, of the only pattern to cue. It is 0 if there is none.
	cued int
}

// NewSweep sets up a plan on a workspace's patterns and settings. It does no work.
func NewSweep(ws workspace.Workspace, plan Plan) (*Sweep, error) {
	if !ws.HasPatterns() {
		return nil, errors.New("a sweep cues stored patterns, and there are only weights; name a source too")
	}
	s := &Sweep{Plan: plan, Workspace: ws, Cues: plan.Cues}
	if !ws.Random {
		s.samples = ws.Set.Samples()
	}
	if ws.Set.IsLabelled() {
		s.classes, _ = experiment.NumberClasses(ws.Set.ClassNames())
	}
	for _, step := range []func() error{s.readAxes, s.listSeries, s.listPoints, s.checkAxesApply, s.listSetups} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	s.Predictions = sync.OnceValue(s.predict)
	s.Curves = sync.OnceValue(s.traceCurves)
	s.Boundary = sync.OnceValue(s.traceBoundary)
	return s, nil
}

// Index returns where a series has its point for the x-th value of X, among the setups and in a result.
// The series take turns, so that they fill in side by side.
func (s *Sweep) Index(series, x int) int { return x*len(s.Series) + series }

// Axes returns X, and By if there is one.
func (s *Sweep) Axes() []Axis { return []Axis{s.X, s.By}[:len(s.Plan.Vary)] }

// Varies reports whether an axis has the name.
func (s *Sweep) Varies(name string) bool { return s.X.Name == name || s.By.Name == name }

// Rules lists the rules that the sweep measures.
func (s *Sweep) Rules() []hopfield.Rule {
	var rules []hopfield.Rule
	for _, p := range s.points {
		if !slices.Contains(rules, p.Rule) {
			rules = append(rules, p.Rule)
		}
	}
	return rules
}

// IsHeatMap reports whether there are too many series for curves, or a grid fine enough to be a picture.
func (s *Sweep) IsHeatMap() bool {
	const mostCurves, fineGrid = 8, 6
	isGrid := s.X.Numeric && s.By.Numeric && min(len(s.X.Values), len(s.By.Values)) >= fineGrid
	return s.By.Name != "" && (isGrid || len(s.Series) > mostCurves)
}

func (s *Sweep) readAxes() error {
	if len(s.Plan.Vary) < 1 || len(s.Plan.Vary) > 2 {
		return errors.New("a sweep varies one setting or two")
	}
	for i, vary := range s.Plan.Vary {
		axis, notice, err := parseAxis(s.Workspace, vary)
		if err != nil {
			return fmt.Errorf("--vary %s: %w", axis.Name, err)
		}
		if notice != "" {
			s.Notices = append(s.Notices, "--vary "+axis.Name+": "+notice)
		}
		*[]*Axis{&s.X, &s.By}[i] = axis
	}
	switch {
	case s.X.Name == s.By.Name:
		return fmt.Errorf("%s is varied twice; list all its values in one --vary", s.X.Name)
	case s.X.setsCount() && s.By.setsCount():
		return errors.New("load and count both say how many patterns to store; vary one of them")
	case s.Varies(settings.Rule.Name) && len(s.Plan.Rules) > 0:
		return errors.New("the rule is varied; leave out --rule")
	case s.Varies(Pattern) && s.Plan.Cues > 0:
		s.Notices = append(s.Notices, "--cues has no effect: each point cues the one pattern")
	}
	return nil
}

func (s *Sweep) listSeries() error {
	rules, values := s.Plan.Rules, s.By.Values
	if len(rules) == 0 {
		rules = []hopfield.Rule{s.Plan.DefaultRule(s.Workspace)}
	}
	if values == nil {
		values = []Value{{Number: math.NaN()}}
	}
	if points := len(rules) * len(values) * len(s.X.Values); points > experiment.MaxPoints {
		return fmt.Errorf("that is %d points, and the limit is %d; take larger steps", points, experiment.MaxPoints)
	}
	for _, rule := range rules {
		for _, value := range values {
			switch settings.Rule {
			case s.X.Setting:
				rule = ""
			case s.By.Setting:
				rule = hopfield.Rule(value.Text)
			}
			s.Series = append(s.Series, Series{rule, value})
		}
	}
	return nil
}

func (s *Sweep) listPoints() error {
	for _, x := range s.X.Values {
		for _, series := range s.Series {
			p, err := s.pointAt(series, x)
			if err != nil {
				return s.errorAt(series, x, err)
			}
			s.points = append(s.points, p)
		}
	}
	isHot := slices.ContainsFunc(s.points, func(p point) bool { return p.IsWarm() })
	if s.Cues == 0 && s.IsHeatMap() && isHot && s.Plan.Measure.Runs() {
		s.Cues = 1 // A hot run never settles, so each costs all its sweeps.
	}
	return nil
}

func (s *Sweep) pointAt(series Series, x Value) (point, error) {
	p := point{Settings: s.Workspace.Settings.WithRule(series.Rule)}
	if !s.Workspace.Random {
		p.Nodes, p.Count = s.Workspace.Set.Shape.Nodes(), len(s.samples)
	}
	load := math.NaN()
	for i, axis := range s.Axes() {
		switch value := []Value{x, series.By}[i]; axis.Name {
		case Load:
			load = value.Number
		case Pattern:
			p.cued = int(value.Number)
		default:
			if err := axis.Setting.Parse(&p.Settings, value.Text); err != nil {
				return p, err
			}
		}
	}
	if !math.IsNaN(load) { // It comes last, as the other axis may set the nodes.
		p.Count = int(math.Round(min(max(load*float64(p.Nodes), 0), math.MaxInt32)))
	}
	return p, nil
}

func (s *Sweep) errorAt(series Series, x Value, err error) error {
	if s.By.Name == "" {
		return fmt.Errorf("at %s %s: %w", s.X.Name, x.Text, err)
	}
	return fmt.Errorf("at %s %s and %s %s: %w", s.X.Name, x.Text, s.By.Name, series.By.Text, err)
}

func (s *Sweep) listSetups() error {
	s.Experiment = experiment.Sweep{Measure: s.Plan.Measure, Trials: s.Plan.Trials}
	for i, p := range s.points {
		setup, err := s.setup(p)
		if err == nil {
			err = setup.Check()
		}
		if err != nil {
			return s.errorAt(s.Series[i%len(s.Series)], s.X.Values[i/len(s.Series)], err)
		}
		s.Experiment.Setups = append(s.Experiment.Setups, setup)
	}
	return s.Experiment.Check()
}

func (s *Sweep) setup(p point) (experiment.Setup, error) {
	setup := experiment.Setup{
		Nodes: p.Nodes, Count: p.Count, Activity: &p.Activity,
		Options: p.Options, Dynamics: p.Dynamics, Degrade: p.Degrade, Cues: s.Cues, Seed: p.Seed,
	}
	switch {
	case !s.Workspace.Random && p.Count > len(s.samples):
		return setup, fmt.Errorf("that is %d patterns, and there are only %d", p.Count, len(s.samples))
	case p.Flips > p.Nodes:
		return setup, fmt.Errorf("that is %d flips, and there are only %d nodes", p.Flips, p.Nodes)
	case !s.Workspace.Random:
		setup.Patterns, setup.Classes = s.samples[:p.Count], s.classes
	}
	setup.Options.Weights = s.Workspace.Weights // Only their own rule looks at them.
	if p.cued > 0 {
		setup.FirstCue, setup.Cues = p.cued-1, 1
	}
	shape := s.Workspace.Set.Shape
	if shape.Nodes() != p.Nodes {
		shape = patterns.Squarest(p.Nodes)
	}
	if preparation := s.Workspace.PreparationUnder(shape, p.Settings); !preparation.IsNone() {
		setup.Damage = preparation.Apply
	}
	return setup, nil
}
