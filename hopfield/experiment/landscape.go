package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// NoPattern stands in place of the index of a stored pattern.
const NoPattern = -1

// ErrNoEnergy is returned for a memory whose runs do not descend any landscape.
var ErrNoEnergy = errors.New("this rule has no energy to fall, so it has no landscape")

// A Survey asks for the energy landscape around a run.
type Survey struct {
	Memory engine.Memory
	// Patterns are those that the memory stores.
	Patterns []hopfield.Sample
	// Pattern is the index of A. Rival is that of B, or [NoPattern] for the runner-up.
	Pattern, Rival int
	Cue            hopfield.Sample
	Dynamics       hopfield.Dynamics
}

// An EnergyMap is the energy over a [Slice] that passes through a run's cue and, if the run settles, its end.
type EnergyMap struct {
	Slice
	// Pattern and Rival are the indexes of A and B. Where the memory has no second pattern
	// to make a plane with, Rival is [NoPattern], and B is A with half of its nodes flipped.
	Pattern, Rival int
	// Columns and Rows count the flips across and up at each cell.
	Columns, Rows []int
	// Energies has a row after a row, from A on.
	Energies []float64
	// Profile is a path down to A, through the cue to B, and up again. It takes in the end of a run that settles.
	Profile []ProfilePoint
	Trace   Trace
	// Settled is set if the run settles. Outcome names its last state.
	Settled bool
	Outcome hopfield.Outcome
}

// Run takes the cue to its end, and maps the energy around it. Its cells are fewer in a larger memory.
func (s Survey) Run(ctx context.Context) (*EnergyMap, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	s.Dynamics.NoHistory = true
	run, err := s.Memory.Recall(s.Cue, s.Dynamics)
	if err != nil {
		return nil, err
	}
	m := &EnergyMap{Pattern: s.Pattern}
	m.Trace, err = Record(ctx, run)
	if err != nil {
		return nil, err
	}
	m.Settled, m.Outcome = run.Status() == hopfield.Settled, run.Outcome()
	m.Rival = s.chooseRival(run.Sample())
	m.Slice = s.slice(m.Rival)
	stops := []Place{place(m.passThrough(s.asStored(s.Cue)))}
	if m.Settled {
		stops = append(stops, place(m.passThrough(run.Sample())))
	}
	if err := m.measureCells(ctx, s.Memory, s.resolution()); err != nil {
		return nil, err
	}
	if err := m.measureProfile(ctx, s.Memory, stops, 2*s.resolution()); err != nil {
		return nil, err
	}
	return m, nil
}

func place(across, up int) Place { return Place{Across: float64(across), Up: float64(up)} }

func (s Survey) check() error {
	isStored := func(k int) bool { return k >= 0 && k < len(s.Patterns) }
	switch {
	case s.Memory.Rule().Traits().Sequence:
		return ErrNoEnergy
	case !isStored(s.Pattern) || !isStored(s.Rival) && s.Rival != NoPattern:
		return fmt.Errorf("patterns %d and %d are not both among the %d stored", s.Pattern, s.Rival, len(s.Patterns))
	case s.Patterns[s.Pattern].Len() != s.Memory.Nodes():
		return errors.New("the patterns are not those of the memory")
	}
	return nil
}

// SpansPlane reports whether two patterns can be corners of a [Slice]: they are neither equal nor inverses.
func SpansPlane(a, b hopfield.State) bool {
	distance := a.Distance(b)
	return distance > 0 && distance < a.Len()
}

// chooseRival takes the rival asked for, else the other pattern nearest to the run's end if it went astray,
// else the other pattern nearest to the cue.
func (s Survey) chooseRival(end hopfield.Sample) int {
	a := s.Patterns[s.Pattern].State
	if s.Rival != NoPattern && SpansPlane(a, s.Patterns[s.Rival].State) {
		return s.Rival
	}
	near := s.Cue
	if s.Dynamics.Temperature == 0 && SpansPlane(a, end.State) {
		near = end
	}
	rival, least := NoPattern, math.MaxInt
	for k, p := range s.Patterns {
		if distance := near.Distance(p.State); distance < least && SpansPlane(a, p.State) {
			rival, least = k, distance
		}
	}
	return rival
}

func (s Survey) slice(rival int) Slice {
	a := s.asStored(s.Patterns[s.Pattern])
	if rival == NoPattern {
		return newSlice(a, a.Flipped(hopfield.Seed(0).Pick(a.Len(), (a.Len()+1)/2)))
	}
	return newSlice(a, s.asStored(s.Patterns[rival]))
}

// asStored gives a sample as the memory sees it: with levels if it is graded, and else without.
func (s Survey) asStored(sample hopfield.Sample) hopfield.Sample {
	if !s.Memory.Rule().Traits().Graded {
		return hopfield.Sample{State: sample.State, Unknown: sample.Unknown}
	}
	if sample.Levels == nil {
		levels := make(hopfield.Levels, sample.Len())
		for i := range levels {
			levels[i] = invertedIf(sample.State.On(i), 0)
		}
		sample.Levels = levels
	}
	return sample
}

// resolution is the cells a side that keep the work, which grows with nodes and patterns, about level.
func (s Survey) resolution() int {
	const coarsest, finest, leastPatterns = 13, 81, 16
	budget := 1.5e9
	if s.Memory.Rule().Traits().Graded {
		budget = 1e8
	}
	perCell := float64(s.Memory.Nodes()) * float64(max(len(s.Patterns), leastPatterns))
	return min(max(int(math.Sqrt(budget/perCell)), coarsest), finest)
}

func (m *EnergyMap) measureCells(ctx context.Context, memory engine.Memory, resolution int) error {
	m.Columns, m.Rows = m.across.ticks(resolution), m.up.ticks(resolution)
	columns, states := make([]axisState, len(m.Columns)), make([]hopfield.Sample, len(m.Columns))
	for x, count := range m.Columns {
		columns[x] = m.across.at(count)
	}
	for _, count := range m.Rows {
		row := m.up.at(count)
		for x, column := range columns {
			states[x] = m.join(column, row)
		}
		energies, err := memory.Energies(ctx, states)
		if err != nil {
			return err
		}
		m.Energies = append(m.Energies, energies...)
	}
	return nil
}
