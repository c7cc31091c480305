package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"example.com/hopnet/hopfield"
)

// Limits on a sweep.
const (
	MaxPoints = 10_000
	MaxTrials = 1_000_000
	maxCount  = 100_000
	// maxBytes bounds the memory of all the trials that run at once.
	maxBytes = 4 << 30
)

// A Setup is everything about a trial but its random draws.
type Setup struct {
	// Patterns are the patterns to store. If there are none, each trial draws Count of Nodes nodes.
	Patterns     []hopfield.Sample
	Nodes, Count int
	// Classes numbers the class of each of Patterns. It is nil if they have no names.
	Classes []int
	// Activity is the chance that a node of a drawn pattern is on. Nil means a half.
	Activity *float64
	// Options and Dynamics apply as they are, but for their seeds. The rule cannot be left to [hopfield.Auto].
	Options  hopfield.Options
	Dynamics hopfield.Dynamics
	// Degrade is the share of the weights to cut. Options.Directed cuts their two directions apart.
	Degrade float64
	// Damage makes a cue of a pattern, which it must not change. Nil cues with the pattern itself.
	Damage func(pattern hopfield.Sample, seed hopfield.Seed) hopfield.Sample
	// A trial cues Cues of the patterns once each, from the one at index FirstCue. Zero Cues means all the rest.
	FirstCue, Cues int
	// Seed picks every draw. Setups with one seed see the same patterns and the same luck, trial by trial.
	Seed hopfield.Seed
}

// size returns the number of nodes and of patterns, whether they are given or drawn.
func (s Setup) size() (nodes, count int) {
	if len(s.Patterns) > 0 {
		return s.Patterns[0].Len(), len(s.Patterns)
	}
	return s.Nodes, s.Count
}

func (s Setup) drawsPatterns() bool { return len(s.Patterns) == 0 }

func (s Setup) activity() float64 {
	if s.Activity == nil {
		return 0.5
	}
	return *s.Activity
}

// cues returns the number of cues in a trial.
func (s Setup) cues() int {
	_, count := s.size()
	return min(cmp.Or(s.Cues, count), count-s.FirstCue)
}

// BlankShare is the chance that a drawn pattern has all its nodes off, or all on. It is 0 for given patterns.
func (s Setup) BlankShare() float64 {
	if !s.drawsPatterns() {
		return 0
	}
	nodes := float64(s.Nodes)
	return min(math.Pow(1-s.activity(), nodes)+math.Pow(s.activity(), nodes), 1)
}

// Check reports why no trial can be run, if none can. It does no work.
func (s Setup) Check() error {
	nodes, count := s.size()
	rule := s.Options.Rule
	traits := rule.Traits()
	isProbability := func(p float64) bool { return p >= 0 && p <= 1 }
	switch {
	case cmp.Or(rule, hopfield.Auto) == hopfield.Auto:
		return errors.New("a sweep needs a fixed rule, such as hebb; auto could change from point to point")
	case nodes < 1:
		return fmt.Errorf("that is %d nodes; a pattern needs 1 or more", nodes)
	case count < 1 || count > maxCount:
		return fmt.Errorf("that is %d patterns; store from 1 to %d", count, maxCount)
	case s.FirstCue < 0 || s.FirstCue >= count:
		return fmt.Errorf("pattern %d cannot be cued, as %d are stored", s.FirstCue+1, count)
	case s.Cues < 0:
		return fmt.Errorf("that is %d cues; take 1 or more", s.Cues)
	case !isProbability(s.Degrade) || !isProbability(s.activity()):
		return errors.New("a probability lies between 0 and 1, or 0% and 100%")
	case !(s.Dynamics.Temperature >= 0):
		return errors.New("a temperature is 0 or more")
	case s.Dynamics.IsWarm() && traits.Graded:
		return fmt.Errorf("%s has no temperature; a lower beta melts it", rule)
	case s.Degrade > 0 && !traits.PairWeights:
		return fmt.Errorf("%s has no weights to cut", rule)
	case s.Degrade > 0 && nodes > hopfield.MaxMatrixNodes:
		return fmt.Errorf("cutting weights needs a weight matrix, which stops at %d nodes", hopfield.MaxMatrixNodes)
	case s.Dynamics.CheckOrder(nodes) != nil:
		return s.Dynamics.CheckOrder(nodes)
	case s.Options.CheckThresholds(nodes) != nil:
		return s.Options.CheckThresholds(nodes)
	case rule.Check(nodes, count) != nil:
		return rule.Check(nodes, count)
	case s.bytes() > maxBytes:
		return fmt.Errorf("a trial would need about %.0f GB of memory, and the limit is %d; "+
			"use fewer nodes or patterns", math.Ceil(s.bytes()/(1<<30)), maxBytes>>30)
	}
	return nil
}

// bytes is a generous estimate of a trial's memory.
func (s Setup) bytes() float64 {
	nodes, count := s.size()
	// Two bytes a node of each pattern allow for cues, and for greys.
	return s.Options.Rule.Bytes(nodes, count) + float64(2*float64(nodes)*float64(count))
}

// work is a rough count of a trial's work: nodes times patterns times cues.
func (s Setup) work() float64 {
	nodes, count := s.size()
	return float64(nodes) * float64(count) * float64(s.cues())
}
