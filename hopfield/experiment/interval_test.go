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
	const runs, enough = 100, 92
	rareError := random(hopfield.Hebb, 120, Count, Error, 20, 9)
	commonError := random(hopfield.Hebb, 60, Count, Error, 20, 20)
	// A lone pattern of 15 nodes comes back unless 8 or more are flipped, or 7 with bad luck.
	rareFailure := random(hopfield.Hebb, 15, Noise, Recall, 20, 0.25)
	rareSuccess := random(hopfield.Hebb, 15, Noise, Overlap, 20, 0.75)
	for name, s := range map[string]Sweep{
		"rare errors": rareError, "common errors": commonError, "near 1": rareFailure, "near -1": rareSuccess,
	} {
		truth := s.Theory(hopfield.Hebb, s.Values[0])
		if math.IsNaN(truth) {
			long := s
			long.Trials, long.Seed = 20_000, runs
			truth = measure(t, long)[0].Y
		}
		covered := 0
		for seed := range hopfield.Seed(runs) {
			s.Seed = seed
			if p := measure(t, s)[0]; p.Low <= truth && truth <= p.High {
				covered++
			}
		}
		t.Logf("%s: %d of %d intervals hold %g", name, covered, runs, truth)
		if covered < enough {
			t.Errorf("%s: want at least %d", name, enough)
		}
	}
}
