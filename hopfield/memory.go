package hopfield

import (
	"math"
	"unsafe"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/weights"
)

// A Memory is a trained network. It never changes, so goroutines may share it.
type Memory struct {
	storedPatterns
	rule    *ruleRecord
	options Options // resolved
	weights weights.Weights
	choice  *Choice // nil unless Auto chose the rule

	// bias is that of the one threshold.
	bias float64
	// biases is nil unless each node has a threshold of its own, and puzzle unless the weights are a puzzle's.
	biases []float64
	puzzle Puzzle

	degraded, ranOutOfEpochs bool
}

// storedPatterns are patterns with their index, which the memories that [Auto] tries can share.
type storedPatterns struct {
	patterns []State
	index    *bits.Index
}

func newStoredPatterns(patterns []State, nodes int) storedPatterns {
	// A State has the layout of its one field, so the slice is shared. A copy would cost more than some rules do.
	rows := unsafe.Slice((*bits.Row)(unsafe.Pointer(unsafe.SliceData(patterns))), len(patterns))
	return storedPatterns{patterns, bits.NewIndex(rows, nodes)}
}

// Nodes returns the number of nodes.
func (m *Memory) Nodes() int { return m.index.Nodes }

// Count returns the number of stored patterns.
func (m *Memory) Count() int { return len(m.patterns) }

// Rule returns the rule in use, which is never [Auto].
func (m *Memory) Rule() Rule { return m.options.Rule }

// Coding returns the coding in use.
func (m *Memory) Coding() Coding { return m.options.Coding }

// Threshold returns θ, which is 0 if each node has its own.
func (m *Memory) Threshold() float64 { return *m.options.Threshold }

// Descends reports whether asynchronous updates at temperature 0 can only
// lower the energy. Directed weights and negative self-weights can raise it.
func (m *Memory) Descends() bool { return m.weights.Descends() }

// Bias returns what node i's threshold takes from its input.
func (m *Memory) Bias(i int) float64 {
	if m.biases != nil {
		return m.biases[i]
	}
	return m.bias
}

func (m *Memory) hasThreshold() bool { return m.Threshold() != 0 || m.biases != nil }

// factor multiplies a threshold or a temperature. It is N, since the rules leave the
// textbook's 1/N out of their weights. Given weights are taken in their own units.
func (m *Memory) factor() float64 {
	if m.rule.traits.GivenWeights {
		return 1
	}
	return float64(m.Nodes())
}

func (m *Memory) biasOf(threshold float64) float64 {
	if m.rule.traits.GivenWeights {
		return weights.AsFraction(threshold)
	}
	return Bias(m.Nodes(), threshold)
}

// Bias is N·θ. It is rounded to make 100 × 0.07 the 7 that its user meant, so that ties stay ties.
func Bias(nodes int, threshold float64) float64 {
	return math.Round(float64(nodes)*threshold*1e9) / 1e9
}

func (m *Memory) units() weights.Units {
	return weights.NewUnits(m.Coding().swing(), m.bias)
}

func (m *Memory) newLiveState(inOrder bool) *weights.LiveState {
	live := weights.NewLiveState(m.weights, m.units(), m.Nodes(), inOrder)
	if m.biases != nil {
		live.Subtract(m.biases)
	}
	return live
}

// Overlaps passes use the dot product of a sample's known nodes, as ±1, with each pattern, and the number
// of those nodes. The slice is valid only during the call. The sample must have the memory's length.
func (m *Memory) Overlaps(sample Sample, use func(overlaps []int32, known int)) {
	m.mustFit(sample.State)
	m.index.Overlaps(sample.State.row, sample.Unknown.row, use)
}

// Distances sets dst[k] to the number of known nodes at which a sample differs
// from pattern k. The sample must have the memory's length.
func (m *Memory) Distances(sample Sample, dst []int32) {
	m.Overlaps(sample, func(overlaps []int32, known int) {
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
	m.mustFit(sample.State)
	return m.index.Nearest(sample.State.row, sample.Unknown.row)
}

func (m *Memory) mustFit(state State) {
	if state.Len() != m.Nodes() {
		panic(lengthError{m.Nodes(), state.Len()})
	}
}

// cuesAtOnce is how many cues share a pass over the patterns. More would crowd the cache with their overlaps.
const cuesAtOnce = 8

// A Start is a cue of [Memory.RecallEach], with its run.
type Start struct {
	Number int
	Cue    Sample
	Run    *Run
	// Overlaps are the cue's [Memory.Overlaps], or nil in a memory with pair weights, whose runs do not need them.
	Overlaps []int32
}

// RecallEach starts a run from each of count cues in turn, with that cue's seed, and hands it to visit, which must keep
// neither the run nor the overlaps. Among many patterns it is quicker than [Memory.Recall]. It returns the first error.
func (m *Memory) RecallEach(
	count int, cue func(number int) (Sample, Seed), dynamics Dynamics, visit func(Start) error,
) error {
	dynamics, err := m.resolve(dynamics)
	if err != nil {
		return err
	}
	run := newRun(m, dynamics)
	var queries [cuesAtOnce]bits.Query
	var seeds [cuesAtOnce]Seed
	for first := 0; first < count && err == nil; first += cuesAtOnce {
		group := queries[:min(cuesAtOnce, count-first)]
		for i := range group {
			sample, seed := cue(first + i)
			if err := sample.CheckSize("the cue", m.Nodes()); err != nil {
				return err
			}
			group[i], seeds[i] = bits.Query{State: sample.State.row, Unknown: sample.Unknown.row}, seed
		}
		m.withNeededOverlaps(group, func(i int, overlaps []int32) {
			if err != nil {
				return
			}
			sample := Sample{State: State{group[i].State}, Unknown: State{group[i].Unknown}}
			run.start(sample, seeds[i], overlaps)
			err = visit(Start{first + i, sample, run, overlaps})
		})
	}
	return err
}

// withNeededOverlaps passes use the index of each query, with its overlaps if a run needs them, or else nil.
func (m *Memory) withNeededOverlaps(queries []bits.Query, use func(q int, overlaps []int32)) {
	if !m.rule.traits.PairWeights {
		m.index.OverlapsOfEach(queries, use)
		return
	}
	for q := range queries {
		use(q, nil)
	}
}
