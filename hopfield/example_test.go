package hopfield_test

import (
	"context"
	"fmt"

	"example.com/hopnet/hopfield"
)

// Store two patterns, and recall one from a damaged cue.
func Example() {
	ctx := context.Background()
	stripes, _ := hopfield.ParseState("##..##..##..")
	halves, _ := hopfield.ParseState("######......")
	cue, _ := hopfield.ParseState("#...##..##.#")

	memory, _ := hopfield.Store(ctx, []hopfield.State{stripes, halves}, hopfield.Options{})
	run, _ := memory.Recall(cue, hopfield.Dynamics{})
	_ = run.Finish(ctx)
	fmt.Println(run.State(), run.Status(), run.Energies())
	// Output: ##..##..##.. settled [-20 -40 -68]
}

// A run can go back to any step, exactly.
func ExampleRun_Seek() {
	ctx := context.Background()
	pattern, _ := hopfield.ParseState("011")
	cue, _ := hopfield.ParseState("110")
	memory, _ := hopfield.Store(ctx, []hopfield.State{pattern}, hopfield.Options{Coding: hopfield.Binary})
	run, _ := memory.Recall(cue, hopfield.Dynamics{})
	for _, step := range []int{3, 1, 0} {
		_ = run.Seek(ctx, step)
		fmt.Println(run.Steps(), run.State(), run.Energy())
	}
	// Output:
	// 3 .## -1
	// 1 .#. 0
	// 0 ##. 1
}

// A network survives the loss of most of its weights.
func ExampleMemory_Degraded() {
	ctx := context.Background()
	patterns := hopfield.RandomPatterns(400, 3, 0.5, 1)
	memory, _ := hopfield.Store(ctx, patterns, hopfield.Options{Rule: hopfield.Hebb})
	memory, _ = memory.Degraded(ctx, hopfield.Damage{Share: 0.8})
	run, _ := memory.Recall(patterns[2].Noisy(0.2, 1), hopfield.Dynamics{})
	_ = run.Finish(ctx)
	outcome := hopfield.Classify(patterns, run.State())
	fmt.Println(outcome.Kind, outcome.Parts[0].Pattern)
	// Output: stored 2
}

// A node that is unknown counts for nothing until its first visit gives it a value.
func ExampleMemory_RecallSample() {
	ctx := context.Background()
	stripes, _ := hopfield.ParseState("##..##..##..")
	halves, _ := hopfield.ParseState("######......")
	hidden, _ := hopfield.ParseState("....########")
	memory, _ := hopfield.Store(ctx, []hopfield.State{stripes, halves}, hopfield.Options{Rule: hopfield.Hebb})
	run, _ := memory.RecallSample(hopfield.Sample{State: stripes}.Masked(hidden), hopfield.Dynamics{})
	_ = run.Finish(ctx)
	fmt.Println(run.State())
	// Output: ##..##..##..
}

// A sequence plays its patterns in order, from whichever is nearest the cue.
func ExampleRun_Playback() {
	ctx := context.Background()
	frames := hopfield.RandomPatterns(200, 4, 0.5, 1)
	memory, _ := hopfield.Store(ctx, frames, hopfield.Options{Rule: hopfield.Sequence})
	run, _ := memory.Recall(frames[2].Noisy(0.2, 1), hopfield.Dynamics{})
	for range 3 {
		run.Step()
		playback, _ := run.Playback()
		fmt.Println(playback.Due, run.State().Overlap(frames[playback.Due]))
	}
	// Output:
	// 3 1
	// 0 1
	// 1 1
}
