package hopfield

import (
	"example.com/hopnet/hopfield/internal/kernel"
	"example.com/hopnet/hopfield/internal/weights"
)

// Perceptron shows the patterns in turn. Wherever a node's input is not on its
// right side by the margin that a lone Hebb pattern has, the weights into and
// out of the node take a step toward the pattern (Gardner, 1988).
const Perceptron Rule = "perceptron"

// MaxEpochs is the number of passes over the patterns after which [Perceptron] gives up.
const MaxEpochs = 1000

var perceptronRule = ruleRecord{
	name:    Perceptron,
	summary: "learns until each pattern has a margin",
	traits:  Traits{PairWeights: true, NeedsMatrix: true, Decorrelates: true},
	train:   trainPerceptron,
	workspace: func(nodes, count float64) float64 {
		counted := min(count, weights.MaxCountedLoad*nodes)
		return float64(4*(nodes+kernel.Block)*nodes) + float64(8*(nodes+counted)*(counted+kernel.Block))
	},
	capacity:       func(m *Memory) Capacity { return exactCapacity(float64(m.Nodes())) },
	learnsByEpochs: true,
}

// RanOutOfEpochs reports whether [Perceptron] stopped short of its margin.
func (m *Memory) RanOutOfEpochs() bool { return m.ranOutOfEpochs }

func trainPerceptron(t weights.Training, m *Memory) (weights.Weights, error) {
	perceptron := weights.NewPerceptron(t, float64(t.Nodes*m.Coding().swing())/2)
	learning := true
	for epoch := 0; learning && epoch < MaxEpochs; epoch++ {
		learning = false
		for k := range t.Patterns {
			if err := t.Reached(epoch, MaxEpochs); err != nil {
				return nil, err
			}
			if nodes := perceptron.ShortOfMargin(k); nodes.Count() > 0 {
				perceptron.Step(k, nodes)
				learning = true
			}
		}
	}
	m.ranOutOfEpochs = learning
	return perceptron.Finish()
}
