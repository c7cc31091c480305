package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/view"
)

// nodeValue gives a node as a number and as it is drawn.
func nodeValue(coding hopfield.Coding, sample hopfield.Sample, node int) (float64, view.NodeValue) {
	switch on, isBinary := sample.State.On(node), coding == hopfield.Binary; {
	case sample.IsUnknown(node):
		return 0, view.NodeValue{Text: "?", Unknown: true}
	case on && isBinary:
		return 1, view.NodeValue{Text: "1", On: true}
	case on:
		return 1, view.NodeValue{Text: "+1", On: true}
	case isBinary:
		return 0, view.NodeValue{Text: "0"}
	}
	return -1, view.NodeValue{Text: "-1"}
}

// Wiring shows a state of a small memory with pair weights. If a step has just led to it, that step's votes are lit.
func Wiring(memory *hopfield.Memory, state hopfield.Sample, step *hopfield.Step) view.Wiring {
	wiring := view.Wiring{Weight: memory.Weight}
	for node := range memory.Nodes() {
		_, value := nodeValue(memory.Coding(), state, node)
		wiring.Nodes = append(wiring.Nodes, value)
	}
	if step != nil {
		wiring.Visit = visit(memory, state, *step)
	}
	return wiring
}

func visit(memory *hopfield.Memory, state hopfield.Sample, step hopfield.Step) *view.Visit {
	v := &view.Visit{Node: step.Node, Votes: make([]float64, memory.Nodes())}
	var rows []view.Line
	var terms view.Line
	addRow := func(from, weight, value string, vote float64) {
		terms = terms.And(view.VoteTone(vote), signedBriefly(vote)+" ")
		rows = append(rows, view.Say(view.Plain, from).And(view.Plain, weight).And(view.Plain, value).
			And(view.VoteTone(vote), signedBriefly(vote)))
	}
	for from := range v.Votes {
		value, shown := nodeValue(memory.Coding(), state, from)
		if weight := memory.Weight(step.Node, from); from != step.Node {
			v.Votes[from] = weight * value
			addRow(strconv.Itoa(from+1), signedBriefly(weight), fmt.Sprintf("× %2s", shown.Text), v.Votes[from])
		}
	}
	if weight := memory.Weight(step.Node, step.Node); weight != 0 && step.Filled == 0 {
		before := state.Clone() // The node voted before the step changed it.
		before.State.Set(step.Node, state.State.On(step.Node) == (step.Flips == 0))
		value, shown := nodeValue(memory.Coding(), before, step.Node)
		addRow("itself", signedBriefly(weight), fmt.Sprintf("× %2s", shown.Text), weight*value)
	}
	bias := float64(memory.Nodes()) * memory.Threshold()
	if bias != 0 {
		addRow("bias", "", "", -bias)
	}
	input, result := signedBriefly(step.Input), "off"
	if state.State.On(step.Node) {
		result = "on"
	}
	rows = append(rows, view.Say(view.Strong, "input").And(view.Plain, "").And(view.Plain, "").And(view.Strong, input))
	v.Working = view.Table("lrrr", []string{"from", "weight", "value", "vote"}, rows)
	sum := terms.And(view.Strong, "= "+input+": "+result)
	v.Sums = []view.Line{
		append(view.Say(view.Plain, "votes "), sum...), sum, view.Say(view.Strong, "input "+input+": "+result),
	}
	return v
}

// signedBriefly writes a value to two decimal places at most.
func signedBriefly(value float64) string { return view.Signed(math.Round(100*value) / 100) }

// WeightOrigin shows what each pattern adds to the weight into one node from another, as Hebb's rule counts it.
// In a sequence, the first node is taken from the pattern that follows.
func WeightOrigin(n *network.Network, memory *hopfield.Memory, into, from int) view.WeightOrigin {
	origin := view.WeightOrigin{Into: into, From: from, Count: len(n.States)}
	product := func(k int) float64 {
		if n.States[memory.Successor(k)].On(into) == n.States[k].On(from) {
			return 1
		}
		return -1
	}
	for k := range n.States {
		origin.Sum += product(k)
	}
	origin.Term = func(k int) view.WeightTerm {
		term := view.WeightTerm{Name: n.Set.Patterns[k].Name, Product: product(k)}
		term.Picture = Picture(n.Set.Shape, n.Pattern(k))
		term.Picture.Marks = []view.Mark{{Node: into}, {Node: from, IsCursor: true}}
		_, term.Into = nodeValue(hopfield.Bipolar, n.Pattern(memory.Successor(k)), into)
		_, term.From = nodeValue(hopfield.Bipolar, n.Pattern(k), from)
		return term
	}
	origin.Conclusions = weightConclusions(memory, into, from, origin.Sum)
	return origin
}

func weightConclusions(memory *hopfield.Memory, into, from int, sum float64) []string {
	weight, rule := memory.Weight(into, from), string(memory.Rule())
	text := view.Signed(weight)
	switch {
	case weight == sum && memory.Rule().Traits().Sequence:
		return []string{
			fmt.Sprintf("node %d is read in the next pattern; the weight is the sum: %s", into+1, text), "weight " + text,
		}
	case weight == sum:
		return []string{"the weight is the sum: " + text, "weight " + text}
	case weight == 0 && into == from:
		return []string{"a node has no weight to itself", "no self-weight"}
	case weight == 0:
		return []string{"this memory has no weight here", "no weight here"}
	}
	return []string{
		"the sum is Hebb's weight; under " + rule + " it is " + text,
		"under " + rule + " it is " + text,
		rule + " " + text,
		"weight " + text,
	}
}

// Pull shows the patterns of a memory without pair weights, lit by their shares. If they are
// more than the rows, it takes those that pull most.
func Pull(n *network.Network, shares []float64, rows int) view.Pull {
	shown := greatest(shares, rows)
	pull := view.Pull{Nodes: n.Set.Shape.Nodes(), Count: len(shown)}
	pull.Captions = []string{"share of the pull", "share of pull"}
	if len(shown) < len(shares) {
		pull.Captions = []string{fmt.Sprintf("top %d of %d", len(shown), len(shares)), fmt.Sprintf("top %d", len(shown))}
	} else {
		slices.Sort(shown)
	}
	pull.Row = func(row int) view.PullRow {
		k := shown[row]
		return view.PullRow{Name: n.Set.Patterns[k].Name, Share: shares[k], Level: n.Pattern(k).Level}
	}
	return pull
}

// greatest returns the indexes of the greatest few values, the greatest first, in one pass.
func greatest(values []float64, count int) []int {
	var best []int
	for k, value := range values {
		if len(best) == count && (count == 0 || value <= values[best[count-1]]) {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, value, func(other int, value float64) int {
			return cmp.Or(cmp.Compare(value, values[other]), -1)
		})
		best = slices.Insert(best, at, k)
		best = best[:min(len(best), count)]
	}
	return best
}
