package hopfield

import "example.com/hopnet/hopfield/internal/kernel"

// MaxEpochs is the number of passes over the patterns after which [Perceptron] gives up.
const MaxEpochs = 1000

// perceptronScale is the number of learning steps in a weight of 1.
const perceptronScale = 10

// trainPerceptron shows the patterns in turn. Wherever a node's input is not on
// its right side by the margin that a lone Hebb pattern has, the weights into
// and out of the node take a step toward the pattern (Gardner, 1988).
func trainPerceptron(t training) (field, error) {
	n, stride, u := t.nodes, kernel.Pad(t.nodes), t.units(t.nodes)
	weights, inputs := make([]int32, n*stride), make([]int32, stride)
	values, push := make([]int8, stride), make([]int8, stride)
	row := func(i int) []int32 { return weights[i*stride:][:stride] }
	margin := float64(n*u.swing) / 2

	// learn reports whether the pattern needed a step.
	learn := func(p State) (stepped bool) {
		writeValues(values, p, u)
		clear(inputs)
		clear(push)
		for j := range n {
			kernel.AddScaled(inputs, row(j), int32(values[j]))
		}
		for i := range n {
			if float64(p.sign(i))*(float64(inputs[i])/perceptronScale-u.bias) < margin {
				push[i], stepped = int8(p.sign(i)), true
			}
		}
		for i := 0; stepped && i < n; i++ {
			kernel.AddScaled(row(i), push, int32(values[i]))
			if push[i] != 0 {
				kernel.AddScaled(row(i), values, int32(push[i]))
			}
			row(i)[i] = 0
		}
		return stepped
	}

	learning := true
	for epoch := 0; learning && epoch < MaxEpochs; epoch++ {
		learning = false
		for _, p := range t.patterns {
			if err := t.reached(epoch, MaxEpochs); err != nil {
				return nil, err
			}
			learning = learn(p) || learning
		}
	}
	m, err := newMatrix(t, perceptronScale, true, func(j int, column []int32) { copy(column, row(j)) })
	m.unconverged = learning
	return m, err
}

// RanOutOfEpochs reports whether [Perceptron] stopped short of its margin.
func (m *Memory) RanOutOfEpochs() bool {
	w, isMatrix := m.field.(*matrix)
	return isMatrix && w.unconverged
}
