package experiment

import (
	"math"
	"testing"

	"example.com/hopnet/hopfield"
)

func random(rule hopfield.Rule, nodes int, vary Variable, measure Measure, trials int, values ...float64) Sweep {
	return Sweep{
		Setup: Setup{Nodes: nodes, Count: 1, Activity: 0.5, Seed: 1},
		Rules: []hopfield.Rule{rule}, Vary: vary, Values: values, Measure: measure, Trials: trials,
	}
}

func measure(tb testing.TB, s Sweep) []Point {
	tb.Helper()
	result, err := s.Run(tb.Context(), nil)
	if err != nil || result.Partial() {
		tb.Fatalf("partial: %v, error: %v", result.Partial(), err)
	}
	return result.Series[0].Points
}

func expect(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5f, want %g ± %g", what, got, want, tolerance)
	}
}

func TestOneStepErrorIsBinomial(t *testing.T) {
	for selfWeights, want := range map[bool][]float64{
		false: {0.00050, 0.01147, 0.05579, 0.09456, 0.13647, 0.15866},
		true:  {0.00015, 0.00313, 0.01278, 0.01850, 0.02181, 0.02230},
	} {
		s := random(hopfield.Hebb, 120, Count, Error, 300, 12, 24, 48, 70, 100, 120)
		s.Options.SelfWeights = selfWeights
		for i, p := range measure(t, s) {
			expect(t, "theory", p.Theory, want[i], 0.000005)
			expect(t, "error", p.Y, want[i], 0.0001+0.03*want[i])
		}
	}
}

// Hertz, Krogh and Palmer, table 2.1.
func TestOneStepErrorOfLargeNetworks(t *testing.T) {
	s := random(hopfield.Hebb, 2000, Load, Error, 2, 0.105, 0.138, 0.185, 0.37, 0.61)
	s.Cues = 200
	for i, p := range measure(t, s) {
		want := []float64{0.001, 0.0036, 0.01, 0.05, 0.1}[i]
		expect(t, "theory", p.Theory, want, 0.03*want)
		expect(t, "error", p.Y, want, 0.1*want)
	}
}

func TestOverlapCollapsesPastCapacity(t *testing.T) {
	s := random(hopfield.Hebb, 2000, Load, Overlap, 4, 0.10, 0.12, 0.18, 0.20)
	s.Cues = 25
	for i, p := range measure(t, s) {
		expect(t, "overlap", p.Y, []float64{0.998, 0.994, 0.35, 0.32}[i], []float64{0.002, 0.004, 0.06, 0.04}[i])
		expect(t, "theory", p.Theory, []float64{0.998, 0.993, 0, 0}[i], 0.001)
	}
}

func TestOverlapOfOnePatternFollowsMeanField(t *testing.T) {
	p := measure(t, random(hopfield.Hebb, 2000, Temperature, Overlap, 2, 0.5))[0]
	expect(t, "theory", p.Theory, 0.9575, 0.00005)
	expect(t, "overlap", p.Y, 0.9575, 0.003)
}

func TestRecallNearCapacity(t *testing.T) {
	s := random(hopfield.Hebb, 1024, Noise, Recall, 20, 0.1)
	s.Count = 100
	expect(t, "recall", measure(t, s)[0].Y, 0.56, 0.03)
}

func TestStabilityByRule(t *testing.T) {
	for _, c := range []struct {
		rule                      hopfield.Rule
		nodes, trials             int
		count, activity, want, by float64
	}{
		{hopfield.Hebb, 100, 200, 20, 0.5, 0.38, 0.03},
		{hopfield.Storkey, 100, 50, 33, 0.5, 0.98, 0.015},
		{hopfield.Projection, 100, 5, 80, 0.5, 1, 0},
		{hopfield.Perceptron, 100, 2, 80, 0.5, 1, 0},
		{hopfield.Dense, 100, 10, 300, 0.5, 0.94, 0.02},
		{hopfield.Covariance, 1000, 6, 100, 0.1, 0.99, 0.015},
		{hopfield.Hebb, 1000, 2, 100, 0.1, 0, 0},
	} {
		s := random(c.rule, c.nodes, Count, Stable, c.trials, c.count)
		s.Activity = c.activity
		expect(t, string(c.rule), measure(t, s)[0].Y, c.want, c.by)
	}
}

func census(t *testing.T, options hopfield.Options, update hopfield.Update, texts ...string) Landscape {
	t.Helper()
	patterns := make([]hopfield.State, len(texts))
	for k, text := range texts {
		patterns[k], _ = hopfield.ParseState(text)
	}
	memory, err := hopfield.Store(t.Context(), patterns, options)
	if err != nil {
		t.Fatal(err)
	}
	l, err := Census{Memory: memory, Dynamics: hopfield.Dynamics{Update: update}, Samples: 100}.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestFixedPointsOfEightNodes(t *testing.T) {
	for selfWeights, want := range map[bool]int{true: 14, false: 6} {
		l := census(t, hopfield.Options{Rule: hopfield.Hebb, SelfWeights: selfWeights}, hopfield.Sequential,
			"..#.#..#", ".....#..", ".##..#.#")
		if len(l.Attractors) != want || !l.Exhaustive || l.Starts != 256 {
			t.Errorf("self-weights %v: %d attractors from %d starts, want %d", selfWeights, len(l.Attractors), l.Starts, want)
		}
	}
}
