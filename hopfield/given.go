package hopfield

import (
	"fmt"

	"example.com/hopnet/hopfield/internal/weights"
)

// Given takes [Options.Weights] as they are, diagonal included. The patterns,
// if there are any, only give names to states.
const Given Rule = "weights"

var givenRule = ruleRecord{
	name:      Given,
	traits:    Traits{PairWeights: true, NeedsMatrix: true, GivenWeights: true},
	train:     trainGiven,
	workspace: func(nodes, _ float64) float64 { return 4 * nodes * nodes },
}

func trainGiven(t weights.Training, m *Memory) (weights.Weights, error) {
	matrix := m.options.Weights
	if len(matrix) != t.Nodes {
		return nil, fmt.Errorf("the weights have %d rows, but the patterns have %d nodes", len(matrix), t.Nodes)
	}
	for i, row := range matrix {
		if len(row) != t.Nodes {
			return nil, fmt.Errorf("row %d of the weights has %d values, not %d", i+1, len(row), t.Nodes)
		}
	}
	return weights.Given(t, matrix)
}
