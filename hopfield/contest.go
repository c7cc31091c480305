package hopfield

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
)

// A contest gathers the evidence for [Auto], a batch at a time and only when asked.
// Batches have set sizes, so what it gathers does not depend on the number of cores.
type contest struct {
	training
	entries []*entry
	// examined lists the patterns whose stability counts.
	examined []int
	probes   [2]probes // by kind
	// err is the first failure. After it no more work is done.
	err error
}

const (
	// probeBatch is the size of the first batch of probes. Each later one is as large as all before it.
	probeBatch   = 12
	examineBatch = 256
)

type probeKind int

const (
	copyProbes probeKind = iota
	cueProbes
)

// probes are cues, each with the pattern that it should end on.
type probes struct {
	cues    []Sample
	targets []int
}

func (p *probes) add(cue Sample, target int) {
	p.cues, p.targets = append(p.cues, cue), append(p.targets, target)
}

// An entry is a rule in the contest.
type entry struct {
	Trial
	store     func() (Candidate, error)
	candidate Candidate // nil until it is needed
	unheld    []int
}

func (e *entry) tally(kind probeKind) *Tally {
	if kind == copyProbes {
		return &e.Copies
	}
	return &e.Cues
}

// heldShare is -1 for an entry that was not examined.
func (e *entry) heldShare() float64 {
	if e.Held.Tried == 0 {
		return -1
	}
	return float64(e.Held.Passed) / float64(e.Held.Tried)
}

func newContest(ctx context.Context, index *patternIndex, patterns []Sample, options Options) *contest {
	count := len(patterns)
	c := &contest{training: training{options, index, ctx}}
	c.examined = evenlySpaced(max(maxExaminedPairs/count, maxProbes), count)
	for _, k := range evenlySpaced(maxProbes, count) {
		noisy := patterns[k].Noisy(probeNoise, Seed(0).For(ForProbes, k))
		c.probes[copyProbes].add(noisy, k)
	}
	for _, k := range evenlySpaced(maxProbes, len(options.Cues)) {
		if cue := options.Cues[k]; index.checkSize(cue) == nil {
			c.probes[cueProbes].add(cue, AnyPattern)
		}
	}
	return c
}

// enter adds a rule. Store is nil for one that this package trains.
func (c *contest) enter(rule Rule, store func() (Candidate, error)) {
	e := &entry{Trial: Trial{Rule: rule, Verdict: NotNeeded}, store: store}
	if store == nil {
		e.store = func() (Candidate, error) {
			options := c.Options
			options.Rule = rule
			memory, err := train(c.ctx, c.patternIndex, options)
			return &onOffCandidate{Memory: memory}, err
		}
	}
	// With more patterns than nodes, a rule that learns by epochs would use them all up for nothing.
	hopeless := rule.record().learnsByEpochs && len(c.patterns) > c.nodes
	if hopeless || rule.Check(c.nodes, len(c.patterns)) != nil {
		e.Verdict = TooLarge
	}
	c.entries = append(c.entries, e)
}

// atMost is the most probes of a kind that an entry may yet prove to bring back.
func (c *contest) atMost(e *entry, kind probeKind) int {
	if e.Verdict == TooLarge {
		return 0
	}
	tally := e.tally(kind)
	return tally.Passed + len(c.probes[kind].cues) - tally.Tried
}

// probe tries an entry on its next probes of a kind, and reports whether there were any.
func (c *contest) probe(e *entry, kind probeKind) bool {
	p, tally := c.probes[kind], e.tally(kind)
	passed := c.try(e, tally, len(p.cues), max(tally.Tried, probeBatch), func(from, to int) ([]bool, error) {
		return e.candidate.ComeBack(c.ctx, p.cues[from:to], p.targets[from:to])
	})
	return passed != nil
}

// examine tries an entry on its next patterns, and reports whether there were any.
func (c *contest) examine(e *entry) bool {
	first := e.Held.Tried
	passed := c.try(e, &e.Held, len(c.examined), examineBatch, func(from, to int) (held []bool, _ error) {
		for _, k := range c.examined[from:to] {
			if err := c.ctx.Err(); err != nil {
				return nil, err
			}
			held = append(held, e.candidate.Holds(k))
		}
		return held, nil
	})
	for number, held := range passed {
		if !held {
			e.unheld = append(e.unheld, c.examined[first+number])
		}
	}
	return passed != nil
}

// try runs the next batch of a total of tests, with a share for each core. It
// adds the results to the tally and returns them, or nil if there are none.
func (c *contest) try(e *entry, tally *Tally, total, batch int, test func(from, to int) ([]bool, error)) []bool {
	first := tally.Tried
	if c.err != nil || first == total {
		return nil
	}
	if e.candidate == nil {
		e.candidate, c.err = e.store()
	}
	if c.err == nil {
		c.err = c.reached(first, total)
	}
	if c.err != nil {
		return nil
	}
	batch = min(batch, total-first)
	shares := make([][]bool, min(cmp.Or(c.Workers, runtime.GOMAXPROCS(0)), batch))
	c.err = c.withoutProgress().job(len(shares)).Each(c.ctx, func(task int) (err error) {
		from, to := span(task, len(shares), batch)
		shares[task], err = test(first+from, first+to)
		return err
	})
	results := slices.Concat(shares...)
	for _, passed := range results {
		tally.Tried++
		if passed {
			tally.Passed++
		}
	}
	return results
}

type onOffCandidate struct {
	*Memory
	spareRuns sync.Pool
}

// borrowRun starts a run from a cue of the right size. It goes back to spareRuns.
func (m *onOffCandidate) borrowRun(cue Sample) *Run {
	run, reused := m.spareRuns.Get().(*Run)
	if !reused {
		return newRun(m.Memory, cue, Dynamics{Update: Sequential, MaxSweeps: DefaultMaxSweeps, NoHistory: true})
	}
	run.start(cue, 0)
	return run
}

func (m *onOffCandidate) Holds(k int) bool {
	run := m.borrowRun(Sample{State: m.patterns[k]})
	defer m.spareRuns.Put(run)
	return run.Status() == Settled
}

func (m *onOffCandidate) ComeBack(ctx context.Context, cues []Sample, targets []int) ([]bool, error) {
	back := make([]bool, len(cues))
	for c, cue := range cues {
		run := m.borrowRun(cue)
		if err := run.Finish(ctx); err != nil {
			return nil, err
		}
		if targets[c] == AnyPattern {
			back[c] = m.find(run.State()) >= 0
		} else {
			back[c] = run.State().Equal(m.patterns[targets[c]])
		}
		m.spareRuns.Put(run)
	}
	return back, nil
}
