package experiment

import (
	"context"
	"sync"

	"example.com/hopnet/hopfield"
)

// A Sweep takes one measure at each value of one variable, for each rule.
type Sweep struct {
	Setup
	Rules   []hopfield.Rule
	Vary    Variable
	Values  []float64
	Measure Measure
	// Trials is the number of repeats at each point. Each draws fresh random
	// patterns, damage and noise.
	Trials int
	// Cues is how many of the stored patterns a trial cues. Zero means all.
	Cues int
	// Workers caps the cores used. Zero means all.
	Workers int
}

// A Point is the mean of the trials at one value.
type Point struct {
	X, Y float64
	// Low and High bound the 95% interval of the mean. One trial leaves them NaN.
	Low, High float64
	// Theory is the predicted Y, or NaN where none is known.
	Theory float64
}

// A Series holds the finished points of one rule, in the order of the values.
type Series struct {
	Rule   hopfield.Rule
	Points []Point
}

// A Result is a sweep's measurements so far.
type Result struct {
	Series []Series
	// Done is the share of the trials that have finished.
	Done float64
}

// Partial reports whether points are missing.
func (r Result) Partial() bool { return r.Done < 1 }

// A tally gathers the trials of one point.
type tally struct {
	setup Setup
	// memory trains once for all trials, if they would all train alike.
	memory func() (*hopfield.Memory, error)
	scores []float64
	count  int
	point  Point
}

// Run measures the sweep. Observe, if not nil, gets the result so far whenever
// that has visibly grown. If ctx ends, the finished points come with its error.
func (s Sweep) Run(ctx context.Context, observe func(Result)) (Result, error) {
	if err := s.Check(); err != nil {
		return Result{}, err
	}
	// Rules take turns, so that their curves fill in side by side.
	var tallies []*tally
	for _, x := range s.Values {
		for _, rule := range s.Rules {
			t := &tally{setup: s.at(rule, x), point: Point{X: x, Theory: s.Theory(rule, x)}}
			if t.setup.Patterns != nil && rule != hopfield.Gaussian {
				t.memory = sync.OnceValues(func() (*hopfield.Memory, error) {
					return hopfield.Store(ctx, t.setup.Patterns, t.setup.Options)
				})
			}
			tallies = append(tallies, t)
		}
	}
	done, total := 0, len(tallies)*s.Trials
	err := parallel(ctx, total, s.affordableWorkers(),
		func(ctx context.Context, task int) (float64, error) {
			t := tallies[task/s.Trials]
			return s.trial(ctx, t.setup, t.memory, s.Seed.For(hopfield.ForTrial, task%s.Trials))
		},
		func(task int, score float64) {
			t := tallies[task/s.Trials]
			t.add(task%s.Trials, s.Trials, score, s.observations(t.setup), s.Measure)
			if done++; observe != nil && (t.count == s.Trials || done%(total/200+1) == 0) {
				observe(s.result(tallies, done))
			}
		})
	return s.result(tallies, done), err
}

func (t *tally) add(trial, trials int, score, observations float64, measure Measure) {
	if t.scores == nil {
		t.scores = make([]float64, trials)
	}
	t.scores[trial] = score
	if t.count++; t.count < trials {
		return
	}
	t.point.Y, t.point.Low, t.point.High = meanInterval(t.scores, observations, measure.least())
	t.scores, t.memory = nil, nil
}

func (s Sweep) result(tallies []*tally, done int) Result {
	r := Result{Series: make([]Series, len(s.Rules)), Done: float64(done) / float64(len(tallies)*s.Trials)}
	for i, t := range tallies {
		series := &r.Series[i%len(s.Rules)]
		series.Rule = t.setup.Options.Rule
		if t.count == s.Trials {
			series.Points = append(series.Points, t.point)
		}
	}
	return r
}
