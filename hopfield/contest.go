package hopfield

import "context"

// A contest gathers the evidence for [Auto], a batch at a time and only when asked.
// Batches have fixed sizes, so what it gathers does not depend on the number of cores.
type contest struct {
	training
	entries []*entry
	// examined lists the patterns whose stability counts.
	examined []int
	probes   [2][]probe // by kind
	// err is the first failure. After it no more work is done.
	err error
}

const (
	probeBatch   = 12
	examineBatch = 256
)

type probeKind int

const (
	copyProbes probeKind = iota
	cueProbes
)

type probe struct {
	cue    Sample
	target int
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
		c.probes[copyProbes] = append(c.probes[copyProbes], probe{noisy, k})
	}
	for _, k := range evenlySpaced(maxProbes, len(options.Cues)) {
		if cue := options.Cues[k]; cue.Len() == index.nodes {
			c.probes[cueProbes] = append(c.probes[cueProbes], probe{cue, AnyPattern})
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
			return onOffCandidate{memory}, err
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
	return tally.Passed + len(c.probes[kind]) - tally.Tried
}

// probe tries an entry on its next probes of a kind, and reports whether there were any.
func (c *contest) probe(e *entry, kind probeKind) bool {
	probes := c.probes[kind]
	tried, _ := c.try(e, e.tally(kind), len(probes), probeBatch, func(number int) (bool, error) {
		return e.candidate.ComesBack(c.ctx, probes[number].cue, probes[number].target)
	})
	return tried
}

// examine tries an entry on its next patterns, and reports whether there were any.
func (c *contest) examine(e *entry) bool {
	tried, failed := c.try(e, &e.Held, len(c.examined), examineBatch, func(number int) (bool, error) {
		return e.candidate.Holds(c.examined[number]), nil
	})
	for _, number := range failed {
		e.unheld = append(e.unheld, c.examined[number])
	}
	return tried
}

// try runs the next batch of a total of tests, adds them to the tally, and returns the numbers of those that failed.
func (c *contest) try(
	e *entry, tally *Tally, total, batch int, test func(number int) (bool, error),
) (tried bool, failed []int) {
	first := tally.Tried
	if c.err != nil || first == total {
		return false, nil
	}
	if e.candidate == nil {
		e.candidate, c.err = e.store()
	}
	if c.err == nil {
		c.err = c.reached(first, total)
	}
	if c.err != nil {
		return false, nil
	}
	passed := make([]bool, min(batch, total-first))
	job := c.withoutProgress().job(len(passed))
	c.err = job.Each(c.ctx, func(task int) (err error) {
		passed[task], err = test(first + task)
		return err
	})
	for task, ok := range passed {
		if !ok {
			failed = append(failed, first+task)
		}
	}
	tally.Tried += len(passed)
	tally.Passed += len(passed) - len(failed)
	return true, failed
}

type onOffCandidate struct{ *Memory }

func (m onOffCandidate) Holds(k int) bool {
	network := newNetwork(m.Memory)
	network.moveTo(Sample{State: m.patterns[k]})
	return network.tracker.firstUnstable(0, m.nodes) == m.nodes
}

func (m onOffCandidate) ComesBack(ctx context.Context, cue Sample, target int) (bool, error) {
	run, err := m.RecallSample(cue, Dynamics{NoHistory: true})
	if err != nil {
		return false, err
	}
	if err := run.Finish(ctx); err != nil {
		return false, err
	}
	if target == AnyPattern {
		return m.find(run.State()) >= 0, nil
	}
	return run.State().Equal(m.patterns[target]), nil
}
