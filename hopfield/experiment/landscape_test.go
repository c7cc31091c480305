package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// surveyOf stores random patterns, with greys if the rule is graded, and cues the first with noise.
func surveyOf(tb testing.TB, rule hopfield.Rule, nodes, count int, noise float64) Survey {
	tb.Helper()
	patterns := hopfield.Samples(hopfield.RandomPatterns(nodes, count, 0.5, 7))
	for k := range patterns {
		for i := 0; i < nodes && rule.Traits().Graded; i++ {
			grey := uint8(hopfield.Seed(k).For(hopfield.ForPatterns, i).Choose(100))
			patterns[k].Levels = append(patterns[k].Levels, invertedIf(patterns[k].State.On(i), grey))
		}
	}
	memory, err := engine.Store(tb.Context(), patterns, hopfield.Options{Rule: rule})
	if err != nil {
		tb.Fatal(err)
	}
	return Survey{Memory: memory, Rival: None, Cue: patterns[0].Noisy(noise, 3)}
}

func mapOf(tb testing.TB, s Survey) *EnergyMap {
	tb.Helper()
	m, err := s.Run(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func rulesWithEnergy() []hopfield.Rule {
	return slices.DeleteFunc(hopfield.AllRules(), func(rule hopfield.Rule) bool { return rule.Traits().Sequence })
}

func heldAt(m *EnergyMap, sample hopfield.Sample) hopfield.Sample {
	p := m.Locate(sample)
	return m.Sample(int(p.Across), int(p.Up))
}

func TestEveryCellHasTheEnergyOfAStateAtItsPlace(t *testing.T) {
	for _, rule := range rulesWithEnergy() {
		s := surveyOf(t, rule, 48, 9, 0.3)
		m := mapOf(t, s)
		check := func(p Place, energy float64) {
			sample := m.Sample(int(p.Across), int(p.Up))
			run, err := s.Memory.Recall(sample, hopfield.Dynamics{})
			if err != nil {
				t.Fatal(err)
			}
			if m.Locate(sample) != p || math.Abs(run.Energy()-energy) > 1e-9*(1+math.Abs(energy)) {
				t.Fatalf("%s: %v has energy %g, but its state is at %v with %g",
					rule, p, energy, m.Locate(sample), run.Energy())
			}
		}
		for cell, energy := range m.Energies {
			check(place(m.Columns[cell%len(m.Columns)], m.Rows[cell/len(m.Columns)]), energy)
		}
		for _, point := range m.Profile {
			check(point.Place, point.Energy)
		}
	}
}

func TestTheSliceHoldsThePatternsTheirInversesAndTheCue(t *testing.T) {
	for _, rule := range rulesWithEnergy() {
		s := surveyOf(t, rule, 300, 4, 0.2)
		m := mapOf(t, s)
		a, b := s.Memory.Patterns()[0], s.Memory.Patterns()[m.Rival]
		for name, want := range map[string]hopfield.Sample{
			"A": a, "B": b, "inverse A": a.Inverse(), "inverse B": b.Inverse(), "the cue": s.Cue,
		} {
			p := m.Locate(want)
			isCell := slices.Contains(m.Columns, int(p.Across)) && slices.Contains(m.Rows, int(p.Up))
			if !isCell || !heldAt(m, want).Equal(want) {
				t.Errorf("%s: no cell holds %s", rule, name)
			}
		}
	}
}

func TestASpuriousEndIsOnTheSliceAndTheProfile(t *testing.T) {
	m := mapOf(t, surveyOf(t, hopfield.Hebb, 200, 50, 0.1))
	end := m.Trace[len(m.Trace)-1]
	if m.Outcome.Kind != hopfield.Spurious || !heldAt(m, end.Sample).State.Equal(end.Sample.State) {
		t.Fatalf("the slice misses the end, which is %s", m.Outcome.Kind)
	}
	if point := m.OnProfile(m.Locate(end.Sample)); point.Energy != end.Energy || point.Energy >= m.Energies[0] {
		t.Errorf("the profile has %g at the end, whose energy is %g; A has %g", point.Energy, end.Energy, m.Energies[0])
	}
}

func TestARunThatSettlesGoesOneWayAlongTheProfileFromItsCueToItsEnd(t *testing.T) {
	for _, count := range []int{5, 50} {
		m := mapOf(t, surveyOf(t, hopfield.Hebb, 200, count, 0.2))
		var path []float64
		for _, snapshot := range m.Trace {
			path = append(path, m.RunOnProfile(m.Locate(snapshot.Sample), snapshot.Energy).Along)
		}
		cue, end := m.OnProfile(m.Locate(m.Trace[0].Sample)).Along, m.OnProfile(m.Locate(m.End)).Along
		hasRightEnds := path[0] == cue && path[len(path)-1] == end
		if end < cue {
			slices.Reverse(path)
		}
		if !hasRightEnds || !slices.IsSorted(path) {
			t.Errorf("%d patterns: from %g to %g it goes %v", count, cue, end, slices.Compact(path))
		}
	}
}

func TestUnknownNodesCountAsHalfFlipped(t *testing.T) {
	for _, rule := range rulesWithEnergy() {
		s := surveyOf(t, rule, 120, 3, 0)
		s.Cue = s.Cue.Masked(hopfield.Seed(1).Pick(120, 40))
		m := mapOf(t, s)
		p := m.Locate(s.Cue)
		if p.Across+p.Up != 20 || m.OnProfile(p).flipsTo(p) > 1 {
			t.Errorf("%s: the cue is at %v, and the profile passes at %v", rule, p, m.OnProfile(p))
		}
	}
}

func TestALonePatternOfAnySizeHasALandscape(t *testing.T) {
	for _, nodes := range []int{1, 2, 3, 64} {
		m := mapOf(t, surveyOf(t, hopfield.Hebb, nodes, 1, 0.3))
		deepest := -float64(nodes*(nodes-1)) / 2
		if m.Rival != None || m.Energies[0] != deepest || m.Energies[len(m.Energies)-1] != deepest {
			t.Errorf("%d nodes: the rival is %d, and the energies are %v", nodes, m.Rival, m.Energies)
		}
	}
}

func TestTheRivalIsTheRunnerUpUnlessOneIsAskedFor(t *testing.T) {
	s := surveyOf(t, hopfield.Exponential, 100, 6, 0.2)
	runnerUp, _ := engine.NearestOnOff(s.Memory.Patterns()[1:], s.Cue, nil)
	for asked, want := range map[int]int{None: runnerUp + 1, 0: runnerUp + 1, 2: 2, 5: 5} {
		s.Rival = asked
		if got := mapOf(t, s).Rival; got != want {
			t.Errorf("asked for %d: the rival is %d, want %d", asked, got, want)
		}
	}
	s.Rival = 6
	if _, err := s.Run(t.Context()); err == nil {
		t.Error("a rival that is not stored was taken")
	}
}

func TestASurveyCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := surveyOf(t, hopfield.Hebb, 100, 3, 0).Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestATraceOfALongRunThinsOutAndMatchesTheRun(t *testing.T) {
	s := surveyOf(t, hopfield.Hebb, 100, 12, 0.2)
	s.Dynamics = hopfield.Dynamics{Temperature: 0.5, MaxSweeps: 200}
	trace := mapOf(t, s).Trace
	if trace.Before(100) != 100 || len(trace) > 2000 || trace[len(trace)-1].Step != 20000 {
		t.Fatalf("%d snapshots, of which %d are of the first sweep", len(trace), trace.Before(100))
	}
	run, _ := s.Memory.Recall(s.Cue, s.Dynamics)
	for _, snapshot := range trace {
		err := run.Seek(t.Context(), snapshot.Step)
		if err != nil || !run.Sample().State.Equal(snapshot.Sample.State) || run.Energy() != snapshot.Energy {
			t.Fatalf("step %d differs from the run: %v", snapshot.Step, err)
		}
	}
	leaders := trace.Leaders(s.Memory, 11, 4)
	if len(leaders) != 4 || leaders[0] != 0 || leaders[3] != 11 {
		t.Errorf("the leaders are %v; want four, with the cue's and the wanted one", leaders)
	}
}

func BenchmarkLandscape(b *testing.B) {
	for _, size := range []struct{ nodes, count int }{{1024, 8}, {1024, 140}, {784, 10000}, {256 * 256, 8}} {
		for _, rule := range rulesWithEnergy() {
			traits := rule.Traits()
			if traits.NeedsMatrix && size.nodes > 1024 || traits.PairWeights && size.count > size.nodes {
				continue
			}
			b.Run(fmt.Sprintf("%s/%dx%d", rule, size.nodes, size.count), func(b *testing.B) {
				s := surveyOf(b, rule, size.nodes, size.count, 0.2)
				for b.Loop() {
					mapOf(b, s)
				}
			})
		}
	}
}
