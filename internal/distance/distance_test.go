package distance

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
)

// randomRows favours the extreme levels, which are the ones that overflow.
func randomRows(rng *rand.Rand, count, nodes int) [][]uint8 {
	rows := make([][]uint8, count)
	for k := range rows {
		rows[k] = make([]uint8, nodes)
		for i := range rows[k] {
			rows[k][i] = uint8(min(max(rng.IntN(512)-128, 0), 255))
		}
	}
	return rows
}

func sampleOf(levels []uint8) hopfield.Sample {
	return hopfield.Sample{State: hopfield.NewState(len(levels)), Levels: levels}
}

func TestKernelsAgreeWithPlainGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 128, 784, stretch} {
		from := rng.IntN(70)
		end := from + length
		rows := randomRows(rng, 3*lanes, end+rng.IntN(3))
		rows[0] = slices.Repeat([]uint8{255}, end)

		var goal target
		goal.set(&Query{Levels: randomRows(rng, 1, end)[0], Unknown: hopfield.RandomState(end, 0.3, 7)})
		var queries [lanes][]int8
		var got, want [lanes][]int64
		for q, levels := range randomRows(rng, lanes, end) {
			for _, level := range levels {
				queries[q] = append(queries[q], int8(int(level)-middle))
			}
			got[q] = slices.Repeat([]int64{1 << 40}, len(rows))
			want[q] = slices.Clone(got[q])
		}
		queries[0] = slices.Repeat([]int8{-128}, end)

		addSquares(got[1], rows, goal, from, end)
		addSquaresGo(want[1], rows, goal, from, end)
		subtractDots(&got, rows, &queries, from, end)
		subtractDotsGo(&want, rows, &queries, from, end)
		for q := range got {
			if !slices.Equal(got[q], want[q]) {
				t.Errorf("%d nodes, query %d: got %v, want %v", length, q, got[q], want[q])
			}
		}
	}
	for range 500 {
		values := make([]int64, rng.IntN(80))
		for i := range values {
			values[i] = rng.Int64N(60) - 30
		}
		from, limit := rng.IntN(len(values)+1), rng.Int64N(6)-31
		if got, want := firstAtMost(values, from, limit), firstAtMostGo(values, from, limit); got != want {
			t.Fatalf("the first of %v from %d within %d is %d, want %d", values, from, limit, got, want)
		}
	}
}

func literalDistance(sample hopfield.Sample, row []uint8) (sum int64) {
	for i, level := range row {
		if !sample.IsUnknown(i) {
			difference := int64(level) - int64(sample.Levels[i])
			sum += difference * difference
		}
	}
	return sum
}

func TestSearchesFindWhatIsWithinTheLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range []struct{ count, nodes int }{{1, 1}, {7, 35}, {515, 300}, {70, 2100}, {5, 200_000}} {
		rows := randomRows(rng, size.count, size.nodes)
		searcher := NewIndex(rows).NewSearcher()
		half := hopfield.RandomState(size.nodes, 0.5, 1)
		queries := make([]Query, 14)
		got, want := make([][]Match, len(queries)), make([][]Match, len(queries))
		for q := range queries {
			// Seven whole queries, five with one mask, and two with masks of their own.
			sample := sampleOf(rows[rng.IntN(size.count)]).Noisy(0.01*float64(q%3), hopfield.Seed(q))
			if q >= 12 {
				sample = sample.Masked(hopfield.RandomState(size.nodes, 0.5, hopfield.Seed(q)))
			} else if q >= 7 {
				sample = sample.Masked(half)
			}
			// The limit falls to a little beyond the nearest so far.
			limit, reach := int64(NoLimit), int64(size.nodes)*rng.Int64N(2000)
			for k, row := range rows {
				if d := literalDistance(sample, row); d <= limit {
					want[q], limit = append(want[q], Match{k, d}), min(limit, d+reach)
				}
			}
			queries[q] = Query{Levels: sample.Levels, Unknown: sample.Unknown, Limit: NoLimit}
			queries[q].Found = func(k int, d int64) int64 {
				got[q] = append(got[q], Match{k, d})
				return min(queries[q].Limit, d+reach)
			}
		}
		if err := searcher.SearchAll(t.Context(), queries); err != nil {
			t.Fatal(err)
		}
		for q := range queries {
			together := got[q]
			got[q], queries[q].Limit = nil, NoLimit
			searcher.Search(&queries[q])
			if !slices.Equal(together, want[q]) || !slices.Equal(got[q], want[q]) {
				t.Fatalf("%v, query %d: together %v, alone %v, want %v", size, q, together, got[q], want[q])
			}
		}
	}
}

func TestSearchAllStopsWithItsContext(t *testing.T) {
	rows := randomRows(rand.New(rand.NewPCG(5, 6)), 3*blockRows, 8)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	last := 0
	query := Query{Levels: rows[0], Limit: NoLimit, Found: func(k int, _ int64) int64 {
		last = k
		cancel()
		return NoLimit
	}}
	err := NewIndex(rows).NewSearcher().SearchAll(ctx, []Query{query, query})
	if !errors.Is(err, context.Canceled) || last >= blockRows {
		t.Errorf("the search reached pattern %d and returned %v", last, err)
	}
}

func TestRivalsAreOfDifferentClasses(t *testing.T) {
	rivals := NewRivals([]int{0, 1, 1, 2, 1, 0})
	for k, distance := range []int64{9, 7, 3, 8, 3, 8} {
		rivals.Found(k, distance)
	}
	if rivals.Nearest != (Match{2, 3}) || rivals.Other != (Match{3, 8}) {
		t.Errorf("got %+v", rivals)
	}
}

func TestFloatKernelsRoundAsPlainGoDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, nodes := range []int{1, 15, 16, 35, 784} {
		rows := randomRows(rng, 3, nodes)
		got, want := make([]float64, nodes), make([]float64, nodes)
		for _, row := range rows[:2] {
			scale := rng.Float64()
			AddScaled(got, row, scale)
			addScaledGo(want, row, scale)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d nodes: the sums are %v, want %v", nodes, got, want)
		}
		var partial [floatLanes]float64
		partialSquaresGo(&partial, want, rows[2])
		sum := 0.0
		for _, part := range partial {
			sum += part
		}
		if distance := Squared(want, rows[2]); distance != sum {
			t.Errorf("%d nodes: the distance is %v, want %v", nodes, distance, sum)
		}
	}
}
