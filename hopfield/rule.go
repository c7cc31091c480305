package hopfield

import (
	"math"
	"slices"
)

// A Rule is a way of storing patterns. The zero value means [Auto].
type Rule string

// The rules. Each has a file of its name, which gives its formula.
const (
	Auto        Rule = "auto"
	Hebb        Rule = "hebb"
	Storkey     Rule = "storkey"
	Projection  Rule = "projection"
	Perceptron  Rule = "perceptron"
	Covariance  Rule = "covariance"
	Dense       Rule = "dense"
	Exponential Rule = "exponential"
	Gaussian    Rule = "gaussian"
	Softmax     Rule = "softmax"
	Sequence    Rule = "sequence"
	// Given takes its weights from [Options.Weights].
	Given Rule = "weights"
)

// Rules lists the rules that make a memory from patterns alone.
func Rules() []Rule {
	return []Rule{Hebb, Storkey, Projection, Perceptron, Covariance, Dense, Exponential, Gaussian}
}

// trainer returns the function that builds the rule's field, or nil.
func (r Rule) trainer() func(training) (field, error) {
	return map[Rule]func(training) (field, error){
		Hebb: trainHebb, Storkey: trainStorkey, Projection: trainProjection,
		Perceptron: trainPerceptron, Covariance: trainCovariance, Dense: trainDense,
		Exponential: trainExponential, Gaussian: trainGaussian, Given: trainGiven,
	}[r]
}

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

// Traits describes the rule. [Auto] has the traits of [Hebb], its first choice.
func (r Rule) Traits() Traits {
	t := Traits{
		PairWeights: r.HasWeights(), SelfWeights: r.AllowsSelfWeights(), Degree: r == Dense, Beta: r == Softmax,
		NeedsMatrix: r.NeedsMatrix(), Graded: r == Softmax, RandomWeights: r == Gaussian, GivenWeights: r == Given,
		Sequence: r == Sequence, FindsNearest: r == Exponential || r == Softmax,
		Decorrelates: r == Projection || r == Perceptron, EqualDepths: r == Projection, Update: Sequential,
	}
	if t.Sequence {
		t.Update = Sync
	}
	return t
}

// HasWeights reports whether the rule joins nodes in pairs. One that does not
// has no coding, threshold or self-weights, and cannot be degraded.
func (r Rule) HasWeights() bool { return r != Dense && r != Exponential && r != Softmax }

// AllowsSelfWeights reports whether [Options.SelfWeights] applies to the rule.
func (r Rule) AllowsSelfWeights() bool {
	return r.HasWeights() && !slices.Contains([]Rule{Storkey, Perceptron, Given}, r)
}

// NeedsMatrix reports whether the rule is limited to [MaxMatrixNodes] nodes.
func (r Rule) NeedsMatrix() bool {
	return r.HasWeights() && !slices.Contains([]Rule{Auto, Hebb, Projection}, r)
}

// Capacity estimates how many random patterns the memory's rule can hold on
// its number of nodes. It may be +Inf, and is NaN where nothing is known.
func (m *Memory) Capacity() float64 {
	n := float64(m.Nodes())
	logN := math.Log(max(n, 2))
	switch m.options.Rule {
	case Hebb:
		return 0.138 * n
	case Storkey:
		return n / math.Sqrt(2*logN)
	case Projection, Perceptron:
		return n
	case Covariance:
		a := min(activity(m.patterns), 1-activity(m.patterns))
		return 0.138 * n * math.Ln2 / (2 * a * -math.Log(a))
	case Dense:
		capacity := math.Pow(n, float64(m.options.Degree-1)) / (2 * logN)
		for odd := 2*m.options.Degree - 3; odd > 1; odd -= 2 {
			capacity /= float64(odd)
		}
		return capacity
	case Exponential:
		return math.Exp2(n / 2)
	case Gaussian:
		return 0
	default:
		return math.NaN()
	}
}
