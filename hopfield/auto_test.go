package hopfield

import (
	"context"
	"reflect"
	"slices"
	"testing"
)

func choose(t *testing.T, patterns []State, options Options) Choice {
	t.Helper()
	m := store(t, patterns, options)
	choice, automatic := m.AutoChoice()
	if !automatic || choice.Rule != m.Rule() || choice.Chosen().Rule != m.Rule() {
		t.Fatalf("the memory is %s, but its choice is %+v", m.Rule(), choice)
	}
	return choice
}

// literalChoice tries every rule on every probe, and then follows the definition.
func literalChoice(t *testing.T, patterns []State, options Options) (rule Rule, compromise bool) {
	type score struct {
		rule               Rule
		held, copies, cues int
	}
	third := map[bool]Rule{false: Exponential, true: Perceptron}[options.Coding == Binary]
	var scores []score
	var best score
	for _, options.Rule = range []Rule{Hebb, Projection, third} {
		m := store(t, patterns, options)
		s := score{rule: options.Rule, held: held(t, m)}
		for k, p := range patterns {
			if finish(t, m, p.Noisy(0.2, Seed(0).For(ForProbes, k)), Dynamics{}).State().Equal(p) {
				s.copies++
			}
		}
		for _, cue := range options.Cues {
			if Classify(patterns, finish(t, m, cue.State, Dynamics{}).State()).Kind == Stored {
				s.cues++
			}
		}
		scores = append(scores, s)
		best.copies, best.cues = max(best.copies, s.copies), max(best.cues, s.cues)
	}
	most := scores[0]
	for _, s := range scores {
		if s.held == len(patterns) && 10*s.copies >= 9*best.copies && 10*s.cues >= 9*best.cues {
			return s.rule, false
		}
		gain := s.copies + s.cues - most.copies - most.cues
		if gain > 0 || gain == 0 && s.held > most.held {
			most = s
		}
	}
	return most.rule, true
}

func TestAutoFollowsItsDefinition(t *testing.T) {
	seen := map[Rule]int{}
	compromises := 0
	for number := range 150 {
		seed := Seed(number)
		nodes := 30 + seed.below(0, 90)
		patterns := RandomPatterns(nodes, 2+seed.below(1, nodes/3), 0.5, seed)
		var options Options
		switch number % 5 {
		case 1:
			options.Coding = Binary
		case 2:
			for k := range 30 {
				options.Cues = append(options.Cues, Sample{State: patterns[k%2].Noisy(0.3, seed+Seed(k))})
			}
		case 3:
			patterns[1] = patterns[0].Clone()
			patterns[1].Flip(0)
		}
		choice := choose(t, patterns, options)
		want, compromise := literalChoice(t, patterns, options)
		if choice.Rule != want || choice.Compromise != compromise {
			t.Fatalf("case %d: got %+v, want %s", number, choice, want)
		}
		chosen := choice.Chosen()
		complete := chosen.Copies.Tried == len(patterns) && chosen.Cues.Tried == len(options.Cues)
		if !complete || chosen.Held != (Tally{len(patterns) - len(choice.Unheld), len(patterns)}) {
			t.Fatalf("case %d: the tallies of the chosen rule are not complete: %+v", number, choice)
		}
		options.Workers, options.Seed = 1, seed
		if alone := choose(t, patterns, options); !reflect.DeepEqual(alone, choice) {
			t.Fatalf("case %d: %+v on one core, but %+v on all", number, alone, choice)
		}
		seen[want]++
		if compromise {
			compromises++
		}
	}
	if len(seen) < 4 || compromises == 0 {
		t.Errorf("the cases reach only %v, with %d compromises", seen, compromises)
	}
}

func TestAutoPassesOverARuleThatOnlyHolds(t *testing.T) {
	patterns := RandomPatterns(400, 200, 0.5, 1)
	m := store(t, patterns, Options{})
	choice, _ := m.AutoChoice()
	var verdicts []Verdict
	for _, trial := range choice.Trials {
		verdicts = append(verdicts, trial.Verdict)
	}
	if !slices.Equal(verdicts, []Verdict{LosesPatterns, RecallsTooFew, Chosen}) || m.Rule() != Exponential {
		t.Fatalf("got %+v", choice)
	}
	if projection := choice.Trials[1]; projection.Held.Passed != 200 || projection.Copies.Tried > 24 {
		t.Errorf("projection should hold all, and be given up early: %+v", projection)
	}
	if hebbHeld, automatic := m.Choice(); hebbHeld != 0 || !automatic {
		t.Errorf("Choice gives %d, %v", hebbHeld, automatic)
	}
}

func TestAutoKeepsWeightsWhereOptionsNeedThem(t *testing.T) {
	threshold := 0.05
	patterns := RandomPatterns(60, 25, 0.5, 1)
	for _, options := range []Options{
		{Coding: Binary}, {Threshold: &threshold}, {SelfWeights: true}, {WillDegrade: true},
	} {
		if choice := choose(t, patterns, options); !choice.Rule.HasWeights() {
			t.Errorf("%+v: chose %s", options, choice.Rule)
		}
	}
	choice := choose(t, RandomPatterns(20, 50, 0.5, 1), Options{Coding: Binary})
	if last := choice.Trials[2]; last.Rule != Perceptron || last.Verdict != TooLarge || !choice.Compromise {
		t.Errorf("with more patterns than nodes: %+v", choice)
	}
}

func TestAutoExaminesOnlyASampleOfManyPatterns(t *testing.T) {
	for _, trial := range choose(t, RandomPatterns(100, 60000, 0.5, 1), Options{}).Trials {
		if trial.Held.Tried == 0 || trial.Held.Tried > 300 {
			t.Errorf("%+v", trial)
		}
	}
}

// perfectCandidate holds and brings back everything.
type perfectCandidate struct{}

func (perfectCandidate) Holds(int) bool { return true }

func (perfectCandidate) ComeBack(_ context.Context, cues []Sample, _ []int) ([]bool, error) {
	return slices.Repeat([]bool{true}, len(cues)), nil
}

func TestAGradedMemoryIsStoredOnlyIfItIsNeeded(t *testing.T) {
	for count, want := range map[int]Rule{2: Hebb, 60: Softmax} {
		stored := 0
		patterns := Samples(RandomPatterns(100, count, 0.5, 1))
		choice, memory, err := Choose(t.Context(), patterns, Options{}, func() (Candidate, error) {
			stored++
			return perfectCandidate{}, nil
		})
		check(t, err)
		graded := want.Traits().Graded
		if choice.Rule != want || (memory == nil) != graded || stored != map[bool]int{true: 1}[graded] {
			t.Errorf("%d patterns: chose %s, and stored the graded memory %d times", count, choice.Rule, stored)
		}
	}
}
