package hopfield

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The helpers here are the textbook's loops, written without regard for speed.

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func states(tb testing.TB, texts ...string) []State {
	tb.Helper()
	all := make([]State, len(texts))
	for k, text := range texts {
		var err error
		all[k], err = ParseState(text)
		check(tb, err)
	}
	return all
}

func store(tb testing.TB, patterns []State, options Options) *Memory {
	tb.Helper()
	m, err := Store(tb.Context(), patterns, options)
	check(tb, err)
	return m
}

func recall(tb testing.TB, m *Memory, cue State, d Dynamics) *Run {
	tb.Helper()
	run, err := m.Recall(cue, d)
	check(tb, err)
	return run
}

func finish(tb testing.TB, m *Memory, cue State, d Dynamics) *Run {
	tb.Helper()
	run := recall(tb, m, cue, d)
	check(tb, run.Finish(tb.Context()))
	return run
}

func held(tb testing.TB, m *Memory) int {
	tb.Helper()
	reports, err := m.Examine(tb.Context(), nil)
	check(tb, err)
	return Held(reports)
}

// A sample is a random case on a grid that is never square.
type sample struct {
	patterns []State
	cue      State
	options  Options
	seed     Seed
}

func samples(count int, rule Rule) []sample {
	rng := rand.New(rand.NewPCG(1, 2))
	all := make([]sample, count)
	for i := range all {
		width := 2 + rng.IntN(8)
		n, seed := width*(width+1+rng.IntN(3)), Seed(rng.Uint64())
		threshold := float64(rng.IntN(3)-1) / 8
		all[i] = sample{
			patterns: RandomPatterns(n, 2+rng.IntN(7), 0.5, seed),
			cue:      RandomState(n, 0.5, seed),
			seed:     seed,
			options: Options{
				Rule: rule, Coding: []Coding{Bipolar, Binary}[rng.IntN(2)], SelfWeights: rng.IntN(2) == 0,
				Threshold: &threshold, Degree: 2 + rng.IntN(4), Seed: seed,
			},
		}
		if rule == Given {
			all[i].options.Weights = weightsFrom(n, func(i, j int) float64 { return float64((i*j+i+j)%7) / 10 })
		}
	}
	return all
}

func values(s State, coding Coding) []float64 {
	v := make([]float64, s.Len())
	for i := range v {
		switch {
		case s.On(i):
			v[i] = 1
		case coding == Bipolar:
			v[i] = -1
		}
	}
	return v
}

func weightsFrom(n int, weight func(i, j int) float64) [][]float64 {
	w := make([][]float64, n)
	for i := range w {
		w[i] = make([]float64, n)
		for j := range w[i] {
			w[i][j] = weight(i, j)
		}
	}
	return w
}

func weightsOf(m *Memory) [][]float64 { return weightsFrom(m.Nodes(), m.Weight) }

func literalInput(w [][]float64, s []float64, threshold float64, i int) float64 {
	sum := 0.0
	for j := range s {
		sum += w[i][j] * s[j]
	}
	return sum - float64(len(s))*threshold
}

// literalEnergy follows the definition for the memory's rule.
func literalEnergy(m *Memory, state State) float64 {
	s, sum := values(state, m.Coding()), 0.0
	switch m.Rule() {
	case Dense:
		for _, p := range m.patterns {
			sum += math.Pow(float64(p.dot(state)), float64(m.options.Degree))
		}
		return -sum
	case Exponential:
		for _, p := range m.patterns {
			sum += math.Exp(float64(p.dot(state)))
		}
		return -math.Log(sum)
	default:
		for i := range s {
			for j := range s {
				sum -= m.Weight(i, j) * s[i] * s[j] / 2
			}
			sum += float64(len(s)) * m.Threshold() * s[i]
		}
		return sum
	}
}

func near(a, b, tolerance float64) bool {
	return math.Abs(a-b) <= tolerance*max(1, math.Abs(a), math.Abs(b))
}
