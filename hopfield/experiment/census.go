package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/parallel"
)

// MaxExhaustiveNodes is the largest network whose every state a census tries.
const MaxExhaustiveNodes = 20

// mostAfterCancel bounds the list of a census that is cut short, so that it returns promptly.
const mostAfterCancel = 1000

// A Census runs a memory from many on/off starting states and counts where they end.
type Census struct {
	Memory   engine.Memory
	Dynamics hopfield.Dynamics
	// Samples is the number of random starts in a network too large to exhaust.
	Samples int
	// Most caps the attractors listed. Zero means all.
	Most int
	// Workers caps the cores used. Zero means all.
	Workers int
}

// An Attractor is a fixed point or a cycle.
type Attractor struct {
	// Sample is the fixed point, or the cycle's first state in the order of [hopfield.State.Compare].
	hopfield.Sample
	// Outcome names that state in terms of the stored patterns.
	Outcome hopfield.Outcome
	Period  int
	Energy  float64
	// Starts counts the starting states that ended here.
	Starts int
}

// A CensusResult is what a census found.
type CensusResult struct {
	// Attractors come with the widest basin first. They are the first of those Found.
	Attractors []Attractor
	Found      int
	// Exhaustive is set if every state of the network was a start.
	Exhaustive bool
	// Starts counts the runs made, of the Planned. Unfinished of them hit the sweep limit.
	Starts, Planned, Unfinished int
}

// Share is the part of the starts that ended on an attractor.
func (r CensusResult) Share(a Attractor) float64 { return float64(a.Starts) / float64(r.Starts) }

// Partial reports whether the census was cut short.
func (r CensusResult) Partial() bool { return r.Starts < r.Planned }

func (c Census) isExhaustive() bool { return c.Memory.Nodes() <= MaxExhaustiveNodes }

// IsCertain reports whether the census leaves nothing to chance, so that its seed plays no part.
func (c Census) IsCertain() bool { return c.isExhaustive() && RunsAlike(c.Dynamics) }

// Starts returns the number of runs that the census makes.
func (c Census) Starts() int {
	if c.isExhaustive() {
		return 1 << c.Memory.Nodes()
	}
	return c.Samples
}

// Check reports why the census cannot be taken, if it cannot.
func (c Census) Check() error {
	const maxBits = 1 << 29 // Every sample may be an attractor to keep.
	nodes := c.Memory.Nodes()
	mostSamples := maxBits / nodes
	if c.Memory.Rule().Traits().Graded {
		mostSamples /= 8
	}
	mostSamples = min(mostSamples, MaxTrials)
	switch {
	case c.Dynamics.IsWarm():
		return errors.New("attractors exist only at temperature 0")
	case c.Dynamics.Clamp:
		return errors.New("every node of a start is known, so under a clamp none could change; turn it off")
	case !c.isExhaustive() && (c.Samples < 1 || c.Samples > mostSamples):
		return fmt.Errorf("%d nodes allow from 1 to %d samples", nodes, mostSamples)
	}
	return nil
}

// Run takes the census. Progress may be nil. If ctx ends, what was counted comes with its error,
// and at most 1,000 attractors are listed.
func (c Census) Run(ctx context.Context, progress func(done float64)) (CensusResult, error) {
	if err := c.Check(); err != nil {
		return CensusResult{}, err
	}
	result, batch := CensusResult{Planned: c.Starts()}, 8
	if c.isExhaustive() {
		batch = 1024
	}
	c.Dynamics.NoHistory = true
	all := basins{}
	follow := func(first, end int) (basins, error) { return c.follow(ctx, first, end) }
	job := parallel.Job{Tasks: result.Planned, Batch: batch, Workers: c.Workers}
	err := parallel.InOrder(ctx, job, follow, func(some basins) error {
		size := min(batch, result.Planned-result.Starts)
		result.Starts += size
		result.Unfinished += size
		for key, more := range some {
			result.Unfinished -= int(more.starts)
			all.add(key, more)
		}
		if progress != nil {
			progress(float64(result.Starts) / float64(result.Planned))
		}
		return nil
	})
	result.Exhaustive = c.isExhaustive() && !result.Partial()
	ends := slices.Collect(maps.Values(all))
	if c.Memory.Rule().Traits().Graded {
		ends = joinNeighbours(ends)
	}
	result.Found = len(ends)
	most := min(cmp.Or(c.Most, result.Found), result.Found)
	if err == nil {
		result.Attractors = widest(ends, most)
		err = c.name(ctx, result.Attractors)
	}
	if err != nil {
		result.Attractors = widest(ends, min(most, mostAfterCancel))
		err = errors.Join(err, c.name(context.WithoutCancel(ctx), result.Attractors))
	}
	return result, err
}

// name fills in the outcomes. That can take longer than finding the attractors did.
func (c Census) name(ctx context.Context, attractors []Attractor) error {
	cue := func(i int) LabelledCue { return LabelledCue{Sample: attractors[i].Sample} }
	return parallel.OverStates(len(attractors), c.Memory.Nodes(), c.Workers).EachBatch(ctx, func(first, end int) error {
		return Classifier{Memory: c.Memory}.RecallEach(ctx, first, end, cue, c.Dynamics, func(a Attempt) error {
			attractors[a.Number].Outcome = a.Outcome()
			return nil
		})
	})
}

// follow runs from the starts numbered from first up to end. A run that hits the limit is in no basin.
func (c Census) follow(ctx context.Context, first, end int) (basins, error) {
	found := basins{}
	start := hopfield.Sample{State: hopfield.NewState(c.Memory.Nodes())}
	run, err := c.Memory.Recall(start, c.Dynamics)
	if err != nil {
		return found, err
	}
	for number := first; number < end; number++ {
		seed := c.Dynamics.Seed.For(hopfield.ForTrial, number)
		if c.isExhaustive() {
			for i := range start.Len() {
				start.State.Set(i, number>>i&1 == 1)
			}
		} else {
			start.State = hopfield.RandomState(start.Len(), 0.5, seed)
		}
		if err := errors.Join(run.Restart(start, seed), run.Finish(ctx), ctx.Err()); err != nil {
			return found, err
		}
		if run.Status() == hopfield.Limit {
			continue
		}
		end, err := basinOf(ctx, run, seed)
		if err != nil {
			return found, err
		}
		found.add(end.key(), end)
	}
	return found, nil
}

// basinOf names where a run has stopped. It goes round a cycle once more,
// to name it the same way wherever it was entered.
func basinOf(ctx context.Context, run engine.Run, seed hopfield.Seed) (*basin, error) {
	end, period := run.Sample().Clone(), max(run.Period(), 1)
	b := &basin{state: end.State, energy: run.Energy(), period: int32(period), starts: 1}
	b.levels = slices.Concat(end.Levels, end.Colours)
	if b.period == 1 {
		return b, nil
	}
	err := run.Restart(hopfield.Sample{State: b.state}, seed)
	for sweep := 1; sweep < int(b.period) && err == nil; sweep++ {
		err = run.Seek(ctx, sweep*run.StepsPerSweep())
		if state := run.Sample().State; state.Compare(b.state) < 0 {
			b.state, b.energy = state.Clone(), run.Energy()
		}
	}
	return b, err
}
