package experiment

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

func samplesOf(tb testing.TB, rows ...string) []hopfield.Sample {
	tb.Helper()
	samples := make([]hopfield.Sample, len(rows))
	for k, row := range rows {
		state, err := hopfield.ParseState(row)
		if err != nil {
			tb.Fatal(err)
		}
		samples[k].State = state
	}
	return samples
}

func classifierOf(tb testing.TB, rule hopfield.Rule, patterns []hopfield.Sample, classes []int) Classifier {
	tb.Helper()
	memory, err := engine.Store(tb.Context(), patterns, hopfield.Options{Rule: rule})
	if err != nil {
		tb.Fatal(err)
	}
	return Classifier{Memory: memory, Classes: classes}
}

func TestMarginIsAgainstTheNearestOfAnotherClass(t *testing.T) {
	patterns := samplesOf(t, "####....", "###.....", "#...####", "#...####")
	cues := samplesOf(t, "#####...", "#...####", "....#...")
	for _, rule := range []hopfield.Rule{hopfield.Exponential, hopfield.Softmax} {
		classifier := classifierOf(t, rule, patterns, []int{0, 0, 1, 2})
		for _, c := range []struct {
			cue     hopfield.Sample
			pattern int
			want    Confidence
		}{
			{cues[0], 0, Confidence{1, 2, 6, 1 - 1.0/6, ""}},
			{cues[0], 2, Confidence{6, 0, 1, -5, ""}},
			{cues[1], 2, Confidence{0, 3, 0, 0, ""}},
			{cues[1], 0, Confidence{7, 2, 0, -8, ""}},
			{cues[0].Masked(cues[2].State), 1, Confidence{1, 2, 6, 1 - 1.0/6, ""}},
		} {
			got := classifier.Assess(c.cue, c.pattern, classifier.Memory.Neighbours(c.cue, classifier.Classes))
			if math.Abs(got.Margin-c.want.Margin) < 1e-12 {
				got.Margin = c.want.Margin
			}
			if got != c.want {
				t.Errorf("%s, %v against pattern %d: got %+v, want %+v", rule, c.cue.State, c.pattern, got, c.want)
			}
		}
		classifier.Classes = []int{0, 0, 0, 0}
		near := classifier.Memory.Neighbours(cues[0], classifier.Classes)
		if got := classifier.Assess(cues[0], 0, near); got.RunnerUp != None || got.Margin != 1 {
			t.Errorf("%s, with one class: got %+v", rule, got)
		}
	}
}

func TestAMarginEqualToTheLeastIsKept(t *testing.T) {
	a, b := 9.0, 10.0
	confidence := Confidence{Margin: 1 - a/b}
	if confidence.IsBelow(new(0.1)) || !confidence.IsBelow(new(0.11)) || (Confidence{Margin: -1}).IsBelow(nil) {
		t.Error("the wrong answers are rejected")
	}
}

// blobs makes a smooth square picture out of a few waves.
func blobs(rng *rand.Rand, side int) hopfield.Sample {
	heights := make([]float64, side*side)
	for range 8 {
		across, down, phase := 8*rng.NormFloat64(), 8*rng.NormFloat64(), 2*math.Pi*rng.Float64()
		for i := range heights {
			heights[i] += math.Sin((across*float64(i%side)+down*float64(i/side))/float64(side) + phase)
		}
	}
	picture := hopfield.Sample{State: hopfield.NewState(len(heights)), Levels: make(hopfield.Levels, len(heights))}
	for i, height := range heights {
		picture.Levels[i] = uint8(127.5 + 127*math.Tanh(height))
		picture.State.Set(i, height > 0)
	}
	return picture
}

func TestChanceTellsOtherPicturesFromNoisyCopies(t *testing.T) {
	const side, trials = 40, 100
	rng := rand.New(rand.NewPCG(1, 1))
	patterns := []hopfield.Sample{blobs(rng, side), blobs(rng, side), blobs(rng, side), blobs(rng, side)}
	for _, rule := range []hopfield.Rule{hopfield.Exponential, hopfield.Softmax} {
		classifier := classifierOf(t, rule, patterns, nil)
		chance := func(cue hopfield.Sample) float64 {
			return oneIf(classifier.IsChance(cue, classifier.Memory.Neighbours(cue, nil).Nearest))
		}
		var copies, pictures, static float64
		for seed := range hopfield.Seed(trials) {
			copies += chance(patterns[seed%4].Noisy(0.4, seed))
			pictures += chance(blobs(rng, side))
			static += chance(patterns[0].Noisy(0.5, seed))
		}
		// Pictures with so few features do resemble one another now and then.
		if copies > 0 || pictures < 0.75*trials || static < 0.9*trials {
			t.Errorf("%s: of %d, chance takes %v copies, %v other pictures and %v of pure noise",
				rule, trials, copies, pictures, static)
		}
	}
}

func TestChanceOnSmallAndPlainPatterns(t *testing.T) {
	patterns := samplesOf(t, "##..", "####", "#.#.")
	classifier := classifierOf(t, hopfield.Hebb, patterns, nil)
	oneFlip := samplesOf(t, "###.")[0]
	for pattern := range patterns {
		if classifier.IsChance(oneFlip, pattern) || classifier.IsChance(patterns[pattern], pattern) {
			t.Errorf("a cue within one node of pattern %d is taken for chance", pattern)
		}
	}
	if !classifier.IsChance(oneFlip.Masked(patterns[1].State), 0) || !classifier.IsChance(patterns[2], 0) {
		t.Error("a cue that says nothing of the pattern is not taken for chance")
	}
}
