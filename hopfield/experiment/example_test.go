package experiment_test

import (
	"context"
	"fmt"
	"log"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
)

// The one-step error of Hebb's rule follows the binomial formula.
func ExampleSweep() {
	sweep := experiment.Sweep{Measure: experiment.Error, Trials: 200}
	for _, count := range []int{24, 48, 70} {
		sweep.Setups = append(sweep.Setups, experiment.Setup{
			Nodes: 120, Count: count, Options: hopfield.Options{Rule: hopfield.Hebb}, Seed: 1,
		})
	}
	result, err := sweep.Run(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for i, setup := range sweep.Setups {
		fmt.Printf("%d patterns: %.3f, in theory %.3f\n",
			setup.Count, result.Points[i].Mean, sweep.Measure.Predict(setup).Value)
	}
	// Output:
	// 24 patterns: 0.011, in theory 0.011
	// 48 patterns: 0.055, in theory 0.056
	// 70 patterns: 0.094, in theory 0.095
}

// Any function can damage the cues. This one flips exactly 20 nodes.
func ExampleSetup_damage() {
	setup := experiment.Setup{
		Nodes: 100, Count: 3, Options: hopfield.Options{Rule: hopfield.Hebb},
		Damage: func(pattern hopfield.Sample, seed hopfield.Seed) hopfield.Sample {
			return pattern.Flipped(seed.Pick(pattern.Len(), 20))
		},
	}
	sweep := experiment.Sweep{Setups: []experiment.Setup{setup}, Measure: experiment.Recall, Trials: 50}
	result, err := sweep.Run(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	point := result.Points[0]
	fmt.Printf("%.2f come back (%.2f to %.2f)\n", point.Mean, point.Low, point.High)
	// Output: 1.00 come back (0.97 to 1.00)
}

// One pattern makes two attractors: itself and its inverse.
func ExampleCensus() {
	pattern, err := hopfield.ParseState("##..")
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	memory, err := engine.Store(ctx, []hopfield.Sample{{State: pattern}}, hopfield.Options{Rule: hopfield.Hebb})
	if err != nil {
		log.Fatal(err)
	}
	result, err := experiment.Census{Memory: memory}.Run(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, attractor := range result.Attractors {
		fmt.Println(attractor.State, result.Share(attractor))
	}
	// Output:
	// ##.. 0.5
	// ..## 0.5
}

func ExampleCriticalLoad() {
	fmt.Printf("%.3f when cold, %.3f at T = 0.5\n", experiment.CriticalLoad(0), experiment.CriticalLoad(0.5))
	// Output: 0.138 when cold, 0.059 at T = 0.5
}
