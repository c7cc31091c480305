// Package engine shows the on/off memories of package hopfield and the graded
// memory through one pair of interfaces, for callers that work with every rule.
// What differs between kinds of memory is behind [Kind].
package engine

import (
	"cmp"
	"context"
	"math"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/graded"
)

// A Memory is a trained network. It never changes, so goroutines may share it.
type Memory interface {
	// Rule returns the rule in use, which is never [hopfield.Auto].
	Rule() hopfield.Rule
	// AutoChoice returns why [hopfield.Auto] chose the rule, if it did.
	AutoChoice() (choice hopfield.Choice, automatic bool)
	Kind() Kind
	Nodes() int
	// Patterns returns the stored patterns, as [Kind.Seen] gives them. They are not the caller's to change.
	Patterns() []hopfield.Sample
	// Weights returns the memory as one that joins nodes in pairs, or nil if it is not one.
	Weights() *hopfield.Memory
	// Capacities returns what theory expects of the memory's rule, size and options.
	Capacities() hopfield.Capacity

	// Recall starts a run from a copy of the cue.
	Recall(cue hopfield.Sample, dynamics hopfield.Dynamics) (Run, error)
	// RecallEach starts a run from each cue of a batch in turn, and hands it to visit, which must not keep
	// it. With a few dozen cues it can be many times quicker than Recall. It returns the first error.
	RecallEach(ctx context.Context, batch Batch, visit Visitor) error
	// Neighbours finds the patterns nearest a cue of the memory's length. Classes is as in a [Batch].
	Neighbours(cue hopfield.Sample, classes []int) Neighbours
	// Distance is how far the known nodes of a cue are from a pattern: the number
	// that differ or, in a graded memory, the sum of the squared differences.
	Distance(cue hopfield.Sample, pattern int) float64
	// Overlap is that of a state with a pattern: of their on/off forms or, in a graded memory, of their levels.
	Overlap(state hopfield.Sample, pattern int) float64
	// Energies returns the energy of each state, which has no unknown node. It is quickest
	// with a few dozen that are alike.
	Energies(ctx context.Context, states []hopfield.Sample) ([]float64, error)
	// Report tells how the memory holds one pattern.
	Report(pattern int) hopfield.Report
	// Examine reports on every stored pattern. Progress may be nil.
	Examine(ctx context.Context, progress func(done float64)) ([]hopfield.Report, error)
	// Degraded returns the memory with weights cut. It is the receiver if the share is 0.
	Degraded(ctx context.Context, damage hopfield.Damage) (Memory, error)
	// Descends reports whether asynchronous updates at temperature 0 can only lower the energy.
	Descends() bool
}

// A Batch is cues to recall under the same dynamics.
type Batch struct {
	// Cue gives each of the Count cues, with the seed of its run.
	Cue      func(number int) (hopfield.Sample, hopfield.Seed)
	Count    int
	Dynamics hopfield.Dynamics
	// Classes numbers the class of each pattern. With nil, each is a class of its own.
	Classes []int
}

// A Visitor gets the run from a cue of a batch, at its start. Near finds
// the cue's neighbours, which costs no search if starting the run took one.
type Visitor func(number int, run Run, near func() Neighbours) error

// Neighbours are the pattern nearest a cue, and the nearest of any other class,
// which is [None] if there is no other. Of equals, each is the first.
type Neighbours struct{ Nearest, Rival int }

// A Run is one state moving through a memory. Its methods are those of
// [hopfield.Run], and it belongs to one goroutine.
type Run interface {
	Step()
	Seek(ctx context.Context, step int) error
	Finish(ctx context.Context) error
	// Restart begins again from another cue and seed, reusing the run's storage.
	Restart(cue hopfield.Sample, seed hopfield.Seed) error

	Status() hopfield.Status
	Period() int
	Steps() int
	StepsPerSweep() int
	Sweeps() int
	// Flips counts the changes to nodes so far.
	Flips() int
	Last() hopfield.Step

	Energy() float64
	EnergyAt(step int) float64
	Energies() []float64

	// Sample returns the live state, with levels only in a graded memory. It is not the caller's to change.
	Sample() hopfield.Sample
	// Level returns the exact level of a node, from 0 to 1. Off and unknown are 0, and on is 1.
	Level(node int) float64
	// Unstable returns a state with a node on wherever an update at temperature 0 would change it.
	Unstable() hopfield.State
	// Playback tells how the run has followed a sequence so far. It is zero in any other kind of memory.
	Playback() hopfield.Playback
	// Answer returns the best answer to the memory's puzzle that the run has met, if any.
	Answer() (best hopfield.Answer, ok bool)
	// Reached returns the stored pattern that a stopped run has come back to, if any. Of equals it is the first.
	Reached() (pattern int, ok bool)
	// Outcome names the state in terms of the stored patterns.
	Outcome() hopfield.Outcome
	// Nearest returns the index of the pattern closest to the state, or [None], and the number of
	// nodes that differ or are unknown.
	Nearest() (index, distance int)
	// Shares gives each pattern's share of the pull on the state, or nil in a memory with pair weights.
	Shares() []float64
}

// Store makes a memory of the patterns. It keeps them, so they must not change afterwards.
// If they have greys, [hopfield.Auto] takes [hopfield.Softmax] unless the options need on/off nodes.
func Store(ctx context.Context, patterns []hopfield.Sample, options hopfield.Options) (Memory, error) {
	isAuto := cmp.Or(options.Rule, hopfield.Auto) == hopfield.Auto && options.Weights == nil
	if options.Rule.Traits().Graded || isAuto && options.Allow(hopfield.Softmax) && graded.HasGreys(patterns) {
		memory, err := graded.Store(patterns, options)
		if err != nil {
			return nil, err
		}
		return &gradedMemory{memory, isAuto}, nil
	}
	return storeOnOff(ctx, patterns, options)
}

// NearestOnOff returns the first of the patterns whose on/off form is nearest to a sample's, or [None], and the
// number of known nodes that differ. Among, if not nil, says which patterns may be taken.
//
// It compares them one by one, and is for what [Memory.Neighbours] cannot answer: where there is no memory
// yet, or where on/off forms count even in a graded one.
func NearestOnOff(patterns []hopfield.Sample, sample hopfield.Sample, among func(k int) bool) (index, distance int) {
	index, distance = None, math.MaxInt
	for k := range patterns {
		if d := sample.Distance(patterns[k].State); d < distance && (among == nil || among(k)) {
			index, distance = k, d
		}
	}
	return index, distance
}
