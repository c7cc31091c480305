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
	weights, hasWeights := m.couplings.(pairCouplings)
	switch {
	case damage.Share == 0:
		return m, nil
	case !(damage.Share > 0 && damage.Share <= 1):
		return nil, fmt.Errorf("the share of weights to cut is %g; it must be from 0 to 1", damage.Share)
	case !hasWeights:
		return nil, fmt.Errorf("%s has no weights to degrade", m.Rule())
	case m.nodes > MaxMatrixNodes:
		return nil, fmt.Errorf("degrading needs a weight matrix, which stops at %d nodes, and there are %d",
			MaxMatrixNodes, m.nodes)
	}
	cut, err := weights.cut(training{m.options, m.patternIndex, ctx}, damage)
	if err != nil {
		return nil, err
	}
	degraded := *m
	degraded.couplings, degraded.degraded = cut, true
	return &degraded, nil
}

// cutColumn does the damage to the weights out of node j.
func cutColumn[W int32 | int64](column []W, j int, damage Damage) {
	seed := damage.Seed.For(ForDamage, 0)
	for i, w := range column {
		// Choosing a value, not whether to store one, leaves no branch to mispredict.
		if seed.uniform(link(i, j, damage.Directed)) < damage.Share {
			w = 0
		}
		column[i] = w
	}
}
