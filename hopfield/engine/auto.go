package engine

import (
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/graded"
)

// chooseForGreys tries the graded memory at the usual β, so that the user's own never changes the rule.
func chooseForGreys(ctx context.Context, patterns []hopfield.Sample, options hopfield.Options) (Memory, error) {
	choice, onOff, err := hopfield.Choose(ctx, patterns, options, func() (hopfield.Candidate, error) {
		memory, err := graded.Store(patterns, hopfield.Options{})
		return gradedCandidate{memory, patterns}, err
	})
	switch {
	case err != nil:
		return nil, err
	case onOff == nil:
		return storeGraded(patterns, options, &choice)
	}
	return &onOffMemory{onOff, patterns}, nil
}

type gradedCandidate struct {
	memory   *graded.Memory
	patterns []hopfield.Sample
}

func (c gradedCandidate) Holds(pattern int) bool { return c.memory.Report(pattern).Stable() }

func (c gradedCandidate) ComesBack(ctx context.Context, cue hopfield.Sample, target int) (bool, error) {
	run, err := c.memory.Recall(cue, hopfield.Dynamics{NoHistory: true})
	if err != nil {
		return false, err
	}
	if err := run.Finish(ctx); err != nil {
		return false, err
	}
	reached, differing := run.Nearest()
	// A duplicate of the target will do.
	isWanted := target == hopfield.AnyPattern || c.memory.Distance(c.patterns[target], reached) == 0
	return differing == 0 && isWanted, nil
}
