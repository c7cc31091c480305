package engine

import (
	"math"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
)

// shaded gives states greys that keep their on/off forms.
func shaded(states []hopfield.State) []hopfield.Sample {
	samples := hopfield.Samples(states)
	for k, state := range states {
		for i := range state.Len() {
			level := uint8((7*i + 13*k) % 40)
			if state.On(i) {
				level = hopfield.MaxLevel - level
			}
			samples[k].Levels = append(samples[k].Levels, level)
		}
	}
	return samples
}

func store(tb testing.TB, patterns []hopfield.Sample, options hopfield.Options) Memory {
	tb.Helper()
	memory, err := Store(tb.Context(), patterns, options)
	if err != nil {
		tb.Fatal(err)
	}
	return memory
}

func TestBothEnginesCompleteAFragment(t *testing.T) {
	patterns := shaded(hopfield.RandomPatterns(120, 4, 0.5, 1))
	hidden := hopfield.RandomState(120, 0.5, 2)
	batch := Batch{Count: len(patterns), Classes: []int{0, 0, 0, 1}}
	batch.Cue = func(k int) (hopfield.Sample, hopfield.Seed) { return patterns[k].Masked(hidden), 0 }
	for _, rule := range []hopfield.Rule{hopfield.Hebb, hopfield.Exponential, hopfield.Softmax} {
		memory := store(t, patterns, hopfield.Options{Rule: rule})
		energies, err := memory.Energies(t.Context(), patterns)
		if err != nil {
			t.Fatal(err)
		}
		visited := 0
		err = memory.RecallEach(t.Context(), batch, func(k int, run Run, neighbours func() Neighbours) error {
			visited++
			near := neighbours()
			rivalsDiffer := batch.Classes[near.Rival] != batch.Classes[k]
			cue, _ := batch.Cue(k)
			if near.Nearest != k || !rivalsDiffer || near != memory.Neighbours(cue, batch.Classes) {
				t.Errorf("%s: the neighbours of cue %d are %+v", rule, k, near)
			}
			if index, differing := run.Nearest(); index != k || differing != hidden.Active() {
				t.Errorf("%s: cue %d starts %d nodes from pattern %d", rule, k, differing, index)
			}
			err := run.Finish(t.Context())
			if !run.Sample().State.Equal(patterns[k].State) || run.Outcome().Kind != hopfield.Stored {
				t.Errorf("%s: cue %d ends on %+v", rule, k, run.Outcome())
			}
			if math.Abs(run.Energy()-energies[k]) > 1e-9 || memory.Report(k).Energy != energies[k] {
				t.Errorf("%s: pattern %d has energy %v, but its run ends on %v", rule, k, energies[k], run.Energy())
			}
			return err
		})
		if err != nil || visited != len(patterns) {
			t.Errorf("%s: %d cues were visited, with error %v", rule, visited, err)
		}
	}
}

func TestAutoKeepsGreysUnlessASettingNeedsOnAndOff(t *testing.T) {
	few, many := hopfield.RandomPatterns(100, 2, 0.5, 1), hopfield.RandomPatterns(100, 120, 0.5, 1)
	for _, c := range []struct {
		patterns []hopfield.Sample
		options  hopfield.Options
		want     hopfield.Rule
	}{
		{hopfield.Samples(few), hopfield.Options{}, hopfield.Hebb},
		{shaded(few), hopfield.Options{}, hopfield.Softmax},
		{shaded(few), hopfield.Options{WillHeat: true}, hopfield.Hebb},
		{shaded(few), hopfield.Options{WillDegrade: true}, hopfield.Hebb},
		{hopfield.Samples(many), hopfield.Options{}, hopfield.Exponential},
		{shaded(many), hopfield.Options{}, hopfield.Softmax},
		{shaded(slices.Concat(many, many[:1])), hopfield.Options{Rule: hopfield.Auto}, hopfield.Softmax},
		{shaded(many), hopfield.Options{Beta: 0.01}, hopfield.Softmax},
	} {
		memory := store(t, c.patterns, c.options)
		if choice, automatic := memory.AutoChoice(); memory.Rule() != c.want || !automatic || choice.Rule != c.want {
			t.Errorf("%d patterns went to %s, by %+v; want %s", len(c.patterns), memory.Rule(), choice, c.want)
		}
		if c.options.Beta != 0 && memory.Report(0).Stable() {
			t.Error("the chosen memory does not have the β that was asked for")
		}
	}
}
