package hopfield

import (
	"example.com/hopnet/hopfield/internal/bits"
)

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
	dynamics, err := dynamics.Resolved(m.Rule())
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
