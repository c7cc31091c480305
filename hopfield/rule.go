package hopfield

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/weights"
)

// A Rule is a way of storing patterns. The zero value means [Auto].
type Rule string

// Traits tell which options apply to a rule, and how its memories behave.
type Traits struct {
	// PairWeights is set if the rule joins nodes in pairs. Coding, threshold and damage apply only then.
	PairWeights bool
	// SelfWeights, Degree and Beta are set if the options of those names apply.
	SelfWeights, Degree, Beta bool
	// NeedsMatrix is set if the rule is limited to [MaxMatrixNodes] nodes.
	NeedsMatrix bool
	// Graded is set if nodes hold levels, not on or off. Such a memory has no temperature.
	Graded bool
	// RandomWeights is set if the weights come from the seed, and GivenWeights if from the caller.
	RandomWeights, GivenWeights bool
	// Sequence is set if each pattern leads to the next, and none is a fixed point.
	Sequence bool
	// FindsNearest is set if a run goes to the pattern nearest its cue, however many are stored.
	FindsNearest bool
	// Decorrelates is set if the rule allows for what the patterns share.
	Decorrelates bool
	// EqualDepths is set if all patterns have one energy, but for the rounding of the weights.
	EqualDepths bool
	// Update is the order that the rule takes unless it is given another.
	Update Update
}

// A ruleRecord is all that is known of a rule. Each rule's file has one, which
// is listed in rules. Only the name and the trainer are needed.
type ruleRecord struct {
	name    Rule
	summary string
	traits  Traits
	// train returns the weights of a memory that has all else. It is nil for a rule that this package cannot store.
	train func(weights.Training, *Memory) (weights.Weights, error)
	// pull is how strongly a pattern draws a state, given their overlap and the greatest of any
	// pattern's. It is nil for a rule with pair weights.
	pull func(m *Memory, overlap, greatest int32) float64
	// sharing is what a graded rule has in the place of train.
	sharing Sharing
	// defaults returns the rule's own coding and threshold. Nil means bipolar and 0.
	defaults func(patterns []bits.Row) (Coding, float64)
	// limit says why a size is too large, apart from the limit on a matrix.
	limit func(nodes, count int) error
	// workspace estimates the bytes that training needs, apart from the patterns and a matrix.
	workspace func(nodes, count float64) float64
	// capacity is asked only of an undamaged memory. Nil means that none is known.
	capacity func(*Memory) Capacity
	// weightStep is the gap between the values that a weight can take, or 0 if there is none.
	weightStep float64
	// learnsByEpochs is set if training goes over the patterns until it holds them, or gives up.
	learnsByEpochs bool
}

// A Sharing is a graded rule's way of sharing out the pull on a state among the patterns.
// A pattern's gap is half of the amount by which its squared distance exceeds the nearest pattern's.
type Sharing struct {
	// Horizon is the value of β·gap beyond which a pattern gets no share.
	Horizon float64
	// Weigh sets weights in proportion to the shares of the patterns with these gaps. The shares must be those
	// of least energy. It returns how far that energy is below the one that the nearest pattern alone would give.
	Weigh func(beta float64, gaps, weights []float64) (saving float64)
}

// Sharing returns a graded rule's way of sharing out the pull. It is zero for any other rule.
func (r Rule) Sharing() Sharing { return r.record().sharing }

// rules is the table of rules, in the order in which they are shown.
var rules = []*ruleRecord{
	&hebbRule, &storkeyRule, &projectionRule, &perceptronRule, &covarianceRule, &denseRule, &exponentialRule,
	&gaussianRule, &softmaxRule, &sequenceRule, &givenRule, &solverRule,
}

// Rules lists the rules that store patterns as fixed points of on/off nodes.
func Rules() []Rule {
	return ruleNames(func(t Traits) bool { return !t.GivenWeights && !t.Graded && !t.Sequence })
}

// AllRules lists every rule that makes a memory from patterns alone.
func AllRules() []Rule {
	return ruleNames(func(t Traits) bool { return !t.GivenWeights })
}

func ruleNames(wanted func(Traits) bool) []Rule {
	var names []Rule
	for _, record := range rules {
		if wanted(record.traits) {
			names = append(names, record.name)
		}
	}
	return names
}

func (r Rule) isAuto() bool { return r == Auto || r == "" }

// record returns the rule's record, which is blank if there is no such rule.
// [Auto] has that of its first choice.
func (r Rule) record() *ruleRecord {
	if r.isAuto() {
		return &hebbRule
	}
	for _, record := range rules {
		if record.name == r {
			return record
		}
	}
	return &ruleRecord{}
}

// Traits describes the rule. [Auto] has the traits of [Hebb], its first choice.
func (r Rule) Traits() Traits {
	traits := r.record().traits
	traits.Update = cmp.Or(traits.Update, Sequential)
	return traits
}

// Summary says in a few words what the rule is for, or is "".
func (r Rule) Summary() string {
	if cmp.Or(r, Auto) == Auto {
		return "chooses a rule that suits the patterns"
	}
	return r.record().summary
}

// Check says why the rule cannot store count patterns of so many nodes, if it cannot. It does no work.
func (r Rule) Check(nodes, count int) error {
	record := r.record()
	switch {
	case record.name == "":
		return fmt.Errorf("there is no rule called %q", r)
	case record.traits.NeedsMatrix && nodes > MaxMatrixNodes:
		return fmt.Errorf("%s needs a weight matrix, which stops at %d nodes, and there are %d; %s work at this size",
			r, MaxMatrixNodes, nodes, rulesWithoutMatrix())
	case record.limit != nil:
		return record.limit(nodes, count)
	}
	return nil
}

func rulesWithoutMatrix() string {
	var names []string
	for _, rule := range Rules() {
		if !rule.Traits().NeedsMatrix {
			names = append(names, string(rule))
		}
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Bytes is a generous estimate of the memory that storing count patterns of so many nodes takes.
func (r Rule) Bytes(nodes, count int) float64 {
	record, n, p := r.record(), float64(nodes), float64(count)
	bytes := float64((n + bits.PerWord) * (p + bits.PerWord) / 2) // the patterns and their index, as bits
	if record.traits.PairWeights && nodes <= MaxMatrixNodes {
		bytes += float64(4 * n * (n + min(n, p))) // and the inputs that each pattern gives
	}
	if record.workspace != nil {
		bytes += record.workspace(n, p)
	}
	return bytes
}
