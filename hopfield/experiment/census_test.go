package experiment

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

func censusOf(t *testing.T, options hopfield.Options, texts ...string) Census {
	t.Helper()
	patterns := make([]hopfield.Sample, len(texts))
	for k, text := range texts {
		patterns[k].State, _ = hopfield.ParseState(text)
	}
	memory, err := engine.Store(t.Context(), patterns, options)
	if err != nil {
		t.Fatal(err)
	}
	return Census{Memory: memory, Samples: 100}
}

func take(t *testing.T, census Census) CensusResult {
	t.Helper()
	result, err := census.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var eightNodes = []string{"..#.#..#", ".....#..", ".##..#.#"}

func TestFixedPointsOfEightNodes(t *testing.T) {
	for selfWeights, want := range map[bool]int{true: 14, false: 6} {
		r := take(t, censusOf(t, hopfield.Options{Rule: hopfield.Hebb, SelfWeights: selfWeights}, eightNodes...))
		if len(r.Attractors) != want || !r.Exhaustive || r.Starts != 256 {
			t.Errorf("self-weights %v: %d attractors from %d starts, want %d", selfWeights, r.Found, r.Starts, want)
		}
	}
}

func TestCensusCountsACycleOnce(t *testing.T) {
	census := censusOf(t, hopfield.Options{Rule: hopfield.Hebb}, "##")
	census.Dynamics.Update = hopfield.Sync
	r := take(t, census)
	if widest := r.Attractors[0]; r.Found != 3 || widest.Period != 2 || r.Share(widest) != 0.5 {
		t.Errorf("got %+v", r)
	}
}

func TestCensusSamplesLargeNetworks(t *testing.T) {
	r := take(t, censusOf(t, hopfield.Options{}, strings.Repeat("#.#", 7)))
	if r.Exhaustive || r.Starts != 100 || r.Found != 2 {
		t.Errorf("got %+v", r)
	}
}

func TestAShortListIsTheStartOfTheLongOne(t *testing.T) {
	census := censusOf(t, hopfield.Options{Rule: hopfield.Hebb, SelfWeights: true}, eightNodes...)
	all := take(t, census)
	for census.Most = 1; census.Most <= all.Found; census.Most++ {
		some := take(t, census)
		if some.Found != all.Found || !reflect.DeepEqual(some.Attractors, all.Attractors[:census.Most]) {
			t.Errorf("the widest %d are %+v", census.Most, some)
		}
	}
}

func TestSoftmaxHasItsPatternsOrOneBlend(t *testing.T) {
	for beta, want := range map[float64]int{32: 2, 0.5: 1} {
		// No start is as near to one of these as to another.
		census := censusOf(t, hopfield.Options{Rule: hopfield.Softmax, Beta: beta}, "#####", ".....")
		if r := take(t, census); r.Found != want || r.Starts != 32 {
			t.Errorf("at beta %g: %+v", beta, r)
		}
	}
}

func TestACancelledCensusListsFew(t *testing.T) {
	identity := make([][]float64, MaxExhaustiveNodes)
	for i := range identity {
		identity[i] = make([]float64, MaxExhaustiveNodes)
		identity[i][i] = 1
	}
	census := censusOf(t, hopfield.Options{Rule: hopfield.Given, Weights: identity}, strings.Repeat("#", len(identity)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := census.Run(ctx, func(done float64) {
		if done > 0.005 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || r.Found != r.Starts || len(r.Attractors) != mostAfterCancel {
		t.Errorf("listed %d of %d from %d starts, with %v", len(r.Attractors), r.Found, r.Starts, err)
	}
}
