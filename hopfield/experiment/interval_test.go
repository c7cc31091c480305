package experiment

import (
	"math"
	"testing"

	"example.com/hopnet/hopfield"
)

// The values are from Newcombe (1998), table 1.
func TestWilson(t *testing.T) {
	for _, c := range []struct {
		successes, tries int
		low, high        float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {0, 0, 0, 1}} {
		low, high := Wilson(c.successes, c.tries)
		expect(t, "the lower bound", low, c.low, 0.00005)
		expect(t, "the upper bound", high, c.high, 0.00005)
	}
}

func TestManyObservationsGiveStudentsInterval(t *testing.T) {
	_, _, high := meanInterval([]float64{0.4, 0.5, 0.6}, 1e9, -1)
	expect(t, "the upper bound", high, 0.5+4.302653*0.1/math.Sqrt(3), 1e-6)
	if _, low, _ := meanInterval([]float64{0.4}, 10, 0); !math.IsNaN(low) {
		t.Errorf("one trial has no interval, but it begins at %g", low)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const runs, enough = 200, 184
	// A lone pattern of 15 nodes comes back unless about 8 of them are flipped.
	lone := randomSetup(hopfield.Hebb, 15, 1)
	for name, c := range map[string]struct {
		measure Measure
		setup   Setup
	}{
		"rare errors":   {Error, randomSetup(hopfield.Hebb, 120, 9)},
		"common errors": {Error, randomSetup(hopfield.Hebb, 60, 20)},
		"near 1":        {Recall, lone.withNoise(0.25)},
		"near 0":        {Recall, lone.withNoise(0.75)},
		"near -1":       {Overlap, lone.withNoise(0.75)},
		"in between":    {Stable, randomSetup(hopfield.Hebb, 50, 10)},
	} {
		truth := c.measure.Predict(c.setup).Value
		if math.IsNaN(truth) {
			c.setup.Seed = runs
			truth = measure(t, c.measure, 20_000, c.setup).Mean
		}
		covered := 0
		for c.setup.Seed = range hopfield.Seed(runs) {
			if p := measure(t, c.measure, 20, c.setup); p.Low <= truth && truth <= p.High {
				covered++
			}
		}
		t.Logf("%s: %d of %d intervals hold %g", name, covered, runs, truth)
		if covered < enough {
			t.Errorf("%s: want at least %d", name, enough)
		}
	}
}
