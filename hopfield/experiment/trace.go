package experiment

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// A Snapshot is a run after one of its steps.
type Snapshot struct {
	// Flips counts the changes to nodes so far.
	Step, Flips int
	Energy      float64
	Sample      hopfield.Sample
}

// A Trace is snapshots of a run, from its cue to its end. A short run has one for every step. In
// a long one they thin out, so that any start of it can be plotted from a few hundred.
type Trace []Snapshot

// Record takes a new run to its end.
func Record(ctx context.Context, run engine.Run) (Trace, error) {
	resolution := 256
	// A level takes eight times the room of a bit.
	if levels := len(run.Sample().Levels) + len(run.Sample().Colours); levels > 0 {
		const bytesPerSweep = 2 << 20
		resolution = min(max(bytesPerSweep/levels, 16), resolution)
	}
	var trace Trace
	var state hopfield.Sample
	flips := -1
	for {
		if run.Flips() != flips {
			state, flips = run.Sample().Clone(), run.Flips()
		}
		trace = append(trace, Snapshot{Step: run.Steps(), Flips: flips, Energy: run.Energy(), Sample: state})
		if run.Status() != hopfield.Running {
			return trace, nil
		}
		stride := max(run.Steps(), run.StepsPerSweep()) / resolution
		if err := run.Seek(ctx, run.Steps()+max(stride, 1)); err != nil {
			return nil, err
		}
	}
}

// Before counts the snapshots that come before a step.
func (t Trace) Before(step int) int {
	return sort.Search(len(t), func(i int) bool { return t[i].Step >= step })
}

// lowest returns the first of the snapshots that have the least energy.
func (t Trace) lowest() Snapshot {
	return slices.MinFunc(t, func(a, b Snapshot) int { return cmp.Compare(a.Energy, b.Energy) })
}

// Overlaps gives the overlap of each snapshot with a stored pattern.
func (t Trace) Overlaps(memory engine.Memory, pattern int) []float64 {
	overlaps := make([]float64, len(t))
	for i, snapshot := range t {
		overlaps[i] = memory.Overlap(snapshot.Sample, pattern)
	}
	return overlaps
}

// Leaders picks at most count patterns that tell a run's story, and returns their indexes in order. It
// takes the wanted one, the nearest to the end, those that lead on the way, and then the others near the end.
func (t Trace) Leaders(memory engine.Memory, wanted, count int) []int {
	const mostSnapshots = 128
	closeness := make([]float64, len(memory.Patterns()))
	for k := range closeness {
		closeness[k] = math.Abs(memory.Overlap(t[len(t)-1].Sample, k))
	}
	atEnd := sortedIndexes(len(closeness), func(a, b int) int { return cmp.Compare(closeness[b], closeness[a]) })
	leaders := []int{wanted}
	add := func(k int) {
		if len(leaders) < count && !slices.Contains(leaders, k) {
			leaders = append(leaders, k)
		}
	}
	add(atEnd[0])
	for i := 0; i < len(t) && len(leaders) < count; i += len(t)/mostSnapshots + 1 {
		nearest, _ := engine.NearestOnOff(memory.Patterns(), hopfield.Sample{State: t[i].Sample.State}, nil)
		add(nearest)
	}
	for _, k := range atEnd[:min(count, len(atEnd))] {
		add(k)
	}
	slices.Sort(leaders)
	return leaders
}
