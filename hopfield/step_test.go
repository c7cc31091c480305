package hopfield

import (
	"math"
	"testing"
)

func TestEveryVisitFollowsTheLiteralRule(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue Sample, d Dynamics) {
		for _, d.Temperature = range []float64{0, 0.4} {
			run := recallSample(t, m, cue, d)
			for run.Status() == Running && run.Sweeps() <= 2 {
				checkStep(t, run, d)
			}
		}
	})
}

// checkStep takes a step, and holds each of its visits to the literal input and update rule.
func checkStep(t *testing.T, run *Run, d Dynamics) {
	t.Helper()
	m, before, steps := run.memory, run.Sample().Clone(), run.Steps()
	run.Step()
	last, n := run.Last(), m.Nodes()
	visits := map[int]int{last.Node: steps} // the number of the visit to each node
	for i := range n {
		if d.Update == Sync {
			visits[i] = steps*n + i
		}
	}
	flips, filled := 0, 0
	for i := range n {
		visit, visited := visits[i]
		on, was := run.State().On(i), before.State.On(i)
		if !visited {
			if on != was || run.Sample().IsUnknown(i) != before.IsUnknown(i) {
				t.Fatalf("step %d changed node %d without a visit", steps, i)
			}
			continue
		}
		input := literalDrive(m, before, i)
		want, tied := input >= 0, math.Abs(input) < 1e-7
		if d.Temperature > 0 {
			chance := 1 / (1 + math.Exp(-float64(m.Coding().swing())*input/(literalFactor(m)*d.Temperature)))
			want, tied = d.Seed.For(ForHeat, 0).draws().Uniform(visit) < chance, false
		}
		inputAgrees := d.Update == Sync || near(last.Input, input, 1e-7)
		if on != want && !tied || run.Sample().IsUnknown(i) || !inputAgrees {
			t.Fatalf("%s, step %d: node %d has the input %g, but is on: %v, by %+v",
				d.Update, steps, i, input, on, last)
		}
		if before.IsUnknown(i) {
			filled++
		} else if on != was {
			flips++
		}
	}
	if last.Flips != flips+filled || last.Filled != filled {
		t.Fatalf("step %d flipped %d and filled %d, but says %+v", steps, flips, filled, last)
	}
}

func TestARunWithUnknownNodesHasNotSettled(t *testing.T) {
	patterns := states(t, "##......")
	cue := Sample{State: patterns[0]}.Masked(states(t, ".......#")[0]) // The unknown node wants to be off.
	run := recallSample(t, store(t, patterns, Options{Rule: Hebb}), cue, Dynamics{})
	if run.Status() != Running || run.Unstable().String() != ".......#" {
		t.Errorf("it starts %s, with the unstable nodes %s", run.Status(), run.Unstable())
	}
	check(t, run.Finish(t.Context()))
	if run.Status() != Settled || run.Steps() != 8 || run.Flips() != 1 || run.Sample().HasUnknown() {
		t.Errorf("it ends %s after %d steps and %d flips", run.Status(), run.Steps(), run.Flips())
	}
}

func TestAFragmentComesBackWhereABlackMaskMisleads(t *testing.T) {
	patterns := RandomPatterns(400, 6, 0.5, 1)
	hidden := Seed(1).Pick(400, 300)
	// The last pattern is dark just where the cues are hidden.
	patterns[5] = Sample{State: patterns[5]}.Masked(hidden).State
	for _, rule := range []Rule{Hebb, Storkey, Projection, Perceptron, Dense, Exponential} {
		m, cue := store(t, patterns, Options{Rule: rule}), Sample{State: patterns[0]}.Masked(hidden)
		run := recallSample(t, m, cue, Dynamics{})
		check(t, run.Finish(t.Context()))
		black := finish(t, m, cue.State, Dynamics{})
		if !run.State().Equal(patterns[0]) || black.State().Equal(patterns[0]) {
			t.Errorf("%s: ends on %v, and from black on %v", rule, m.Classify(run.State()), m.Classify(black.State()))
		}
	}
}
