package weights

import (
	"slices"
	"testing"

	"example.com/hopnet/hopfield/internal/bits"
)

func TestManyWeakPatternsOutvoteAStrongOne(t *testing.T) {
	// The weak patterns trail by 14, and by 12 once node 0 is left out. exp(12) is about 162,755.
	const nodes, differing = 20, 7
	strong, weak := bits.NewRow(nodes), bits.NewRow(nodes)
	for i := range differing {
		weak.Flip(i)
	}
	for count, want := range map[int]bool{162_000: false, 163_000: true} {
		patterns := append(slices.Repeat([]bits.Row{weak}, count), strong)
		memory := Exponential(Training{Index: bits.NewIndex(patterns, nodes)})
		live := NewLiveState(memory, NewUnits(2, 0), nodes, false)
		live.MoveTo(strong, bits.Row{})
		if on, input := live.WantsOn(0), live.Input(0); on != want || (input >= 0) != want {
			t.Errorf("with %d weak patterns, node 0 has input %g and wants on: %t", count, input, on)
		}
	}
}
