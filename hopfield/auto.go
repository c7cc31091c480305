package hopfield

import (
	"cmp"
	"context"
	"slices"
)

// Auto chooses a rule by what comes back. It takes the first of [Hebb],
// [Projection] and a memory without weights that holds every pattern and brings
// back at least 90% as many probes of each kind as the best of them; or else
// the one that brings back most. Under options that need weights, [Perceptron]
// takes the third place.
//
// The probes are noisy copies of some patterns, and some of [Options.Cues].
// They and the choice depend on no seed, and not on the number of cores.
const Auto Rule = "auto"

const (
	maxProbes  = 100 // of each kind
	probeNoise = 0.2
	// maxExaminedPairs bounds the patterns examined times the patterns stored.
	maxExaminedPairs = 1 << 24
)

// AnyPattern is the target of a cue that may end on any stored pattern.
const AnyPattern = -1

// A Candidate is a trained memory as [Choose] sees it. Goroutines share it.
type Candidate interface {
	// Holds reports whether stored pattern k is stable.
	Holds(k int) bool
	// ComeBack runs each cue to its end under the default dynamics, and reports
	// whether that is on its target pattern, which may be [AnyPattern].
	ComeBack(ctx context.Context, cues []Sample, targets []int) ([]bool, error)
}

// Choose does the work of [Auto]. If storeGraded is not nil, the [Softmax]
// memory that it returns is the memory without weights, in place of
// [Exponential]. It is called at most once, and if that memory is chosen then
// the one that Choose returns is nil.
func Choose(
	ctx context.Context, patterns []Sample, options Options, storeGraded func() (Candidate, error),
) (Choice, *Memory, error) {
	states := States(patterns)
	nodes, err := checkInput(states, options)
	if err != nil {
		return Choice{}, nil, err
	}
	c := newContest(ctx, newPatternIndex(states, nodes), patterns, options)
	c.enter(Hebb, nil)
	c.enter(Projection, nil)
	switch {
	case options.needWeights():
		c.enter(Perceptron, nil)
	case storeGraded != nil:
		c.enter(Softmax, storeGraded)
	default:
		c.enter(Exponential, nil)
	}

	winner, compromise := c.winner()
	c.complete(winner)
	if c.err != nil {
		return Choice{}, nil, c.err
	}
	choice := Choice{Rule: winner.Rule, Compromise: compromise, Unheld: slices.Sorted(slices.Values(winner.unheld))}
	winner.Verdict = Chosen
	for _, entry := range c.entries {
		if entry.candidate != nil || entry.Verdict == TooLarge {
			choice.Trials = append(choice.Trials, entry.Trial)
		}
	}
	onOff, isOnOff := winner.candidate.(*onOffCandidate)
	if !isOnOff {
		return choice, nil, nil
	}
	onOff.choice = &choice
	return choice, onOff.Memory, nil
}

func (o Options) needWeights() bool {
	hasThreshold := o.Threshold != nil && *o.Threshold != 0
	return o.Coding == Binary || hasThreshold || o.SelfWeights || o.WillDegrade
}

// winner returns the first entry that qualifies, or else the compromise.
func (c *contest) winner() (winner *entry, compromise bool) {
	for _, e := range c.entries {
		switch {
		case e.Verdict == TooLarge:
		case !c.holdsAll(e):
			e.Verdict = LosesPatterns
		case !c.keepsUp(e):
			e.Verdict = RecallsTooFew
		default:
			return e, false
		}
	}
	// Probe whichever could still bring back most, until that one has no probes left.
	for {
		best := slices.MaxFunc(c.entries, func(a, b *entry) int {
			return cmp.Or(
				cmp.Compare(c.atMost(a, copyProbes)+c.atMost(a, cueProbes),
					c.atMost(b, copyProbes)+c.atMost(b, cueProbes)),
				cmp.Compare(a.heldShare(), b.heldShare()))
		})
		if !c.probe(best, copyProbes) && !c.probe(best, cueProbes) {
			return best, true
		}
	}
}

func (c *contest) holdsAll(e *entry) bool {
	for len(e.unheld) == 0 {
		if !c.examine(e) {
			return true
		}
	}
	return false
}

// keepsUp reports whether an entry brings back at least 90% as many probes of each kind as every other.
func (c *contest) keepsUp(e *entry) bool {
	for _, kind := range []probeKind{copyProbes, cueProbes} {
		// The last entry is the likeliest to do best, and so to settle the matter.
		for _, rival := range slices.Backward(c.entries) {
			if rival != e && !c.keepsUpWith(e, rival, kind) {
				return false
			}
		}
	}
	return true
}

// keepsUpWith probes the two only until the answer is certain. The rival is not
// even trained while the entry may yet bring back 90% of all the probes.
func (c *contest) keepsUpWith(e, rival *entry, kind probeKind) bool {
	enough := func(own, rivals int) bool { return 10*own >= 9*rivals }
	own, rivals := e.tally(kind), rival.tally(kind)
	for c.err == nil {
		switch {
		case enough(own.Passed, c.atMost(rival, kind)):
			return true
		case !enough(c.atMost(e, kind), rivals.Passed):
			return false
		case enough(c.atMost(e, kind), c.atMost(rival, kind)):
			c.probe(e, kind)
		default:
			c.probe(rival, kind)
		}
	}
	return false
}

// complete finishes the winner's tallies.
func (c *contest) complete(winner *entry) {
	for more := true; more; {
		more = c.examine(winner) || c.probe(winner, copyProbes) || c.probe(winner, cueProbes)
	}
}
