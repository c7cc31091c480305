package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// ErrNoEnergy is returned for a memory whose runs do not descend any landscape.
var ErrNoEnergy = errors.New("this rule has no energy to fall, so it has no landscape")

// A Survey asks for the energy landscape around a run.
type Survey struct {
	Memory engine.Memory
	// Pattern is the index of the run's own pattern, or [None] for the one nearest to its end.
	// Rival is that of the pattern to set beside it, or [None] for the runner-up.
	Pattern, Rival int
	Cue            hopfield.Sample
	Dynamics       hopfield.Dynamics
}

// A Landscape is the energy along one path through states. The path goes from one stored pattern to the next, a
// few nodes at a time. Between two of them it passes through the run's cue, and falls to where the run does.
type Landscape struct {
	TracedRun
	// Rival is the index of the pattern beside the run's own, or [None] if no other is stored.
	Rival int
	// Ground is the path, from left to right.
	Ground []GroundPoint
	// Valleys are the stored patterns on it, from left to right.
	Valleys []Valley
	// Cue and Bottom index the points at which the run starts, and is at its lowest.
	Cue, Bottom int
}

// A GroundPoint is a state on the path of a [Landscape].
type GroundPoint struct {
	// Along is not to scale: any two neighbouring patterns are 1 apart, unless the run lies between them.
	Along, Energy float64
}

// A Valley is a stored pattern, and the index of its point.
type Valley struct{ Pattern, Point int }

// A TracedRun is the run of a [Survey], taken to its end.
type TracedRun struct {
	// Pattern is the index of the run's own pattern, and Nearest that of the one nearest to its end.
	Pattern, Nearest int
	Trace            Trace
	// Settled is set if the run settles, and Outcome then names its last state.
	Settled bool
	Outcome hopfield.Outcome
}

// Trace takes the cue to its end, and maps nothing.
func (s Survey) Trace(ctx context.Context) (TracedRun, error) {
	count := len(s.Memory.Patterns())
	if count == 0 || min(s.Pattern, s.Rival) < None || max(s.Pattern, s.Rival) >= count {
		return TracedRun{}, fmt.Errorf("patterns %d and %d are not both among the %d stored", s.Pattern, s.Rival, count)
	}
	s.Dynamics.NoHistory = true
	run, err := s.Memory.Recall(s.Cue, s.Dynamics)
	if err != nil {
		return TracedRun{}, err
	}
	trace, err := Record(ctx, run)
	if err != nil {
		return TracedRun{}, err
	}
	traced := TracedRun{Pattern: s.Pattern, Trace: trace, Settled: run.Status() == hopfield.Settled}
	traced.Nearest, _ = run.Nearest()
	if traced.Settled {
		traced.Outcome = run.Outcome()
	}
	if traced.Pattern == None {
		traced.Pattern = traced.Nearest
	}
	return traced, nil
}

// Run takes the cue to its end, and measures the energy around it.
func (s Survey) Run(ctx context.Context) (*Landscape, error) {
	if s.Memory.Rule().Traits().Sequence {
		return nil, ErrNoEnergy
	}
	traced, err := s.Trace(ctx)
	if err != nil {
		return nil, err
	}
	l := &Landscape{TracedRun: traced, Rival: None}
	left, right := s.chooseValleys(l)
	path := &statePath{memory: s.Memory, Landscape: l}
	for _, k := range left {
		path.goToPattern(k)
	}
	path.followRun()
	for _, k := range right {
		path.goToPattern(k)
	}
	return l, path.measure(ctx)
}

// mostValleys is as many as can be named side by side.
const mostValleys = 5

// chooseValleys sets the rival, and returns the patterns to either side of the run and the pattern that it ends
// nearest to. The cue lies between that one and the run's own or, if they are the same, the rival.
func (s Survey) chooseValleys(l *Landscape) (left, right []int) {
	var chosen []int
	choose := func(k int) {
		if k != None && k != l.Nearest && !slices.Contains(chosen, k) && len(chosen) < mostValleys-1 {
			chosen = append(chosen, k)
		}
	}
	choose(l.Pattern)
	choose(s.Rival)
	distances := make([]float64, len(s.Memory.Patterns()))
	for k := range distances {
		distances[k] = s.Memory.Distance(s.Cue, k)
	}
	byDistance := func(a, b int) int { return cmp.Compare(distances[a], distances[b]) }
	for _, k := range sortedIndexes(len(distances), byDistance) {
		choose(k)
	}
	switch {
	case s.Rival != None && s.Rival != l.Pattern:
		l.Rival = s.Rival
	case l.Nearest != l.Pattern:
		l.Rival = l.Nearest
	case chosen != nil:
		l.Rival = chosen[0]
	}
	for rank, k := range chosen {
		if rank%2 == 0 {
			left = slices.Insert(left, 0, k)
		} else {
			right = append(right, k)
		}
	}
	return left, right
}

// Place returns where on the ground a state of the run stands, given its energy: on the slope down from
// the cue. A warm run can rise higher than its cue, and then stands further up the hill, or at its top.
func (l *Landscape) Place(energy float64) GroundPoint {
	at := l.Bottom
	for at > 0 && l.Ground[at].Energy < energy && l.Ground[at-1].Energy > l.Ground[at].Energy {
		at--
	}
	if at == l.Bottom || l.Ground[at].Energy <= energy {
		return l.Ground[at]
	}
	above, below := l.Ground[at], l.Ground[at+1]
	share := (above.Energy - energy) / (above.Energy - below.Energy)
	return GroundPoint{above.Along + float64(share*(below.Along-above.Along)), energy}
}
