package hopfield

import (
	"context"
	"math"
	"slices"
)

// weighted is a field that joins nodes in pairs.
type weighted interface {
	weight(i, j int) float64
	// expand returns the weights as a matrix.
	expand(training) (*matrix, error)
}

// Weight returns the weight into node i from node j, or 0 if the rule has none.
func (m *Memory) Weight(i, j int) float64 {
	if w, ok := m.field.(weighted); ok {
		return w.weight(i, j)
	}
	return 0
}

// Blocks is a weight matrix reduced to Side by Side blocks, in row order.
type Blocks struct {
	Side int
	// Mean is each block's mean weight, and Strongest its weight farthest from 0.
	Mean, Strongest []float64
	// Sampled is set when Strongest comes from a sample of each block, as it
	// does in a large memory with no matrix. Mean is always exact.
	Sampled bool
}

// span returns the nodes in the block-th of side nearly equal runs.
func span(block, side, nodes int) (from, to int) {
	return (block*nodes + side - 1) / side, ((block+1)*nodes + side - 1) / side
}

// Reduce sums the weights up in at most side by side blocks. Node i falls in
// row and column i·Side/N.
func (m *Memory) Reduce(ctx context.Context, side int) (Blocks, error) {
	const sampleSide = 1024
	n := m.Nodes()
	side = max(min(side, n), 1)
	b := Blocks{Side: side, Mean: make([]float64, side*side), Strongest: make([]float64, side*side)}
	factors, isFactored := m.field.(interface{ blockSums(side int) []float64 })
	seen := n
	if isFactored {
		seen = min(n, max(sampleSide, 2*side))
	}
	for a := range seen {
		if err := ctx.Err(); err != nil {
			return Blocks{}, err
		}
		for c := range seen {
			i, j := a*n/seen, c*n/seen
			w, cell := m.Weight(i, j), i*side/n*side+j*side/n
			b.Mean[cell] += w
			if math.Abs(w) > math.Abs(b.Strongest[cell]) {
				b.Strongest[cell] = w
			}
		}
	}
	if b.Sampled = seen < n; b.Sampled {
		b.Mean = factors.blockSums(side)
	}
	for cell := range b.Mean {
		top, bottom := span(cell/side, side, n)
		left, right := span(cell%side, side, n)
		b.Mean[cell] /= float64((bottom - top) * (right - left))
	}
	return b, nil
}

// A Histogram counts the weights between distinct nodes in bins of equal
// width, the first centred on Low and the last on High.
type Histogram struct {
	Low, High float64
	Counts    []int
	// Sampled is set when only the weights among some of the nodes were counted.
	Sampled bool
}

// Histogram counts the weights in at most the given number of bins.
func (m *Memory) Histogram(bins int) Histogram {
	const sampleSide = 512
	n := m.Nodes()
	seen := min(n, sampleSide)
	weights := make([]float64, 0, seen*seen)
	for a := range seen {
		for b := range seen {
			if a != b {
				weights = append(weights, m.Weight(a*n/seen, b*n/seen))
			}
		}
	}
	if len(weights) == 0 || bins < 1 {
		return Histogram{}
	}
	h := Histogram{Low: slices.Min(weights), High: slices.Max(weights), Sampled: seen < n}
	width := (h.High - h.Low) / float64(max(bins-1, 1))
	if m.Rule() == Hebb { // Its weights come in steps of 2, which other widths would comb.
		width = 2 * math.Ceil(width/2)
	}
	if width == 0 {
		h.Counts = []int{len(weights)}
		return h
	}
	bin := func(w float64) int { return int((w-h.Low)/width + 0.5) }
	h.Counts = make([]int, bin(h.High)+1)
	for _, w := range weights {
		h.Counts[bin(w)]++
	}
	return h
}
