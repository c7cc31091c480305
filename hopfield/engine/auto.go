package engine

import (
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/graded"
)

// chooseForGreys tries the graded memory at the usual β, so that the user's own never changes the rule.
func chooseForGreys(ctx context.Context, patterns []hopfield.Sample, options hopfield.Options) (Memory, error) {
	var usual *graded.Memory
	choice, onOff, err := hopfield.Choose(ctx, patterns, options, func() (_ hopfield.Candidate, err error) {
		usual, err = graded.Store(patterns, hopfield.Options{Workers: options.Workers})
		return gradedCandidate{usual, patterns}, err
	})
	if err != nil {
		return nil, err
	}
	if onOff != nil {
		return &onOffMemory{onOff, patterns}, nil
	}
	chosen, err := usual.WithBeta(options.Beta)
	if err != nil {
		return nil, err
	}
	return &gradedMemory{chosen, &choice}, nil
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
