package experiment

import (
	"cmp"
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/internal/portable"
	"example.com/hopnet/internal/parallel"
)

// A Measure scores one cue. A trial's score is the mean over its cues.
// In a sequence, "the pattern" is the one that is due.
type Measure string

// The measures.
const (
	// Recall is 1 if [Classifier.Judge] finds that the run succeeded.
	Recall Measure = "recall"
	// Overlap is the final overlap with the pattern or, above temperature 0, the mean of the
	// overlaps after each sweep. Between greys it is [hopfield.Sample.LevelOverlap].
	Overlap Measure = "overlap"
	// Stable is 1 if the pattern is a fixed point or, in a sequence, leads exactly to the next.
	Stable Measure = "stable"
	// Error is the share of the nodes that one update from the pattern would get wrong.
	Error Measure = "error"
)

// Measures lists the measures.
func Measures() []Measure { return []Measure{Recall, Overlap, Stable, Error} }

// Runs reports whether the measure runs the network from a cue. If not, it
// looks at the clean pattern, and damage and dynamics play no part.
func (m Measure) Runs() bool { return m == Recall || m == Overlap }

// summarise makes a point of the scores of all of a setup's trials.
func (m Measure) summarise(s Setup, scores []float64) Point {
	// Each score is the mean of so many observations, and lies from least to 1.
	observations, least := float64(s.cues()), 0.0
	switch nodes, _ := s.size(); {
	case m == Error:
		observations *= float64(nodes)
	case m == Overlap && s.Dynamics.Temperature > 0:
		observations *= float64(cmp.Or(s.Dynamics.MaxSweeps, hopfield.DefaultMaxSweeps))
	}
	if m == Overlap {
		least = -1
	}
	mean, low, high := meanInterval(scores, observations, least)
	return Point{Finished: true, Mean: mean, Low: low, High: high}
}

// isCertain reports whether nothing in a trial is left to chance.
func (m Measure) isCertain(s Setup) bool {
	runsAlike := s.Damage == nil && RunsAlike(s.Dynamics)
	return s.trainsOnce() && s.Degrade == 0 && (runsAlike || !m.Runs())
}

// RunsAlike reports whether the runs from a cue go the same way whatever their seeds.
func RunsAlike(d hopfield.Dynamics) bool {
	return !d.IsWarm() && d.Update != hopfield.Shuffled && d.Update != hopfield.Random
}

// trial cuts a memory's weights, and returns the mean score of its cues. It may use so many cores.
func (m Measure) trial(ctx context.Context, s Setup, intact engine.Memory, number, workers int) (float64, error) {
	seed := s.trialSeed(number)
	memory, err := intact.Degraded(ctx, hopfield.Damage{Share: s.Degrade, Directed: s.Options.Directed, Seed: seed})
	if err != nil {
		return 0, err
	}
	dynamics, damage := s.Dynamics, s.Damage
	if !m.Runs() {
		dynamics, damage = hopfield.Dynamics{}, nil
	}
	dynamics.NoHistory = true
	c, patterns := Classifier{Memory: memory, Classes: s.Classes, Unnamed: s.Classes == nil}, memory.Patterns()
	cue := func(k int) LabelledCue { // One seed serves both its damage and its run.
		cue := LabelledCue{Sample: patterns[k], Seed: seed.For(hopfield.ForNoise, k), Class: c.ClassOf(k)}
		if damage != nil {
			cue.Sample = damage(cue.Sample, cue.Seed)
		}
		return cue
	}
	unclassed := Classifier{Memory: memory} // No measure needs a rival of another class, which is slower to find.
	scores, firstCue := make([]float64, s.cues()), s.FirstCue
	err = parallel.OverStates(len(scores), memory.Nodes(), workers).EachBatch(ctx, func(first, end int) error {
		return unclassed.RecallEach(ctx, firstCue+first, firstCue+end, cue, dynamics, func(a Attempt) (err error) {
			scores[a.Number-firstCue], err = m.score(ctx, &c, &a, dynamics.Temperature > 0)
			return err
		})
	})
	return portable.Sum(scores) / float64(len(scores)), err
}

// score measures a run from the cue that was made of the pattern with its number.
func (m Measure) score(ctx context.Context, c *Classifier, a *Attempt, isHot bool) (float64, error) {
	switch {
	case m == Error:
		return float64(a.wrongAfterOneUpdate(c.Memory)) / float64(c.Memory.Nodes()), nil
	case m == Stable:
		return oneIf(a.wrongAfterOneUpdate(c.Memory) == 0), nil
	case m == Overlap && isHot:
		return a.meanOverlap(ctx, c.Memory)
	}
	if err := a.Finish(ctx); err != nil {
		return 0, err
	}
	if m == Overlap {
		return a.overlap(c.Memory), nil
	}
	verdict, _ := c.Judge(a.Cue, a.Run)
	return oneIf(verdict.Succeeded()), nil
}

func (a *Attempt) wrongAfterOneUpdate(memory engine.Memory) int {
	if next := memory.Kind().Due(a.Number, 1); next != a.Number {
		return a.Sample().Flipped(a.Unstable()).Distance(memory.Patterns()[next].State)
	}
	return a.Unstable().Active()
}

func (a *Attempt) meanOverlap(ctx context.Context, memory engine.Memory) (float64, error) {
	total := 0.0
	for a.Status() == hopfield.Running {
		if err := a.Seek(ctx, a.Steps()+a.StepsPerSweep()); err != nil {
			return 0, err
		}
		total += a.overlap(memory)
	}
	return total / float64(a.Sweeps()), nil
}

func (a *Attempt) overlap(memory engine.Memory) float64 {
	return memory.Overlap(a.Sample(), memory.Kind().Due(a.Number, a.Sweeps()))
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
