package workspace

import (
	"context"
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// A Network is a workspace's patterns, stored. It never changes, so goroutines may share it.
type Network struct {
	Set    patterns.Set
	States []hopfield.State
	// Memory is Intact with any weights cut.
	Memory, Intact *hopfield.Memory
	// Reports tell how Memory holds each pattern. Only Examined fills them in.
	Reports []hopfield.Report
	recipe  Recipe
}

// A Recipe is all that a network depends on. Workspaces with equal recipes can share one.
type Recipe struct {
	patterns *patterns.Pattern // Sets never change, so this address identifies one.
	storing  Settings
	damage   hopfield.Damage
}

// Recipe returns what the workspace's network depends on.
func (w Workspace) Recipe() Recipe {
	s := w.Settings
	r := Recipe{patterns: &w.Set.Patterns[0], storing: Settings{
		Rule: s.Rule, Degree: s.Degree, Coding: s.Coding, SelfWeights: s.SelfWeights, Threshold: s.Threshold, HasThreshold: s.HasThreshold,
	}}
	if s.Rule == hopfield.Gaussian {
		r.storing.Directed, r.storing.Seed = s.Directed, s.Seed
	}
	if s.Degrade > 0 {
		r.damage = hopfield.Damage{Share: s.Degrade, Directed: s.Directed, Seed: s.Seed}
	}
	return r
}

// Serves reports whether the network is the one that the workspace asks for. A nil one is not.
func (n *Network) Serves(w Workspace) bool { return n != nil && n.recipe == w.Recipe() }

// Train stores the patterns and cuts the weights. It reuses what it can of an
// earlier network. That and progress may be nil.
func (w Workspace) Train(ctx context.Context, earlier *Network, progress func(done float64)) (n *Network, err error) {
	n = &Network{Set: w.Set, States: w.Set.States(), recipe: w.Recipe()}
	if earlier != nil && earlier.recipe.patterns == n.recipe.patterns && earlier.recipe.storing == n.recipe.storing {
		n.Intact = earlier.Intact
	} else {
		options := w.options()
		options.Progress = progress
		if n.Intact, err = hopfield.Store(ctx, n.States, options); err != nil {
			return nil, err
		}
	}
	if n.Memory = n.Intact; n.Rule().HasWeights() {
		if n.Memory, err = n.Intact.Degraded(ctx, n.recipe.damage); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// Examined returns a copy of the network with its reports.
func (n *Network) Examined(ctx context.Context, progress func(done float64)) (_ *Network, err error) {
	examined := *n
	examined.Reports, err = n.Memory.Examine(ctx, progress)
	return &examined, err
}

// TrainExamined is [Workspace.Train] and then [Network.Examined].
func (w Workspace) TrainExamined(ctx context.Context, earlier *Network, progress func(done float64)) (*Network, error) {
	n, err := w.Train(ctx, earlier, progress)
	if err != nil {
		return nil, err
	}
	return n.Examined(ctx, progress)
}

// Recall runs from the workspace's cue until the run stops, and also returns the
// cue's energy. Only a run with history can rewind or give the energies between.
func (n *Network) Recall(ctx context.Context, w Workspace, history bool) (run *hopfield.Run, startEnergy float64, err error) {
	dynamics := w.Dynamics()
	dynamics.NoHistory = !history
	if run, err = n.Memory.Recall(w.Start(), dynamics); err != nil {
		return nil, 0, err
	}
	startEnergy = run.Energy()
	return run, startEnergy, run.Finish(ctx)
}

// Rule returns the rule in use.
func (n *Network) Rule() hopfield.Rule { return n.Intact.Rule() }

// Notice tells what the automatic rule chose and why, or that training fell short, or returns "".
func (n *Network) Notice() string {
	held, automatic := n.Intact.Choice()
	switch {
	case n.Intact.RanOutOfEpochs():
		return fmt.Sprintf("perceptron ran out of its %d epochs; some patterns may be unstable", hopfield.MaxEpochs)
	case !automatic:
		return ""
	}
	notice := fmt.Sprintf("Hebb holds %d of %d", held, len(n.States))
	if n.Memory != n.Intact {
		notice += " before cutting"
	}
	if notice += "; using " + string(n.Rule()); n.Rule() == hopfield.Exponential {
		notice += ", as they number over half the nodes"
	}
	return notice
}
