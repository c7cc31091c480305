package experiment

import (
	"context"
	"math"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/parallel"
)

// An Evaluation runs cues of known classes to their ends, to learn how often a memory names them rightly.
type Evaluation struct {
	Classifier
	// Cue makes each of the Count cues when it is needed. Several goroutines call it at once.
	Cue      func(number int) LabelledCue
	Count    int
	Dynamics hopfield.Dynamics
	// LeastMargin, if set, rejects the answers whose margin is under it.
	LeastMargin *float64
	// Workers caps the cores used. Zero means all.
	Workers int
}

// An Answer is what became of one cue.
type Answer struct {
	// Verdict is [engine.Right], [engine.Wrong], or [engine.Rejected] for any cue that gets no answer.
	Verdict engine.Verdict
	// Truth is the class of the cue. Class is that of its answer, or [None].
	Truth, Class int
	// ByChance is set if there is no answer because the run came to its pattern by chance.
	ByChance bool
	// Pattern is the one that the run came back to, or else the nearest to where it ended.
	Pattern int
	// NearestClass is the class of the pattern nearest to the cue itself.
	NearestClass int
	// Margin and Doubt are those of a [Confidence]. They say nothing if Class is None.
	Margin float64
	Doubt  Doubt
}

// VerdictAt judges the answer under a least margin, which may be nil.
func (a Answer) VerdictAt(leastMargin *float64) engine.Verdict {
	switch {
	case a.Class == None || Confidence{Margin: a.Margin, Doubt: a.Doubt}.IsBelow(leastMargin):
		return engine.Rejected
	case a.Class == a.Truth:
		return engine.Right
	}
	return engine.Wrong
}

// Run returns the answer to each cue, the same on any number of cores. If ctx
// ends first, it returns the error and the answers to the first so many cues.
//
// Progress, if set, hears the answers so far whenever there are more, on one
// goroutine at a time. They never change, so it may keep them.
func (e Evaluation) Run(ctx context.Context, progress func(answers []Answer)) ([]Answer, error) {
	var recording sync.Mutex
	answers, done := make([]Answer, e.Count), 0
	// Answers come in any order. Done counts those at the start that have no gap among them.
	record := func(number int, answer Answer) {
		recording.Lock()
		defer recording.Unlock()
		answers[number] = answer
		for done < len(answers) && answers[done].Verdict != "" {
			done++
		}
		if progress != nil && done > number {
			progress(answers[:done:done])
		}
	}
	e.Dynamics.NoHistory = true
	err := parallel.OverStates(e.Count, e.Memory.Nodes(), e.Workers).EachBatch(ctx, func(first, end int) error {
		return e.RecallEach(ctx, first, end, e.Cue, e.Dynamics, func(a Attempt) error {
			if err := a.Finish(ctx); err != nil {
				return err
			}
			record(a.Number, e.answer(a))
			return nil
		})
	})
	return answers[:done], err
}

func (e Evaluation) answer(a Attempt) Answer {
	verdict, pattern := e.Judge(a.Cue, a.Run)
	near := a.Neighbours()
	answer := Answer{Truth: a.Cue.Class, Class: None, Pattern: pattern, NearestClass: e.ClassOf(near.Nearest)}
	switch {
	case pattern == None:
		answer.Pattern, _ = a.Nearest()
	case verdict == engine.Chance:
		answer.ByChance = true
	default:
		a.Neighbours = func() engine.Neighbours { return near }
		confidence := e.ConfidenceIn(a, pattern)
		answer.Class, answer.Margin, answer.Doubt = e.ClassOf(pattern), confidence.Margin, confidence.Doubt
	}
	answer.Verdict = answer.VerdictAt(e.LeastMargin)
	return answer
}

// NearestOfClass returns the pattern of a class that is nearest to a cue, or [None] if the class has none.
func (c Classifier) NearestOfClass(cue hopfield.Sample, class int) int {
	// With all other classes taken as one, the pattern is one of the cue's two neighbours.
	const other, own = 0, 1
	sides := make([]int, len(c.Memory.Patterns()))
	for k := range sides {
		if c.ClassOf(k) == class {
			sides[k] = own
		}
	}
	near := c.Memory.Neighbours(cue, sides)
	if sides[near.Nearest] == other {
		return near.Rival
	}
	return near.Nearest
}

// NearestToAny returns the pattern that is nearest to any of the cues, which are usually forms of one.
func (c Classifier) NearestToAny(ctx context.Context, cues []hopfield.Sample) (int, error) {
	nearest, least := None, math.Inf(1)
	cue := func(i int) LabelledCue { return LabelledCue{Sample: cues[i]} }
	err := c.RecallEach(ctx, 0, len(cues), cue, hopfield.Dynamics{NoHistory: true}, func(a Attempt) error {
		k := a.Neighbours().Nearest
		if distance := c.Memory.Distance(a.Cue.Sample, k); distance < least {
			nearest, least = k, distance
		}
		return nil
	})
	return nearest, err
}
