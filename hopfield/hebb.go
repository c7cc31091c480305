package hopfield

import "example.com/hopnet/hopfield/internal/kernel"

// trainHebb sets w(i,j) to the sum over patterns of p(i)·p(j).
func trainHebb(t training) (field, error) {
	if overlapsAreCheaper(t.nodes, len(t.patterns)) {
		return hebbFactors(t), nil
	}
	return hebbMatrix(t)
}

func hebbFactors(t training) *factored[int8] {
	count := len(t.patterns)
	f := &factored[int8]{
		factors: make([]int8, t.nodes*count), rank: count,
		removed: make([]int, t.nodes), unit: 1, written: hebbMatrix,
	}
	for i := range t.nodes {
		for k, p := range t.patterns {
			f.factors[i*count+k] = int8(p.sign(i))
		}
		if !t.SelfWeights {
			f.removed[i] = count
		}
	}
	return f
}

func hebbMatrix(t training) (*matrix, error) {
	m, err := newMatrix(t, 1, true, hebbColumns(t.patterns))
	if err == nil && 2*len(t.patterns) < t.nodes {
		m.shortcut = hebbInputs(t.patterns, t.SelfWeights)
	}
	return m, err
}

// hebbColumns returns a function that writes Hebb's weights out of node j: the
// number of patterns, less twice the number in which two nodes disagree.
func hebbColumns(patterns []State) func(j int, column []int32) {
	const group = 32
	n, stride := patterns[0].n, kernel.Pad(patterns[0].n)
	// Each plane has a word for every node, holding it in a group of patterns.
	planes := make([]uint32, (len(patterns)+group-1)/group*stride)
	for k, p := range patterns {
		plane := planes[k/group*stride:][:n]
		for i := range plane {
			plane[i] |= uint32(p.bit(i)) << (uint(k) % group)
		}
	}
	unanimous := make([]int32, n)
	for i := range unanimous {
		unanimous[i] = int32(len(patterns))
	}
	return func(j int, column []int32) {
		copy(column, unanimous)
		for start := 0; start < len(planes); start += stride {
			kernel.SubtractDistances(column, planes[start:], planes[start+j])
		}
		clear(column[n:])
	}
}

// hebbInputs returns a function that finds inputs as the sum of the patterns,
// each weighted by its overlap with the state: P passes in place of N.
func hebbInputs(patterns []State, selfWeights bool) func(inputs []int32, state State, u units) {
	stride := kernel.Pad(patterns[0].n)
	signs := make([]int8, len(patterns)*stride)
	for k, p := range patterns {
		writeValues(signs[k*stride:], p, signUnits)
	}
	return func(inputs []int32, state State, u units) {
		for k, p := range patterns {
			overlap := p.dot(state)
			if u.swing == Binary.swing() {
				overlap = (overlap + 2*p.Active() - p.n) / 2
			}
			kernel.AddScaled(inputs, signs[k*stride:], int32(overlap))
		}
		if !selfWeights {
			for i := range inputs[:state.n] {
				inputs[i] -= int32(len(patterns) * u.value(state, i))
			}
		}
	}
}

// writeValues spells a state out as numbers.
func writeValues[V int8 | float64](values []V, s State, u units) {
	for i := range values[:s.n] {
		values[i] = V(u.value(s, i))
	}
}
