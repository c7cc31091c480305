package hopfield

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestNoise(t *testing.T) {
	s := RandomState(100_003, 0.5, 1)
	if !s.Noisy(0, 2).Equal(s) || !s.Noisy(1, 2).Equal(s.Inverse()) {
		t.Error("no noise must change nothing, and full noise must invert")
	}
	some, more := s.Noisy(0.2, 2), s.Noisy(0.3, 2)
	if !near(float64(some.Distance(s))/100_003, 0.2, 0.005) || more.Distance(s) != some.Distance(s)+more.Distance(some) {
		t.Errorf("20%% flips %d, 30%% flips %d, and they differ at %d", some.Distance(s), more.Distance(s), more.Distance(some))
	}
}

func TestDegrade(t *testing.T) {
	for _, nodes := range []int{100, 1100} { // The second starts with no matrix.
		intact := store(t, RandomPatterns(nodes, 3, 0.5, 1), Options{Rule: Hebb, SelfWeights: true})
		for _, directed := range []bool{false, true} {
			m, err := intact.Degraded(t.Context(), Damage{Share: 0.3, Directed: directed, Seed: 1})
			check(t, err)
			cut, lopsided := 0, 0
			for cell := range 100 * 100 {
				switch i, j := cell/100, cell%100; {
				case intact.Weight(i, j) == 0:
					t.Fatal("the intact memory lost a weight")
				case m.Weight(i, j) == 0 && m.Weight(j, i) != 0:
					cut, lopsided = cut+1, lopsided+1
				case m.Weight(i, j) == 0:
					cut++
				case m.Weight(i, j) != intact.Weight(i, j):
					t.Fatal("a weight changed without being cut")
				}
			}
			if !near(float64(cut), 3000, 0.07) || (lopsided > 0) != directed || m.Descends() == directed {
				t.Errorf("directed %v: %d cut, %d without their twin", directed, cut, lopsided)
			}
			if run := finish(t, m, RandomState(nodes, 0.5, 9), Dynamics{}); run.Energy() != literalEnergy(m, run.State()) {
				t.Errorf("directed %v: the energy ignores the damage", directed)
			}
		}
	}
}

func TestClassify(t *testing.T) {
	p := RandomPatterns(70, 6, 0.5, 1)
	for _, c := range []struct {
		state State
		want  Outcome
	}{
		{p[2], Outcome{Stored, []Part{{2, false, 0}}}},
		{p[3].Inverse(), Outcome{Inverse, []Part{{3, true, 0}}}},
		{Majority(p[5], p[1].Inverse(), p[0]), Outcome{Mixture, []Part{{0, false, 0}, {1, true, 0}, {5, false, 0}}}},
		{p[2].Noisy(0.1, 1), Outcome{Kind: Spurious}},
	} {
		if got := Classify(p, c.state); !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

func TestClassifyFindsEveryMixture(t *testing.T) {
	p := RandomPatterns(10, 5, 0.5, 3)
	signed := slices.Clone(p)
	for _, s := range p {
		signed = append(signed, s.Inverse())
	}
	named := map[string]bool{}
	for triple := range 1000 {
		named[Majority(signed[triple%10], signed[triple/10%10], signed[triple/100]).String()] = true
	}
	for number := range uint64(1024) {
		s := State{[]uint64{number}, 10}
		if got := Classify(p, s); (got.Kind != Spurious) != named[s.String()] {
			t.Fatalf("%s is called %v", s, got)
		}
	}
}

func TestReduce(t *testing.T) {
	for _, nodes := range []int{47, 1100} {
		m := store(t, RandomPatterns(nodes, 3, 0.5, 1), Options{Rule: Hebb})
		blocks, err := m.Reduce(t.Context(), 5)
		check(t, err)
		var sums, counts, strongest [25]float64
		for cell := range nodes * nodes {
			i, j := cell/nodes, cell%nodes
			block := i*5/nodes*5 + j*5/nodes
			sums[block] += m.Weight(i, j)
			counts[block]++
			strongest[block] = max(strongest[block], math.Abs(m.Weight(i, j)))
		}
		for block := range 25 {
			if !near(blocks.Mean[block], sums[block]/counts[block], 1e-12) || math.Abs(blocks.Strongest[block]) != strongest[block] {
				t.Fatalf("%d nodes, block %d: mean %g, strongest %g", nodes, block, blocks.Mean[block], blocks.Strongest[block])
			}
		}
	}
}

func TestHistogram(t *testing.T) {
	got := store(t, states(t, "##.", "###"), Options{Rule: Hebb}).Histogram(9)
	if want := (Histogram{Low: 0, High: 2, Counts: []int{4, 2}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestShares(t *testing.T) {
	p := RandomPatterns(100, 4, 0.5, 1)
	for _, rule := range []Rule{Dense, Exponential} {
		shares := store(t, p, Options{Rule: rule}).Shares(p[2].Noisy(0.2, 1))
		if floats.MaxIdx(shares) != 2 || !near(floats.Sum(shares), 1, 1e-12) {
			t.Errorf("%s: %v", rule, shares)
		}
	}
}
