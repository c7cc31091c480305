package experiment

import (
	"context"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// A Classifier is a memory whose patterns have classes.
type Classifier struct {
	Memory engine.Memory
	// Classes numbers the class of each pattern, from 0. With nil, each is a class of its own.
	Classes []int
	// Unnamed is set if the classes are only positions, so that identical patterns stand for each other.
	Unnamed bool
}

// NumberClasses numbers class names in the order of their first use. It returns the number of each, and the names.
func NumberClasses(names []string) (classes []int, distinct []string) {
	numbers := map[string]int{}
	classes = make([]int, len(names))
	for k, name := range names {
		number, seen := numbers[name]
		if !seen {
			number = len(distinct)
			numbers[name] = number
			distinct = append(distinct, name)
		}
		classes[k] = number
	}
	return classes, distinct
}

// None stands for no pattern, or no class.
const None = engine.None

// ClassOf returns the class of a pattern.
func (c Classifier) ClassOf(pattern int) int {
	if c.Classes == nil {
		return pattern
	}
	return c.Classes[pattern]
}

// A LabelledCue is a cue that is ready to recall, the seed of its run and what is known of where that should end.
type LabelledCue struct {
	Sample hopfield.Sample
	Seed   hopfield.Seed
	// Class is the true class, or [None]. If no pattern has that class, the cue is a stranger.
	Class int
	// MayBeUnrelated is set if nothing shows that the cue has to do with any stored pattern.
	MayBeUnrelated bool
	// Fit is nil unless the cue was cut from a scan.
	Fit *Fit
}

// An Attempt is a cue with its run.
type Attempt struct {
	engine.Run
	// Number tells the cue from the others.
	Number int
	Cue    LabelledCue
	// Neighbours finds those of the cue.
	Neighbours func() engine.Neighbours
}

// RecallEach is the way from many cues to their runs, for recall, evaluations and sweeps. It makes
// the cues numbered from first up to end, and visits each at the start of its run. Visit must not keep that.
func (c Classifier) RecallEach(
	ctx context.Context, first, end int, makeCue func(number int) LabelledCue,
	dynamics hopfield.Dynamics, visit func(Attempt) error,
) error {
	cues := make([]LabelledCue, end-first)
	for i := range cues {
		cues[i] = makeCue(first + i)
	}
	batch := engine.Batch{Count: len(cues), Dynamics: dynamics, Classes: c.Classes}
	batch.Cue = func(i int) (hopfield.Sample, hopfield.Seed) { return cues[i].Sample, cues[i].Seed }
	return c.Memory.RecallEach(ctx, batch, func(i int, run engine.Run, near func() engine.Neighbours) error {
		return visit(Attempt{run, first + i, cues[i], near})
	})
}

// Judge is the one judge of a stopped run: single recalls, evaluations and sweeps all ask it. It holds the verdict of
// the memory's kind against the cue's class. The answer is the pattern that the run came back to, or else [None].
func (c Classifier) Judge(cue LabelledCue, run engine.Run) (verdict engine.Verdict, answer int) {
	verdict, pattern := c.Memory.Kind().Verdict(run)
	if verdict == engine.NotStored && cue.Fit != nil {
		verdict, pattern = c.judgeBlend(run.Outcome())
	}
	if pattern == None {
		return verdict, None
	}
	pattern = c.meant(cue, pattern)
	switch {
	case verdict == engine.Unchecked:
		return c.judgeAnswer(cue, pattern), pattern
	case cue.Class != None && cue.Class != c.ClassOf(pattern):
		return engine.Wrong, None
	}
	return verdict, None
}

// judgeBlend takes a blend of one class's patterns for the largest. Two pictures of one stamp may be too alike to part.
func (c Classifier) judgeBlend(outcome hopfield.Outcome) (verdict engine.Verdict, pattern int) {
	isOther := func(part hopfield.Part) bool { return c.ClassOf(part.Pattern) != c.ClassOf(outcome.Parts[0].Pattern) }
	if outcome.Kind != hopfield.Blend || slices.ContainsFunc(outcome.Parts, isOther) {
		return engine.NotStored, None
	}
	return engine.Unchecked, outcome.Parts[0].Pattern
}

func (c Classifier) judgeAnswer(cue LabelledCue, pattern int) engine.Verdict {
	isRight := cue.Class == c.ClassOf(pattern)
	// A cue that ends where it should is in doubt only if it was no more like the pattern than unlike it.
	// One that was fitted has a stricter test to pass: see [Doubt].
	isInDoubt := cue.MayBeUnrelated || isRight && cue.Sample.Overlap(c.Memory.Patterns()[pattern].State) <= 0
	switch {
	case isInDoubt && cue.Fit == nil && cue.Sample.Len() > hopfield.MaxTextbookNodes && c.IsChance(cue.Sample, pattern):
		return engine.Chance
	case isRight:
		return engine.Right
	case cue.Class == None:
		return engine.Unchecked
	}
	return engine.Wrong
}

// meant picks among identical patterns. Where they have names, the answer is the first whatever
// the cue's label, for that is what a cue with no label would get. Otherwise the cue's own will do.
func (c Classifier) meant(cue LabelledCue, first int) int {
	if !c.Unnamed || cue.Class == None || cue.Class == c.ClassOf(first) {
		return first
	}
	patterns := c.Memory.Patterns()
	for k := range patterns {
		if c.ClassOf(k) == cue.Class && c.Memory.Distance(patterns[first], k) == 0 {
			return k
		}
	}
	return first
}
