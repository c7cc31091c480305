package hopfield

// columnSums find Σ value(j)·column(j) for any state, which is most of the work
// of starting a run. They begin from a state whose sum is known: every node on,
// every node off or, where the columns are too large to stay in the cache, the
// nearest stored pattern. The sums are exact, so the start makes no difference.
type columnSums[T int32 | float64] struct {
	index *patternIndex
	width int
	// add adds scale times column j to sums.
	add   func(sums []T, j, scale int)
	allOn lazy[[]T]
	// groups, if there are any, hold for each pattern in turn the sum of the columns of its on nodes.
	groups []lazy[[]T]
}

// patternsPerGroup is how many patterns share one pass over the columns.
const patternsPerGroup = 16

// init takes the number of bytes in a column.
func (c *columnSums[T]) init(index *patternIndex, width, bytes int, add func(sums []T, j, scale int)) {
	const cacheBytes = 24 << 20
	c.index, c.width, c.add = index, width, add
	// A few patterns would not repay the pass, and very many would take more room than the columns.
	count := len(index.patterns)
	if index.nodes*bytes > cacheBytes && count >= patternsPerGroup/2 && 2*count <= index.nodes {
		c.groups = make([]lazy[[]T], (count+patternsPerGroup-1)/patternsPerGroup)
	}
}

// load sets dst to the sum for the given values.
func (c *columnSums[T]) load(dst []T, v *nodeValues) {
	clear(dst)
	common, others := v.commonValue()
	var near State // The zero State stands for every node at the common value.
	if c.groups != nil {
		if k, distance := c.index.nearest(v.sample()); 2*(distance+v.missing) < others {
			near, common = c.index.patterns[k], v.valueOf(0)
			addTimes(dst, c.patternSum(k), v.swing)
		}
	}
	if common != 0 {
		addTimes(dst, c.allOn.get(c.sumAll), common)
	}
	for w, word := range v.state.words {
		var start uint64
		if near.n > 0 {
			start = near.words[w]
		} else if common == 1 {
			start = ^start
		}
		for bit := range setBits(word ^ start | v.unknown.words[w]) {
			if j := w*wordBits + bit; j < v.state.n {
				c.add(dst, j, v.value(j)-v.valueOf(int(start>>bit&1)))
			}
		}
	}
}

func addTimes[T int32 | float64](dst, src []T, scale int) {
	for i, value := range src[:len(dst)] {
		dst[i] += T(scale) * value
	}
}

func (c *columnSums[T]) sumAll() []T {
	sums := make([]T, c.width)
	for j := range c.index.nodes {
		c.add(sums, j, 1)
	}
	return sums
}

func (c *columnSums[T]) patternSum(k int) []T {
	group := k / patternsPerGroup
	sums := c.groups[group].get(func() []T {
		members := c.index.patterns[group*patternsPerGroup:]
		members = members[:min(len(members), patternsPerGroup)]
		sums := make([]T, len(members)*c.width)
		for j := range c.index.nodes {
			for m, p := range members {
				if p.bit(j) == 1 {
					c.add(sums[m*c.width:][:c.width], j, 1)
				}
			}
		}
		return sums
	})
	return sums[k%patternsPerGroup*c.width:][:c.width]
}
