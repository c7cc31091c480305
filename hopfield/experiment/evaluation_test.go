package experiment

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// overlappingClasses has four stored classes, and cues of those and a fifth.
// Examples are noisy copies of prototypes that are alike, so some answers are wrong.
func overlappingClasses(tb testing.TB, rule hopfield.Rule, side, patterns, cues int) Evaluation {
	tb.Helper()
	common := blobs(rand.New(rand.NewPCG(2, 2)), side)
	example := func(class, draw int) hopfield.Sample {
		return common.Noisy(0.06, hopfield.Seed(class)).Noisy(0.15, hopfield.Seed(10+draw))
	}
	stored, classes := make([]hopfield.Sample, patterns), make([]int, patterns)
	for k := range stored {
		stored[k], classes[k] = example(k%4, k), k%4
	}
	lowerHalf := hopfield.NewState(side * side)
	for i := side * side / 2; i < side*side; i++ {
		lowerHalf.Flip(i)
	}
	return Evaluation{
		Classifier: classifierOf(tb, rule, stored, classes),
		Count:      cues,
		Dynamics:   hopfield.Dynamics{Update: hopfield.Shuffled},
		Cue: func(number int) LabelledCue {
			cue := example(number%5, patterns+number)
			if number%7 == 0 {
				cue = cue.Masked(lowerHalf)
			}
			return LabelledCue{Sample: cue, Seed: hopfield.Seed(number), Class: number % 5}
		},
	}
}

func answersOf(tb testing.TB, e Evaluation) []Answer {
	tb.Helper()
	answers, err := e.Run(tb.Context(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return answers
}

// answerAlone is the definition of an answer, from a run of its own.
func answerAlone(t *testing.T, e Evaluation, cue LabelledCue) (verdict engine.Verdict, class int, margin float64) {
	t.Helper()
	e.Dynamics.Seed = cue.Seed
	run, err := e.Memory.Recall(cue.Sample, e.Dynamics)
	if err != nil {
		t.Fatal(err)
	}
	if err := run.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	outcome := run.Outcome()
	if outcome.Kind != hopfield.Stored {
		return engine.Rejected, None, 0
	}
	pattern := outcome.Parts[0].Pattern
	var others []float64
	for k, class := range e.Classes {
		if class != e.Classes[pattern] {
			others = append(others, e.Memory.Distance(cue.Sample, k))
		}
	}
	class, margin = e.Classes[pattern], 1-e.Memory.Distance(cue.Sample, pattern)/slices.Min(others)
	switch {
	case margin < *e.LeastMargin:
		return engine.Rejected, class, margin
	case class == cue.Class:
		return engine.Right, class, margin
	}
	return engine.Wrong, class, margin
}

func TestAnswersAreThoseOfSingleRunsOnAnyNumberOfCores(t *testing.T) {
	sizes := map[hopfield.Rule]int{hopfield.Softmax: 72, hopfield.Exponential: 72, hopfield.Projection: 8}
	for rule, patterns := range sizes {
		e := overlappingClasses(t, rule, 17, patterns, 150)
		e.LeastMargin = new(0.0201)
		answers := answersOf(t, e)
		for number, got := range answers {
			verdict, class, margin := answerAlone(t, e, e.Cue(number))
			if got.Verdict != verdict || got.Class != class || got.Margin != margin {
				t.Fatalf("%s, cue %d: got %+v, want %s, class %d, margin %v", rule, number, got, verdict, class, margin)
			}
		}
		if counts := NewScore(answers, 5).Counts; min(counts.Right, counts.Wrong, counts.Rejected) == 0 {
			t.Errorf("%s: %+v does not test every verdict", rule, counts)
		}
		e.Workers = 1
		if !slices.Equal(answersOf(t, e), answers) {
			t.Errorf("%s: one core gives other answers", rule)
		}
	}
}

func TestAStoppedEvaluationKeepsItsFirstAnswers(t *testing.T) {
	e := overlappingClasses(t, hopfield.Softmax, 8, 8, 2000)
	e.Workers = 1
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var heard []Answer
	answers, err := e.Run(ctx, func(soFar []Answer) {
		heard = soFar
		if len(soFar) == 30 {
			cancel()
		}
	})
	want := answersOf(t, e)[:30]
	if !errors.Is(err, context.Canceled) || !slices.Equal(answers, want) || !slices.Equal(answers, heard) {
		t.Errorf("got %d answers, after hearing of %d, and %v", len(answers), len(heard), err)
	}
}

func TestScore(t *testing.T) {
	score := NewScore([]Answer{
		{Verdict: engine.Right, Truth: 0, Class: 0, Margin: 0.9},
		{Verdict: engine.Wrong, Truth: 0, Class: 1, NearestClass: 1, Margin: 0.21},
		{Verdict: engine.Rejected, Truth: 1, Class: None, NearestClass: 1},
		{Verdict: engine.Wrong, Truth: 2, Class: 1, Margin: 0.4371},
		{Verdict: engine.Rejected, Truth: 1, Class: 0, Margin: 0.05},
		{Verdict: engine.Right, Truth: 1, Class: 1, NearestClass: 1, Margin: 0.4459},
		{Verdict: engine.Wrong, Truth: 2, Class: 1, Margin: 0.21},
	}, 3)
	want := Score{
		Counts: Counts{2, 3, 2}, Lost: 1, Doubted: map[Doubt]int{},
		ByClass:   []Counts{{1, 1, 0}, {1, 0, 2}, {0, 2, 0}},
		Confusion: map[Confusion]int{{0, 0}: 1, {0, 1}: 1, {1, 1}: 1, {2, 1}: 2},
		Tradeoff:  Tradeoff{{0.05, 6, 4}, {0.21, 5, 3}, {0.4371, 3, 1}, {0.4459, 2, 0}, {0.9, 1, 0}},
		Mistakes:  []int{3, 1, 6, 2},
	}
	if !reflect.DeepEqual(score, want) {
		t.Fatalf("got  %+v\nwant %+v", score, want)
	}
	if got := score.Confused(); !slices.Equal(got, []Confusion{{2, 1}, {0, 1}}) {
		t.Errorf("the confusions are %v", got)
	}
	for share, want := range map[float64]Cutoff{0.01: {0.44, 2, 0}, 0.5: {0.4, 3, 1}, 0.7: {0, 6, 4}} {
		if got, found := score.Tradeoff.Within(share); !found || got != want {
			t.Errorf("within %v wrong: got %+v, want %+v", share, got, want)
		}
	}
	if got, _ := (Tradeoff{{-0.9, 4, 1}, {-0.2, 3, 0}, {0.07, 2, 0}}).Within(0.01); got != (Cutoff{0, 2, 0}) {
		t.Errorf("among negative margins: got %+v", got)
	}
	if got, found := score.Tradeoff[:3].Within(0.01); found {
		t.Errorf("found %+v where the highest margin is wrong", got)
	}
}

func TestNearestOfAClassAndToAnyCue(t *testing.T) {
	classifier := classifierOf(t, hopfield.Exponential, samplesOf(t, "####..", "#.....", "##...."), []int{0, 1, 1})
	cues := samplesOf(t, "#####.", "#.....")
	if got := classifier.NearestOfClass(cues[0], 1); got != 2 || classifier.NearestOfClass(cues[0], 2) != None {
		t.Errorf("the nearest of class 1 is %d", got)
	}
	if got, err := classifier.NearestToAny(t.Context(), cues); got != 1 || err != nil {
		t.Errorf("the nearest to either cue is %d, with error %v", got, err)
	}
}

// BenchmarkEvaluation has pictures of MNIST's size, which differ less between classes than digits do.
func BenchmarkEvaluation(b *testing.B) {
	for _, rule := range []hopfield.Rule{hopfield.Softmax, hopfield.Exponential} {
		b.Run(string(rule), func(b *testing.B) {
			e := overlappingClasses(b, rule, 28, 10_000, 1000)
			for b.Loop() {
				answersOf(b, e)
			}
		})
	}
}
