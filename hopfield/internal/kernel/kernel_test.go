package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random[T Weight | uint32](rng *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(rng.Uint32())
	}
	return values
}

func agreesWithTwin[W Weight](t *testing.T) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		n := Block * (round % 5)
		weights, scale := random[W](rng, n), rng.Int32()-1<<30
		got := random[int32](rng, n)
		want := slices.Clone(got)
		AddScaled(got, weights, scale)
		addScaledGo(want, weights, scale)
		if !slices.Equal(got, want) {
			t.Fatalf("AddScaled on %T: got %v, want %v", weights, got, want)
		}

		wide, narrowed := make([]int32, n), make([]W, n)
		addScaledGo(wide, weights, 1)
		if !Narrow(narrowed, wide) || !slices.Equal(narrowed, weights) {
			t.Fatalf("Narrow to %T: got %v, want %v", weights, narrowed, weights)
		}
		if n > 0 {
			wide[rng.IntN(n)] = []int32{128, -129, 32767, 65536, math.MinInt32, 127, -128}[round%7]
		}
		if Narrow(narrowed, wide) != narrowGo(narrowed, wide) {
			t.Fatalf("Narrow to %T misjudges %v", weights, wide)
		}
	}
}

func TestWeightKernelsAgreeWithTheirTwins(t *testing.T) {
	agreesWithTwin[int8](t)
	agreesWithTwin[int16](t)
	agreesWithTwin[int32](t)
}

func TestAtLeastAgreesWithItsTwin(t *testing.T) {
	block := (*[Block]int32)(random[int32](rand.New(rand.NewPCG(1, 2)), Block))
	for i, bar := range append(block[:], math.MinInt32, 0, math.MaxInt32) {
		if got, want := AtLeast(block, bar), atLeastGo(block, bar); got != want || i < Block && got>>i&1 == 0 {
			t.Errorf("bar %d: got %b, want %b", bar, got, want)
		}
	}
}

func TestSubtractDistancesAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	words, got := random[uint32](rng, 3*Block), random[int32](rng, 3*Block)
	want := slices.Clone(got)
	for _, word := range []uint32{0, words[0], ^words[1], rng.Uint32()} {
		SubtractDistances(got, words, word)
		subtractDistancesGo(want, words, word)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
