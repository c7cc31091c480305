// Package network trains a workspace's patterns, judges the runs from its cues
// and diagnoses the memory. Its results are values; package report words them.
package network

import (
	"context"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A Network is a workspace's patterns, stored. It never changes, so goroutines may share it.
type Network struct {
	Set patterns.Set
	// Puzzle is that of the workspace.
	Puzzle puzzle.Puzzle
	// Memory is Intact with any weights cut.
	Memory, Intact engine.Memory
	// HasSavedChoice is set if the automatic rule's choice came from a saved workspace.
	HasSavedChoice bool
	// Stability is nil until the network is examined.
	Stability *Stability

	// key is that of the workspace that was trained, and pinnedKey the one that it has once its rule is pinned.
	key, pinnedKey workspace.CacheKey
	names          func() names
}

// Stability tells how a memory holds each of its patterns.
type Stability struct {
	Reports []hopfield.Report
	// Ranks gives each pattern's place by energy, from 1 for the lowest. Equals share a place.
	Ranks []int
	// Held counts the stable patterns.
	Held int
}

// Training holds what [Train] can use beside the workspace. The zero value will do.
type Training struct {
	// Earlier is a network of which as much as possible is reused.
	Earlier *Network
	// Workers caps the cores used. Zero means all.
	Workers  int
	Progress func(done float64)
}

// Train stores a workspace's patterns, and cuts the weights.
func Train(ctx context.Context, ws workspace.Workspace, t Training) (n *Network, err error) {
	n = &Network{Set: ws.Set, Puzzle: ws.Puzzle, HasSavedChoice: ws.HasSavedChoice(), key: ws.CacheKey()}
	n.names = sync.OnceValue(n.indexNames)
	if t.Earlier != nil && t.Earlier.pinnedKey.Training == n.key.Training {
		n.Intact = t.Earlier.Intact
	} else {
		options := ws.Options()
		options.Workers, options.Progress = t.Workers, t.Progress
		n.Intact, err = engine.Store(ctx, ws.Set.Samples(), options)
		if err != nil {
			return nil, err
		}
	}
	n.pinnedKey = ws.Pinned(n.Rule()).CacheKey()
	n.Memory, err = n.Intact.Degraded(ctx, ws.Cuts(n.Rule()))
	if err != nil {
		return nil, err
	}
	return n, nil
}

// Examined returns a copy of the network with its stability. Progress may be nil.
func (n *Network) Examined(ctx context.Context, progress func(done float64)) (*Network, error) {
	reports, err := n.Memory.Examine(ctx, progress)
	if err != nil {
		return nil, err
	}
	examined := *n
	examined.Stability = &Stability{reports, experiment.Ranks(reports, n.Rule()), hopfield.Held(reports)}
	return &examined, nil
}

// Matches reports whether the network is the one that the workspace asks for. A nil one is not.
func (n *Network) Matches(ws workspace.Workspace) bool {
	if n == nil {
		return false
	}
	key := ws.CacheKey()
	return n.key == key || n.pinnedKey == key
}

// Rule returns the rule in use, which is never [hopfield.Auto].
func (n *Network) Rule() hopfield.Rule { return n.Intact.Rule() }

// IsCut reports whether any weights were cut.
func (n *Network) IsCut() bool { return n.Memory != n.Intact }

// Count is the number of patterns.
func (n *Network) Count() int { return len(n.Set.Patterns) }

// Pattern returns the pattern at index k as the memory holds it.
func (n *Network) Pattern(k int) hopfield.Sample { return n.Memory.Patterns()[k] }

// Report tells how the memory holds one pattern. It does not need the network to be examined.
func (n *Network) Report(k int) hopfield.Report {
	if n.Stability != nil {
		return n.Stability.Reports[k]
	}
	return n.Memory.Report(k)
}

// Start begins the run from a workspace's cue. Only a run with history can rewind or give past energies.
func (n *Network) Start(ws workspace.Workspace, history bool) (engine.Run, error) {
	dynamics := ws.Dynamics(n.Rule())
	dynamics.NoHistory = !history
	return n.Memory.Recall(ws.Start(), dynamics)
}

// Recall takes the run from a workspace's cue to its end, and judges it.
func (n *Network) Recall(ctx context.Context, ws workspace.Workspace, history bool) (engine.Run, Ending, error) {
	run, err := n.Start(ws, history)
	if err != nil {
		return nil, Ending{}, err
	}
	if err := run.Finish(ctx); err != nil {
		return nil, Ending{}, err
	}
	return run, n.Judge(ws, run), nil
}
