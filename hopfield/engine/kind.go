package engine

import (
	"errors"
	"fmt"

	"example.com/hopnet/hopfield"
)

// None stands in place of the index of a pattern, or of a class.
const None = -1

// A Kind is a family of memories that see a sample and judge a run in the same way.
// It is known before any training. A new kind is a type here, and a describer in package report.
type Kind interface {
	// Seen returns a pattern or a cue as the memory takes it: without its greys, unless the memory keeps those.
	Seen(sample hopfield.Sample) hopfield.Sample
	// AsState returns a sample in the form of a run's states, which have a level for every node or for none.
	AsState(sample hopfield.Sample) hopfield.Sample
	// Due returns the pattern on which a run from the start should be after so many sweeps.
	Due(start, sweeps int) int
	// Target returns the pattern to compare a run's state with, or [None]. The run is nil if it has yet
	// to begin. Its cue was made with a pattern selected, and may or may not be meant to lead to that.
	Target(run Run, selected int, isMeant bool) int
	// Verdict judges a stopped run as if its cue had no class. It also returns
	// the pattern that the run took the cue for, or [None].
	Verdict(run Run) (verdict Verdict, pattern int)
	// CheckAnswers says why a run does not name one pattern as its answer, if it does not.
	CheckAnswers() error
}

// KindOf returns the kind of memory that a rule makes of so many patterns.
func KindOf(rule hopfield.Rule, patterns int) Kind {
	switch traits := rule.Traits(); {
	case rule == hopfield.Solver:
		return Puzzle{}
	case patterns == 0:
		return WeightsAlone{}
	case traits.Graded:
		return Graded{}
	case traits.Sequence:
		return Sequence{rule: rule, length: patterns}
	}
	return OnOff{}
}

// OnOff is the kind whose patterns are fixed points of on/off nodes. The others say how they differ from it.
type OnOff struct{}

// Seen drops any greys and colours.
func (OnOff) Seen(sample hopfield.Sample) hopfield.Sample {
	sample.Levels, sample.Colours = nil, nil
	return sample
}

// AsState drops any greys.
func (k OnOff) AsState(sample hopfield.Sample) hopfield.Sample { return k.Seen(sample) }

// Due is always the start.
func (OnOff) Due(start, _ int) int { return start }

// Target is the pattern that is meant, or else the nearest.
func (OnOff) Target(run Run, selected int, isMeant bool) int {
	if run == nil || isMeant {
		return selected
	}
	nearest, _ := run.Nearest()
	return nearest
}

// Verdict is a success if the run came back to a stored pattern.
func (OnOff) Verdict(run Run) (verdict Verdict, pattern int) {
	if pattern, ok := run.Reached(); ok {
		return Unchecked, pattern
	}
	if run.Status() == hopfield.Settled {
		return NotStored, None
	}
	return Unsettled, None
}

// CheckAnswers finds no fault.
func (OnOff) CheckAnswers() error { return nil }

// Graded is the kind whose nodes hold levels.
type Graded struct{ OnOff }

// Seen keeps any greys and colours.
func (Graded) Seen(sample hopfield.Sample) hopfield.Sample { return sample }

// AsState gives every node a level.
func (Graded) AsState(sample hopfield.Sample) hopfield.Sample {
	sample.Levels = sample.AllLevels()
	return sample
}

// Sequence is the kind in which each pattern leads to the next, and the last to the first.
type Sequence struct {
	OnOff
	rule   hopfield.Rule
	length int
}

// Due is one pattern further for each sweep.
func (s Sequence) Due(start, sweeps int) int { return (start + sweeps) % s.length }

// Target is the pattern that is due.
func (Sequence) Target(run Run, selected int, _ bool) int {
	if run == nil {
		return selected
	}
	return run.Playback().Due
}

// Verdict is a success if the run played in order. The pattern is the one that it played from.
func (Sequence) Verdict(run Run) (verdict Verdict, pattern int) {
	if playback := run.Playback(); playback.InOrder {
		return InOrder, playback.Start
	}
	return OutOfOrder, None
}

// CheckAnswers always gives a reason.
func (s Sequence) CheckAnswers() error {
	return fmt.Errorf("%s passes through the patterns, and gives no one answer; use another rule", s.rule)
}

// WeightsAlone is the kind that is given its weights, and has no patterns.
type WeightsAlone struct{ OnOff }

// Target is always [None].
func (WeightsAlone) Target(Run, int, bool) int { return None }

// Verdict is a success if the run settled anywhere, and not just because some nodes were held.
func (WeightsAlone) Verdict(run Run) (verdict Verdict, pattern int) {
	if run.Status() == hopfield.Settled && run.Unstable().Active() == 0 {
		return OnAttractor, None
	}
	return Unsettled, None
}

// CheckAnswers always gives a reason.
func (WeightsAlone) CheckAnswers() error {
	return errors.New("there are weights and no patterns, so there is no class to answer with")
}

// Puzzle is the kind whose weights are those of a [hopfield.Puzzle].
type Puzzle struct{ WeightsAlone }

// Verdict is a success if the run met an answer.
func (Puzzle) Verdict(run Run) (verdict Verdict, pattern int) {
	if _, ok := run.Answer(); ok {
		return Solved, None
	}
	return Unsolved, None
}
