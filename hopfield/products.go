package hopfield

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/hopnet/hopfield/internal/kernel"
)

// outerProducts are the weights w(i,j) = Σ target(k,i)·source(k,j), where the
// target of each pattern is the one that comes lag places after it. They need
// no matrix: an input is the sum of the targets, each weighted by the state's
// overlap with its source. So memory and time grow with N, not N².
type outerProducts struct {
	sources, targets *patternIndex
	lag              int
	// removed is each node's self-weight if that is left out, and else 0.
	removed []int32
	// uniform is set if all of removed are the same.
	uniform    bool
	lazyMatrix lazy[*matrix]
}

// overlapsAreCheaper reports whether rank vectors beat a matrix. A visit costs
// rank operations with the first, and a flip costs N with the second.
func overlapsAreCheaper(nodes, rank int) bool {
	return nodes > MaxMatrixNodes || nodes > maxSmallNodes && 32*rank <= nodes
}

// maxSmallNodes is the size up to which a matrix costs too little to avoid.
const maxSmallNodes = 1024

// trainOuterProducts returns the products, or their matrix where that is quicker.
func trainOuterProducts(t training, lag int) (couplings, error) {
	products := newOuterProducts(t, lag)
	if overlapsAreCheaper(t.nodes, len(t.patterns)) {
		return products, nil
	}
	return products.writeOut(t)
}

func newOuterProducts(t training, lag int) *outerProducts {
	count := len(t.patterns)
	p := &outerProducts{sources: t.patternIndex, targets: t.patternIndex, lag: lag % count}
	if p.lag != 0 {
		p.targets = newPatternIndex(slices.Concat(t.patterns[p.lag:], t.patterns[:p.lag]), t.nodes)
	}
	p.removed, p.uniform = make([]int32, t.nodes), t.SelfWeights || p.lag == 0
	for i := range p.removed {
		switch {
		case t.SelfWeights:
		case p.lag == 0:
			p.removed[i] = int32(count)
		default:
			p.removed[i] = int32(p.weight(i, i))
		}
	}
	return p
}

func (p *outerProducts) descends() bool { return p.lag == 0 }

func (p *outerProducts) weight(i, j int) float64 {
	sum := p.targets.byNode().row(i).dot(p.sources.byNode().row(j))
	if i == j {
		sum -= int(p.removed[i])
	}
	return float64(sum)
}

// nodeDots returns a function that writes, for node j of one set of patterns,
// its dot product over the patterns with every node of the other.
func nodeDots(one, other *patternIndex) func(j int, dots []int32) {
	nodes, table := one.byNode(), other.nodeTable()
	all := NewState(nodes.length).Inverse()
	return func(j int, dots []int32) { table.Dots(dots, nodes.row(j).words, all.words) }
}

func (p *outerProducts) writeOut(t training) (*matrix, error) {
	m, err := newMatrix(t, 1, p.lag == 0, stateless(nodeDots(p.sources, p.targets)))
	if err != nil {
		return nil, err
	}
	m.products, m.productsCost = p, 2+len(t.patterns)/6
	return m, nil
}

func (p *outerProducts) cut(t training, damage Damage) (couplings, error) {
	intact, err := p.writeOut(t)
	if err != nil {
		return nil, err
	}
	return intact.cut(t, damage)
}

func (p *outerProducts) rowReader() func(i int, row []float64) {
	fill, dots := nodeDots(p.targets, p.sources), make([]int32, kernel.Pad(len(p.removed)))
	return func(i int, row []float64) {
		fill(i, dots)
		dots[i] -= p.removed[i]
		for j := range row {
			row[j] = float64(dots[j])
		}
	}
}

func (p *outerProducts) sampleRow(i int, nodes []int, row []float64) {
	target, sources := p.targets.byNode().row(i), p.sources.byNode()
	for c, j := range nodes {
		row[c] = float64(target.dot(sources.row(j)))
		if i == j {
			row[c] -= float64(p.removed[i])
		}
	}
}

func (p *outerProducts) blockSums(side int) []float64 {
	nodes, count := len(p.removed), len(p.sources.patterns)
	sums, sources, targets := make([]float64, side*side), make([][]float64, side), make([][]float64, side)
	totals := p.sources.newOverlaps()
	for block := range side {
		clear(totals)
		from, to := span(block, side, nodes)
		for i := from; i < to; i++ {
			kernel.AddSigns(totals, p.sources.byNode().row(i).words, 1)
			sums[block*side+block] -= float64(p.removed[i])
		}
		sources[block], targets[block] = make([]float64, count), make([]float64, count)
		for k := range count {
			sources[block][k], targets[block][k] = float64(totals[k]), float64(totals[(k+p.lag)%count])
		}
	}
	for cell := range sums {
		sums[cell] += floats.Dot(targets[cell/side], sources[cell%side])
	}
	return sums
}

// writeInputs writes the raw inputs of some nodes, from the first given on, which begins a block.
func (p *outerProducts) writeInputs(inputs []int32, first int, t *overlapTracker) {
	t.catchUp()
	clear(inputs)
	p.targets.nodeTable().From(first).AddWeighted(inputs, t.overlaps)
	if allSigns := t.missing == 0 && t.swing == signUnits.swing; allSigns && p.uniform {
		kernel.AddSigns(inputs, t.state.words[first/wordBits:], -p.removed[0])
		return
	}
	for i := first; i < min(first+len(inputs), len(p.removed)); i++ {
		inputs[i-first] -= p.removed[i] * int32(t.value(i))
	}
}
