package experiment

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/hopnet/hopfield/engine"
)

// Counts tally answers by their verdicts.
type Counts struct{ Right, Wrong, Rejected int }

// Total counts the cues.
func (c Counts) Total() int { return c.Right + c.Wrong + c.Rejected }

// Add counts one more answer.
func (c *Counts) Add(verdict engine.Verdict) {
	switch verdict {
	case engine.Right:
		c.Right++
	case engine.Wrong:
		c.Wrong++
	case engine.Rejected:
		c.Rejected++
	}
}

// A Score sums up answers. Its size does not grow with the square of the classes.
type Score struct {
	Counts
	// Lost counts the rejected cues that ended on no stored pattern, and ByChance those that came to one by chance.
	Lost, ByChance int
	// Doubted counts the rejected cues that were fitted, by their doubts.
	Doubted map[Doubt]int
	// ByClass has the counts for the cues of each class.
	ByClass []Counts
	// Confusion counts the answers that were not rejected.
	Confusion map[Confusion]int
	Tradeoff  Tradeoff
	// Mistakes numbers the cues that were not named rightly: first the wrong
	// ones, the highest margin first, and then those that got no answer, or were doubted.
	Mistakes []int
}

// A Confusion is a cue's true class and the class of its answer.
type Confusion struct{ Truth, Answer int }

// NewScore sums up answers whose classes are numbered below the given count.
func NewScore(answers []Answer, classes int) Score {
	s := Score{ByClass: make([]Counts, classes), Confusion: map[Confusion]int{}, Tradeoff: newTradeoff(answers)}
	s.Doubted = map[Doubt]int{}
	var unanswered []int
	for number, a := range answers {
		s.Add(a.Verdict)
		s.ByClass[a.Truth].Add(a.Verdict)
		if a.Verdict != engine.Rejected {
			s.Confusion[Confusion{a.Truth, a.Class}]++
		}
		switch {
		case a.Verdict == engine.Wrong:
			s.Mistakes = append(s.Mistakes, number)
			continue
		case a.ByChance:
			s.ByChance++
		case a.Class == None:
			s.Lost++
		case a.Verdict == engine.Rejected && a.Doubt != "":
			s.Doubted[a.Doubt]++
		default:
			continue
		}
		unanswered = append(unanswered, number)
	}
	slices.SortStableFunc(s.Mistakes, func(i, j int) int { return cmp.Compare(answers[j].Margin, answers[i].Margin) })
	s.Mistakes = append(s.Mistakes, unanswered...)
	return s
}

// Confused lists the confusions between different classes, the commonest first.
func (s Score) Confused() []Confusion {
	pairs := slices.DeleteFunc(slices.Collect(maps.Keys(s.Confusion)), func(c Confusion) bool {
		return c.Truth == c.Answer
	})
	slices.SortFunc(pairs, func(a, b Confusion) int {
		return cmp.Or(s.Confusion[b]-s.Confusion[a], a.Truth-b.Truth, a.Answer-b.Answer)
	})
	return pairs
}

// A Tradeoff has a cutoff for each margin that an answer had, from the lowest
// up. It takes in every cue that ended on a pattern and has no doubt, whether or not it was rejected.
type Tradeoff []Cutoff

// A Cutoff tells what is left when the margins under one are rejected.
type Cutoff struct {
	Margin float64
	// Answered counts the answers with at least that margin, and Wrong the wrong ones among them.
	Answered, Wrong int
}

// WrongShare is the share of the answers that are wrong.
func (t Cutoff) WrongShare() float64 { return float64(t.Wrong) / float64(t.Answered) }

func newTradeoff(answers []Answer) Tradeoff {
	tradeoff := make(Tradeoff, 0, len(answers))
	for _, a := range answers {
		if a.Class == None || a.Doubt != "" {
			continue
		}
		one := Cutoff{Margin: a.Margin, Answered: 1}
		if a.Class != a.Truth {
			one.Wrong = 1
		}
		tradeoff = append(tradeoff, one)
	}
	slices.SortFunc(tradeoff, func(a, b Cutoff) int { return cmp.Compare(a.Margin, b.Margin) })
	for i := len(tradeoff) - 2; i >= 0; i-- {
		tradeoff[i].Answered += tradeoff[i+1].Answered
		tradeoff[i].Wrong += tradeoff[i+1].Wrong
	}
	// No least margin can part two that differ only by rounding.
	isSame := func(a, b Cutoff) bool { return math.Abs(a.Margin-b.Margin) <= marginRounding }
	return slices.CompactFunc(tradeoff, isSame)
}

// Within returns the cutoff that answers most cues with at most a given share of the answers
// wrong, if there is one. Its margin is the shortest decimal that rejects the same cues.
// It is the first cutoff, which rejects none, or else has a margin of 0 or more.
func (t Tradeoff) Within(wrongShare float64) (Cutoff, bool) {
	i := slices.IndexFunc(t, func(cutoff Cutoff) bool {
		canBeAsked := cutoff.Margin >= 0 || cutoff == t[0]
		return canBeAsked && cutoff.WrongShare() <= wrongShare
	})
	if i < 0 {
		return Cutoff{}, false
	}
	found := t[i]
	for scale := 10.0; scale < 1/marginRounding; scale *= 10 {
		short := math.Floor((found.Margin+marginRounding/2)*scale) / scale
		if i == 0 || (Confidence{Margin: t[i-1].Margin}).IsBelow(&short) {
			found.Margin = short
			break
		}
	}
	return found, true
}
