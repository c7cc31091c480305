package hopfield

import (
	"slices"
	"testing"
)

// withCouplings returns the memory with its weights in another form.
func withCouplings(m *Memory, c couplings) *Memory {
	other := *m
	other.couplings = c
	return &other
}

func trainingOf(t *testing.T, m *Memory) training {
	return training{m.options, m.patternIndex, t.Context()}
}

// checkSameRuns holds two forms of the same weights to the same steps, and to energies within a tolerance.
func checkSameRuns(t *testing.T, a, b *Memory, cue Sample, d Dynamics, tolerance float64) {
	t.Helper()
	first, second := recallSample(t, a, cue, d), recallSample(t, b, cue, d)
	check(t, first.Finish(t.Context()))
	check(t, second.Finish(t.Context()))
	alike := func(x, y float64) bool { return near(x, y, tolerance) }
	sameSteps := first.State().Equal(second.State()) && first.Steps() == second.Steps()
	if !sameSteps || !slices.EqualFunc(first.Energies(), second.Energies(), alike) {
		t.Fatalf("%s, %+v: the energies are\n%v and\n%v", a.Rule(), d, first.Energies(), second.Energies())
	}
	if !slices.EqualFunc(slices.Concat(weightsOf(a)...), slices.Concat(weightsOf(b)...), alike) {
		t.Fatalf("%s: the weights differ", a.Rule())
	}
}

func TestOverlapsTakeTheStepsOfTheMatrix(t *testing.T) {
	for rule, lag := range map[Rule]int{Hebb: 0, Sequence: 1} {
		for number, c := range randomCases(64, rule) {
			written := store(t, c.patterns, c.options)
			products := withCouplings(written, newOuterProducts(trainingOf(t, written), lag))
			d := c.dynamics(number)
			d.MaxSweeps, d.Temperature = 9, float64(number/32)/4
			checkSameRuns(t, written, products, c.sample(number), d, 0)
		}
	}
}

func TestFactorsFollowTheMatrix(t *testing.T) {
	for number, c := range randomCases(32, Projection) {
		written := store(t, c.patterns, c.options)
		basis, err := orthonormalBasis(trainingOf(t, written))
		check(t, err)
		d := c.dynamics(number)
		factors := withCouplings(written, newFactored(written.patternIndex, basis, maxFactor))
		d.MaxSweeps, d.Temperature = 3, 0.1 // Heat keeps rounded weights from meeting ties.
		checkSameRuns(t, written, factors, c.sample(number), d, 1e-4)
	}
}

func TestEstimatesTakeTheStepsOfTheMatrix(t *testing.T) {
	for rule, build := range map[Rule]func(training) (*lowRank, error){
		Projection: orthonormalBasis, Storkey: storkeyVectors,
	} {
		for number, c := range randomCases(128, rule) {
			// So few patterns give many exact ties, which only the matrix's own rounding decides.
			written := store(t, c.patterns[:2], c.options)
			vectors, err := build(trainingOf(t, written))
			check(t, err)
			estimate, err := newEstimated(trainingOf(t, written), vectors)
			check(t, err)
			d := c.dynamics(number)
			d.MaxSweeps, d.Temperature = 9, []float64{0, 0, 1e-9, 0.3}[number/32]
			checkSameRuns(t, written, withCouplings(written, estimate), c.sample(number), d, 1e-4)
		}
	}
}

func TestSkippedVisitsChangeNothingInALargeNetwork(t *testing.T) {
	patterns := RandomPatterns(1100, 6, 0.5, 1)
	cue := Majority(patterns[0], patterns[1], patterns[2]).Noisy(0.3, 1) // No one pattern leads.
	for _, rule := range []Rule{Hebb, Projection, Storkey, Dense, Exponential} {
		for _, update := range []Update{Shuffled, Random} {
			run := recall(t, store(t, patterns, Options{Rule: rule}), cue, Dynamics{Update: update})
			checkSeeks(t, run, stepThrough(run), 10)
		}
	}
}

func TestBothFormsOfThePerceptronLearnTheSame(t *testing.T) {
	for _, c := range randomCases(20, Perceptron) {
		m := store(t, c.patterns, c.options)
		work := trainingOf(t, m)
		for _, form := range []perceptronWeights{newPushCounts(work), newStepMatrix(work)} {
			learnt, err := learnPerceptron(work, form)
			check(t, err)
			checkSameRuns(t, m, withCouplings(m, learnt), Sample{State: c.cue}, Dynamics{}, 0)
		}
	}
}

func TestNoResultDependsOnTheWorkers(t *testing.T) {
	patterns := RandomPatterns(1100, 150, 0.5, 1)
	for _, rule := range []Rule{Hebb, Projection, Storkey, Covariance} {
		var energies [2][]float64
		for workers := range energies {
			reports, err := store(t, patterns, Options{Rule: rule, Workers: workers}).Examine(t.Context(), nil)
			check(t, err)
			for _, report := range reports {
				energies[workers] = append(energies[workers], report.Energy)
			}
		}
		if !slices.Equal(energies[0], energies[1]) {
			t.Errorf("%s: the energies are\n%v on every core, and\n%v on one", rule, energies[0], energies[1])
		}
	}
}

func TestAMisleadingSampleDoesNotSetTheScale(t *testing.T) {
	// Only nodes 0 and 1, which the sample misses, are strongly joined.
	weight := func(i, j int) float64 { return map[bool]float64{true: 1e5, false: 0.125}[i+j == 1] }
	work := training{patternIndex: newPatternIndex(nil, 64), ctx: t.Context()}
	m, err := roundSymmetric(work, stateless(func(j int, column []float64) {
		for i := range column {
			column[i] = weight(i, j)
		}
	}))
	check(t, err)
	if m.weight(0, 1) != 1e5 || m.weight(5, 9) != 0.125 {
		t.Errorf("got %g and %g", m.weight(0, 1), m.weight(5, 9))
	}
}

func TestSumsAreTheSameFromAnyStart(t *testing.T) {
	const nodes = 150
	index := newPatternIndex(RandomPatterns(nodes, 40, 0.5, 1), nodes)
	column := func(j int) []int32 { return []int32{int32(j * j), 1 - int32(j)} }
	var sums columnSums[int32]
	sums.init(index, 2, 1<<20, func(dst []int32, j, scale int) { addTimes(dst, column(j), scale) })
	for number := range 120 {
		seed := Seed(number)
		state := index.patterns[number%40].Noisy([]float64{0, 0.1, 0.5}[number%3], seed)
		cue := Sample{State: state}.Masked(seed.Pick(nodes, number%4*3))
		v := &nodeValues{units{swing: 1 + number/60}, cue.State, cue.Unknown, cue.Unknown.Active()}
		got, want := make([]int32, 2), make([]int32, 2)
		sums.load(got, v)
		for j := range nodes {
			addTimes(want, column(j), v.value(j))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("case %d: got %v, want %v", number, got, want)
		}
	}
	if sums.groups[2].value == nil {
		t.Error("no sum began from a pattern")
	}
}
