package hopfield

// A Memory is a trained network. It never changes, so goroutines may share it.
type Memory struct {
	*patternIndex
	rule          *ruleRecord
	options       Options // resolved
	couplings     couplings
	choice        *Choice // nil unless Auto chose the rule
	degraded      bool
	textbookScale bool
}

// Nodes returns the number of nodes.
func (m *Memory) Nodes() int { return m.nodes }

// Count returns the number of stored patterns.
func (m *Memory) Count() int { return len(m.patterns) }

// Rule returns the rule in use, which is never [Auto].
func (m *Memory) Rule() Rule { return m.options.Rule }

// Coding returns the coding in use.
func (m *Memory) Coding() Coding { return m.options.Coding }

// Threshold returns θ.
func (m *Memory) Threshold() float64 { return *m.options.Threshold }

// Descends reports whether asynchronous updates at temperature 0 can only
// lower the energy. Directed weights and negative self-weights can raise it.
func (m *Memory) Descends() bool { return m.couplings.descends() }

// Shares gives each pattern's share of the pull on a state, adding up to 1.
// It returns nil for a memory with weights, or a state of another length.
func (m *Memory) Shares(state State) []float64 { return m.SampleShares(Sample{State: state}) }

// SampleShares is [Memory.Shares] for a state that may have unknown nodes.
func (m *Memory) SampleShares(sample Sample) (shares []float64) {
	weightless, ok := m.couplings.(interface {
		shares(overlaps []int32) []float64
	})
	if ok && m.checkSize(sample) == nil {
		m.compare(sample, func(overlaps []int32, _ int) { shares = weightless.shares(overlaps) })
	}
	return shares
}

// Distances sets dst[k] to the number of known nodes at which a sample differs
// from pattern k. The sample must have the memory's length.
func (m *Memory) Distances(sample Sample, dst []int32) {
	m.compare(sample, func(overlaps []int32, known int) {
		dst := dst[:len(overlaps)]
		for k, overlap := range overlaps {
			dst[k] = (int32(known) - overlap) >> 1
		}
	})
}

// Nearest returns the index of the pattern closest to a sample, the first of
// equals, and the number of known nodes that differ. The index is -1 if there
// is no pattern. The sample must have the memory's length.
func (m *Memory) Nearest(sample Sample) (index, distance int) {
	return m.nearest(sample)
}
