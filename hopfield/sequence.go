package hopfield

import "example.com/hopnet/hopfield/internal/weights"

// Sequence makes each pattern lead to the next, and the last to the first:
// w(i,j) is the sum over patterns of p(k+1,i)·p(k,j), with a zero diagonal.
const Sequence Rule = "sequence"

// sequenceLoad is the most patterns a node that play nearly right (Düring, Coolen and Sherrington, 1998).
const sequenceLoad = 0.269

var sequenceRule = ruleRecord{
	name:    Sequence,
	summary: "plays the patterns in order",
	traits:  Traits{PairWeights: true, Sequence: true, Update: Sync},
	train: func(t weights.Training, _ *Memory) (weights.Weights, error) {
		return weights.OuterProducts(t, 1)
	},
	weightStep: 2,
	capacity: textbookCapacity(func(n, logN float64) Capacity {
		// One step from a clean pattern meets the same crosstalk as under Hebb.
		return Capacity{NearlyRight: sequenceLoad * n, Exact: min(n/(2*logN), sequenceLoad*n)}
	}),
}

// successor returns the pattern that an update should make of pattern k: the
// next in a sequence, and otherwise k itself.
func (m *Memory) successor(k int) int {
	if m.rule.traits.Sequence {
		return (k + 1) % len(m.patterns)
	}
	return k
}

// A Playback tells how a run has followed a sequence.
type Playback struct {
	// Start is the pattern nearest the cue. Due is the one that should show now:
	// one further for each sweep that is complete.
	Start, Due int
	// Followed counts the sweeps, from the first on, that each ended on the
	// pattern then due: nearer to it than to any other, with an overlap of at least ½.
	Followed int
	// InOrder is set if every sweep did so, and the run has not stuck.
	InOrder bool
}

// Playback reports on the run so far, if its memory holds a sequence.
func (r *Run) Playback() (playback Playback, ok bool) {
	p := &r.playback
	if p.memory == nil {
		return Playback{}, false
	}
	sweeps := r.steps / r.StepsPerSweep()
	followed := min(p.followed, sweeps)
	// A run that has stopped for good is right only if the sequence repeats as it does.
	stuck := r.status == Settled && !p.repeatsEvery(1) || r.status == Cycle && !p.repeatsEvery(r.Period())
	return Playback{Start: p.start, Due: p.due(sweeps), Followed: followed, InOrder: followed == sweeps && !stuck}, true
}

// A playbackTracker follows a run through a sequence. A run replays the same
// way, so rewinding leaves it valid.
type playbackTracker struct {
	memory          *Memory // nil unless it holds a sequence
	start, followed int
}

func (p *playbackTracker) restart(m *Memory, cue Sample) {
	if m.rule.traits.Sequence {
		start, _ := m.Nearest(cue)
		*p = playbackTracker{memory: m, start: start}
	}
}

func (p *playbackTracker) due(sweeps int) int { return (p.start + sweeps) % len(p.memory.patterns) }

// observe takes in the state after so many sweeps.
func (p *playbackTracker) observe(sweeps int, state Sample) {
	if p.memory == nil || sweeps != p.followed+1 {
		return
	}
	due := p.memory.patterns[p.due(sweeps)]
	_, least := p.memory.Nearest(state)
	if state.Distance(due) == least && state.Overlap(due) >= 0.5 {
		p.followed++
	}
}

func (p *playbackTracker) repeatsEvery(period int) bool {
	patterns := p.memory.patterns
	for k, pattern := range patterns {
		if !pattern.Equal(patterns[(k+period)%len(patterns)]) {
			return false
		}
	}
	return true
}
