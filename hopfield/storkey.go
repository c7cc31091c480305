package hopfield

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/hopnet/hopfield/internal/kernel"
)

// Storkey adds the patterns one at a time (Storkey, 1997). In the textbook's
// units each adds
//
//	(p(i)·p(j) − p(i)·h(j,i) − h(i,j)·p(j)) / N
//
// to w(i,j), where h(i,j) is the input to i from all nodes but i and j.
const Storkey Rule = "storkey"

var storkeyRule = ruleRecord{
	name:   Storkey,
	traits: Traits{PairWeights: true, NeedsMatrix: true},
	train:  trainStorkey,
	workspace: func(nodes, count float64) float64 {
		return 13 * nodes * (min(nodes, 4*count) + 8*batchSize)
	},
	capacity: textbookCapacity(func(n, logN float64) Capacity { return exactCapacity(n / math.Sqrt(2*logN)) }),
}

// trainStorkey never needs the matrix of a few patterns. Since h(i,j) is
// h(i) − w(i,j)·p(j), a pattern multiplies the weights by 1 + 2/N and then adds
//
//	p·aᵀ + a·pᵀ  =  ½·(p+a)·(p+a)ᵀ − ½·(p−a)·(p−a)ᵀ,  where a = p/2 − h/N
//
// which is two more vectors.
func trainStorkey(t training) (couplings, error) {
	weights, err := storkeyVectors(t)
	if err != nil {
		return nil, err
	}
	// If N is a power of two, some weights lie exactly half way between two fixed-point values. This
	// is just more than their rounding error here, so that they all round away from 0, as they should.
	weights.gain *= 1 + 1e-13
	return weights.finish(t)
}

func storkeyVectors(t training) (*lowRank, error) {
	maxRank := min(2*len(t.patterns), kernel.RoundUp(t.nodes/2+1, 2*batchSize))
	l := newStorkeyLearner(t, maxRank)
	for first := 0; first < len(t.patterns); first += batchSize {
		if err := t.reached(first, len(t.patterns)); err != nil {
			return nil, err
		}
		if l.rank == maxRank {
			floats.Scale(l.gain, l.diagonal)
			if err := l.fold(t); err != nil {
				return nil, err
			}
		}
		if err := l.learn(t, t.patterns[first:min(first+batchSize, len(t.patterns))]); err != nil {
			return nil, err
		}
	}
	return l.lowRank, nil
}

type storkeyLearner struct {
	*lowRank
	// diagonal is that of the sum of products, before the gain. No input includes it.
	diagonal []float64
	// batch and inputs are panels: the patterns, and their inputs from earlier batches.
	batch, inputs []float64
	// patterns and steps hold p, and a over the gain, for each pattern of the batch.
	patterns, steps [batchSize][]float64
}

func newStorkeyLearner(t training, maxRank int) *storkeyLearner {
	l := &storkeyLearner{lowRank: newLowRank(t.nodes, maxRank), diagonal: make([]float64, t.nodes)}
	l.keepsDiagonal = func(float64) bool { return false }
	l.batch, l.inputs = l.newPanel(), l.newPanel()
	for c := range min(batchSize, len(t.patterns)) {
		l.patterns[c], l.steps[c] = make([]float64, t.nodes), make([]float64, t.nodes)
	}
	return l
}

func (l *storkeyLearner) learn(t training, batch []State) error {
	writeBatch(l.batch, batch)
	clear(l.inputs)
	if err := l.addProduct(t, l.inputs, l.batch, 1); err != nil {
		return err
	}
	n := float64(l.nodes)
	for c, pattern := range batch {
		p, step := l.patterns[c], l.steps[c]
		// The step begins as the input, before the gain.
		for i := range p {
			p[i] = float64(pattern.sign(i))
			step[i] = l.inputs[i*batchSize+c] - l.diagonal[i]*p[i]
		}
		for earlier := range c {
			floats.AddScaled(step, floats.Dot(l.steps[earlier], p), l.patterns[earlier])
			floats.AddScaled(step, float64(batch[earlier].dot(pattern)), l.steps[earlier])
		}
		perInput := l.gain / n
		l.gain *= 1 + 2/n
		perGain := 1 / l.gain
		for i := range p {
			step[i] = (p[i]/2 - perInput*step[i]) * perGain
			l.diagonal[i] += 2 * p[i] * step[i]
		}
	}
	return l.addVectors(t, len(batch))
}

// addVectors turns the patterns and steps of a batch into vectors.
func (l *storkeyLearner) addVectors(t training, count int) error {
	const (
		rootHalf = 1 / math.Sqrt2
		rowCost  = 256 // in numbers, as each row is far from the last
	)
	first := l.rank
	for range count {
		l.signs[l.rank], l.signs[l.rank+1] = 1, -1
		l.rank += 2
	}
	return t.withoutProgress().nodeJob(rowCost).Each(t.ctx, func(i int) error {
		row := l.row(i)[first:]
		for c := range count {
			p, step := l.patterns[c][i], l.steps[c][i]
			row[2*c], row[2*c+1] = (p+step)*rootHalf, (p-step)*rootHalf
		}
		return nil
	})
}
