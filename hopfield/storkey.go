package hopfield

import "gonum.org/v1/gonum/floats"

// trainStorkey adds the patterns one at a time (Storkey, 1997). In the
// textbook's units each adds
//
//	(p(i)·p(j) − p(i)·h(j,i) − h(i,j)·p(j)) / N
//
// to w(i,j), where h(i,j) is the input to i from all nodes but i and j. Since
// h(i,j) = h(i) − w(i,j)·p(j), a pattern costs N² operations, not N³.
func trainStorkey(t training) (field, error) {
	n := t.nodes
	weights, p, lack := make([]float64, n*n), make([]float64, n), make([]float64, n)
	row := func(i int) []float64 { return weights[i*n:][:n] }
	growth := 1 + 2/float64(n)
	for k, pattern := range t.patterns {
		writeValues(p, pattern, signUnits)
		for i := range n {
			lack[i] = p[i]/2 - floats.Dot(row(i), p)/float64(n)
		}
		for i := range n {
			if err := t.reached(k*n+i, len(t.patterns)*n); err != nil {
				return nil, err
			}
			w, sign, own := row(i), p[i], lack[i]
			for j := range w {
				w[j] = w[j]*growth + (sign*lack[j] + own*p[j])
			}
			w[i] = 0
		}
	}
	return roundMatrix(t, true, func(j int, column []float64) { copy(column, row(j)) })
}
