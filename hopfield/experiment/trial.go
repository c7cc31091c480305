package experiment

import (
	"cmp"
	"context"

	"example.com/hopnet/hopfield"
)

// A Measure scores one cue. A trial's score is the mean over its cues.
type Measure string

// The measures.
const (
	// Recall is 1 if the run ends exactly on the pattern.
	Recall Measure = "recall"
	// Overlap is the final overlap with the pattern or, above temperature 0,
	// the mean of the overlaps after each sweep.
	Overlap Measure = "overlap"
	// Stable is 1 if the pattern is a fixed point.
	Stable Measure = "stable"
	// Error is the share of the pattern's nodes that one update would flip.
	Error Measure = "error"
)

// Measures lists the measures.
func Measures() []Measure { return []Measure{Recall, Overlap, Stable, Error} }

// Runs reports whether the measure runs the network from a cue. If not, it
// looks at the clean pattern, and noise and dynamics play no part.
func (m Measure) Runs() bool { return m == Recall || m == Overlap }

func (m Measure) least() float64 {
	if m == Overlap {
		return -1
	}
	return 0
}

// observations counts what a trial's score is the mean of.
func (s Sweep) observations(p Setup) float64 {
	cues := float64(s.cues(p))
	switch {
	case s.Measure == Error:
		return cues * float64(p.Nodes)
	case s.Measure == Overlap && p.Dynamics.Temperature > 0:
		return cues * float64(cmp.Or(p.Dynamics.MaxSweeps, 100))
	}
	return cues
}

// trial stores, damages and cues. If trained is not nil it stands in for the storing.
func (s Sweep) trial(ctx context.Context, p Setup, trained func() (*hopfield.Memory, error), seed hopfield.Seed) (float64, error) {
	if p.Patterns == nil {
		p.Patterns = hopfield.RandomPatterns(p.Nodes, p.Count, p.Activity, seed)
	}
	if trained == nil {
		p.Options.Seed = seed
		trained = func() (*hopfield.Memory, error) { return hopfield.Store(ctx, p.Patterns, p.Options) }
	}
	if !s.Measure.Runs() {
		p.Noise = 0
	}
	memory, err := trained()
	if err != nil {
		return 0, err
	}
	memory, err = memory.Degraded(ctx, hopfield.Damage{Share: p.Degrade, Directed: p.Options.Directed, Seed: seed})
	if err != nil {
		return 0, err
	}
	run, err := memory.Recall(p.Patterns[0], p.Dynamics)
	if err != nil {
		return 0, err
	}
	total := 0.0
	for k, pattern := range p.Patterns[:s.cues(p)] {
		cueSeed := seed.For(hopfield.ForNoise, k)
		if err := run.Restart(pattern.Noisy(p.Noise, cueSeed), cueSeed); err != nil {
			return 0, err
		}
		score, err := s.Measure.score(ctx, run, pattern, p.Dynamics.Temperature > 0)
		if err != nil {
			return 0, err
		}
		total += score
	}
	return total / float64(s.cues(p)), nil
}

func (m Measure) score(ctx context.Context, run *hopfield.Run, pattern hopfield.State, hot bool) (float64, error) {
	switch {
	case m == Error:
		return float64(run.Unstable().Active()) / float64(pattern.Len()), ctx.Err()
	case m == Stable:
		return oneIf(run.Unstable().Active() == 0), ctx.Err()
	case m == Overlap && hot:
		total := 0.0
		for run.Status() == hopfield.Running {
			if err := run.Seek(ctx, run.Steps()+run.StepsPerSweep()); err != nil {
				return 0, err
			}
			total += run.State().Overlap(pattern)
		}
		return total / float64(run.Sweeps()), nil
	}
	if err := run.Finish(ctx); err != nil {
		return 0, err
	}
	if m == Overlap {
		return run.State().Overlap(pattern), ctx.Err()
	}
	return oneIf(run.State().Equal(pattern)), ctx.Err()
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
