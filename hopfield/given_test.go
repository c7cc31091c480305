package hopfield

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestWeightsAloneMakeAMemory(t *testing.T) {
	m := store(t, nil, Options{Weights: [][]float64{{0, 1, -2}, {1, 0, 1}, {-2, 1, 0}}})
	run := finish(t, m, states(t, "###")[0], Dynamics{})
	if m.Rule() != Given || m.Count() != 0 || run.State().String() != ".##" || run.Energy() != -2 {
		t.Errorf("%s ends on %s, at %g", m.Rule(), run.State(), run.Energy())
	}
	nearest, _ := m.Nearest(run.Sample())
	if kind := m.Classify(run.State()).Kind; kind != Attractor || nearest != -1 || held(t, m) != 0 {
		t.Errorf("the state is %s, and nearest to %d", kind, nearest)
	}
}

// farApart has weights of a few tenths beside one of 1e10.
func farApart() [][]float64 {
	return [][]float64{{0, -0.1, -0.2, 0.3}, {-0.1, 0, 1e10, 0}, {-0.2, 1e10, 0, 0.5}, {0.3, 0, 0.5, 0}}
}

func TestSmallWeightsSurviveBesideLargeOnes(t *testing.T) {
	m := store(t, nil, Options{Weights: farApart()})
	if got := weightsOf(m); !reflect.DeepEqual(got, farApart()) {
		t.Fatalf("got %v", got)
	}
	if got := recall(t, m, states(t, ".###")[0], Dynamics{}).Unstable().String(); got != "#..." {
		t.Errorf("the tie at node 0 should turn it on, but the unstable nodes are %s", got)
	}
	for seed := range Seed(8) {
		cue := Sample{State: RandomState(4, 0.5, seed)}.Masked(seed.Pick(4, 1))
		run := recallSample(t, m, cue, Dynamics{Update: Random, Temperature: 0.1, Seed: seed, MaxSweeps: 5})
		checkSeeks(t, run, stepThrough(run), 10)
		if want := literalEnergy(m, run.Sample()); !near(run.Energy(), want, 1e-14) || !m.Descends() {
			t.Errorf("the energy is %v, want %v", run.Energy(), want)
		}
	}
	cut, err := m.Degraded(t.Context(), Damage{Share: 1})
	check(t, err)
	if cut.Weight(1, 2) != 0 || m.Weight(1, 2) != 1e10 {
		t.Errorf("cutting left %g, and %g in the original", cut.Weight(1, 2), m.Weight(1, 2))
	}
}

func TestWeightsThatCannotBeKeptAreRefused(t *testing.T) {
	weights := farApart()
	weights[1][2] = 1e30
	_, err := Store(t.Context(), nil, Options{Weights: weights})
	if err == nil || !strings.Contains(err.Error(), "a weight of 0.1 is too small") {
		t.Errorf("got %v", err)
	}
	if _, err := Store(t.Context(), nil, Options{Weights: [][]float64{{0, 1e-200}, {1e-200, 0}}}); err == nil {
		t.Error("weights that all round to 0 were accepted")
	}
}

func TestLongDecimalsLoadAndNoneIsLost(t *testing.T) {
	weights := weightsFrom(200, func(i, j int) float64 { return Seed(1).draws().Normal(i*MaxMatrixNodes + j) })
	weights[3][4], weights[5][6] = 1.234567e-9, 2.7755575615628914e-17 // a weight, and another program's rounding
	m := store(t, nil, Options{Weights: weights})
	for i, row := range m.WeightRows() {
		kept := func(got, want float64) bool { return math.Abs(got-want) <= 1e-6*math.Abs(want)+1e-16 }
		if !slices.EqualFunc(row, weights[i], kept) {
			t.Fatalf("row %d is\n%v, want\n%v", i, row, weights[i])
		}
	}
}

func TestExportedWeightsLoadAsTheyAre(t *testing.T) {
	for _, rule := range AllRules() {
		if !rule.Traits().PairWeights {
			continue
		}
		exported := weightsOf(store(t, RandomPatterns(70, 9, 0.3, 1), Options{Rule: rule}))
		m := store(t, nil, Options{Weights: exported})
		if !reflect.DeepEqual(weightsOf(m), exported) {
			t.Errorf("%s: the weights changed", rule)
		}
	}
}
