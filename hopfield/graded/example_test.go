package graded_test

import (
	"context"
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/graded"
)

func Example() {
	greys := func(levels ...uint8) hopfield.Sample {
		return hopfield.Sample{State: hopfield.NewState(len(levels)), Levels: levels}
	}
	memory, _ := graded.Store([]hopfield.Sample{greys(0, 0, 255), greys(255, 255, 255)}, hopfield.Options{Beta: 2})
	run, _ := memory.Recall(greys(51, 102, 0), hopfield.Dynamics{MaxSweeps: 1})
	fmt.Printf("energy %.5f\n", run.Energy())
	_ = run.Finish(context.Background())
	fmt.Printf("levels %.5f %.5f %.5f\n", run.Level(0), run.Level(1), run.Level(2))
	// Output:
	// energy 0.41445
	// levels 0.31003 0.31003 1.00000
}
