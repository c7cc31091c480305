package hopfield

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestADecimalThresholdKeepsItsTies(t *testing.T) {
	if Bias(100, 0.07) != 7 {
		t.Error("100 × 0.07 must be 7")
	}
}

// A net in thirds must take the steps of the same net times three, whose sums are exact.
func TestFractionsKeepTheirTies(t *testing.T) {
	const nodes = 5
	draws := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		over := []float64{3, 7, 49, 1024}[trial%4]
		var whole, parts Options
		for range nodes {
			row, fractions := make([]float64, nodes), make([]float64, nodes)
			for j := range row {
				row[j] = float64(draws.IntN(5) - 2)
				fractions[j] = row[j] / over
			}
			threshold := float64(draws.IntN(5) - 2)
			typed, _ := strconv.ParseFloat(strconv.FormatFloat(threshold/over, 'g', 15, 64), 64)
			whole.Weights, whole.Thresholds = append(whole.Weights, row), append(whole.Thresholds, threshold)
			parts.Weights, parts.Thresholds = append(parts.Weights, fractions), append(parts.Thresholds, typed)
		}
		if trial%3 == 0 {
			whole.Threshold, whole.Thresholds = &whole.Thresholds[0], nil
			parts.Threshold, parts.Thresholds = &parts.Thresholds[0], nil
		}
		exact, rounded := store(t, nil, whole), store(t, nil, parts)
		for seed := range Seed(20) {
			cue := Sample{State: RandomState(nodes, 0.5, seed)}
			want, got := recallSample(t, exact, cue, Dynamics{}), recallSample(t, rounded, cue, Dynamics{})
			if !got.Unstable().Equal(want.Unstable()) || math.Abs(got.Energy()*over-want.Energy()) > 1e-12 {
				t.Fatalf("over %g, %v has energy %g and unstable nodes %v; want %g and %v",
					over, cue.State, got.Energy()*over, got.Unstable(), want.Energy(), want.Unstable())
			}
		}
	}
}

func TestAMultiflopEndsWithOneNodeOn(t *testing.T) {
	weights := [][]float64{{0, -2, -2}, {-2, 0, -2}, {-2, -2, 0}}
	for _, options := range []Options{{Threshold: new(-1.0)}, {Thresholds: []float64{-1, -1, -1}}} {
		options.Weights, options.Coding = weights, Binary
		m := store(t, nil, options)
		for seed := range Seed(40) {
			run := recallSample(t, m, Sample{State: RandomState(3, 0.5, seed)}, Dynamics{Update: Random, Seed: seed})
			if err := run.Finish(t.Context()); err != nil || run.State().Active() != 1 || run.Energy() != -1 {
				t.Fatalf("it ended on %v, with energy %g and error %v", run.State(), run.Energy(), err)
			}
		}
	}
}

// A literalRun keeps nothing but the state, and follows the book one visit at a time.
type literalRun struct {
	*Memory
	Dynamics
	biases []float64
	state  Sample
}

func (l *literalRun) value(i int) float64 {
	switch {
	case l.state.IsUnknown(i) || l.Coding() == Binary && !l.state.State.On(i):
		return 0
	case l.state.State.On(i):
		return 1
	}
	return -1
}

func (l *literalRun) input(i int) float64 {
	input := -l.biases[i]
	for j := range l.Nodes() {
		input += l.Weight(i, j) * l.value(j)
	}
	return input
}

func (l *literalRun) energy() (energy float64) {
	for i := range l.Nodes() {
		energy += l.value(i) * (l.biases[i] - (l.input(i)+l.biases[i])/2)
	}
	return energy
}

func (l *literalRun) decide(i, sweep, visit int) bool {
	if !l.Anneals() || sweep >= l.MaxSweeps {
		return l.input(i) >= 0
	}
	temperature := l.Anneal.Hot * math.Pow(l.Anneal.Cold/l.Anneal.Hot, float64(sweep)/float64(l.MaxSweeps-1))
	x := float64(l.Coding().swing()) * l.input(i) / (literalFactor(l.Memory) * temperature)
	return l.Seed.For(ForHeat, 0).draws().Uniform(visit) < 1/(1+math.Exp(-x))
}

func TestThresholdsOrdersClampsAndAnnealingFollowTheBook(t *testing.T) {
	const nodes = 9
	for number := range 192 {
		seed := Seed(number)
		draws, patterns := seed.draws(), RandomPatterns(nodes, 2, 0.5, seed)
		options := Options{Rule: Hebb, Coding: []Coding{Bipolar, Binary}[number%3%2]}
		l := literalRun{Dynamics: Dynamics{Update: Updates()[number%4], Seed: seed, Clamp: number&4 > 0, MaxSweeps: 4}}
		factor := float64(nodes)
		if number&32 > 0 {
			options.Rule, options.Weights, factor = Given, weightsOf(store(t, patterns, options)), 1
		}
		for i := range nodes {
			options.Thresholds = append(options.Thresholds, float64(draws.Below(i, 5)-2)/8)
			l.biases = append(l.biases, factor*options.Thresholds[i])
		}
		if number&8 > 0 {
			l.Order = []int{7, 2, 0, 2, 5, 4}
		}
		if number&16 > 0 {
			l.Anneal = Annealing{2, 0.1}
		}
		cue := Sample{State: RandomState(nodes, 0.5, seed+1)}.Masked(RandomState(nodes, 0.4, seed+2))
		l.Memory, l.state = store(t, patterns, options), cue.Clone()
		checkAgainst(t, &l, cue)
	}
}

func checkAgainst(t *testing.T, l *literalRun, cue Sample) {
	t.Helper()
	var free []int
	for _, node := range map[bool][]int{true: l.Order, false: {0, 1, 2, 3, 4, 5, 6, 7, 8}}[l.Order != nil] {
		if !l.Clamp || cue.IsUnknown(node) {
			free = append(free, node)
		}
	}
	run, seen := recallSample(t, l.Memory, cue, l.Dynamics), []Sample{cue}
	for step := 0; run.Status() == Running; step++ {
		run.Step()
		next, visited := l.state.Clone(), []int{run.Last().Node}
		switch {
		case l.Update == Sync:
			visited = free
		case !slices.Contains(free, visited[0]), l.Update == Sequential && visited[0] != free[step%len(free)]:
			t.Fatalf("%+v: step %d visited node %d", l.Dynamics, step, visited[0])
		}
		for _, i := range visited {
			on := l.decide(i, step/len(free), step)
			if l.Update == Sync {
				on = l.decide(i, step, step*cue.Len()+i)
			}
			next.State.Set(i, on)
			next.Unknown.Set(i, false)
		}
		l.state, seen = next, append(seen, next)
		if !run.Sample().Equal(next) || math.Abs(run.Energy()-l.energy()) > 1e-9 {
			t.Fatalf("%+v: step %d gives %v at %g, not %v at %g",
				l.Dynamics, step, run.Sample(), run.Energy(), next, l.energy())
		}
	}
	wouldChange := func(i int) bool { return l.state.IsUnknown(i) || l.input(i) >= 0 != l.state.State.On(i) }
	if (run.Status() == Settled) == slices.ContainsFunc(free, wouldChange) {
		t.Fatalf("%+v: it is %s on %v", l.Dynamics, run.Status(), l.state)
	}
	for _, step := range []int{len(seen) / 2, 0, len(seen) - 1} {
		if err := run.Seek(t.Context(), step); err != nil || !run.Sample().Equal(seen[step]) {
			t.Fatalf("%+v: step %d is not as it was", l.Dynamics, step)
		}
	}
}
