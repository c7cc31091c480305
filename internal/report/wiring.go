package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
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

// Wiring shows a state of a small memory with pair weights.
func Wiring(memory *hopfield.Memory, state hopfield.Sample) view.Wiring {
	wiring := view.Wiring{Weight: memory.Weight}
	for node := range memory.Nodes() {
		_, value := nodeValue(memory.Coding(), state, node)
		wiring.Nodes = append(wiring.Nodes, value)
		wiring.Inputs = append(wiring.Inputs, inputTo(memory, state, node))
	}
	return wiring
}

// inputTo adds up the votes on a node, less the bias.
func inputTo(memory *hopfield.Memory, state hopfield.Sample, node int) float64 {
	input := 0.0
	for from := range memory.Nodes() {
		value, _ := nodeValue(memory.Coding(), state, from)
		input += float64(memory.Weight(node, from) * value)
	}
	return input - memory.Bias(node)
}

// StepVotes works out the step that has just led to a state.
func StepVotes(memory *hopfield.Memory, state hopfield.Sample, step hopfield.Step) *view.Visit {
	changed := hopfield.NewState(state.Len())
	changed.Set(step.Node, step.Flips > 0)
	before := state.Flipped(changed)
	if step.Filled > 0 {
		before = state.Masked(changed)
	}
	return Votes(memory, before, step.Node, ": "+NodeValue(state, step.Node))
}

// Votes works out the input that a node would get in a state. The result, which may be "", follows the sum.
func Votes(memory *hopfield.Memory, state hopfield.Sample, node int, result string) *view.Visit {
	v := &view.Visit{Node: node, Votes: make([]float64, memory.Nodes())}
	var rows []view.Line
	var terms view.Line
	add := func(from, weight, value string, vote float64) {
		shown := view.Span{Text: signedBriefly(vote), Tone: view.VoteTone(vote)}
		rows = append(rows, view.Line{{Text: from}, {Text: weight}, {Text: value}, shown})
		terms = terms.And(shown.Tone, shown.Text+" ")
	}
	for from := range v.Votes {
		value, shown := nodeValue(memory.Coding(), state, from)
		weight := memory.Weight(node, from)
		v.Votes[from] = weight * value
		if from != node || weight != 0 {
			add(strconv.Itoa(from+1), signedBriefly(weight), fmt.Sprintf("× %2s", shown.Text), v.Votes[from])
		}
	}
	if bias := memory.Bias(node); bias != 0 {
		add("bias", "", "", -bias)
	}
	total := view.Span{Text: signedBriefly(inputTo(memory, state, node)), Tone: view.Strong}
	rows = append(rows, view.Line{{Text: "input", Tone: view.Strong}, {}, {}, total})
	v.Working = view.Table("lrrr", []string{"from", "weight", "value", "vote"}, rows)
	sum := terms.And(view.Strong, "= "+total.Text+result)
	v.Sums = []view.Line{
		append(view.Say(view.Plain, "votes "), sum...), sum, view.Say(view.Strong, "input "+total.Text+result),
	}
	return v
}

// signedBriefly writes a value to two decimal places at most.
func signedBriefly(value float64) string { return view.Signed(math.Round(100*value) / 100) }

// WeightOrigin shows what each pattern adds to the weight into one node from another, as Hebb's rule counts it.
// In a sequence, the first node is taken from the pattern that follows.
func WeightOrigin(n *network.Network, into, from int) view.WeightOrigin {
	origin, kind := view.WeightOrigin{Into: into, From: from, Count: n.Count()}, n.Memory.Kind()
	product := func(k int) float64 {
		if n.Pattern(kind.Due(k, 1)).State.On(into) == n.Pattern(k).State.On(from) {
			return 1
		}
		return -1
	}
	for k := range n.Count() {
		origin.Sum += product(k)
	}
	origin.Term = func(k int) view.WeightTerm {
		term := view.WeightTerm{Name: n.Set.Patterns[k].Name, Product: product(k)}
		term.Picture = Picture(n.Set.Shape, n.Pattern(k))
		term.Picture.Marks = []view.Mark{{Node: into}, {Node: from, IsCursor: true}}
		_, term.Into = nodeValue(hopfield.Bipolar, n.Pattern(kind.Due(k, 1)), into)
		_, term.From = nodeValue(hopfield.Bipolar, n.Pattern(k), from)
		return term
	}
	origin.Conclusions = weightConclusions(n, into, from, origin.Sum)
	return origin
}

func weightConclusions(n *network.Network, into, from int, sum float64) []string {
	weight, rule := n.Memory.Weights().Weight(into, from), string(n.Rule())
	text := view.Signed(weight)
	switch {
	case weight == sum:
		return []string{describe(n).sumsToWeight(into) + ": " + text, "weight " + text}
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

// Pull shows the patterns of a memory without pair weights, with their shares of the pull on a run's state.
func Pull(n *network.Network, run engine.Run) view.Pull {
	shares, pull := run.Shares(), view.Pull{Count: n.Count()}
	for _, k := range greatest(byPull(n, run.Sample(), shares), view.MostPulling) {
		pull.Patterns = append(pull.Patterns, view.PullingPattern{
			Index: k, Name: n.Set.Patterns[k].Name, Share: shares[k],
			Picture: StillLike(n.Set, k, n.Pattern(k)).Picture(),
		})
	}
	return pull
}

// byPull scores the patterns by their shares and, where those are too small for a float, by their nearness.
func byPull(n *network.Network, state hopfield.Sample, shares []float64) []float64 {
	scores := slices.Clone(shares)
	for k, share := range shares {
		if share == 0 {
			scores[k] = -float64(state.Distance(n.Pattern(k).State))
		}
	}
	return scores
}

// greatest returns the indexes of the greatest few values, the greatest first, in one pass.
func greatest(values []float64, count int) []int {
	var best []int
	for k, value := range values {
		if len(best) == count && value <= values[best[count-1]] {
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
