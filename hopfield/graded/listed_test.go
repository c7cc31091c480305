package graded

import (
	"testing"

	"example.com/hopnet/hopfield"
)

func TestOnlyTheListedNodesChange(t *testing.T) {
	for seed := range 200 {
		c := newTrial(t, seed)
		c.dynamics.Clamp = seed%2 == 0
		if seed%3 > 0 {
			c.dynamics.Order = []int{c.cue.Len() - 1, 0}
		}
		isFree := func(i int) bool {
			isInOrder := c.dynamics.Order == nil || i == 0 || i == c.cue.Len()-1
			return isInOrder && (!c.dynamics.Clamp || c.cue.IsUnknown(i))
		}
		run := recall(t, c.memory, c.cue, c.dynamics)
		before := run.Sample().Clone()
		if err := run.Finish(t.Context()); err != nil {
			t.Fatal(err)
		}
		for i := range c.cue.Len() {
			after := run.Sample()
			hasChanged := after.Colour(i) != before.Colour(i) || after.IsUnknown(i) != before.IsUnknown(i)
			isRestless := run.Status() == hopfield.Settled && run.Unstable().On(i)
			if hasChanged && !isFree(i) || isRestless && isFree(i) {
				t.Fatalf("seed %d: node %d has changed: %v; it would yet: %v", seed, i, hasChanged, isRestless)
			}
		}
	}
}
