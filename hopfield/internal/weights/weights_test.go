package weights

import (
	"math"
	"slices"
	"testing"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/kernel"
	"example.com/hopnet/hopfield/internal/random"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomRow(nodes int, activity float64, seed int) bits.Row {
	row := bits.NewRow(nodes)
	random.Table(random.Table(seed).Bits(0)).Fill(row.Words, activity)
	row.Trim()
	return row
}

func noisy(row bits.Row, noise float64, seed int) bits.Row {
	flipped := randomRow(row.Len, noise, -1-seed)
	flipped.FlipAll(row)
	return flipped
}

// trainingOn returns random patterns to learn. The number picks them, the coding, the threshold and the diagonal.
func trainingOn(t *testing.T, nodes, count, number int) Training {
	patterns := make([]bits.Row, count)
	for k := range patterns {
		patterns[k] = randomRow(nodes, 0.5, 1000*number+k)
	}
	return Training{
		Index: bits.NewIndex(patterns, nodes), Context: t.Context(), SelfWeights: number/6%2 == 1,
		Units: NewUnits(2-number%2, float64(nodes*((number+1)%3-1))/8),
	}
}

func smallTraining(t *testing.T, number int) Training {
	return trainingOn(t, 6+number*7%100, 2+number%7, number)
}

func near(a, b, tolerance float64) bool {
	return math.Abs(a-b) <= tolerance*max(1, math.Abs(a), math.Abs(b))
}

// checkSameWeights holds two forms of the same weights to the same values, and to the same steps.
func checkSameWeights(t *testing.T, work Training, a, b Weights, tolerance float64) {
	t.Helper()
	for cell := range work.Nodes * work.Nodes {
		if i, j := cell/work.Nodes, cell%work.Nodes; !near(a.(Pairs).At(i, j), b.(Pairs).At(i, j), tolerance) {
			t.Fatalf("%T and %T differ in the weight into %d from %d", a, b, i, j)
		}
	}
	for _, inOrder := range []bool{false, true} {
		first := NewLiveState(a, work.Units, work.Nodes, false)
		second := NewLiveState(b, work.Units, work.Nodes, inOrder)
		checkSameSteps(t, work, first, second, tolerance)
	}
}

// checkSameSteps sweeps two networks from some cues. Only factored weights, which are rounded, may differ in a tie.
func checkSameSteps(t *testing.T, work Training, a, b *LiveState, tolerance float64) {
	t.Helper()
	_, isFactored := b.tracker.(*factoredTracker)
	isRounded := isFactored && b.Tolerance() == 0
	for number, noise := range []float64{0.15, 0.5, 0.15} {
		cue, unknown := noisy(work.Patterns[0], noise, number), randomRow(work.Nodes, float64(number/2)/5, 7)
		a.MoveTo(cue, unknown)
		b.MoveTo(cue, unknown)
		for step := range 3 * work.Nodes {
			i, n := step%work.Nodes, work.Nodes
			on := a.WantsOn(i)
			sameChoice := isRounded || on == b.WantsOn(i) && a.FirstUnstable(i, n) == b.FirstUnstable(i, n)
			sameEnergy := step%97 != 0 || near(a.Energy(), b.Energy(), tolerance)
			if !sameChoice || !sameEnergy || !near(a.Input(i), b.ExactInput(i), 10*tolerance) {
				t.Fatalf("%T and %T differ at step %d from cue %d", a.tracker, b.tracker, step, number)
			}
			a.Set(i, on)
			b.Set(i, on)
		}
		if !isRounded && !a.Mismatches(cue).Equal(b.Mismatches(cue)) {
			t.Fatalf("%T and %T want other states", a.tracker, b.tracker)
		}
	}
}

func TestOverlapsTakeTheStepsOfTheMatrix(t *testing.T) {
	for number := range 128 {
		work, lag := smallTraining(t, number), number/64
		work.SelfWeights = work.SelfWeights && lag == 0
		checkSameWeights(t, work, must(OuterProducts(work, lag)), newOuterProducts(work, lag), 0)
	}
}

func TestFactorsFollowTheMatrix(t *testing.T) {
	for number := range 32 {
		work := smallTraining(t, number)
		factors := must(newFactored(work, must(orthonormalBasis(work)), maxFactor))
		checkSameWeights(t, work, must(Projection(work)), factors, 1e-4)
	}
}

func TestEstimatesTakeTheStepsOfTheMatrix(t *testing.T) {
	for number := range 128 {
		// So few patterns give many exact ties, which only the matrix's own rounding decides.
		work := trainingOn(t, 6+number*7%100, 2, number)
		for _, vectors := range []*lowRank{must(orthonormalBasis(work)), must(storkeyVectors(work, 1))} {
			checkSameWeights(t, work, must(vectors.finish(work)), must(newEstimated(work, vectors)), 1e-4)
		}
	}
}

func TestCoarseFactorsMissNoUnstableNode(t *testing.T) {
	const nodes = 1100
	for number, train := range []func(Training) (Weights, error){Storkey, Projection, Projection, Projection} {
		for _, count := range []int{9, 150} {
			work := trainingOn(t, nodes, count, number)
			n := NewLiveState(must(train(work)), work.Units, nodes, true)
			// Each state is a few flips from the last, and ever more inputs are near 0.
			for noise := 0.0; noise < 0.6; noise += 0.01 {
				n.MoveTo(noisy(work.Patterns[0], noise, 1), bits.Row{})
				wanted := bits.NewRow(nodes)
				n.WriteWanted(wanted)
				for i := range nodes {
					if wanted.On(i) != n.WantsOn(i) {
						t.Fatalf("case %d, %d patterns, noise %.2f: node %d is misjudged", number, count, noise, i)
					}
				}
			}
		}
	}
}

func TestBothFormsOfThePerceptronLearnTheSame(t *testing.T) {
	for number := range 20 {
		work := smallTraining(t, number)
		work.SelfWeights = false
		var learnt []Weights
		for _, form := range []perceptronWeights{newPushCounts(work), newStepMatrix(work)} {
			p := NewPerceptron(work, float64(work.Nodes))
			p.perceptronWeights = form
			for shown := range 100 * len(work.Patterns) {
				k := shown % len(work.Patterns)
				p.Step(k, p.ShortOfMargin(k))
			}
			learnt = append(learnt, must(p.Finish()))
		}
		checkSameWeights(t, work, learnt[0], learnt[1], 0)
	}
}

func TestAMisleadingSampleDoesNotSetTheScale(t *testing.T) {
	// Only nodes 0 and 1, which the sample misses, are strongly joined.
	weight := func(i, j int) float64 { return map[bool]float64{true: 1e5, false: 0.125}[i+j == 1] }
	m := must(FromFormula(trainingOn(t, 64, 0, 0), true, weight)).(Pairs)
	if m.At(0, 1) != 1e5 || m.At(5, 9) != 0.125 {
		t.Errorf("got %g and %g", m.At(0, 1), m.At(5, 9))
	}
}

func directedNoise(work Training) (Weights, error) {
	return FromFormula(work, false, func(i, j int) float64 { return random.Table(1).Normal(Link(i, j, true)) })
}

// checkSums holds the sums from the best origin to those of every column in turn.
func checkSums[T int32 | float64](t *testing.T, sums *columnSums[T]) {
	t.Helper()
	nodes, patterns, lastOrigin := sums.index.Nodes, sums.index.Patterns, 0
	for number := range 120 {
		state := noisy(patterns[number*7%len(patterns)], []float64{0, 0.1, 0.5}[number%3], number)
		unknown := randomRow(nodes, float64(number%4*3)/float64(nodes), -number)
		state.ClearAll(unknown)
		v := &nodeValues{Units: Units{swing: 1 + number/60}, state: state, unknown: unknown, missing: unknown.Count()}
		got, want := make([]T, sums.width), make([]T, sums.width)
		var from origin
		sums.moveNear(&from, v)
		sums.load(got, 0, v, &from)
		for j := range nodes {
			sums.addColumns(want, 0, []kernel.Change{{Node: int32(j), Amount: int32(v.value(j))}})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("case %d: got %v, want %v", number, got, want)
		}
		lastOrigin = max(lastOrigin, from.pattern)
	}
	if lastOrigin <= (len(sums.groups)-1)*patternsPerGroup {
		t.Error("no sum began from the last group of patterns")
	}
}

func TestSumsAreTheSameFromAnyStart(t *testing.T) {
	work := trainingOn(t, 330, patternsPerGroup+40, 0)
	checkSums(t, &must(directedNoise(work)).(*matrix).sums)
	checkSums(t, &must(Projection(work)).(*matrix).sums)
	// These sums are too large for an int32.
	checkSums(t, &must(Storkey(trainingOn(t, 5000, 40, 0))).(*estimated).sums)
}

func TestBandsTakeTheStepsOfTheWholeMatrix(t *testing.T) {
	const nodes = 2*bandNodes + 70
	for number, train := range []func(Training) (Weights, error){
		func(work Training) (Weights, error) { return OuterProducts(work, 0) },
		func(work Training) (Weights, error) { return OuterProducts(work, 0) },
		func(work Training) (Weights, error) { return OuterProducts(work, 1) },
		Projection, directedNoise,
	} {
		work := trainingOn(t, nodes, map[bool]int{false: 180, true: 400}[number == 3], 3*number)
		work.SelfWeights = number == 3
		whole := must(train(work)).(*matrix)
		forms := []Weights{whole}
		if whole.products != nil {
			forms = append(forms, whole.products)
		}
		for _, form := range forms {
			banded := NewLiveState(form, work.Units, nodes, true)
			if _, ok := banded.tracker.(*bandTracker); !ok {
				t.Fatalf("case %d has no bands", number)
			}
			checkSameSteps(t, work, NewLiveState(whole, work.Units, nodes, false), banded, 0)
		}
	}
}
