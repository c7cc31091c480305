package hopfield

import (
	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/portable"
	"example.com/hopnet/hopfield/internal/random"
	"example.com/hopnet/hopfield/internal/weights"
)

// heat decides the visits of a run above temperature 0, by Glauber dynamics: a node with input h
// turns on with probability 1/(1 + exp(−swing·h/(N·T))), where swing is the value of on less that of off.
// With given weights there is no factor of N.
type heat struct {
	swing, factor float64
	temperature   float64
	table         random.Table
	// draws come from the table, and decide most visits more quickly than the formula.
	draws weights.Draws
}

func newHeat(m *Memory) *heat { return &heat{swing: float64(m.Coding().swing()), factor: m.factor()} }

func (h *heat) restart(seed Seed) {
	h.table = seed.For(ForHeat, 0).draws()
	h.draws.Restart(h.table)
}

// at sets the temperature, and returns nil if that is 0.
func (h *heat) at(temperature float64) *heat {
	if temperature == 0 {
		return nil
	}
	h.temperature, h.draws.Gain = temperature, h.swing/float64(h.factor*temperature)
	return h
}

// chance is the probability that a node with the given input turns on.
func (h *heat) chance(input, temperature float64) float64 {
	return 1 / (1 + portable.Exp(-h.swing*input/float64(h.factor*temperature)))
}

func (h *heat) turnsOn(input float64, visit int) bool {
	if on, isSure := h.draws.TurnsOn(input, visit); isSure {
		return on
	}
	return h.table.Uniform(visit) < h.chance(input, h.temperature)
}

// A timeAverage tells how often each node of a warm run was on, at the ends of its later sweeps.
// A run replays the same way, so rewinding leaves it valid.
type timeAverage struct {
	// from is the first sweep that counts, and sweeps the number counted so far.
	from, sweeps int
	// changed counts, for each node, the sweeps at which it was not as in first. Few nodes are, in a cool run.
	first   State
	changed []int32
}

func newTimeAverage(nodes, maxSweeps int) *timeAverage {
	return &timeAverage{from: maxSweeps/2 + 1, first: NewState(nodes), changed: make([]int32, nodes)}
}

func (a *timeAverage) restart() {
	a.sweeps = 0
	clear(a.changed)
}

// observe takes in the state after so many sweeps.
func (a *timeAverage) observe(sweeps int, state State) {
	if sweeps != a.from+a.sweeps {
		return
	}
	if a.sweeps == 0 {
		copy(a.first.row.Words, state.row.Words)
	}
	a.sweeps++
	for w, word := range state.row.Words {
		for bit := range bits.Ones(word ^ a.first.row.Words[w]) {
			a.changed[w*bits.PerWord+bit]++
		}
	}
}

// usualState has each node as it mostly was.
func (a *timeAverage) usualState() State {
	usual := a.first.Clone()
	for i, changed := range a.changed {
		if 2*int(changed) > a.sweeps {
			usual.Flip(i)
		}
	}
	return usual
}

func (a *timeAverage) staysBy(pattern State) bool {
	total := 0
	for i, changed := range a.changed {
		against := int(changed)
		if a.first.On(i) != pattern.On(i) {
			against = a.sweeps - against
		}
		if 4*against > 3*a.sweeps {
			return false
		}
		total += against
	}
	return 4*total <= a.sweeps*pattern.Len() // An overlap of ½ has a quarter of the nodes wrong.
}
