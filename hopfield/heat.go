package hopfield

import (
	"math"
	"sync"
)

// heat decides the visits of a run above temperature 0. A node turns on if a
// uniform draw u is under the logistic of x, its input in units of the
// temperature; that is, if x is over ln(u/(1−u)). The first bits of u nearly
// always settle that, from a table, with no call of exp.
type heat struct {
	seed Seed
	// x is swing·input/spread, which is gain·input but for rounding.
	swing, spread, gain float64
	bounds              *drawBounds
}

const drawBits = 10

// drawBounds has an entry for each value of a draw's first bits. The node is
// surely off if −x is over entry[0], and surely on if x is over entry[1].
type drawBounds [1 << drawBits][2]float64

var sharedDrawBounds = sync.OnceValue(func() *drawBounds {
	const slack = 1e-4 // far more than any rounding of x
	bounds := new(drawBounds)
	logit := func(k int) float64 { return math.Log(float64(k) / float64(len(bounds)-k)) }
	for k := range bounds {
		bounds[k] = [2]float64{-logit(k) + slack, logit(k+1) + slack}
	}
	return bounds
})

func newHeat(temperature float64, m *Memory) *heat {
	swing, spread := float64(m.Coding().swing()), float64(m.nodes)*temperature
	return &heat{swing: swing, spread: spread, gain: swing / spread, bounds: sharedDrawBounds()}
}

func (h *heat) restart(seed Seed) { h.seed = seed.For(ForHeat, 0) }

// chance is the probability that a node with the given input turns on.
func (h *heat) chance(input float64) float64 { return 1 / (1 + math.Exp(-h.swing*input/h.spread)) }

func (h *heat) turnsOn(input float64, visit int) bool {
	x, bounds := h.gain*input, &h.bounds[h.seed.draw(visit)>>(64-drawBits)]
	on := x > bounds[1]
	if off := -x > bounds[0]; on != off {
		return on
	}
	return h.seed.uniform(visit) < h.chance(input)
}

// quietVisits counts the visits, numbered from first, that surely leave their nodes as they are.
func (h *heat) quietVisits(t *matrixTracker, order []int32, first int) int {
	gains := [2]float64{-h.gain / t.scale, h.gain / t.scale}
	inputs, state, bias := t.inputs, t.state, t.bias*t.scale
	seed, bounds := h.seed, h.bounds
	for count, i := range order {
		bit := state.bit(int(i))
		stays := gains[bit]*(float64(inputs[i])-bias) > bounds[seed.draw(first+count)>>(64-drawBits)][bit]
		if !stays {
			return count
		}
	}
	return len(order)
}
