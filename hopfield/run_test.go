package hopfield

import (
	"math"
	"slices"
	"testing"
)

// forEveryRule is the conformance suite: it runs a property over every rule and
// update order. Half of the cues have unknown nodes.
func forEveryRule(t *testing.T, property func(t *testing.T, m *Memory, cue Sample, d Dynamics)) {
	t.Helper()
	for _, record := range rules {
		if record.train == nil || record.name == Solver { // Package puzzle tests the solver.
			continue
		}
		t.Run(string(record.name), func(t *testing.T) {
			for number, c := range randomCases(16, record.name) {
				property(t, store(t, c.patterns, c.options), c.sample(number), c.dynamics(number))
			}
		})
	}
}

func (c randomCase) dynamics(number int) Dynamics {
	return Dynamics{Update: Updates()[number%4], Seed: c.seed}
}

func (c randomCase) sample(number int) Sample {
	unknown := []float64{0, 0.5, 0, 1}[number/4%4]
	return Sample{State: c.cue}.Masked(RandomState(c.cue.Len(), unknown, c.seed+1))
}

func TestEnergyMatchesItsDefinition(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue Sample, d Dynamics) {
		for run := recallSample(t, m, cue, d); run.Status() == Running && run.Steps() < 40; run.Step() {
			got, recorded, want := run.Energy(), run.EnergyAt(run.Steps()), literalEnergy(m, run.Sample())
			if !near(got, want, 1e-9) || recorded != got {
				t.Fatalf("step %d: energy %g, recorded as %g, want %g", run.Steps(), got, recorded, want)
			}
		}
	})
}

// fillingDescends reports whether one of on and off is always as good for a node as being unknown.
func fillingDescends(m *Memory) bool { return m.Rule() != Dense || m.options.Degree%2 == 0 }

func TestAsynchronousEnergyNeverRises(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue Sample, d Dynamics) {
		if d.Update == Sync || !m.Descends() {
			return
		}
		if cue.HasUnknown() && !fillingDescends(m) {
			return
		}
		run := recallSample(t, m, cue, d)
		check(t, run.Finish(t.Context()))
		energies := run.Energies()
		for i := 1; i < len(energies); i++ {
			if energies[i] > energies[i-1] && !near(energies[i], energies[i-1], 1e-14) {
				t.Fatalf("the energy rose from %g to %g", energies[i-1], energies[i])
			}
		}
		if again := recall(t, m, run.State(), d); run.Status() != Settled || again.Unstable().Active() > 0 {
			t.Fatalf("ended %s with %d unstable nodes", run.Status(), again.Unstable().Active())
		}
	})
}

func TestHebbFollowsTheLiteralLoops(t *testing.T) {
	for number, c := range randomCases(200, Hebb) {
		d := Dynamics{Update: []Update{Sequential, Sync}[number%2]}
		w, state := literalHebb(c), c.cue.Clone()
		run := recall(t, store(t, c.patterns, c.options), c.cue, d)
		for run.Status() == Running {
			before := state.Clone()
			for i := range state.Len() {
				seen := map[Update]State{Sequential: state, Sync: before}[d.Update]
				state.Set(i, literalInput(w, values(seen, c.options.Coding), *c.options.Threshold, i) >= 0)
			}
			check(t, run.Seek(t.Context(), run.Steps()+run.StepsPerSweep()))
			if !run.State().Equal(state) {
				t.Fatalf("case %d, sweep %d:\n got %s\nwant %s", number, run.Sweeps(), run.State(), state)
			}
		}
	}
}

func TestDay80ThreeNodes(t *testing.T) {
	run := finish(t, store(t, states(t, "011"), Options{Rule: Hebb, Coding: Binary}), states(t, "110")[0], Dynamics{})
	if run.State().String() != ".##" || !slices.Equal(run.Energies(), []float64{1, 0, -1}) {
		t.Errorf("ended on %s by way of %v", run.State(), run.Energies())
	}
}

func TestTwoNodesCycleUnderSync(t *testing.T) {
	run := finish(t, store(t, states(t, "##"), Options{Rule: Hebb}), states(t, "#.")[0], Dynamics{Update: Sync})
	if run.Status() != Cycle || run.Period() != 2 {
		t.Errorf("ended %s with period %d", run.Status(), run.Period())
	}
}

func TestDirectedWeightsCanCycleInSequence(t *testing.T) {
	m := store(t, states(t, "##"), Options{Rule: Given, Weights: [][]float64{{0, 1}, {-1, 0}}})
	run := finish(t, m, states(t, "##")[0], Dynamics{})
	if m.Descends() || run.Status() != Cycle {
		t.Errorf("descends: %v; ended %s", m.Descends(), run.Status())
	}
	run = finish(t, m, states(t, "##")[0], Dynamics{Update: Random, MaxSweeps: 7})
	if run.Status() != Limit || run.Steps() != 14 {
		t.Errorf("in random order it ended %s at step %d", run.Status(), run.Steps())
	}
}

func TestDecimalTiesTurnNodesOn(t *testing.T) {
	cue := states(t, ".###")
	none := make([]float64, 4)
	m := store(t, cue, Options{Rule: Given, Weights: [][]float64{{0, -0.1, -0.2, 0.3}, none, none, none}})
	if got := recall(t, m, cue[0], Dynamics{}).Unstable().String(); got != "#..." {
		t.Errorf("unstable nodes: %s", got)
	}
}

func TestShuffledVisitsEachNodeOnceASweep(t *testing.T) {
	patterns := RandomPatterns(30, 1, 0.5, 1)
	run := recall(t, store(t, patterns, Options{}), patterns[0], Dynamics{Update: Shuffled, Temperature: 1})
	var sweeps [2][]int
	for step := range 60 {
		run.Step()
		sweeps[step/30] = append(sweeps[step/30], run.Last().Node)
	}
	if slices.Equal(sweeps[0], sweeps[1]) || len(slices.Compact(slices.Sorted(slices.Values(sweeps[1])))) != 30 {
		t.Errorf("orders: %v", sweeps)
	}
}

func TestHeatFollowsTheLogisticLaw(t *testing.T) {
	threshold := -0.5 // The only input that a lone node has.
	for coding, c := range map[Coding]float64{Bipolar: 2, Binary: 1} {
		m := store(t, states(t, "#"), Options{Rule: Hebb, Coding: coding, Threshold: &threshold})
		run, on := recall(t, m, NewState(1), Dynamics{Temperature: 1, MaxSweeps: 20000}), 0
		for ; run.Status() == Running; run.Step() {
			on += run.State().Active()
		}
		if want := 1 / (1 + math.Exp(-c*0.5)); !near(float64(on)/20000, want, 0.01) {
			t.Errorf("%s: on %d times in 20000, want a share of %.3f", coding, on, want)
		}
	}
}

func TestStepsDoNotAllocate(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue Sample, d Dynamics) {
		d.NoHistory, d.Temperature = true, 1
		allocations := testing.AllocsPerRun(50, recallSample(t, m, cue, d).Step)
		if allocations > 0 && m.Rule().Traits().PairWeights {
			t.Fatalf("%s: %g allocations a step", d.Update, allocations)
		}
	})
}

func TestRecallRefusesNonsense(t *testing.T) {
	m := store(t, states(t, "#."), Options{})
	if _, err := m.Recall(NewState(3), Dynamics{}); err == nil {
		t.Error("a cue of another size was accepted")
	}
	for _, d := range []Dynamics{{Update: "backward"}, {Temperature: math.NaN()}, {MaxSweeps: -1}} {
		if _, err := m.Recall(NewState(2), d); err == nil {
			t.Errorf("%+v was accepted", d)
		}
	}
}
