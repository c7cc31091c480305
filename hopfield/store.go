package hopfield

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// Limits on what Store accepts.
const (
	// MaxMatrixNodes bounds a memory that keeps all N² weights.
	MaxMatrixNodes = 16384
	// MaxDegree bounds the degree of a [Dense] memory.
	MaxDegree = 20
)

// DefaultBeta is the usual β of a [Softmax] memory.
const DefaultBeta = 32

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

// Options say how to store patterns. The zero value picks a rule that holds
// them. An option that does not apply to the rule has no effect; the methods
// of [Rule] tell which do.
type Options struct {
	Rule        Rule
	Coding      Coding
	SelfWeights bool
	// Threshold is θ. Nil means the rule's own, which is 0 except for [Covariance].
	Threshold *float64
	// Degree is the power in the energy of a [Dense] memory. Zero means 3.
	Degree int
	// Beta is β of a [Softmax] memory. Zero means [DefaultBeta].
	Beta float64
	// Cues are the user's own, which [Auto] tries beside its noisy copies of the patterns.
	Cues []Sample
	// Workers caps the cores used. Zero means all.
	Workers int
	// Directed and Seed shape the random weights of [Gaussian].
	Directed bool
	Seed     Seed
	// Weights is the matrix of [Given]: Weights[i][j] is the weight into node i from node j.
	Weights [][]float64
	// Progress, if set, hears the share done of each stage of the work.
	Progress func(done float64)
}

// training is the input of a rule, with defaults filled in.
type training struct {
	Options
	ctx      context.Context
	patterns []State
	nodes    int
}

// reached reports progress, and returns an error if the work should stop.
func (t training) reached(done, total int) error {
	if t.Progress != nil {
		t.Progress(float64(done) / float64(total))
	}
	return t.ctx.Err()
}

// Store makes a memory of the patterns, which must all have the same length.
// The memory keeps them, so they must not change afterwards.
func Store(ctx context.Context, patterns []State, options Options) (*Memory, error) {
	if len(patterns) == 0 || patterns[0].n == 0 {
		return nil, errors.New("there is no pattern to store")
	}
	n := patterns[0].n
	for k, p := range patterns {
		if p.n != n {
			return nil, fmt.Errorf("pattern %d has %d nodes, but pattern 1 has %d", k+1, p.n, n)
		}
	}
	if cmp.Or(options.Rule, Auto) == Auto {
		return storeAuto(ctx, patterns, options)
	}
	train := options.Rule.trainer()
	switch {
	case train == nil:
		return nil, fmt.Errorf("there is no rule called %q", options.Rule)
	case options.Coding != "" && options.Coding != Bipolar && options.Coding != Binary:
		return nil, fmt.Errorf("there is no coding called %q", options.Coding)
	case options.Rule.NeedsMatrix() && n > MaxMatrixNodes:
		return nil, fmt.Errorf("%s needs a weight matrix, which stops at %d nodes, and there are %d; "+
			"hebb, projection, dense and exponential work at this size", options.Rule, MaxMatrixNodes, n)
	}
	m := &Memory{patterns: patterns, options: options.resolved(patterns)}
	m.options.Progress, m.options.Weights = nil, nil
	var err error
	if m.field, err = train(training{options.resolved(patterns), ctx, patterns, n}); err != nil {
		return nil, err
	}
	return m, nil
}

// resolved fills in the rule's own defaults and clears what it does not use.
func (o Options) resolved(patterns []State) Options {
	coding, threshold := Bipolar, 0.0
	if o.Rule == Covariance {
		coding, threshold = Binary, 0.5-activity(patterns)
	}
	if o.Rule.HasWeights() {
		coding = cmp.Or(o.Coding, coding)
		if o.Threshold != nil {
			threshold = *o.Threshold
		}
	}
	o.Coding, o.Threshold = coding, &threshold
	o.SelfWeights = o.SelfWeights && o.Rule.AllowsSelfWeights()
	o.Degree = cmp.Or(o.Degree, 3)
	return o
}
