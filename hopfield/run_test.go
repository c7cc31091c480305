package hopfield

import (
	"math"
	"slices"
	"testing"
)

// forEveryRule is the conformance suite: it runs a property over every rule and update order.
func forEveryRule(t *testing.T, property func(t *testing.T, m *Memory, cue State, d Dynamics)) {
	t.Helper()
	for _, rule := range append(Rules(), Given) {
		t.Run(string(rule), func(t *testing.T) {
			for number, c := range samples(16, rule) {
				property(t, store(t, c.patterns, c.options), c.cue, Dynamics{Update: Updates()[number%4], Seed: c.seed})
			}
		})
	}
}

func TestEnergyMatchesItsDefinition(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue State, d Dynamics) {
		for run := recall(t, m, cue, d); run.Status() == Running && run.Steps() < 40; run.Step() {
			if want := literalEnergy(m, run.State()); !near(run.Energy(), want, 1e-9) || run.EnergyAt(run.Steps()) != run.Energy() {
				t.Fatalf("step %d: energy %g, recorded as %g, want %g", run.Steps(), run.Energy(), run.EnergyAt(run.Steps()), want)
			}
		}
	})
}

func TestAsynchronousEnergyNeverRises(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue State, d Dynamics) {
		if d.Update == Sync || !m.Descends() {
			return
		}
		run := finish(t, m, cue, d)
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

type moment struct {
	state         string
	energy        float64
	last          Step
	status        Status
	steps, flips  int
	period, sweep int
}

func now(r *Run) moment {
	return moment{r.State().String(), r.Energy(), r.Last(), r.Status(), r.Steps(), r.Flips(), r.Period(), r.Sweeps()}
}

func TestRewindAndReplayAreExact(t *testing.T) {
	forEveryRule(t, func(t *testing.T, m *Memory, cue State, d Dynamics) {
		for _, d.Temperature = range []float64{0, 0.4} {
			d.MaxSweeps = 5
			run := recall(t, m, cue, d)
			moments := []moment{now(run)}
			for run.Status() == Running {
				run.Step()
				moments = append(moments, now(run))
			}
			for jump := range 30 {
				step := d.Seed.below(jump, len(moments)+2)
				check(t, run.Seek(t.Context(), step))
				if want := moments[min(step, len(moments)-1)]; now(run) != want {
					t.Fatalf("%s, step %d:\n got %+v\nwant %+v", d.Update, step, now(run), want)
				}
			}
		}
	})
}

func TestHebbFollowsTheLiteralLoops(t *testing.T) {
	for number, c := range samples(200, Hebb) {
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
				t.Fatalf("sample %d, sweep %d:\n got %s\nwant %s", number, run.Sweeps(), run.State(), state)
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
	if run := finish(t, m, states(t, "##")[0], Dynamics{}); m.Descends() || run.Status() != Cycle {
		t.Errorf("descends: %v; ended %s", m.Descends(), run.Status())
	}
	if run := finish(t, m, states(t, "##")[0], Dynamics{Update: Random, MaxSweeps: 7}); run.Status() != Limit || run.Steps() != 14 {
		t.Errorf("in random order it ended %s at step %d", run.Status(), run.Steps())
	}
}

func TestDecimalTiesTurnNodesOn(t *testing.T) {
	cue := states(t, ".###")
	m := store(t, cue, Options{Rule: Given, Weights: [][]float64{{0, -0.1, -0.2, 0.3}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}})
	if got := recall(t, m, cue[0], Dynamics{}).Unstable().String(); got != "#..." {
		t.Errorf("unstable nodes: %s", got)
	}
	if threshold := 0.07; (Options{Threshold: &threshold}).units(100).bias != 7 {
		t.Error("100 × 0.07 must be 7")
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
	forEveryRule(t, func(t *testing.T, m *Memory, cue State, d Dynamics) {
		d.NoHistory, d.Temperature = true, 1
		if allocations := testing.AllocsPerRun(50, recall(t, m, cue, d).Step); allocations > 0 && m.Rule().HasWeights() {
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
