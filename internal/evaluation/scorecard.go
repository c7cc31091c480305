package evaluation

import (
	"context"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/workspace"
)

// A Scorecard is the answers to an evaluation's cues, or to the first so many of them.
type Scorecard struct {
	*Evaluator
	experiment.Score
	Answers []experiment.Answer
	// Strangers counts the answers to cues whose class is not stored.
	Strangers experiment.Counts
	// Advice is zero until the result is advised.
	Advice Advice
}

// Scorecard sums up answers that Run gave.
func (e *Evaluator) Scorecard(answers []experiment.Answer) *Scorecard {
	r := &Scorecard{Evaluator: e, Score: experiment.NewScore(answers, len(e.Classes)), Answers: answers}
	for _, answer := range answers {
		if e.Examples[answer.Truth] == 0 {
			r.Strangers.Add(answer.Verdict)
		}
	}
	r.Mistakes = slices.DeleteFunc(r.Mistakes, func(number int) bool { // To doubt a stranger is no mistake.
		a := answers[number]
		return e.Examples[a.Truth] == 0 && a.Verdict == engine.Rejected && a.Doubt != ""
	})
	return r
}

// Rejecting returns the result as it would be under another least margin, which may be nil.
func (r *Scorecard) Rejecting(leastMargin *float64) *Scorecard {
	plan := *r.Plan
	plan.LeastMargin = leastMargin
	answers := slices.Clone(r.Answers)
	for i, answer := range answers {
		answers[i].Verdict = answer.VerdictAt(leastMargin)
	}
	rejecting := plan.On(r.Network).Scorecard(answers)
	rejecting.Advice = r.Advice
	return rejecting
}

// IsComplete reports whether every cue has been answered.
func (r *Scorecard) IsComplete() bool { return len(r.Answers) == r.Count() }

// TolerableWrong is the share of wrong answers for which a margin is recommended.
const TolerableWrong = 0.01

// Recommended returns the cutoff that answers most cues with at most [TolerableWrong] of them wrong, if there is one.
func (r *Scorecard) Recommended() (experiment.Cutoff, bool) { return r.Tradeoff.Within(TolerableWrong) }

// A Mistake is a cue that was not named rightly, and what it should have led to.
type Mistake struct {
	experiment.Answer
	// Number is the cue's, from 0, and Cue is as the memory saw it.
	Number int
	Cue    workspace.Prepared
	// Wanted is the nearest pattern of the cue's class, or [experiment.None] for a stranger.
	Wanted int
	// End is where a run that got no answer ended, and Outcome the kind of state that is. Both are zero otherwise,
	// or if that is not known.
	End     hopfield.Sample
	Outcome hopfield.OutcomeKind
}

// Mistake returns one of the Mistakes by its place among them. A cue
// that ended on no pattern is run again, unless ctx ends first, to see where.
func (r *Scorecard) Mistake(ctx context.Context, place int) Mistake {
	number := r.Mistakes[place]
	ws := r.at(number)
	m := Mistake{Answer: r.Answers[number], Number: number, Cue: ws.Prepared()}
	m.Cue.Sample = r.Network.Memory.Kind().Seen(m.Cue.Sample)
	m.Wanted = r.runs.NearestOfClass(m.Cue.Sample, m.Truth)
	if m.Class != experiment.None {
		return m
	}
	run, err := r.Network.Start(ws, false)
	if err == nil && run.Finish(ctx) == nil {
		m.End, m.Outcome = run.Sample(), run.Outcome().Kind
	}
	return m
}

// BenchCue returns a mistake's cue, with the pattern that it should have led to selected.
func (p *Plan) BenchCue(m Mistake) workspace.Cue {
	cue := p.Cue(m.Number)
	switch {
	case cue.HasTarget:
	case m.Wanted != experiment.None:
		cue.Pattern = m.Wanted
	default:
		cue.Pattern = m.Pattern
	}
	return cue
}
