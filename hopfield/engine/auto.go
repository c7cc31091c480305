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
		return gradedCandidate{&gradedMemory{Memory: usual}, patterns}, err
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
	memory   Memory
	patterns []hopfield.Sample
}

func (c gradedCandidate) Holds(pattern int) bool { return c.memory.Report(pattern).Stable() }

func (c gradedCandidate) ComeBack(ctx context.Context, cues []hopfield.Sample, targets []int) ([]bool, error) {
	cameBack := make([]bool, len(cues))
	batch := Batch{Cues: cues, Seeds: make([]hopfield.Seed, len(cues)), Dynamics: hopfield.Dynamics{NoHistory: true}}
	err := c.memory.RecallEach(ctx, batch, func(i int, run Run, _ Neighbours) error {
		if err := run.Finish(ctx); err != nil {
			return err
		}
		reached, differing := run.Nearest()
		// A duplicate of the target will do.
		isWanted := targets[i] == hopfield.AnyPattern || c.memory.Distance(c.patterns[targets[i]], reached) == 0
		cameBack[i] = differing == 0 && isWanted
		return nil
	})
	return cameBack, err
}
