package hopfield

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/weights"
)

// MaxMatrixNodes bounds a memory that keeps all N² weights.
const MaxMatrixNodes = weights.MaxNodes

// A Coding gives the value of a node that is off. The zero value means the
// rule's own: [Binary] for [Covariance], else [Bipolar].
type Coding string

// The codings.
const (
	Bipolar Coding = "bipolar" // off is -1
	Binary  Coding = "binary"  // off is 0
)

// swing is the change in a node's value when it turns on.
func (c Coding) swing() int {
	if c == Binary {
		return 1
	}
	return 2
}

// Options say how to store patterns. The zero value picks a rule that brings
// them back. An option that does not apply to the rule has no effect;
// [Rule.Traits] tells which do.
type Options struct {
	Rule        Rule
	Coding      Coding
	SelfWeights bool
	// Threshold is θ. Nil means the rule's own, which is 0 except for [Covariance].
	// A node's input is less by N·θ or, with given weights or a puzzle, by θ itself.
	Threshold *float64
	// Thresholds, if not nil, gives each node a θ of its own in the place of Threshold.
	Thresholds []float64
	// Degree is the power in the energy of a [Dense] memory. Zero means [DefaultDegree].
	Degree int
	// Beta is β of a [Softmax] memory. Zero means [DefaultBeta].
	Beta float64
	// Directed and Seed shape the random weights of [Gaussian].
	Directed bool
	Seed     Seed
	// Weights is the matrix of [Given]: Weights[i][j] is the weight into node i
	// from node j. With it, [Auto] means Given.
	Weights [][]float64
	// Puzzle gives the weights of [Solver].
	Puzzle Puzzle
	// These tell [Auto] what the memory is for: its weights will be cut, it will run above
	// temperature 0, or it will get cues that are not copies of the patterns.
	WillDegrade, WillHeat, HasOwnCues bool
	// Workers caps the cores that the memory uses, in training and afterwards.
	// Zero means all. No result depends on it.
	Workers int
	// Progress, if set, hears the share done of each stage of the work.
	Progress func(done float64)
}

// Store makes a memory of the patterns, which must all have the same length.
// The memory keeps them, so they must not change afterwards. Only [Given] and [Solver] can
// do with none.
func Store(ctx context.Context, patterns []State, options Options) (*Memory, error) {
	if options.Rule.isAuto() && options.Weights != nil {
		options.Rule = Given
	}
	nodes, err := checkInput(patterns, options)
	if err != nil {
		return nil, err
	}
	stored := newStoredPatterns(patterns, nodes)
	if options.Rule.isAuto() {
		return choose(ctx, stored, options)
	}
	return train(ctx, stored, options)
}

// checkInput returns the number of nodes, or says what no rule could store.
func checkInput(patterns []State, options Options) (nodes int, err error) {
	switch {
	case len(patterns) > 0:
		nodes = patterns[0].Len()
	case options.Rule == Solver && options.Puzzle != nil:
		nodes = options.Puzzle.Nodes()
	case options.Rule.Traits().GivenWeights:
		nodes = len(options.Weights)
	}
	for k, p := range patterns {
		if p.Len() != nodes {
			return 0, fmt.Errorf("pattern %d has %d nodes, but pattern 1 has %d", k+1, p.Len(), nodes)
		}
	}
	switch {
	case nodes == 0:
		return 0, errors.New("there is no pattern to store")
	case options.Rule == Solver && (options.Puzzle == nil || len(patterns) > 0):
		return 0, errors.New("the solver takes a puzzle, and no patterns")
	case options.Coding != "" && options.Coding != Bipolar && options.Coding != Binary:
		return 0, fmt.Errorf("there is no coding called %q", options.Coding)
	case options.Threshold != nil && math.IsNaN(*options.Threshold):
		return 0, errors.New("the threshold is not a number")
	}
	return nodes, options.CheckThresholds(nodes)
}

// CheckThresholds refuses a list of thresholds that is not one for each of so many nodes.
func (o Options) CheckThresholds(nodes int) error {
	if o.Thresholds != nil && len(o.Thresholds) != nodes {
		return fmt.Errorf("there are %d thresholds for %d nodes", len(o.Thresholds), nodes)
	}
	return nil
}

func train(ctx context.Context, stored storedPatterns, options Options) (*Memory, error) {
	err := options.Rule.Check(stored.index.Nodes, len(stored.patterns))
	if err != nil {
		return nil, err
	}
	rule := options.Rule.record()
	if rule.train == nil {
		return nil, fmt.Errorf("%s keeps levels, not on/off states; store it with package engine", rule.name)
	}
	m := &Memory{storedPatterns: stored, rule: rule, options: options.resolved(rule, stored.index)}
	m.bias = m.biasOf(m.Threshold())
	for _, threshold := range m.options.Thresholds {
		m.biases = append(m.biases, m.biasOf(threshold))
	}
	if m.weights, err = rule.train(m.training(ctx), m); err != nil {
		return nil, err
	}
	m.options.Progress, m.options.Weights = nil, nil
	return m, nil
}

func (m *Memory) training(ctx context.Context) weights.Training {
	o := &m.options
	return weights.Training{
		Index: m.index, Units: m.units(), SelfWeights: o.SelfWeights,
		Workers: o.Workers, Progress: o.Progress, Context: ctx,
	}
}

// resolved fills in the rule's own defaults and clears what it does not use.
func (o Options) resolved(rule *ruleRecord, index *bits.Index) Options {
	coding, threshold := Bipolar, 0.0
	if rule.defaults != nil {
		coding, threshold = rule.defaults(index.Patterns)
	}
	if rule.name == Solver {
		o.Coding, threshold = Binary, o.Puzzle.Threshold()
	}
	switch {
	case !rule.traits.PairWeights:
		o.Thresholds = nil
	case o.Thresholds != nil:
		coding, threshold = cmp.Or(o.Coding, coding), 0
	default:
		coding, threshold = cmp.Or(o.Coding, coding), *cmp.Or(o.Threshold, &threshold)
	}
	o.Coding, o.Threshold = coding, &threshold
	o.SelfWeights = o.SelfWeights && rule.traits.SelfWeights
	o.Degree = cmp.Or(o.Degree, DefaultDegree)
	return o
}
