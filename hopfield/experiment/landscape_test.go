package experiment

import (
	"cmp"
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
			if patterns[k].State.On(i) {
				grey = hopfield.MaxLevel - grey
			}
			patterns[k].Levels = append(patterns[k].Levels, grey)
		}
	}
	memory, err := engine.Store(tb.Context(), patterns, hopfield.Options{Rule: rule})
	if err != nil {
		tb.Fatal(err)
	}
	return Survey{Memory: memory, Rival: None, Cue: patterns[0].Noisy(noise, 3)}
}

func mapOf(tb testing.TB, s Survey) *Landscape {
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

func isNear(a, b float64) bool { return math.Abs(a-b) <= 1e-6*(1+math.Abs(a)) }

func TestEachValleyHasItsPatternsEnergyAndTheSlopeTheRuns(t *testing.T) {
	for _, rule := range rulesWithEnergy() {
		for _, hidden := range []int{0, 40} {
			s := surveyOf(t, rule, 120, 7, 0.1)
			s.Cue = s.Cue.Masked(hopfield.Seed(1).Pick(120, hidden))
			l := mapOf(t, s)
			for _, valley := range l.Valleys {
				got, want := l.Ground[valley.Point].Energy, s.Memory.Report(valley.Pattern).Energy
				if !isNear(got, want) {
					t.Errorf("%s: the ground is at %g under pattern %d, not %g", rule, got, valley.Pattern, want)
				}
			}
			byPlace := func(a, b GroundPoint) int { return cmp.Compare(a.Along, b.Along) }
			if len(l.Valleys) != mostValleys || !slices.IsSortedFunc(l.Ground, byPlace) {
				t.Errorf("%s: the valleys are %v, on the ground %v", rule, l.Valleys, l.Ground)
			}
			var trail []GroundPoint
			for _, snapshot := range l.Trace {
				trail = append(trail, l.Place(snapshot.Energy))
				if got := trail[len(trail)-1].Energy; !isNear(got, snapshot.Energy) {
					t.Fatalf("%s: step %d has the marble at %g, not %g", rule, snapshot.Step, got, snapshot.Energy)
				}
			}
			hasRightEnds := trail[0] == l.Ground[l.Cue] && isNear(trail[len(trail)-1].Along, l.Ground[l.Bottom].Along)
			if !hasRightEnds || !rule.Traits().Graded && !slices.IsSortedFunc(trail, byPlace) {
				t.Errorf("%s: the marble does not roll from the cue to the bottom: %v", rule, slices.Compact(trail))
			}
		}
	}
}

func TestStablePatternsLieInValleys(t *testing.T) {
	for _, rule := range []hopfield.Rule{hopfield.Hebb, hopfield.Exponential, hopfield.Softmax} {
		l := mapOf(t, surveyOf(t, rule, 300, 4, 0.2))
		for _, valley := range l.Valleys {
			around := l.Ground[valley.Point-1:][:3]
			if around[1].Energy >= min(around[0].Energy, around[2].Energy) {
				t.Errorf("%s: the ground about pattern %d is %v", rule, valley.Pattern, around)
			}
		}
	}
}

func TestASpuriousEndIsAValleyOfItsOwn(t *testing.T) {
	s := surveyOf(t, hopfield.Hebb, 200, 50, 0.1)
	l := mapOf(t, s)
	bottom := l.Ground[l.Bottom].Energy
	isBelowNeighbours := bottom < l.Ground[l.Bottom+1].Energy && bottom < s.Memory.Report(l.Nearest).Energy
	if l.Outcome.Kind != hopfield.Spurious || bottom != l.Trace[len(l.Trace)-1].Energy || !isBelowNeighbours {
		t.Errorf("the run is %s, and the ground from its end on is %v", l.Outcome.Kind, l.Ground[l.Bottom:])
	}
}

func TestAWarmRunClimbsOutOfItsValley(t *testing.T) {
	s := surveyOf(t, hopfield.Hebb, 100, 3, 0)
	s.Dynamics = hopfield.Dynamics{Temperature: 0.5, MaxSweeps: 5}
	l := mapOf(t, s)
	end := l.Trace[len(l.Trace)-1].Energy
	if place := l.Place(end); place.Along >= l.Ground[l.Bottom].Along || !isNear(place.Energy, end) {
		t.Errorf("at an energy of %g it stands at %v, and the bottom is %v", end, place, l.Ground[l.Bottom])
	}
}

func TestALonePatternOfAnySizeHasALandscape(t *testing.T) {
	for _, nodes := range []int{1, 2, 3, 64} {
		l := mapOf(t, surveyOf(t, hopfield.Hebb, nodes, 1, 0.3))
		deepest := -float64(nodes*(nodes-1)) / 2
		if l.Rival != None || len(l.Valleys) != 1 || l.Ground[l.Valleys[0].Point].Energy != deepest {
			t.Errorf("%d nodes: the rival is %d, and the ground is %v", nodes, l.Rival, l.Ground)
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
