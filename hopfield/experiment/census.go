package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/hopnet/hopfield"
)

// MaxExhaustiveNodes is the largest network whose every state a census tries.
const MaxExhaustiveNodes = 20

// A Census runs a memory from many starting states and counts where they end.
type Census struct {
	Memory   *hopfield.Memory
	Dynamics hopfield.Dynamics
	// Samples is the number of random starts in a network too large to exhaust.
	Samples int
	// Workers caps the cores used. Zero means all.
	Workers int
}

// An Attractor is a fixed point or a cycle.
type Attractor struct {
	// State is the fixed point, or the cycle's first state in the order of [hopfield.State.Compare].
	State  hopfield.State
	Period int
	Energy float64
	// Starts counts the starting states that ended here.
	Starts int
}

// A Landscape is what a census found.
type Landscape struct {
	// Attractors come with the widest basin first.
	Attractors []Attractor
	// Exhaustive is set if every state of the network was a start.
	Exhaustive bool
	// Starts counts the runs made, of the Planned. Unfinished of them hit the sweep limit.
	Starts, Planned, Unfinished int
}

// Share is the part of the starts that ended on an attractor.
func (l Landscape) Share(a Attractor) float64 { return float64(a.Starts) / float64(l.Starts) }

// Partial reports whether the census was cut short.
func (l Landscape) Partial() bool { return l.Starts < l.Planned }

// A catch is what one batch of starts reached, by state. Unfinished runs are under "".
type catch map[string]Attractor

func (c catch) add(key string, a Attractor) {
	a.Starts += c[key].Starts
	c[key] = a
}

// Run takes the census. Progress may be nil. If ctx ends, what was counted comes with its error.
func (c Census) Run(ctx context.Context, progress func(done float64)) (Landscape, error) {
	const maxSampledNodes = 1 << 29 // Every sample may be an attractor to keep.
	n := c.Memory.Nodes()
	l, batch := Landscape{Planned: c.Samples}, 8
	switch {
	case c.Dynamics.Temperature > 0:
		return l, errors.New("attractors exist only at temperature 0")
	case n <= MaxExhaustiveNodes:
		l.Planned, batch = 1<<n, 1024
	case c.Samples < 1 || c.Samples > min(MaxTrials, maxSampledNodes/n):
		return l, fmt.Errorf("%d nodes allow from 1 to %d samples", n, min(MaxTrials, maxSampledNodes/n))
	}
	c.Dynamics.NoHistory = true
	all := catch{}
	err := parallel(ctx, (l.Planned+batch-1)/batch, c.Workers,
		func(ctx context.Context, task int) (catch, error) {
			return c.try(ctx, task*batch, min((task+1)*batch, l.Planned))
		},
		func(_ int, caught catch) {
			for key, a := range caught {
				all.add(key, a)
				l.Starts += a.Starts
			}
			if progress != nil {
				progress(float64(l.Starts) / float64(l.Planned))
			}
		})
	l.Exhaustive, l.Unfinished = n <= MaxExhaustiveNodes && !l.Partial(), all[""].Starts
	delete(all, "")
	l.Attractors = slices.SortedFunc(maps.Values(all), func(a, b Attractor) int {
		return cmp.Or(cmp.Compare(b.Starts, a.Starts), cmp.Compare(a.Energy, b.Energy), a.State.Compare(b.State))
	})
	return l, err
}

func (c Census) try(ctx context.Context, from, to int) (catch, error) {
	n := c.Memory.Nodes()
	start := hopfield.NewState(n)
	run, err := c.Memory.Recall(start, c.Dynamics)
	if err != nil {
		return nil, err
	}
	caught := catch{}
	for number := from; number < to; number++ {
		seed := c.Dynamics.Seed.For(hopfield.ForTrial, number)
		if n > MaxExhaustiveNodes {
			start = hopfield.RandomState(n, 0.5, seed)
		} else {
			for i := range n {
				start.Set(i, number>>i&1 == 1)
			}
		}
		a, err := attractorOf(ctx, run, start, seed)
		if err != nil {
			return nil, err
		}
		caught.add(a.State.String(), a)
	}
	return caught, nil
}

// attractorOf follows one start. A run that hits the limit gives an empty state.
func attractorOf(ctx context.Context, run *hopfield.Run, start hopfield.State, seed hopfield.Seed) (Attractor, error) {
	if err := errors.Join(run.Restart(start, seed), run.Finish(ctx)); err != nil || run.Status() == hopfield.Limit {
		return Attractor{Starts: 1}, err
	}
	a := Attractor{State: run.State().Clone(), Period: max(run.Period(), 1), Energy: run.Energy(), Starts: 1}
	if a.Period == 1 {
		return a, ctx.Err()
	}
	// Go round once more, to name the cycle the same way wherever it was entered.
	err := run.Restart(a.State, seed)
	for sweep := 1; sweep < a.Period && err == nil; sweep++ {
		err = run.Seek(ctx, sweep*run.StepsPerSweep())
		if run.State().Compare(a.State) < 0 {
			a.State, a.Energy = run.State().Clone(), run.Energy()
		}
	}
	return a, err
}
