package hopfield

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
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
	return recallSample(tb, m, Sample{State: cue}, d)
}

func recallSample(tb testing.TB, m *Memory, cue Sample, d Dynamics) *Run {
	tb.Helper()
	run, err := m.RecallSample(cue, d)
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

// A randomCase is a small network on a grid that is never square.
type randomCase struct {
	patterns []State
	cue      State
	options  Options
	seed     Seed
}

func randomCases(count int, rule Rule) []randomCase {
	rng := rand.New(rand.NewPCG(1, 2))
	all := make([]randomCase, count)
	for i := range all {
		width := 2 + rng.IntN(8)
		n, seed := width*(width+1+rng.IntN(3)), Seed(rng.Uint64())
		threshold := float64(rng.IntN(3)-1) / 8
		all[i] = randomCase{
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

// valuesOf is values with 0 for each unknown node.
func valuesOf(s Sample, coding Coding) []float64 {
	v := values(s.State, coding)
	for i := range v {
		if s.IsUnknown(i) {
			v[i] = 0
		}
	}
	return v
}

// literalEnergy follows the definition for the memory's rule.
func literalEnergy(m *Memory, state Sample) float64 {
	s, sum := valuesOf(state, m.Coding()), 0.0
	switch m.Rule() {
	case Dense:
		for _, p := range m.patterns {
			sum += math.Pow(floats.Dot(values(p, Bipolar), s), float64(m.options.Degree))
		}
		return -sum
	case Exponential:
		for _, p := range m.patterns {
			sum += math.Exp(floats.Dot(values(p, Bipolar), s))
		}
		return -math.Log(sum)
	default:
		for i, row := range weightsOf(m) {
			sum += s[i] * (literalFactor(m)*m.Threshold() - floats.Dot(row, s)/2)
		}
		return sum
	}
}

// literalDrive is the input of node i: by its weights, or else by the energy that it saves by being on.
func literalDrive(m *Memory, state Sample, i int) float64 {
	n := float64(m.Nodes())
	if m.Rule().Traits().PairWeights {
		sum := 0.0
		for j, value := range valuesOf(state, m.Coding()) {
			sum += m.Weight(i, j) * value
		}
		return sum - literalFactor(m)*m.Threshold()
	}
	set := state.Masked(NewState(m.Nodes()))
	set.Unknown.Set(i, false)
	set.State.Set(i, false)
	off := literalEnergy(m, set)
	set.State.Set(i, true)
	lone := 2.0 // what a lone pattern saves
	if degree := float64(m.options.Degree); m.Rule() == Dense {
		lone = math.Pow(n, degree) - math.Pow(n-2, degree)
	}
	return (off - literalEnergy(m, set)) * n / lone
}

func near(a, b, tolerance float64) bool {
	return math.Abs(a-b) <= tolerance*max(1, math.Abs(a), math.Abs(b))
}

// literalFactor is what a threshold or a temperature is multiplied by.
func literalFactor(m *Memory) float64 {
	if m.Rule() == Given {
		return 1
	}
	return float64(m.Nodes())
}
