package hopfield

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// gonumRecall is the plain way to recall: one dot product a node, until nothing changes.
func gonumRecall(weights [][]float64, s []float64) {
	for changed := true; changed; {
		changed = false
		for i, row := range weights {
			next := -1.0
			if floats.Dot(row, s) >= 0 {
				next = 1
			}
			changed = changed || next != s[i]
			s[i] = next
		}
	}
}

func noisyCues(patterns []State) []State {
	cues := make([]State, len(patterns))
	for k, p := range patterns {
		cues[k] = p.Noisy(0.1, Seed(k))
	}
	return cues
}

// BenchmarkRecall recalls 100 patterns of 1,024 nodes from 10% noise, by the
// engine and by the plain loop, on one core.
func BenchmarkRecall(b *testing.B) {
	patterns := RandomPatterns(1024, 100, 0.5, 1)
	memory, cues := store(b, patterns, Options{Rule: Hebb}), noisyCues(patterns)
	var plain float64
	b.Run("gonum", func(b *testing.B) {
		weights := weightsOf(memory)
		for b.Loop() {
			for _, cue := range cues {
				gonumRecall(weights, values(cue, Bipolar))
			}
		}
		plain = b.Elapsed().Seconds() / float64(b.N)
	})
	b.Run("engine", func(b *testing.B) {
		run := recall(b, memory, cues[0], Dynamics{NoHistory: true})
		b.ReportAllocs()
		for b.Loop() {
			for _, cue := range cues {
				check(b, run.Restart(cue, 0))
				check(b, run.Finish(b.Context()))
			}
		}
		b.ReportMetric(plain/(b.Elapsed().Seconds()/float64(b.N)), "times-faster")
	})
}

// BenchmarkGrowth stores patterns and recalls ten, at sizes ten times apart.
func BenchmarkGrowth(b *testing.B) {
	for _, size := range []struct {
		rule         Rule
		nodes, count int
	}{
		{Hebb, 400, 20}, {Hebb, 4000, 200},
		{Hebb, 6554, 10}, {Hebb, 65536, 10},
		{Projection, 6554, 10}, {Projection, 65536, 10},
		{Dense, 6554, 10}, {Dense, 65536, 10},
		{Exponential, 6554, 10}, {Exponential, 65536, 10},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d", size.rule, size.nodes, size.count), func(b *testing.B) {
			patterns := RandomPatterns(size.nodes, size.count, 0.5, 1)
			cues := noisyCues(patterns[:10])
			b.ReportAllocs()
			for b.Loop() {
				memory := store(b, patterns, Options{Rule: size.rule})
				for _, cue := range cues {
					finish(b, memory, cue, Dynamics{NoHistory: true})
				}
			}
		})
	}
}

func BenchmarkStore(b *testing.B) {
	patterns := RandomPatterns(1024, 100, 0.5, 1)
	for _, rule := range Rules() {
		b.Run(string(rule), func(b *testing.B) {
			for b.Loop() {
				store(b, patterns, Options{Rule: rule})
			}
		})
	}
}
