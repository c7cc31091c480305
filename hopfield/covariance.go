package hopfield

import (
	"errors"

	"example.com/hopnet/hopfield/internal/kernel"
)

// trainCovariance is the rule for sparse patterns (Tsodyks and Feigel'man,
// 1988): with nodes x in 0/1 and mean activity a, w(i,j) is the sum over
// patterns of (x(i)−a)(x(j)−a) / (a(1−a)).
func trainCovariance(t training) (field, error) {
	a := activity(t.patterns)
	if a == 0 || a == 1 {
		return nil, errors.New("covariance needs some nodes on and some off; use another rule")
	}
	// In the ±1 form, x − a is (p − mean)/2, which leaves Hebb's sum and a correction.
	mean, count := 2*a-1, float64(len(t.patterns))
	totals := make([]float64, t.nodes)
	for _, p := range t.patterns {
		for i := range totals {
			totals[i] += float64(p.sign(i))
		}
	}
	fillHebb, hebb := hebbColumns(t.patterns), make([]int32, kernel.Pad(t.nodes))
	return roundMatrix(t, true, func(j int, column []float64) {
		fillHebb(j, hebb)
		for i := range column {
			column[i] = (float64(hebb[i]) - mean*(totals[i]+totals[j]-count*mean)) / (1 - mean*mean)
		}
	})
}

// activity is the share of all the patterns' nodes that are on.
func activity(patterns []State) float64 {
	on := 0
	for _, p := range patterns {
		on += p.Active()
	}
	return float64(on) / float64(len(patterns)*patterns[0].n)
}
