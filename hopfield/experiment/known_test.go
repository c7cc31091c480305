package experiment

import (
	"math"
	"testing"

	"example.com/hopnet/hopfield"
)

func randomSetup(rule hopfield.Rule, nodes, count int) Setup {
	return Setup{Nodes: nodes, Count: count, Options: hopfield.Options{Rule: rule}, Seed: 1}
}

func (s Setup) withNoise(noise float64) Setup {
	s.Damage = func(pattern hopfield.Sample, seed hopfield.Seed) hopfield.Sample { return pattern.Noisy(noise, seed) }
	return s
}

func (s Setup) withCues(cues int) Setup {
	s.Cues = cues
	return s
}

func measureAll(tb testing.TB, s Sweep) []Point {
	tb.Helper()
	result, err := s.Run(tb.Context(), nil)
	if err != nil || result.Partial() {
		tb.Fatalf("partial: %v, error: %v", result.Partial(), err)
	}
	return result.Points
}

func measure(tb testing.TB, m Measure, trials int, setup Setup) Point {
	tb.Helper()
	return measureAll(tb, Sweep{Setups: []Setup{setup}, Measure: m, Trials: trials})[0]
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
		for i, count := range []int{12, 24, 48, 70, 100, 120} {
			s := randomSetup(hopfield.Hebb, 120, count)
			s.Options.SelfWeights = selfWeights
			expect(t, "theory", Error.Predict(s).Value, want[i], 0.000005)
			expect(t, "error", measure(t, Error, 300, s).Mean, want[i], 0.0001+0.03*want[i])
		}
	}
}

// Hertz, Krogh and Palmer, table 2.1.
func TestOneStepErrorOfLargeNetworks(t *testing.T) {
	for count, want := range map[int]float64{210: 0.001, 276: 0.0036, 370: 0.01, 740: 0.05, 1220: 0.1} {
		s := randomSetup(hopfield.Hebb, 2000, count).withCues(200)
		expect(t, "theory", Error.Predict(s).Value, want, 0.03*want)
		expect(t, "error", measure(t, Error, 2, s).Mean, want, 0.1*want)
	}
}

func TestOverlapCollapsesPastCapacity(t *testing.T) {
	for _, c := range []struct {
		count                int
		want, within, theory float64
	}{{200, 0.998, 0.002, 0.998}, {240, 0.994, 0.004, 0.993}, {360, 0.35, 0.06, 0}, {400, 0.32, 0.04, 0}} {
		s := randomSetup(hopfield.Hebb, 2000, c.count).withCues(25)
		expect(t, "overlap", measure(t, Overlap, 4, s).Mean, c.want, c.within)
		expect(t, "theory", Overlap.Predict(s).Value, c.theory, 0.001)
	}
}

func TestHotOverlapFollowsMeanField(t *testing.T) {
	for _, c := range []struct {
		count                       int
		temperature, theory, within float64
	}{{1, 0.5, 0.9575, 0.003}, {100, 0.3, 0.9912, 0.003}, {100, 0.5, 0.9041, 0.03}} {
		s := randomSetup(hopfield.Hebb, 2000, c.count).withCues(2)
		s.Dynamics = hopfield.Dynamics{Temperature: c.temperature, MaxSweeps: 40}
		if prediction := Overlap.Predict(s); !prediction.LargeN {
			t.Errorf("the theory is for large N, but got %+v", prediction)
		}
		expect(t, "theory", Overlap.Predict(s).Value, c.theory, 0.00005)
		expect(t, "overlap", measure(t, Overlap, 3, s).Mean, c.theory, c.within)
	}
}

func TestOrderParameterOfTwoHundredNodes(t *testing.T) {
	s := randomSetup(hopfield.Hebb, 200, 7).withCues(1)
	s.Dynamics = hopfield.Dynamics{Temperature: 0.5, Update: hopfield.Random, MaxSweeps: 1000}
	expect(t, "the mean overlap", measure(t, Overlap, 100, s).Mean, 0.88, 0.04)
}

func TestASequencePlaysUpToItsCapacity(t *testing.T) {
	for _, c := range []struct {
		count        int
		want, within float64
	}{{200, 0.97, 0.01}, {250, 0.9, 0.05}, {350, 0, 0.05}} {
		s := randomSetup(hopfield.Sequence, 1000, c.count).withCues(2)
		expect(t, "overlap", measure(t, Overlap, 5, s).Mean, c.want, c.within)
		expect(t, "theory", Overlap.Predict(s).Value, c.want, 0.02)
	}
}

func TestAShortSequenceIsRecalledAndStable(t *testing.T) {
	s := randomSetup(hopfield.Sequence, 200, 7).withNoise(0.2)
	for m, want := range map[Measure]float64{Recall: 1, Overlap: 1, Stable: 1, Error: 0} {
		expect(t, string(m), measure(t, m, 5, s).Mean, want, 0)
	}
}

func TestSoftmaxMeltsAsBetaFalls(t *testing.T) {
	s := randomSetup(hopfield.Softmax, 64, 30)
	s.Patterns = []hopfield.Sample{greys(0, 60, 255, 255), greys(255, 200, 0, 30), greys(255, 0, 255, 0)}
	for _, m := range []Measure{Recall, Stable} {
		for beta, want := range map[float64]float64{0.1: 0, 32: 1} {
			s.Options.Beta = beta
			expect(t, string(m), measure(t, m, 1, s).Mean, want, 0)
		}
	}
	s.Options.Beta = 32
	expect(t, "the overlap of greys with themselves", measure(t, Overlap, 1, s).Mean, 1, 0)
}

func greys(levels ...uint8) hopfield.Sample {
	sample := hopfield.Sample{State: hopfield.NewState(len(levels)), Levels: levels}
	for i, level := range levels {
		sample.State.Set(i, level > hopfield.MaxLevel/2)
	}
	return sample
}

func TestRecallNearCapacity(t *testing.T) {
	expect(t, "recall", measure(t, Recall, 20, randomSetup(hopfield.Hebb, 1024, 100).withNoise(0.1)).Mean, 0.56, 0.03)
}

func TestStabilityByRule(t *testing.T) {
	for _, c := range []struct {
		rule                   hopfield.Rule
		nodes, trials, count   int
		activity, want, within float64
	}{
		{hopfield.Hebb, 100, 200, 20, 0.5, 0.38, 0.03},
		{hopfield.Storkey, 100, 50, 33, 0.5, 0.98, 0.015},
		{hopfield.Projection, 100, 5, 80, 0.5, 1, 0},
		{hopfield.Perceptron, 100, 2, 80, 0.5, 1, 0},
		{hopfield.Dense, 100, 10, 300, 0.5, 0.94, 0.02},
		{hopfield.Covariance, 1000, 6, 100, 0.1, 0.99, 0.015},
		{hopfield.Hebb, 1000, 2, 100, 0.1, 0, 0},
	} {
		s := randomSetup(c.rule, c.nodes, c.count)
		s.Activity = &c.activity
		expect(t, string(c.rule), measure(t, Stable, c.trials, s).Mean, c.want, c.within)
	}
}
