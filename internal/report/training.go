package report

import (
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/network"
)

// Training tells in a line what the automatic rule chose and why, or that training fell short, or returns "".
func Training(n *network.Network) string {
	if n.Pinned {
		return fmt.Sprintf("using %s, which auto chose before this was saved", n.Rule())
	}
	memory, ok := engine.OnOff(n.Intact)
	if !ok {
		return ""
	}
	held, automatic := memory.Choice()
	switch {
	case memory.RanOutOfEpochs():
		return fmt.Sprintf("perceptron ran out of its %d epochs; some patterns may be unstable", hopfield.MaxEpochs)
	case !automatic:
		return ""
	}
	notice := fmt.Sprintf("Hebb holds %d of %d", held, len(n.States))
	if n.IsCut() {
		notice += " before cutting"
	}
	return notice + "; using " + string(n.Rule())
}
