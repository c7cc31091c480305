package hopfield

import (
	"context"
	"fmt"
	"math"
)

// A Memory is a trained network. It never changes, so goroutines may share it.
type Memory struct {
	patterns  []State
	options   Options // resolved
	field     field
	automatic bool
	hebbHeld  int
}

// A field is what a rule makes of the patterns: a force on the nodes of any state.
type field interface {
	// track returns a tracker that reads state's storage. It needs a reset before use.
	track(state State, u units) tracker
}

// A tracker follows one state as its nodes flip.
type tracker interface {
	// reset catches up with any change to the state.
	reset()
	// flipped catches up with the flip of node i.
	flipped(i int)
	// input is the drive on node i: it wants to be on when that is at least 0.
	input(i int) float64
	energy() float64
}

// units turn nodes into numbers.
type units struct {
	swing int     // the value of on minus that of off
	bias  float64 // N·θ
}

// signUnits give the ±1 form of a state.
var signUnits = units{swing: Bipolar.swing()}

func (o Options) units(nodes int) units {
	// Rounding makes 100 × 0.07 the 7 that its user meant, so that ties stay ties.
	return units{o.Coding.swing(), math.Round(float64(nodes)**o.Threshold*1e9) / 1e9}
}

func (u units) value(s State, i int) int { return 1 - u.swing*(1-s.bit(i)) }

// change is the step that node i's value has just taken.
func (u units) change(s State, i int) int { return u.swing * s.sign(i) }

// energy completes the energy of s from Σ Σ w(i,j)·s(i)·s(j).
func (u units) energy(s State, pairs float64) float64 {
	total := s.n - u.swing*(s.n-s.Active())
	if energy := float64(u.bias*float64(total)) - pairs/2; energy != 0 {
		return energy
	}
	return 0 // never -0
}

// Nodes returns the number of nodes.
func (m *Memory) Nodes() int { return m.patterns[0].n }

// Rule returns the rule in use, which is never [Auto].
func (m *Memory) Rule() Rule { return m.options.Rule }

// Coding returns the coding in use.
func (m *Memory) Coding() Coding { return m.options.Coding }

// Threshold returns θ.
func (m *Memory) Threshold() float64 { return *m.options.Threshold }

// Descends reports whether asynchronous updates at temperature 0 can only
// lower the energy. Directed weights and negative self-weights can raise it.
func (m *Memory) Descends() bool {
	w, isMatrix := m.field.(*matrix)
	return !isMatrix || w.descends
}

// Shares gives each pattern's share of the pull on a state, adding up to 1.
// It returns nil for a memory with weights, or a state of another length.
func (m *Memory) Shares(state State) []float64 {
	f, ok := m.field.(interface {
		shares(overlaps []int) []float64
	})
	if !ok || state.n != m.Nodes() {
		return nil
	}
	overlaps := make([]int, len(m.patterns))
	for k, p := range m.patterns {
		overlaps[k] = p.dot(state)
	}
	return f.shares(overlaps)
}

// A Report tells how a memory holds one of its patterns.
type Report struct {
	Energy float64
	// Unstable has a node on wherever an update would change the pattern.
	Unstable State
}

// Stable reports whether the pattern is a fixed point.
func (r Report) Stable() bool { return r.Unstable.Active() == 0 }

// Held counts the stable patterns.
func Held(reports []Report) int {
	held := 0
	for _, r := range reports {
		if r.Stable() {
			held++
		}
	}
	return held
}

// Examine reports on every stored pattern. Progress may be nil.
func (m *Memory) Examine(ctx context.Context, progress func(done float64)) ([]Report, error) {
	work := training{Options: Options{Progress: progress}, ctx: ctx}
	run, err := m.Recall(m.patterns[0], Dynamics{})
	if err != nil {
		return nil, err
	}
	reports := make([]Report, len(m.patterns))
	for k, p := range m.patterns {
		if err := work.reached(k, len(m.patterns)); err != nil {
			return nil, err
		}
		run.start(p)
		reports[k] = Report{Energy: run.Energy(), Unstable: run.Unstable()}
	}
	return reports, nil
}

func (m *Memory) checkSize(state State) error {
	if state.n != m.Nodes() {
		return fmt.Errorf("the cue has %d nodes, but the memory has %d", state.n, m.Nodes())
	}
	return nil
}
