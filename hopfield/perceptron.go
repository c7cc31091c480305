package hopfield

import "example.com/hopnet/hopfield/internal/kernel"

// Perceptron shows the patterns in turn. Wherever a node's input is not on its
// right side by the margin that a lone Hebb pattern has, the weights into and
// out of the node take a step toward the pattern (Gardner, 1988).
const Perceptron Rule = "perceptron"

// MaxEpochs is the number of passes over the patterns after which [Perceptron] gives up.
const MaxEpochs = 1000

// perceptronScale is the number of learning steps in a weight of 1.
const perceptronScale = 10

var perceptronRule = ruleRecord{
	name:      Perceptron,
	traits:    Traits{PairWeights: true, NeedsMatrix: true, Decorrelates: true},
	train:     trainPerceptron,
	workspace: func(nodes, count float64) float64 { return 8 * (nodes + kernel.Block) * min(nodes, count) },
	capacity:  func(m *Memory) Capacity { return exactCapacity(float64(m.nodes)) },

	learnsByEpochs: true,
}

// RanOutOfEpochs reports whether [Perceptron] stopped short of its margin.
func (m *Memory) RanOutOfEpochs() bool {
	weights, isMatrix := m.couplings.(*matrix)
	return isMatrix && weights.unconverged
}

// perceptronWeights are the weights while they are being learnt, in steps.
type perceptronWeights interface {
	// addInputs adds the inputs that pattern k gives.
	addInputs(inputs []int32, k int)
	// step moves the weights into and out of the pushed nodes toward pattern k.
	step(k int, pushed State)
	writeColumn(j int, column []int32)
}

func trainPerceptron(t training) (couplings, error) {
	var weights perceptronWeights
	if len(t.patterns) <= t.nodes {
		weights = newPushCounts(t)
	} else {
		weights = newStepMatrix(t)
	}
	return learnPerceptron(t, weights)
}

func learnPerceptron(t training, weights perceptronWeights) (*matrix, error) {
	u := t.units(t.nodes)
	margin := float64(t.nodes*u.swing) / 2
	input := func(raw int32) float64 { return float64(raw)/perceptronScale - u.bias }
	// A node that should be on is pushed below the first bar, and one that should be off from the second up.
	onBar := leastInt32(func(raw int32) bool { return input(raw) >= margin })
	offBar := leastInt32(func(raw int32) bool { return -input(raw) < margin })

	inputs, pushed := make([]int32, kernel.Pad(t.nodes)), NewState(t.nodes)
	learning := true
	for epoch := 0; learning && epoch < MaxEpochs; epoch++ {
		learning = false
		for k, p := range t.patterns {
			if err := t.reached(epoch, MaxEpochs); err != nil {
				return nil, err
			}
			clear(inputs)
			weights.addInputs(inputs, k)
			for w, on := range p.words {
				block := (*[kernel.Block]int32)(inputs[w*wordBits:])
				pushed.words[w] = on&^kernel.AtLeast(block, onBar) | kernel.AtLeast(block, offBar)&^on
			}
			pushed.trim()
			if pushed.Active() > 0 {
				weights.step(k, pushed)
				learning = true
			}
		}
	}
	m, err := newMatrix(t, perceptronScale, true, stateless(weights.writeColumn))
	if err != nil {
		return nil, err
	}
	m.unconverged = learning
	return m, nil
}

// leastInt32 returns the least number that passes a test which all greater ones pass too.
func leastInt32(passes func(int32) bool) int32 {
	low, high := int64(-1<<31), int64(1<<31-1)
	for low < high {
		if middle := (low + high) >> 1; passes(int32(middle)) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return int32(low)
}

// writeValues spells a state out as numbers.
func writeValues(values []int8, s State, u units) {
	for i := range values[:s.n] {
		values[i] = int8(u.valueOf(s.bit(i)))
	}
}

// pushCounts keep, for each pattern, how far it has pushed each node. With
// those as c(k) and its values as v(k), the weights are Σ c(k)·v(k)ᵀ + v(k)·c(k)ᵀ
// less their diagonal. Showing a pattern then costs P·N operations, not N².
type pushCounts struct {
	*patternIndex
	units
	values [][]int8
	pushes [][]int16
	// valueDots[m][k] is v(k)·v(m), and pushDots[k][m] is c(k)·v(m).
	valueDots, pushDots [][]int32
	diagonal            []int32
	scratch             []int32
}

func newPushCounts(t training) *pushCounts {
	c := &pushCounts{patternIndex: t.patternIndex, units: t.units(t.nodes), diagonal: make([]int32, t.nodes)}
	c.scratch = c.newOverlaps()
	for _, p := range t.patterns {
		values, dots := make([]int8, kernel.Pad(t.nodes)), c.newOverlaps()
		writeValues(values, p, c.units)
		nonzero := NewState(t.nodes)
		(&nodeValues{units: c.units, state: p, unknown: NewState(t.nodes)}).markNonzero(nonzero)
		c.addDots(dots, p, nonzero)
		c.values, c.valueDots = append(c.values, values), append(c.valueDots, dots)
		c.pushes, c.pushDots = append(c.pushes, make([]int16, len(values))), append(c.pushDots, c.newOverlaps())
	}
	return c
}

// addDots adds to dots[m] the dot product of v(m) with the ±1 form of a state, over the nodes in mask.
func (c *pushCounts) addDots(dots []int32, state, mask State) {
	c.table().Dots(c.scratch, state.words, mask.words)
	if c.swing == signUnits.swing {
		kernel.AddScaled(dots, c.scratch, 1)
		return
	}
	// A 0/1 value is half of one more than the ±1 form.
	total := int32(state.Active() - state.Distance(mask))
	for m, dot := range c.scratch {
		dots[m] += (dot + total) / 2
	}
}

func (c *pushCounts) addInputs(inputs []int32, m int) {
	for k := range c.patterns {
		kernel.AddScaled(inputs, c.pushes[k], c.valueDots[m][k])
		kernel.AddScaled(inputs, c.values[k], c.pushDots[k][m])
	}
	values := c.values[m]
	for i, self := range c.diagonal {
		inputs[i] -= self * int32(values[i])
	}
}

func (c *pushCounts) step(k int, pushed State) {
	for i := range pushed.onNodes {
		sign := c.patterns[k].sign(i)
		c.pushes[k][i] += int16(sign)
		c.diagonal[i] += 2 * int32(sign) * int32(c.values[k][i])
	}
	c.addDots(c.pushDots[k], c.patterns[k], pushed)
}

func (c *pushCounts) writeColumn(j int, column []int32) {
	clear(column)
	for k := range c.patterns {
		kernel.AddScaled(column, c.pushes[k], int32(c.values[k][j]))
		kernel.AddScaled(column, c.values[k], int32(c.pushes[k][j]))
	}
}

// A stepMatrix holds the weights themselves, which is quicker with more patterns than nodes.
type stepMatrix struct {
	patterns []State
	units
	rows         [][]int32
	values, push []int8
}

func newStepMatrix(t training) *stepMatrix {
	stride := kernel.Pad(t.nodes)
	s := &stepMatrix{patterns: t.patterns, units: t.units(t.nodes)}
	s.values, s.push = make([]int8, stride), make([]int8, stride)
	for range t.nodes {
		s.rows = append(s.rows, make([]int32, stride))
	}
	return s
}

func (s *stepMatrix) addInputs(inputs []int32, k int) {
	for j, row := range s.rows {
		if value := s.valueOf(s.patterns[k].bit(j)); value != 0 {
			kernel.AddScaled(inputs, row, int32(value))
		}
	}
}

func (s *stepMatrix) step(k int, pushed State) {
	writeValues(s.values, s.patterns[k], s.units)
	clear(s.push)
	for i := range pushed.onNodes {
		s.push[i] = int8(s.patterns[k].sign(i))
	}
	for i, row := range s.rows {
		if s.values[i] != 0 {
			kernel.AddScaled(row, s.push, int32(s.values[i]))
		}
		if s.push[i] != 0 {
			kernel.AddScaled(row, s.values, int32(s.push[i]))
		}
		row[i] = 0
	}
}

func (s *stepMatrix) writeColumn(j int, column []int32) { copy(column, s.rows[j]) }
