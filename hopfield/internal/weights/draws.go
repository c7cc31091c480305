package weights

import (
	"math"
	"sync"

	"example.com/hopnet/hopfield/internal/kernel"
	"example.com/hopnet/hopfield/internal/random"
)

// Draws decide most visits of a run above temperature 0 from a table, with no call of exp. A node turns on if
// a uniform draw u is under the logistic of x, its input in units of the temperature; that is, if x is over
// the logit ln(u/(1−u)). The first bits of u bound the logit closely enough for nearly every x.
type Draws struct {
	table random.Table
	// Gain turns an input into x.
	Gain   float64
	bounds *drawBounds
	// ahead holds the first bits of the draws for the visits from aheadFrom on.
	ahead     [256]int32
	aheadFrom int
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

// Restart takes the draws for visits 0, 1, 2 and so on from a table.
func (d *Draws) Restart(table random.Table) {
	d.table, d.bounds, d.aheadFrom = table, sharedDrawBounds(), -len(d.ahead)
}

// TurnsOn reports whether a node with some input turns on at a visit, if the first bits of the draw tell.
func (d *Draws) TurnsOn(input float64, visit int) (on, isSure bool) {
	x, bounds := d.Gain*input, &d.bounds[kernel.SplitMix(uint64(d.table), visit)>>(64-drawBits)]
	on = x > bounds[1]
	return on, on != (-x > bounds[0])
}

// drawsFrom returns the first bits of the draws for some visits, from the given one on.
func (d *Draws) drawsFrom(visit int) []int32 {
	if visit < d.aheadFrom || visit >= d.aheadFrom+len(d.ahead) {
		d.aheadFrom = visit
		kernel.DrawBelow(d.ahead[:], uint64(d.table), visit, 1<<drawBits)
	}
	return d.ahead[visit-d.aheadFrom:]
}

// QuietVisits is StableVisits above temperature 0, for visits numbered from first.
func (n *LiveState) QuietVisits(order []int32, d *Draws, first int) int {
	t, hasInputs := n.tracker.(*matrixTracker)
	if !hasInputs {
		return 0
	}
	gain := d.Gain / t.scale
	gains := [2]float64{-gain, gain}
	inputs, state, bias := t.inputs, t.state, float64(t.bias*t.scale)
	draws, bounds := d.drawsFrom(first), d.bounds
	order = order[:min(len(order), len(draws))]
	for count, i := range order {
		bit := state.Bit(int(i))
		stays := gains[bit]*(float64(inputs[i])-bias) > bounds[draws[count]&(1<<drawBits-1)][bit]
		if !stays {
			return count
		}
	}
	return len(order)
}
