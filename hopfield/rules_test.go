package hopfield

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

func sumOverPatterns(c sample, term func(p State, i, j int) float64) [][]float64 {
	return weightsFrom(c.cue.Len(), func(i, j int) (sum float64) {
		for _, p := range c.patterns {
			if i != j || c.options.SelfWeights {
				sum += term(p, i, j)
			}
		}
		return sum
	})
}

func literalHebb(c sample) [][]float64 {
	return sumOverPatterns(c, func(p State, i, j int) float64 { return float64(p.sign(i) * p.sign(j)) })
}

func literalCovariance(c sample) [][]float64 {
	a := activity(c.patterns)
	return sumOverPatterns(c, func(p State, i, j int) float64 {
		return (float64(p.bit(i)) - a) * (float64(p.bit(j)) - a) / (a * (1 - a))
	})
}

func literalStorkey(c sample) [][]float64 {
	n := c.cue.Len()
	w := weightsFrom(n, func(_, _ int) float64 { return 0 })
	for _, pattern := range c.patterns {
		p := values(pattern, Bipolar)
		h := func(i, j int) (sum float64) {
			for k := range n {
				if k != i && k != j {
					sum += w[i][k] * p[k]
				}
			}
			return sum
		}
		w = weightsFrom(n, func(i, j int) float64 {
			if i == j {
				return 0
			}
			return w[i][j] + (p[i]*p[j]-p[i]*h(j, i)-h(i, j)*p[j])/float64(n)
		})
	}
	return weightsFrom(n, func(i, j int) float64 { return w[i][j] * float64(n) })
}

// literalProjection is X⁺X, by least squares on all the patterns at once.
func literalProjection(c sample) [][]float64 {
	n := c.cue.Len()
	x := mat.NewDense(len(c.patterns), n, nil)
	for k, p := range c.patterns {
		x.SetRow(k, values(p, Bipolar))
	}
	var svd mat.SVD
	var projector mat.Dense
	svd.Factorize(x, mat.SVDFull)
	svd.SolveTo(&projector, x, svd.Rank(1e-9))
	return weightsFrom(n, func(i, j int) float64 {
		if i == j && !c.options.SelfWeights && projector.At(i, i) < 1-1e-9 {
			return 0
		}
		return projector.At(i, j) * float64(n)
	})
}

func literalPerceptron(c sample) [][]float64 {
	n := c.cue.Len()
	steps := weightsFrom(n, func(_, _ int) float64 { return 0 })
	for epoch, learning := 0, true; learning && epoch < MaxEpochs; epoch++ {
		learning = false
		for _, pattern := range c.patterns {
			p, s, push := values(pattern, Bipolar), values(pattern, c.options.Coding), make([]float64, n)
			for i := range n {
				if p[i]*literalInput(steps, s, *c.options.Threshold*10, i) < float64(5*n*c.options.Coding.swing()) {
					push[i], learning = p[i], true
				}
			}
			for i := range n {
				for j := range n {
					steps[i][j] += push[i]*s[j] + push[j]*s[i]
				}
				steps[i][i] = 0
			}
		}
	}
	return weightsFrom(n, func(i, j int) float64 { return steps[i][j] / 10 })
}

func TestWeightsFollowTheirFormulas(t *testing.T) {
	for rule, literal := range map[Rule]func(sample) [][]float64{
		Hebb: literalHebb, Storkey: literalStorkey, Projection: literalProjection,
		Covariance: literalCovariance, Perceptron: literalPerceptron,
		Given: func(c sample) [][]float64 { return c.options.Weights },
	} {
		for number, c := range samples(20, rule) {
			if rule == Projection { // Enough for several batches, with repeats among them.
				c.patterns = append(RandomPatterns(c.cue.Len(), 2*number, 0.5, c.seed), c.patterns...)
			}
			got := weightsOf(store(t, c.patterns, c.options))
			for i, row := range literal(c) {
				if !slices.EqualFunc(got[i], row, func(a, b float64) bool { return near(a, b, 1e-5) }) {
					t.Fatalf("%s, sample %d, row %d:\n got %v\nwant %v", rule, number, i, got[i], row)
				}
			}
		}
	}
}

func TestHebbWidensItsWeightsAsNeeded(t *testing.T) {
	for _, count := range []int{127, 128, 40000} {
		patterns := slices.Repeat(states(t, "#.#"), count)
		m := store(t, patterns, Options{Rule: Hebb})
		if m.Weight(0, 2) != float64(count) || m.Weight(2, 1) != -float64(count) {
			t.Errorf("%d copies give the weights %v", count, weightsOf(m))
		}
	}
}

func TestWeightlessNodesTakeTheLowerEnergy(t *testing.T) {
	for _, rule := range []Rule{Dense, Exponential} {
		for _, c := range samples(30, rule) {
			m := store(t, c.patterns, c.options)
			unstable := recall(t, m, c.cue, Dynamics{}).Unstable()
			for i := range c.cue.Len() {
				flipped := c.cue.Clone()
				flipped.Flip(i)
				now, then := literalEnergy(m, c.cue), literalEnergy(m, flipped)
				if !near(now, then, 1e-12) && unstable.On(i) != (then < now) {
					t.Fatalf("%s: node %d moves the energy from %g to %g, unstable: %v", rule, i, now, then, unstable.On(i))
				}
			}
		}
	}
}

func TestFarPatternsBreakExactTies(t *testing.T) {
	// Two patterns that differ only at node 0 cancel there, and a third, far below rounding error, decides.
	rest, far := strings.Repeat("#", 999), strings.Repeat("#", 500)+strings.Repeat(".", 499)
	for _, options := range []Options{{Rule: Exponential}, {Rule: Dense, Degree: 15}} {
		for _, first := range []string{".", "#"} {
			patterns := states(t, first+far, "#"+rest, "."+rest)
			if got := finish(t, store(t, patterns, options), patterns[1], Dynamics{}).State().String(); got != first+rest {
				t.Errorf("%s: node 0 ends as %c, want %s", options.Rule, got[0], first)
			}
		}
	}
}

func TestGaussianWeights(t *testing.T) {
	patterns := RandomPatterns(100, 1, 0.5, 1)
	for _, directed := range []bool{false, true} {
		m := store(t, patterns, Options{Rule: Gaussian, Directed: directed, SelfWeights: true})
		mean, spread := stat.MeanStdDev(slices.Concat(weightsOf(m)...), nil)
		if math.Abs(mean) > 0.5 || !near(spread, 10, 0.03) || (m.Weight(1, 2) != m.Weight(2, 1)) != directed {
			t.Errorf("directed %v: mean %g, spread %g, twins %g and %g", directed, mean, spread, m.Weight(1, 2), m.Weight(2, 1))
		}
	}
}

func TestOverlapPathEqualsMatrixPath(t *testing.T) {
	for rule, tolerance := range map[Rule]float64{Hebb: 0, Projection: 1e-4} {
		for _, c := range samples(30, rule) {
			written := store(t, c.patterns, c.options)
			work := training{written.options, written.patternIndex, t.Context()}
			factors := *written
			factors.couplings = newOuterProducts(work, 0)
			if rule == Projection {
				basis, err := orthonormalBasis(work)
				check(t, err)
				factors.couplings = newFactored(basis, maxFactor)
			}
			// Heat keeps rounded weights from meeting ties.
			d := Dynamics{MaxSweeps: 3, Seed: c.seed, Temperature: 1000 * tolerance}
			a, b := finish(t, written, c.cue, d), finish(t, &factors, c.cue, d)
			alike := func(x, y float64) bool { return near(x, y, tolerance) }
			if !a.State().Equal(b.State()) || !slices.EqualFunc(a.Energies(), b.Energies(), alike) {
				t.Fatalf("%s: energies\n%v by matrix,\n%v by overlaps", rule, a.Energies(), b.Energies())
			}
			if !slices.EqualFunc(slices.Concat(weightsOf(written)...), slices.Concat(weightsOf(&factors)...), alike) {
				t.Fatalf("%s: the weights differ", rule)
			}
		}
	}
}

func TestLargePicturesNeedNoMatrix(t *testing.T) {
	patterns := RandomPatterns(65536, 3, 0.5, 1)
	for _, rule := range Rules() {
		m, err := Store(t.Context(), patterns, Options{Rule: rule})
		if rule.NeedsMatrix() {
			if err == nil || !strings.Contains(err.Error(), "hebb, projection, dense and exponential") {
				t.Errorf("%s: got %v, want a refusal that names the rules that work", rule, err)
			}
			continue
		}
		check(t, err)
		run := finish(t, m, patterns[1].Noisy(0.3, 1), Dynamics{})
		if !run.State().Equal(patterns[1]) || !(run.Energy() < run.EnergyAt(0)) || math.IsInf(run.Energy(), 0) {
			t.Errorf("%s: ends %d nodes off, at energy %g", rule, run.State().Distance(patterns[1]), run.Energy())
		}
	}
}

func TestProjectionHoldsDependentPatterns(t *testing.T) {
	for _, count := range []int{24, 26, 200} {
		if m := store(t, RandomPatterns(25, count, 0.4, 1), Options{Rule: Projection}); held(t, m) != count {
			t.Errorf("holds %d of %d", held(t, m), count)
		}
	}
}

func TestPerceptronSaysWhenItGivesUp(t *testing.T) {
	if !store(t, states(t, "###.", "##.."), Options{Rule: Perceptron}).RanOutOfEpochs() {
		t.Error("patterns one node apart cannot both have a margin")
	}
	if store(t, states(t, "##..", "#.#."), Options{Rule: Perceptron}).RanOutOfEpochs() {
		t.Error("orthogonal patterns can")
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	for _, rule := range []Rule{Auto, Hebb, Storkey, Projection, Perceptron, Covariance, Gaussian} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Store(ctx, RandomPatterns(50, 5, 0.5, 1), Options{Rule: rule, Progress: func(float64) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", rule, err)
		}
		cancel()
	}
}

func TestStoreRefusesNonsense(t *testing.T) {
	two := states(t, "#.")
	for want, c := range map[string]sample{
		"no pattern":     {},
		"pattern 2 has":  {patterns: states(t, "#.", "#")},
		"no rule":        {patterns: two, options: Options{Rule: "oja"}},
		"no coding":      {patterns: two, options: Options{Coding: "grey"}},
		"from 2 to 20":   {patterns: two, options: Options{Rule: Dense, Degree: 1}},
		"some nodes on":  {patterns: states(t, ".."), options: Options{Rule: Covariance}},
		"have 1 rows":    {patterns: two, options: Options{Rule: Given, Weights: [][]float64{{1}}}},
		"row 2":          {patterns: two, options: Options{Rule: Given, Weights: [][]float64{{1, 2}, {}}}},
		"too large to a": {patterns: two, options: Options{Rule: Given, Weights: [][]float64{{0, math.NaN()}, {1, 0}}}},
	} {
		if _, err := Store(t.Context(), c.patterns, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
