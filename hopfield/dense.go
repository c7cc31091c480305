package hopfield

import (
	"fmt"
	"math"
	"math/big"

	"gonum.org/v1/gonum/floats"
)

// dense is the memory of Krotov and Hopfield (2016): E = −Σ (p·s)ⁿ over patterns.
// A node's input is the energy it saves by being on, scaled so that a lone
// pattern gives N, as under Hebb. Temperature then means the same for both.
type dense struct {
	library
	degree int
	// saving[N+m] is (m+1)ⁿ − (m−1)ⁿ, the pull of a pattern whose other nodes overlap by m.
	saving []float64
}

func trainDense(t training) (field, error) {
	if t.Degree < 2 || t.Degree > MaxDegree {
		return nil, fmt.Errorf("the degree is %d; it must be from 2 to %d", t.Degree, MaxDegree)
	}
	d := &dense{newLibrary(t.patterns), t.Degree, make([]float64, 2*t.nodes)}
	for m := -t.nodes; m < t.nodes; m++ {
		d.saving[t.nodes+m] = d.power(m+1) - d.power(m-1)
	}
	return d, nil
}

func (d *dense) power(overlap int) float64 { return math.Pow(float64(overlap), float64(d.degree)) }

func (d *dense) shares(overlaps []int) []float64 {
	shares := make([]float64, len(overlaps))
	for k, overlap := range overlaps {
		shares[k] = math.Pow(math.Abs(float64(overlap)), float64(d.degree-1))
	}
	floats.Scale(1/max(floats.Sum(shares), 1), shares)
	return shares
}

func (d *dense) track(state State, _ units) tracker { return &denseTracker{d.follow(state), d} }

type denseTracker struct {
	overlapTracker
	memory *dense
}

func (t *denseTracker) input(i int) float64 {
	n, saving := t.state.n, t.memory.saving
	var net, total float64
	for k := range t.overlaps {
		sign, overlap := t.vote(k, i)
		net += float64(sign) * saving[n+overlap]
		total += math.Abs(saving[n+overlap])
	}
	if total > 1<<32 && math.Abs(net) < nearTie*total {
		net = t.exactSaving(i)
	}
	return net * float64(n) / max(saving[2*n-1], 1)
}

func (t *denseTracker) exactSaving(i int) float64 {
	power := func(m int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(m)), big.NewInt(int64(t.memory.degree)), nil)
	}
	sum := new(big.Int)
	for overlap, votes := range t.netVotes(i) {
		saving := new(big.Int).Sub(power(overlap+1), power(overlap-1))
		sum.Add(sum, saving.Mul(saving, big.NewInt(int64(votes))))
	}
	net, _ := sum.Float64()
	return net
}

func (t *denseTracker) energy() float64 {
	energy := 0.0
	for _, overlap := range t.overlaps {
		energy -= t.memory.power(overlap)
	}
	return energy
}
