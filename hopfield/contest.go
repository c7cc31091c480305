package hopfield

import (
	"context"
	"sync"

	"example.com/hopnet/hopfield/internal/weights"
	"example.com/hopnet/internal/parallel"
)

// A contest gathers the evidence for [Auto], a batch at a time and only when asked.
// Batches have set sizes, so what it gathers does not depend on the number of cores.
type contest struct {
	storedPatterns
	ctx     context.Context
	options Options
	entries []*entry
	// examined lists the patterns whose stability counts, and probed those whose noisy copies are run.
	examined, probed []int
	// err is the first failure. After it no more work is done.
	err error
}

const (
	maxProbes  = 100
	probeNoise = 0.2
	// maxExaminedPairs bounds the patterns examined times the patterns stored.
	maxExaminedPairs = 1 << 24
	// probeBatch is the size of the first batch of probes. Each later one is as large as all before it.
	probeBatch   = 12
	examineBatch = 256
)

// An entry is a rule in the contest.
type entry struct {
	Trial
	memory    *Memory // nil until it is needed
	spareRuns sync.Pool
	unheld    []int
}

// isOut reports whether the entry is not to be tried at all.
func (e *entry) isOut() bool { return e.Standing == TooLarge || e.Standing == PassedOver }

// heldShare is -1 for an entry that was not examined.
func (e *entry) heldShare() float64 {
	if e.Held.Tried == 0 {
		return -1
	}
	return float64(e.Held.Passed) / float64(e.Held.Tried)
}

// borrowRun starts a run that goes back to spareRuns.
func (e *entry) borrowRun(cue State) *Run {
	run, reused := e.spareRuns.Get().(*Run)
	if !reused {
		run = newRun(e.memory, Dynamics{Update: Sequential, MaxSweeps: DefaultMaxSweeps, NoHistory: true})
	}
	run.start(Sample{State: cue}, 0, nil)
	return run
}

func newContest(ctx context.Context, stored storedPatterns, options Options, rules ...Rule) *contest {
	count, nodes := len(stored.patterns), stored.index.Nodes
	c := &contest{
		storedPatterns: stored,
		ctx:            ctx,
		options:        options,
		examined:       weights.EvenlySpaced(max(maxExaminedPairs/count, maxProbes), count),
		probed:         weights.EvenlySpaced(maxProbes, count),
	}
	for _, rule := range rules {
		e := &entry{Trial: Trial{Rule: rule}}
		// With more patterns than nodes, a rule that learns by epochs would use them all up for nothing.
		isHopeless := rule.record().learnsByEpochs && count > nodes
		switch {
		case !options.Allow(rule):
			e.Standing = PassedOver
		case isHopeless || rule.Check(nodes, count) != nil:
			e.Standing = TooLarge
		}
		c.entries = append(c.entries, e)
	}
	return c
}

// atMost is the most copies that an entry may yet prove to bring back.
func (c *contest) atMost(e *entry) int {
	if e.isOut() {
		return 0
	}
	return e.Copies.Passed + len(c.probed) - e.Copies.Tried
}

// probe tries an entry on its next noisy copies, and reports whether there were any.
func (c *contest) probe(e *entry) bool {
	_, tested := c.try(e, &e.Copies, c.probed, max(e.Copies.Tried, probeBatch), func(k int) (bool, error) {
		run := e.borrowRun(c.patterns[k].Noisy(probeNoise, Seed(0).For(ForProbes, k)))
		defer e.spareRuns.Put(run)
		err := run.Finish(c.ctx)
		reached, ok := run.Reached()
		return ok && c.patterns[reached].Equal(c.patterns[k]), err
	})
	return tested
}

// examine tries an entry on its next patterns, and reports whether there were any.
func (c *contest) examine(e *entry) bool {
	unheld, tested := c.try(e, &e.Held, c.examined, examineBatch, func(k int) (bool, error) {
		run := e.borrowRun(c.patterns[k])
		defer e.spareRuns.Put(run)
		return run.Status() == Settled, nil
	})
	e.unheld = append(e.unheld, unheld...)
	return tested
}

// try tests an entry on the next batch of a list of patterns, and adds the results to the tally.
// It returns the patterns that failed, and whether any were left to test.
func (c *contest) try(
	e *entry, tally *Tally, patterns []int, batch int, passes func(pattern int) (bool, error),
) (failed []int, tested bool) {
	if c.err != nil || tally.Tried == len(patterns) {
		return nil, false
	}
	if e.memory == nil {
		options := c.options
		options.Rule = e.Rule
		e.memory, c.err = train(c.ctx, c.storedPatterns, options)
	}
	if c.err != nil {
		return nil, false
	}
	if c.options.Progress != nil {
		c.options.Progress(float64(tally.Tried) / float64(len(patterns)))
	}
	patterns = patterns[tally.Tried:min(tally.Tried+batch, len(patterns))]
	passed := make([]bool, len(patterns))
	c.err = parallel.Job{Tasks: len(patterns), Workers: c.options.Workers}.Each(c.ctx, func(task int) (err error) {
		passed[task], err = passes(patterns[task])
		return err
	})
	for task, k := range patterns {
		if !passed[task] {
			failed = append(failed, k)
		}
	}
	tally.Tried += len(patterns)
	tally.Passed += len(patterns) - len(failed)
	return failed, true
}
