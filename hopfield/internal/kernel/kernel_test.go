package kernel

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func random[T Weight | uint64](rng *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(rng.Uint64())
	}
	return values
}

func agreesWithTwin[W Weight](t *testing.T) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	edges := []int32{127, 128, -128, -129, 32767, 32768, -32768, -32769, 65536, math.MinInt32, math.MaxInt32}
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
			wide[rng.IntN(n)] = edges[round%len(edges)]
		}
		if Narrow(narrowed, wide) != narrowGo(narrowed, wide) {
			t.Fatalf("Narrow to %T misjudges %v", weights, wide)
		}
	}
}

func checkAddColumns[W Weight](t *testing.T) {
	t.Helper()
	const columns, stride = 9, 4 * Block
	rng := rand.New(rand.NewPCG(1, 9))
	weights := random[W](rng, columns*stride)[Block:]
	for round := range 28 {
		got, changes := random[int32](rng, round%4*Block), make([]Change, round%7)
		want := slices.Clone(got)
		for c := range changes {
			changes[c] = Change{rng.Int32N(columns), rng.Int32() - 1<<30}
			addScaledGo(want, weights[changes[c].Node*stride:], changes[c].Amount)
		}
		AddColumns(got, weights, stride, changes)
		if !slices.Equal(got, want) {
			t.Fatalf("AddColumns on %T, %v: got %v, want %v", weights, changes, got, want)
		}
	}
}

func checkWeightKernels(t *testing.T) {
	checkAddColumns[int8](t)
	checkAddColumns[int16](t)
	checkAddColumns[int32](t)
	agreesWithTwin[int8](t)
	agreesWithTwin[int16](t)
	agreesWithTwin[int32](t)
}

func checkAtLeast(t *testing.T) {
	block := (*[Block]int32)(random[int32](rand.New(rand.NewPCG(1, 2)), Block))
	for i, bar := range append(block[:], math.MinInt32, 0, math.MaxInt32) {
		if got, want := AtLeast(block, bar), atLeastGo(block, bar); got != want || i < Block && got>>i&1 == 0 {
			t.Errorf("bar %d: got %b, want %b", bar, got, want)
		}
	}
}

func checkAddSigns(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for words := range 4 {
		signs, scale := random[uint64](rng, words), rng.Int32()
		got := random[int32](rng, words*Block)
		want := slices.Clone(got)
		AddSigns(got, signs, scale)
		addSignsGo(want, signs, scale)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func checkDots(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for round := range 20 {
		rows, words := round*11, round%4
		all, query, mask := random[uint64](rng, rows*words), random[uint64](rng, words), random[uint64](rng, words)
		row := func(r int) []uint64 { return all[r*words:][:words] }
		got := random[int32](rng, Pad(rows))
		NewBitTable(rows, words, row).Dots(got, query, mask)
		for r := range rows {
			want := 0
			for w, word := range row(r) {
				want += bits.OnesCount64(mask[w]) - 2*bits.OnesCount64((word^query[w])&mask[w])
			}
			if int(got[r]) != want {
				t.Fatalf("row %d of %d: got %d, want %d", r, rows, got[r], want)
			}
		}
	}
}

func checkAddWeighted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 8))
	for round := range 20 {
		rows, count := round*11, round*7
		words := Pad(count) / Block
		all, weights := random[uint64](rng, rows*words), random[int32](rng, count)
		row := func(r int) []uint64 { return all[r*words:][:words] }
		got := random[int32](rng, Pad(rows))
		want := slices.Clone(got[:rows])
		NewBitTable(rows, words, row).AddWeighted(got, weights)
		for r := range want {
			for k, weight := range weights {
				want[r] += weight * (2*int32(row(r)[k/Block]>>(k%Block)&1) - 1)
			}
		}
		if !slices.Equal(got[:rows], want) {
			t.Fatalf("%d rows of %d bits: got %v, want %v", rows, count, got[:rows], want)
		}
	}
}

func normal[F float32 | float64](rng *rand.Rand, n int) []F {
	values := make([]F, n)
	for i := range values {
		values[i] = F(rng.NormFloat64())
	}
	return values
}

func checkFloatKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	for n := 0; n < 200; n += FloatBlock {
		a, b, mask := normal[float32](rng, n), normal[float64](rng, n), random[uint64](rng, Pad(n)/Block)
		if got, want := Dot(a, b), dotGo(a, b); got != want {
			t.Errorf("Dot of %d: got %v, want %v", n, got, want)
		}
		if got, want := MaskedSum(b, mask), maskedSumGo(b, mask); got != want {
			t.Errorf("MaskedSum of %d: got %v, want %v", n, got, want)
		}
		got := normal[float64](rng, n)
		want := slices.Clone(got)
		AddProducts(got, a, b, 0.3)
		addProductsGo(want, a, b, 0.3)
		if !slices.Equal(got, want) {
			t.Errorf("AddProducts of %d: got %v, want %v", n, got, want)
		}
	}
}

func checkCoarseKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 10))
	for n := 0; n < 100; n += CoarseBlock {
		values, got, want := normal[float64](rng, n), make([]int16, n), make([]int16, n)
		Coarsen(got, values, 5000)
		coarsenGo(want, values, 5000)
		if !slices.Equal(got, want) {
			t.Errorf("Coarsen of %d: got %v, want %v", n, got, want)
		}
		var gotDots, wantDots [CoarseRows]int32
		rows := random[int8](rng, CoarseRows*n)
		CoarseDots(&gotDots, rows, want)
		coarseDotsGo(&wantDots, rows, want)
		if gotDots != wantDots {
			t.Errorf("CoarseDots of %d: got %v, want %v", n, gotDots, wantDots)
		}
	}
}

func checkMulAdd(t *testing.T) {
	const side = 40
	rng := rand.New(rand.NewPCG(1, 6))
	square := Strided{normal[float64](rng, side*side), side, 1}
	for depth := range 20 {
		a := []Strided{square.From(3, 5), square.Transposed().From(2, 1)}[depth%2]
		b, got := normal[float64](rng, depth*PanelWidth), normal[float64](rng, 3*FloatBlock*PanelWidth)
		want := slices.Clone(got)
		MulAdd(got, a, b)
		for cell := range want {
			for k := range depth {
				entry := a.From(cell/PanelWidth, k).Values[0]
				want[cell] = math.FMA(entry, b[k*PanelWidth+cell%PanelWidth], want[cell])
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("depth %d: got %v, want %v", depth, got, want)
		}
	}
}

func checkDrawBelow(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	for _, n := range []int32{1, 200, 1024, 262144, math.MaxInt32} {
		seed, first := rng.Uint64(), rng.IntN(1<<30)
		got, want := make([]int32, 5*FloatBlock), make([]int32, 5*FloatBlock)
		DrawBelow(got, seed, first, n)
		drawBelowGo(want, seed, first, n)
		if !slices.Equal(got, want) {
			t.Errorf("below %d: got %v, want %v", n, got, want)
		}
	}
}

func TestSplitMixGivesThePublishedOutputs(t *testing.T) {
	if first, second := SplitMix(0, 0), SplitMix(0, 1); first != 0xe220a8397b1dcdaf || second != 0x6e789e6aa1b965f4 {
		t.Errorf("got %#x and %#x", first, second)
	}
}

func TestKernelsAgreeWithPlainLoops(t *testing.T) {
	t.Run("weights", checkWeightKernels)
	t.Run("AtLeast", checkAtLeast)
	t.Run("AddSigns", checkAddSigns)
	t.Run("Dots", checkDots)
	t.Run("AddWeighted", checkAddWeighted)
	t.Run("floats", checkFloatKernels)
	t.Run("coarse", checkCoarseKernels)
	t.Run("DrawBelow", checkDrawBelow)
	t.Run("MulAdd", checkMulAdd)
}
