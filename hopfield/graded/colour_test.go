package graded

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
)

func colourSampleOf(colours ...uint8) hopfield.Sample {
	return hopfield.Sample{State: hopfield.NewState(len(colours) / hopfield.Channels)}.WithColours(colours)
}

func TestAGreyPictureGivesTheSameNumbersInColour(t *testing.T) {
	greys := families(rand.New(rand.NewPCG(1, 2)), 6, 40)
	inColour := func(s hopfield.Sample) hopfield.Sample { return s.WithColours(s.AllColours()) }
	var colours []hopfield.Sample
	for _, p := range greys {
		colours = append(colours, inColour(p))
	}
	cue := greys[1].Noisy(0.2, 3).Masked(hopfield.RandomState(40, 0.3, 4))
	for _, form := range []hopfield.Sample{cue, inColour(cue)} {
		want := recall(t, store(t, greys, 0.5), cue, hopfield.Dynamics{})
		got := recall(t, store(t, colours, 0.5), form, hopfield.Dynamics{})
		for step := range 40 {
			seek(t, want, step)
			seek(t, got, step)
			isLevel := form.Colours == nil || near(got.Energy(), want.Energy())
			if !isLevel || !slices.Equal(got.Sample().Levels, want.Sample().Levels) {
				t.Fatalf("step %d: energy %g, want %g", step, got.Energy(), want.Energy())
			}
		}
	}
}

func TestColourTellsEquallyBrightPatternsApart(t *testing.T) {
	red, green := colourSampleOf(200, 60, 60, 0, 0, 0), colourSampleOf(30, 145, 67, 0, 0, 0)
	memory := store(t, []hopfield.Sample{red, green}, 5000)
	cue := colourSampleOf(30, 145, 67, 0, 0, 51)
	if got := memory.Distance(cue, 1); !near(got, 0.2*0.2/3) || !slices.Equal(red.Levels, green.Levels) {
		t.Errorf("the distance is %g, and the greys are %v and %v", got, red.Levels, green.Levels)
	}
	run := recall(t, memory, cue, hopfield.Dynamics{})
	seek(t, run, 1000)
	if k, ok := run.Reached(); !ok || k != 1 || memory.Overlap(green, 1) != 1 || memory.Overlap(green, 0) == 1 {
		t.Errorf("it ended on %v", run.Sample())
	}
}

func TestAGreyCueIsComparedByBrightnessAndComesBackInColour(t *testing.T) {
	// As a colour, the cue would be nearer to the grey pattern.
	blue := colourSampleOf(0, 0, 255, 0, 0, 255, 0, 0, 255)
	memory := store(t, []hopfield.Sample{sampleOf(150, 150, 150), blue}, 500)
	for _, update := range hopfield.Updates() {
		run := recall(t, memory, sampleOf(blue.Levels...), hopfield.Dynamics{Update: update, Seed: 2})
		start := momentOf(run)
		seek(t, run, 1000)
		if !slices.Equal(run.Sample().Colours, blue.Colours) {
			t.Errorf("%s ends on %v", update, run.Sample().Colours)
		}
		if seek(t, run, 0); !slices.Equal(run.Shares(), start.shares) || run.Energy() != start.energy {
			t.Errorf("%s rewinds to other shares", update)
		}
	}
	colourCue := recall(t, store(t, []hopfield.Sample{sampleOf(29, 29, 29)}, 500), blue, hopfield.Dynamics{})
	if colourCue.Status() != hopfield.Settled || colourCue.Sample().Colours != nil {
		t.Errorf("a colour cue to a grey memory is %v", colourCue.Sample())
	}
}
