package hopfield

import "fmt"

// trainGiven takes the caller's weights as they are, diagonal included.
func trainGiven(t training) (field, error) {
	if len(t.Weights) != t.nodes {
		return nil, fmt.Errorf("the weights have %d rows, but the patterns have %d nodes", len(t.Weights), t.nodes)
	}
	symmetric := true
	for i, row := range t.Weights {
		if len(row) != t.nodes {
			return nil, fmt.Errorf("row %d of the weights has %d values, not %d", i+1, len(row), t.nodes)
		}
		for j := range i {
			symmetric = symmetric && row[j] == t.Weights[j][i]
		}
	}
	t.SelfWeights = true
	return roundMatrix(t, symmetric, func(j int, column []float64) {
		for i := range column {
			column[i] = t.Weights[i][j]
		}
	})
}
