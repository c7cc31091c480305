package hopfield

import (
	"context"
	"fmt"
)

// Damage says which weights to cut.
type Damage struct {
	// Share is the probability that a weight becomes 0. Under one seed, a
	// greater share cuts the same weights and some more.
	Share float64
	// Directed cuts w(i,j) and w(j,i) apart, not together.
	Directed bool
	Seed     Seed
}

// Degraded returns a copy of the memory with weights cut. To undo the damage,
// go back to the receiver.
func (m *Memory) Degraded(ctx context.Context, damage Damage) (*Memory, error) {
	if damage.Share == 0 {
		return m, nil
	}
	weights, ok := m.field.(weighted)
	if !ok {
		return nil, fmt.Errorf("%s has no weights to degrade", m.Rule())
	}
	if m.Nodes() > MaxMatrixNodes {
		return nil, fmt.Errorf("degrading needs a weight matrix, which stops at %d nodes, and there are %d",
			MaxMatrixNodes, m.Nodes())
	}
	t := training{m.options, ctx, m.patterns, m.Nodes()}
	intact, err := weights.expand(t)
	if err != nil {
		return nil, err
	}
	t.SelfWeights = true // Whatever diagonal there is stays, unless it is cut.
	seed := damage.Seed.For(ForDamage, 0)
	cut, err := newMatrix(t, intact.scale, intact.symmetric && !damage.Directed, func(j int, column []int32) {
		clear(column)
		intact.columns.add(column, j, 1)
		column[j] = intact.self[j]
		for i := range t.nodes {
			if seed.uniform(link(i, j, damage.Directed)) < damage.Share {
				column[i] = 0
			}
		}
	})
	if err != nil {
		return nil, err
	}
	cut.unconverged = intact.unconverged
	degraded := *m
	degraded.field = cut
	return &degraded, nil
}
