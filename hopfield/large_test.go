package hopfield

import (
	"slices"
	"testing"
)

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

// A large network has no matrix, and one that is given the same weights does.
func TestALargeNetworkTakesTheStepsOfItsMatrix(t *testing.T) {
	const nodes = 1100
	patterns := RandomPatterns(nodes, 40, 0.5, 1)
	// Two patterns give many exact ties, which only the matrix's own rounding decides.
	for rule, count := range map[Rule]int{Hebb: 30, Sequence: 5, Storkey: 2, Projection: 40} {
		large := store(t, patterns[:count], Options{Rule: rule})
		var matrix [][]float64
		for _, row := range large.WeightRows() {
			matrix = append(matrix, slices.Clone(row))
		}
		written := store(t, nil, Options{Weights: matrix})
		for number := range 16 {
			cue := Sample{State: patterns[0].Noisy(0.45, Seed(number))}.Masked(Seed(1).Pick(nodes, number%3*100))
			d := Dynamics{Update: Updates()[number%4], Temperature: []float64{0, 0, 1e-9, 0.3}[number/4], MaxSweeps: 4}
			inOwnUnits := d
			inOwnUnits.Temperature *= nodes
			a, b := recallSample(t, large, cue, d), recallSample(t, written, cue, inOwnUnits)
			check(t, a.Finish(t.Context()))
			check(t, b.Finish(t.Context()))
			alike := func(x, y float64) bool { return near(x, y, 1e-4) }
			sameSteps := a.State().Equal(b.State()) && a.Steps() == b.Steps()
			if !sameSteps || !slices.EqualFunc(a.Energies(), b.Energies(), alike) {
				t.Errorf("%s, %+v: the runs differ", rule, d)
			}
		}
	}
}
