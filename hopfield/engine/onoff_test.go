package engine

import (
	"errors"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
)

// clustered returns noisy copies of ten prototypes, and the prototype of each. Many are near any one, as with digits.
func clustered(nodes, count int, noise float64, seed hopfield.Seed) (states []hopfield.State, classes []int) {
	prototypes := hopfield.RandomPatterns(nodes, 10, 0.2, 1)
	for k := range count {
		classes = append(classes, k%len(prototypes))
		states = append(states, prototypes[classes[k]].Noisy(noise, seed+hopfield.Seed(k)))
	}
	return states, classes
}

// The batch takes several passes, each over several parts of the patterns.
func TestABatchGivesTheRunsAndNeighboursOfSingleCues(t *testing.T) {
	const nodes = 130
	states, classes := clustered(nodes, 2500, 0.1, 0)
	patterns := hopfield.Samples(states)
	cues, _ := clustered(nodes, 19, 0.2, 1<<20)
	cues[1], cues[2] = cues[0], hopfield.NewState(nodes) // One needs no move, and one is like the padding.
	batch := Batch{Count: len(cues), Classes: classes, Dynamics: hopfield.Dynamics{Update: hopfield.Shuffled}}
	batch.Cue = func(c int) (hopfield.Sample, hopfield.Seed) {
		return hopfield.Sample{State: cues[c]}.Masked(hopfield.Seed(c).Pick(nodes, c/4%2*40)), hopfield.Seed(c)
	}
	for _, rule := range []hopfield.Rule{hopfield.Hebb, hopfield.Dense, hopfield.Exponential} {
		memory, visited := store(t, patterns, hopfield.Options{Rule: rule}), 0
		err := memory.RecallEach(t.Context(), batch, func(c int, run Run, near func() Neighbours) error {
			visited++
			cue, seed := batch.Cue(c)
			alone, err := memory.Recall(cue, hopfield.Dynamics{Update: hopfield.Shuffled, Seed: seed})
			if err != nil {
				return err
			}
			err = errors.Join(run.Finish(t.Context()), alone.Finish(t.Context()))
			if !run.Sample().State.Equal(alone.Sample().State) || !slices.Equal(run.Energies(), alone.Energies()) {
				t.Errorf("%s: cue %d takes other steps in a batch", rule, c)
			}
			var want Neighbours
			want.Nearest, _ = NearestOnOff(patterns, cue, nil)
			want.Rival, _ = NearestOnOff(patterns, cue, func(k int) bool { return classes[k] != classes[want.Nearest] })
			if got := near(); got != want || memory.Neighbours(cue, classes) != want {
				t.Errorf("%s: the neighbours of cue %d are %+v, want %+v", rule, c, got, want)
			}
			return err
		})
		if err != nil || visited != len(cues) {
			t.Errorf("%s: %d cues were visited, with error %v", rule, visited, err)
		}
	}
}

func TestABatchStopsAtItsFirstError(t *testing.T) {
	patterns, failure := hopfield.Samples(hopfield.RandomPatterns(100, 20, 0.5, 1)), errors.New("failure")
	batch := Batch{Count: len(patterns)}
	batch.Cue = func(k int) (hopfield.Sample, hopfield.Seed) { return patterns[k], 0 }
	memory, visited := store(t, patterns, hopfield.Options{Rule: hopfield.Exponential}), 0
	err := memory.RecallEach(t.Context(), batch, func(int, Run, func() Neighbours) error {
		visited++
		return failure
	})
	if !errors.Is(err, failure) || visited != 1 {
		t.Errorf("%d cues were visited, with error %v", visited, err)
	}
}

// BenchmarkBatch recalls 128 cues among as many patterns as MNIST has, and finds their neighbours, on one core.
func BenchmarkBatch(b *testing.B) {
	states, classes := clustered(784, 60_000, 0.1, 0)
	cueStates, _ := clustered(784, 128, 0.1, 1<<20)
	patterns, cues := shaded(states), shaded(cueStates)
	batch := Batch{Count: len(cues), Classes: classes, Dynamics: hopfield.Dynamics{NoHistory: true}}
	batch.Cue = func(c int) (hopfield.Sample, hopfield.Seed) { return cues[c], 0 }
	timeRule := func(b *testing.B, rule hopfield.Rule) float64 {
		b.Helper()
		memory := store(b, patterns, hopfield.Options{Rule: rule, Workers: 1})
		recall := func() {
			err := memory.RecallEach(b.Context(), batch, func(_ int, run Run, near func() Neighbours) error {
				near()
				return run.Finish(b.Context())
			})
			if err != nil {
				b.Fatal(err)
			}
		}
		recall() // A memory indexes its patterns on first use.
		for b.Loop() {
			recall()
		}
		return b.Elapsed().Seconds() / float64(b.N)
	}
	var softmax float64
	b.Run("softmax", func(b *testing.B) { softmax = timeRule(b, hopfield.Softmax) })
	b.Run("exponential", func(b *testing.B) {
		b.ReportMetric(softmax/timeRule(b, hopfield.Exponential), "times-faster")
	})
}
