package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"example.com/hopnet/hopfield"
)

// Limits on a sweep.
const (
	MaxValues = 1000
	MaxTrials = 1_000_000
	maxCount  = 100_000
	// maxBytes bounds the memory of all the trials that run at once.
	maxBytes = 4 << 30
)

// A Setup is everything about a trial but its random draws.
type Setup struct {
	// Patterns are the patterns to store. If nil, each trial draws Count of
	// Nodes nodes, each on with probability Activity.
	Patterns     []hopfield.State
	Nodes, Count int
	Activity     float64
	// Options and Dynamics apply as they are, but for their rule and seeds.
	// Options.Directed also directs the damage.
	Options        hopfield.Options
	Dynamics       hopfield.Dynamics
	Noise, Degrade float64
	Seed           hopfield.Seed
}

// A Variable is a setting that a sweep can vary.
type Variable string

// The variables. With given patterns, Count and Load take the first so many.
const (
	Count       Variable = "count"
	Load        Variable = "load" // patterns per node
	Noise       Variable = "noise"
	Degrade     Variable = "degrade"
	Temperature Variable = "temperature"
	Threshold   Variable = "threshold"
	Activity    Variable = "activity"
)

// Variables lists the variables.
func Variables() []Variable {
	return []Variable{Count, Load, Noise, Degrade, Temperature, Threshold, Activity}
}

// at returns the setup of one point, with Nodes and Count true of given patterns too.
func (s Sweep) at(rule hopfield.Rule, x float64) Setup {
	setup := s.Setup
	setup.Options.Rule, setup.Dynamics.NoHistory = rule, true
	if len(s.Patterns) > 0 {
		setup.Nodes, setup.Count = s.Patterns[0].Len(), len(s.Patterns)
	}
	switch s.Vary {
	case Count:
		setup.Count = int(math.Round(min(x, math.MaxInt32)))
	case Load:
		setup.Count = int(math.Round(min(x*float64(setup.Nodes), math.MaxInt32)))
	case Noise:
		setup.Noise = x
	case Degrade:
		setup.Degrade = x
	case Temperature:
		setup.Dynamics.Temperature = x
	case Threshold:
		setup.Options.Threshold = &x
	case Activity:
		setup.Activity = x
	}
	setup.Patterns = s.Patterns[:min(max(setup.Count, 0), len(s.Patterns))]
	return setup
}

// Check reports why the sweep cannot be run, if it cannot. It does no work.
func (s Sweep) Check() error {
	switch {
	case !slices.Contains(Variables(), s.Vary):
		return fmt.Errorf("cannot vary %q; choose from %s", s.Vary, list(Variables()))
	case !slices.Contains(Measures(), s.Measure):
		return fmt.Errorf("there is no measure called %q; choose from %s", s.Measure, list(Measures()))
	case len(s.Values) < 1 || len(s.Values) > MaxValues:
		return fmt.Errorf("a sweep takes from 1 to %d values, not %d", MaxValues, len(s.Values))
	case s.Trials < 1 || s.Trials > MaxTrials:
		return fmt.Errorf("a sweep takes from 1 to %d trials, not %d", MaxTrials, s.Trials)
	case len(s.Rules) == 0 || slices.Contains(s.Rules, hopfield.Auto):
		return errors.New("a sweep needs a fixed rule, such as hebb; auto could change from point to point")
	case s.Vary == Activity && s.Patterns != nil:
		return errors.New("activity can vary only for the random set")
	}
	for _, rule := range s.Rules {
		for _, x := range s.Values {
			if err := s.checkPoint(s.at(rule, x), x); err != nil {
				return fmt.Errorf("at %s %g: %w", s.Vary, x, err)
			}
		}
	}
	return nil
}

func list(names any) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(names), "[]"), " ", ", ")
}

func (s Sweep) checkPoint(p Setup, x float64) error {
	rule := p.Options.Rule
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return errors.New("that is not a number")
	case s.Vary == Count && x != math.Trunc(x):
		return errors.New("a count is a whole number")
	case p.Nodes < 1 || p.Count < 1 || p.Count > maxCount:
		return fmt.Errorf("that is %d patterns; store from 1 to %d", p.Count, maxCount)
	case s.Patterns != nil && p.Count > len(s.Patterns):
		return fmt.Errorf("that is %d patterns, and there are only %d", p.Count, len(s.Patterns))
	case min(p.Noise, p.Degrade, p.Activity) < 0 || max(p.Noise, p.Degrade, p.Activity) > 1:
		return errors.New("a probability lies between 0 and 1, or 0% and 100%")
	case p.Dynamics.Temperature < 0:
		return errors.New("a temperature is 0 or more")
	case !rule.HasWeights() && (p.Degrade > 0 || s.Vary == Threshold):
		return fmt.Errorf("%s has no weights, and so no threshold or damage", rule)
	case p.Nodes > hopfield.MaxMatrixNodes && (rule.NeedsMatrix() || p.Degrade > 0):
		return fmt.Errorf("that needs a weight matrix, which stops at %d nodes; "+
			"hebb, projection, dense and exponential work undamaged at this size", hopfield.MaxMatrixNodes)
	case p.bytes() > maxBytes:
		return fmt.Errorf("a trial would need about %.0f GB of memory, and the limit is %d; use fewer nodes or patterns",
			math.Ceil(p.bytes()/(1<<30)), maxBytes>>30)
	}
	return nil
}

// bytes is a generous estimate of a trial's memory.
func (p Setup) bytes() float64 {
	n, rule := float64(p.Nodes), p.Options.Rule
	bytes := 2 * n * float64(p.Count)
	if rule == hopfield.Projection {
		bytes += 16 * n * min(n, float64(p.Count))
	}
	switch {
	case rule.NeedsMatrix():
		bytes += 12 * n * n
	case rule.HasWeights() && p.Nodes <= hopfield.MaxMatrixNodes:
		bytes += 4 * n * n
	}
	return bytes
}

func (s Sweep) affordableWorkers() int {
	workers := cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	for _, rule := range s.Rules {
		workers = min(workers, int(maxBytes/s.at(rule, slices.Max(s.Values)).bytes()))
	}
	return max(workers, 1)
}

// Size is a rough count of a sweep's work: nodes times patterns times cues, over all trials.
func (s Sweep) Size() float64 {
	size := 0.0
	for _, x := range s.Values {
		p := s.at(hopfield.Hebb, x)
		size += float64(p.Nodes) * float64(p.Count) * float64(s.cues(p))
	}
	return size * float64(len(s.Rules)*s.Trials)
}

func (s Sweep) cues(p Setup) int { return min(cmp.Or(s.Cues, p.Count), p.Count) }
