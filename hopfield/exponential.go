package hopfield

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// exponential is the modern Hopfield network on binary nodes (Demircigil and
// others, 2017): E = −log Σ exp(p·s) over patterns. Every exponent is taken
// relative to the greatest overlap, so nothing overflows. A node's input is
// the energy it saves by being on, scaled so that a lone pattern gives N.
type exponential struct{ library }

// horizon is how far an overlap can trail the greatest and still count in a float64.
const horizon = 60

// decay[d] is exp(−d). Leaving a node out moves two overlaps by 1 each.
var decay = func() (table [horizon + 3]float64) {
	for d := range table {
		table[d] = math.Exp(-float64(d))
	}
	return table
}()

//nolint:unparam // Every rule's trainer has this signature.
func trainExponential(t training) (field, error) { return exponential{newLibrary(t.patterns)}, nil }

func (exponential) shares(overlaps []int) []float64 {
	shares, top := make([]float64, len(overlaps)), slices.Max(overlaps)
	for k, overlap := range overlaps {
		shares[k] = math.Exp(float64(overlap - top))
	}
	floats.Scale(1/floats.Sum(shares), shares)
	return shares
}

func (e exponential) track(state State, _ units) tracker {
	return &exponentialTracker{overlapTracker: e.follow(state)}
}

type exponentialTracker struct {
	overlapTracker
	top int
	// near lists the patterns within the horizon: usually one, however many are stored.
	near []int
}

func (t *exponentialTracker) reset() {
	t.overlapTracker.reset()
	t.findNear()
}

func (t *exponentialTracker) flipped(i int) {
	t.overlapTracker.flipped(i)
	t.findNear()
}

func (t *exponentialTracker) findNear() {
	t.top, t.near = slices.Max(t.overlaps), t.near[:0]
	for k, overlap := range t.overlaps {
		if t.top-overlap <= horizon {
			t.near = append(t.near, k)
		}
	}
}

func (t *exponentialTracker) input(i int) float64 {
	var net, total float64
	for _, k := range t.near {
		sign, overlap := t.vote(k, i)
		pull := decay[t.top+1-overlap]
		net += float64(sign) * pull
		total += pull
	}
	n := float64(t.state.n)
	switch {
	case math.Abs(net) == total:
		return math.Copysign(n, net)
	case math.Abs(net) < nearTie*total:
		net = t.breakTie(i)
	}
	return n * math.Atanh(math.Tanh(1)*net/total)
}

// breakTie finds the net pull on node i from the votes that do not cancel,
// however far they trail. It keeps its sign even where it would underflow.
func (t *exponentialTracker) breakTie(i int) float64 {
	votes := t.netVotes(i)
	if len(votes) == 0 {
		return 0
	}
	overlaps := slices.Sorted(maps.Keys(votes))
	top, net := overlaps[len(overlaps)-1], 0.0
	for _, overlap := range overlaps {
		net += float64(votes[overlap]) * math.Exp(float64(overlap-top))
	}
	return net * max(math.Exp(float64(top-t.top-1)), 1e-200)
}

func (t *exponentialTracker) energy() float64 {
	sum := 0.0
	for _, k := range t.near {
		sum += decay[t.top-t.overlaps[k]]
	}
	return float64(-t.top) - math.Log(sum)
}
