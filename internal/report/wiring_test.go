package report

import (
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
)

func TestTheVotesOfAStepAddUpToItsInput(t *testing.T) {
	for _, options := range []hopfield.Options{
		{Rule: hopfield.Hebb},
		{Rule: hopfield.Hebb, SelfWeights: true, Coding: hopfield.Binary, Threshold: new(0.25)},
		{Rule: hopfield.Projection, SelfWeights: true},
		{Rule: hopfield.Gaussian},
	} {
		memory, err := hopfield.Store(t.Context(), hopfield.RandomPatterns(8, 3, 0.5, 1), options)
		if err != nil {
			t.Fatal(err)
		}
		cue := hopfield.Sample{State: hopfield.RandomState(8, 0.5, 2)}.Masked(hopfield.Seed(3).Pick(8, 3))
		run, err := memory.RecallSample(cue, hopfield.Dynamics{Temperature: 1})
		if err != nil {
			t.Fatal(err)
		}
		for range 40 {
			run.Step()
			visit := StepVotes(memory, run.Sample(), run.Last())
			input := -8 * memory.Threshold()
			for _, vote := range visit.Votes {
				input += vote
			}
			if got, want := signedBriefly(input), signedBriefly(run.Last().Input); got != want {
				t.Fatalf("%s, step %d: the votes make %s, and the input is %s", options.Rule, run.Steps(), got, want)
			}
		}
	}
}

func TestTheGreatestSharesComeFirstAndTiesKeepTheirOrder(t *testing.T) {
	if got := greatest([]float64{1, 5, 2, 5, 0, 3}, 3); !slices.Equal(got, []int{1, 3, 5}) {
		t.Errorf("got %v", got)
	}
}
