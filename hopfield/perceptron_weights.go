package hopfield

import "example.com/hopnet/hopfield/internal/kernel"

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

// A stepMatrix holds the weights themselves, which is quicker with many patterns, or sparse ones.
type stepMatrix struct {
	patterns []State
	units
	rows [][]int32
	// allOn is the sum of the rows.
	allOn        []int32
	values, push []int8
}

func newStepMatrix(t training) *stepMatrix {
	stride := kernel.Pad(t.nodes)
	s := &stepMatrix{patterns: t.patterns, units: t.units(t.nodes), allOn: make([]int32, stride)}
	s.values, s.push = make([]int8, stride), make([]int8, stride)
	for range t.nodes {
		s.rows = append(s.rows, make([]int32, stride))
	}
	return s
}

func (s *stepMatrix) addInputs(inputs []int32, k int) {
	kernel.AddScaled(inputs, s.allOn, int32(s.valueOf(0)))
	for j := range s.patterns[k].onNodes {
		kernel.AddScaled(inputs, s.rows[j], int32(s.swing))
	}
}

func (s *stepMatrix) step(k int, pushed State) {
	pattern := s.patterns[k]
	writeValues(s.values, pattern, s.units)
	clear(s.push)
	totalPush := int32(0)
	for i := range pushed.onNodes {
		s.push[i] = int8(pattern.sign(i))
		totalPush += int32(s.push[i])
	}
	for i, value := range s.values[:pattern.n] {
		if value != 0 {
			kernel.AddScaled(s.rows[i], s.push, int32(value))
		}
	}
	on := pattern.Active()
	kernel.AddScaled(s.allOn, s.values, totalPush)
	kernel.AddScaled(s.allOn, s.push, int32(on+s.valueOf(0)*(pattern.n-on)))
	for i := range pushed.onNodes {
		kernel.AddScaled(s.rows[i], s.values, int32(s.push[i]))
		s.allOn[i] -= s.rows[i][i]
		s.rows[i][i] = 0
	}
}

func (s *stepMatrix) writeColumn(j int, column []int32) { copy(column, s.rows[j]) }
