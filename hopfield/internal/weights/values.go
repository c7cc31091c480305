package weights

import (
	"math"

	"example.com/hopnet/hopfield/internal/bits"
)

// Units turn nodes into numbers.
type Units struct {
	swing int // the value of on minus that of off
	bias  float64
}

// NewUnits returns the units in which off is 1 − swing, and a bias is taken from every input.
func NewUnits(swing int, bias float64) Units { return Units{swing, bias} }

// valueOf is the value of a node that is on if bit is 1, and off if it is 0.
func (u Units) valueOf(bit int) int { return 1 - u.swing*(1-bit) }

// nodeValues are a state read as numbers, in which an unknown node is 0.
type nodeValues struct {
	Units
	// An unknown node is off in state, and on in unknown.
	state, unknown bits.Row
	// missing counts the unknown nodes.
	missing int
	// If the tracker only estimates the inputs, tolerance is how far they may be off, and exactInput is set.
	tolerance  float64
	exactInput func(i int) float64
	// flips counts the flips since the last MoveTo, and stableUntil has, for each node, a count before
	// which it is surely stable. It is nil unless the tracker uses stableByMargins.
	flips       int
	stableUntil []uint32
}

// IsUnknown reports whether node i has no value yet.
func (v *nodeValues) IsUnknown(i int) bool { return v.missing > 0 && v.unknown.Bit(i) == 1 }

func (v *nodeValues) value(i int) int {
	if v.IsUnknown(i) {
		return 0
	}
	return v.valueOf(v.state.Bit(i))
}

// markNonzero turns on, in mask, just the nodes whose value is not 0.
func (v *nodeValues) markNonzero(mask bits.Row) {
	if v.valueOf(0) == 0 {
		copy(mask.Words, v.state.Words)
		return
	}
	for w, word := range v.unknown.Words {
		mask.Words[w] = ^word
	}
	mask.Trim()
}

// commonValue returns the value of on or of off, whichever more nodes have, and
// about how many do not have it. A sum over nodes is quickest from there.
func (v *nodeValues) commonValue() (value, others int) {
	on := v.state.Count()
	if off := v.state.Len - on; off >= on {
		return v.valueOf(0), on + v.missing
	}
	return 1, v.state.Len - on
}

// pairEnergy completes the energy from Σ Σ w(i,j)·s(i)·s(j).
func (v *nodeValues) pairEnergy(pairs float64) float64 {
	energy := float64(-pairs / 2)
	if v.bias != 0 {
		on := v.state.Count()
		total := on + v.valueOf(0)*(v.state.Len-v.missing-on)
		energy += float64(v.bias * float64(total))
	}
	if energy == 0 {
		return 0 // never -0
	}
	return energy
}

// stableByMargins is StableVisits for a tracker whose inputs are costly, and whose weights are at most maxWeight.
// A node that was stable by a wide margin is not asked again until enough flips have passed to wear that away.
func (v *nodeValues) stableByMargins(t tracker, maxWeight float64, order []int32) int {
	if v.stableUntil == nil {
		v.stableUntil = make([]uint32, v.state.Len)
	}
	flips, flipsPerInput := v.flips, 1/(float64(v.swing)*maxWeight)
	for count, i := range order {
		if flips < int(v.stableUntil[i]) {
			continue
		}
		input := t.Input(int(i))
		if (input >= 0) != v.state.On(int(i)) {
			return count
		}
		// Half the margin is kept back, which more than covers any rounding.
		v.stableUntil[i] = uint32(min(float64(flips)+float64(math.Abs(input)/2*flipsPerInput), math.MaxInt32))
	}
	return len(order)
}
