package evaluation

import (
	"cmp"
	"context"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
)

// GoodEnough is the share of right answers, among cues of stored classes, from which no advice is given.
const GoodEnough = 0.95

// Advice holds the evidence for what would help. A field is zero where
// the answers do not support it. It is the same under any least margin.
type Advice struct {
	// Strayed counts the cues whose nearest pattern is of their class, but whose runs went elsewhere.
	Strayed int
	// Better is set if another rule named more of a sample of the cues rightly.
	Better *Comparison
	// Misled counts the cues of stored classes whose nearest pattern is of another class, and
	// were not named rightly. Weakest lists up to three classes with the greatest share of them.
	Misled  int
	Weakest []int
	// Realigned is set if moving the misled cues a little mends most of them.
	Realigned *Realignment
}

// A Comparison counts the right answers to the same cues under another rule, and under the evaluation's own.
type Comparison struct {
	Rule                   hopfield.Rule
	Tried, Right, OwnRight int
}

// A Realignment tells how many of the cues that were tried came nearest to their own class, once moved.
type Realignment struct {
	Tried, Mended int
	// Nodes is the furthest that a cue was moved, across and down.
	Nodes int
}

// Advised returns a copy of the result with its advice. It returns an error only if ctx ends first.
func (r *Scorecard) Advised(ctx context.Context) (*Scorecard, error) {
	var strayed int
	var misled []int
	for number, answer := range r.Answers {
		switch {
		case answer.Class == answer.Truth, r.Examples[answer.Truth] == 0, answer.Doubt == experiment.Unlike:
		case answer.NearestClass == answer.Truth:
			strayed++
		default:
			misled = append(misled, number)
		}
	}
	failed := strayed + len(misled)
	if float64(failed) <= (1-GoodEnough)*float64(r.Total()-r.Strangers.Total()) {
		return r, nil
	}
	// A cause is worth naming if it is behind a quarter of the failures.
	advised := *r
	if 4*strayed >= failed {
		advised.Advice.Strayed = strayed
	}
	if advised.Advice.Strayed > 0 || r.Workspace.Set.HasGreys() { // With greys, rules differ on what is nearest.
		advised.Advice.Better = r.bestAlternative(ctx)
	}
	if 4*len(misled) < failed {
		return &advised, nil
	}
	advised.Advice.Misled, advised.Advice.Weakest = len(misled), r.weakest(misled)
	realigned, err := r.realign(ctx, misled)
	if err != nil {
		return r, err
	}
	if realigned.Mended > realigned.Tried/2 {
		advised.Advice.Realigned = &realigned
	}
	return &advised, nil
}

// bestAlternative runs a sample of the cues under other rules, and returns the best if that beats the result.
func (r *Scorecard) bestAlternative(ctx context.Context) *Comparison {
	const mostTried = 200
	c := Comparison{Tried: min(len(r.Answers), mostTried)}
	number := func(i int) int { return i * len(r.Answers) / c.Tried }
	score := func(other *network.Network) (int, error) {
		sample := r.Plan.On(other).runs
		cue := sample.Cue
		sample.Count, sample.Cue = c.Tried, func(i int) experiment.LabelledCue { return cue(number(i)) }
		sample.LeastMargin = nil
		answers, err := sample.Run(ctx, nil)
		return experiment.NewScore(answers, len(r.Classes)).Right, err
	}
	for i := range c.Tried {
		if own := r.Answers[number(i)]; own.Class == own.Truth {
			c.OwnRight++
		}
	}
	c.Rule, c.Right = r.Network.RuleThatBeats(ctx, r.Workspace, r.Workers, c.OwnRight, score)
	if c.Rule == "" {
		return nil
	}
	return &c
}

// weakest lists the classes that have more than their part of the given cues, the worst first.
func (r *Scorecard) weakest(numbers []int) []int {
	const most = 3
	counts := make([]int, len(r.Classes))
	for _, number := range numbers {
		counts[r.Answers[number].Truth]++
	}
	share := func(class int) float64 { return float64(counts[class]) / float64(r.ByClass[class].Total()) }
	var classes []int
	for class, count := range counts {
		if count > 0 && share(class) > float64(len(numbers))/float64(r.Total()-r.Strangers.Total()) {
			classes = append(classes, class)
		}
	}
	slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(share(b), share(a)) })
	return classes[:min(len(classes), most)]
}

// realign tries a sample of the given cues in every position within two strides,
// and counts those whose best fit is then with a pattern of their own class.
func (r *Scorecard) realign(ctx context.Context, numbers []int) (Realignment, error) {
	const mostTried, strides, stridesPerSide = 24, 2, 32
	shape := r.Workspace.Set.Shape
	stride := max(min(shape.Width, shape.Height)/stridesPerSide, 1)
	mayBeMisplaced := r.FromFiles() || r.Damage().MovesNodes()
	if !mayBeMisplaced || min(shape.Width, shape.Height) <= 4*strides {
		return Realignment{}, nil
	}
	result := Realignment{Tried: min(len(numbers), mostTried), Nodes: strides * stride}
	for i := range result.Tried {
		number := numbers[i*len(numbers)/result.Tried]
		cue := r.at(number).Start()
		var moved []hopfield.Sample
		for right := -result.Nodes; right <= result.Nodes; right += stride {
			for down := -result.Nodes; down <= result.Nodes; down += stride {
				moved = append(moved, shape.Roll(cue, right, down))
			}
		}
		nearest, err := r.runs.NearestToAny(ctx, moved)
		if err != nil {
			return Realignment{}, err
		}
		if nearest != experiment.None && r.runs.ClassOf(nearest) == r.Answers[number].Truth {
			result.Mended++
		}
	}
	return result, nil
}
