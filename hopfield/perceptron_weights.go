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
// less their diagonal. A push then costs P operations, not N.
type pushCounts struct {
	*patternIndex
	units
	// values and pushes have a padded row for each pattern, one after another.
	values []int8
	pushes []int16
	width  int
	// valueDots[k][m] is v(k)·v(m), and pushDots[k][m] is c(k)·v(m).
	valueDots, pushDots [][]int32
	// pushInputs[i·stride + m] is Σ c(k,i)·v(k)·v(m): what the pushes of node i add to its input under pattern m.
	pushInputs []int32
	stride     int
	diagonal   []int32
	scratch    []int32
}

func newPushCounts(t training) *pushCounts {
	const cacheLine = 16 // Rows that are a power of two apart would crowd one set of the cache.
	c := &pushCounts{patternIndex: t.patternIndex, units: t.units(t.nodes), scratch: t.newOverlaps()}
	c.stride = len(c.scratch) + cacheLine
	c.pushInputs, c.diagonal = make([]int32, t.nodes*c.stride), make([]int32, t.nodes)
	c.width = kernel.Pad(t.nodes)
	c.values, c.pushes = make([]int8, len(t.patterns)*c.width), make([]int16, len(t.patterns)*c.width)
	none, nonzero := NewState(t.nodes), NewState(t.nodes)
	for k, p := range t.patterns {
		writeValues(c.values[k*c.width:], p, c.units)
		(&nodeValues{units: c.units, state: p, unknown: none}).markNonzero(nonzero)
		c.valueDots, c.pushDots = append(c.valueDots, c.newOverlaps()), append(c.pushDots, c.newOverlaps())
		c.addDots(c.valueDots[k], p, nonzero)
	}
	return c
}

// addDots adds to dots[m] the dot product of v(m) with the ±1 form of a state, over the nodes in mask.
func (c *pushCounts) addDots(dots []int32, state, mask State) {
	c.table().Dots(c.scratch, state.words, mask.words)
	u, total := c.units, int32(state.Active()-state.Distance(mask))
	for m, dot := range c.scratch[:len(c.patterns)] {
		dots[m] += u.dotFromSigns(dot, total)
	}
}

// dotFromSigns gives a vector's dot product with some values, from that with their ±1 form and the vector's total.
func (u units) dotFromSigns(dot, total int32) int32 { return total + int32(u.swing)*(dot-total)>>1 }

func (c *pushCounts) writeInputs(inputs []int32, m int) {
	dots, total := c.scratch[:len(c.patterns)], int32(0)
	for k, row := range c.pushDots {
		dots[k] = row[m]
		total += row[m]
	}
	clear(inputs)
	c.nodeTable().AddWeighted(inputs, dots)
	u, values, pushInputs, stride := c.units, c.values[m*c.width:], c.pushInputs[m:], c.stride
	for i, self := range c.diagonal {
		inputs[i] = u.dotFromSigns(inputs[i], total) + pushInputs[i*stride] - self*int32(values[i])
	}
}

func (c *pushCounts) step(k int, pushed State) {
	pattern, valueDots := c.patterns[k], c.valueDots[k]
	pushes, values := c.pushes[k*c.width:], c.values[k*c.width:]
	for w, word := range pushed.words {
		for bit := range setBits(word) {
			i := w*wordBits + bit
			sign := int32(pattern.sign(i))
			pushes[i] += int16(sign)
			c.diagonal[i] += 2 * sign * int32(values[i])
			kernel.AddScaled(c.pushInputs[i*c.stride:][:len(valueDots)], valueDots, sign)
		}
	}
	c.addDots(c.pushDots[k], pattern, pushed)
}

func (c *pushCounts) columns() func(j int, column []int32) {
	byValues, byPushes := make([]kernel.Change, len(c.patterns)), make([]kernel.Change, len(c.patterns))
	return func(j int, column []int32) {
		for k := range c.patterns {
			byValues[k] = kernel.Change{Node: int32(k), Amount: int32(c.values[k*c.width+j])}
			byPushes[k] = kernel.Change{Node: int32(k), Amount: int32(c.pushes[k*c.width+j])}
		}
		clear(column)
		kernel.AddColumns(column, c.pushes, c.width, byValues)
		kernel.AddColumns(column, c.values, c.width, byPushes)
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

func (s *stepMatrix) writeInputs(inputs []int32, k int) {
	clear(inputs)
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

func (s *stepMatrix) columns() func(j int, column []int32) {
	return func(j int, column []int32) { copy(column, s.rows[j]) }
}
