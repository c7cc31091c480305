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

// HasWeights reports whether the rule joins nodes in pairs. One that does not
// has no coding, threshold or self-weights, and cannot be degraded.
func (r Rule) HasWeights() bool { return r != Dense && r != Exponential }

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
