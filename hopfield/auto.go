package hopfield

import (
	"cmp"
	"context"
	"slices"
)

// Auto chooses a rule for the patterns. It never looks at a cue, and depends on no seed.
//
// A net of up to [MaxTextbookNodes] nodes gets [Hebb] if that holds every pattern. Any other gets the first of
// Hebb, [Projection] and [Exponential] that holds every pattern and brings back at least 90% as many noisy copies
// as the best of them; or else the one that brings back most. Under options that need weights, [Perceptron] takes
// the third place. Under any others, [Options.HasOwnCues] leaves Projection out.
//
// Package engine gives patterns that have greys to [Softmax] instead.
const Auto Rule = "auto"

// MaxTextbookNodes is the size of the largest net that is taken for a worked example.
// Noise and statistics tell little of so few nodes.
const MaxTextbookNodes = 64

// NeedWeights reports whether the options ask for what only a rule with pair weights has.
func (o Options) NeedWeights() bool {
	hasThreshold := o.Threshold != nil && *o.Threshold != 0 || o.Thresholds != nil
	return o.Coding == Binary || hasThreshold || o.SelfWeights || o.WillDegrade
}

// Allow reports whether the options leave [Auto] free to take a rule.
func (o Options) Allow(rule Rule) bool {
	switch traits := rule.Traits(); {
	case o.NeedWeights():
		return traits.PairWeights
	case traits.Graded:
		return !o.WillHeat
	}
	// From a cue that is no mere noisy copy, projection often ends on no pattern.
	return rule != Projection || !o.HasOwnCues
}

// choose does the work of [Auto].
func choose(ctx context.Context, stored storedPatterns, options Options) (*Memory, error) {
	third := Exponential
	if options.NeedWeights() {
		third = Perceptron
	}
	c := newContest(ctx, stored, options, Hebb, Projection, third)
	winner, compromise := c.winner()
	for more := true; more; {
		more = c.examine(winner)
	}
	if c.err != nil {
		return nil, c.err
	}
	winner.Standing = Chosen
	choice := Choice{Rule: winner.Rule, Compromise: compromise, Unheld: slices.Sorted(slices.Values(winner.unheld))}
	for _, e := range c.entries[:slices.Index(c.entries, winner)+1] {
		choice.Trials = append(choice.Trials, e.Trial)
	}
	winner.memory.choice = &choice
	return winner.memory, nil
}

// winner returns the first entry that qualifies, or else the compromise.
func (c *contest) winner() (winner *entry, compromise bool) {
	for _, e := range c.entries {
		isTextbook := e.Rule == Hebb && c.index.Nodes <= MaxTextbookNodes
		switch {
		case e.isOut():
		case !c.holdsAll(e):
			e.Standing = LosesPatterns
		case !isTextbook && !c.keepsUp(e):
			e.Standing = RecallsTooFew
		default:
			return e, false
		}
	}
	// Probe whichever could still bring back most, until that one has no probes left.
	for {
		best := slices.MaxFunc(c.entries, func(a, b *entry) int {
			return cmp.Or(cmp.Compare(c.atMost(a), c.atMost(b)), cmp.Compare(a.heldShare(), b.heldShare()))
		})
		if !c.probe(best) {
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

// keepsUp reports whether an entry brings back at least 90% as many copies as every other.
func (c *contest) keepsUp(e *entry) bool {
	// The last entry is the likeliest to do best, and so to settle the matter.
	for _, rival := range slices.Backward(c.entries) {
		if rival != e && !c.keepsUpWith(e, rival) {
			return false
		}
	}
	return true
}

// keepsUpWith probes the two only until the answer is certain. The rival is not
// even trained while the entry may yet bring back 90% of all the copies.
func (c *contest) keepsUpWith(e, rival *entry) bool {
	enough := func(own, rivals int) bool { return 10*own >= 9*rivals }
	for c.err == nil {
		switch {
		case enough(e.Copies.Passed, c.atMost(rival)):
			return true
		case !enough(c.atMost(e), rival.Copies.Passed):
			return false
		case enough(c.atMost(e), c.atMost(rival)):
			c.probe(e)
		default:
			c.probe(rival)
		}
	}
	return false
}

// A Choice tells which rule [Auto] took, and on what evidence.
type Choice struct {
	Rule Rule
	// Trials lists the rules in order of preference, as far as the chosen one. It is nil if greys decided.
	Trials []Trial
	// Compromise is set if no rule both held every pattern and brought back
	// enough, so that the one that brought back most was taken.
	Compromise bool
	// Unheld lists the patterns, of those examined, that the chosen rule does not hold.
	Unheld []int
}

// A Trial is what [Auto] found out about one rule. It stops trying a rule once
// the choice is clear, so a tally may be of only some of the patterns.
type Trial struct {
	Rule     Rule
	Standing Standing
	// Held counts the stable patterns. Of more than 4,096, only a sample is examined.
	Held Tally
	// Copies counts the noisy copies that came back to their patterns.
	Copies Tally
}

// A Tally counts the successes among some tries.
type Tally struct{ Passed, Tried int }

// A Standing says what became of a rule that [Auto] tried.
type Standing string

// The standings.
const (
	Chosen        Standing = "chosen"
	LosesPatterns Standing = "loses patterns"  // some pattern is not stable
	RecallsTooFew Standing = "recalls too few" // under 90% as many copies as another rule
	TooLarge      Standing = "too large"       // the patterns are too many or too large for it
	PassedOver    Standing = "passed over"     // it does not suit cues of the user's own
)

// AutoChoice returns why [Auto] chose the memory's rule, if it did.
func (m *Memory) AutoChoice() (choice Choice, automatic bool) {
	if m.choice == nil {
		return Choice{}, false
	}
	return *m.choice, true
}
