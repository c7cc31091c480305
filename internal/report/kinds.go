package report

import (
	"cmp"
	"fmt"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A Describer holds all that depends on the kind of a memory, in how it is told of and drawn.
// That of on/off memories is filled in whole, and each other kind says how it differs.
type Describer struct {
	// These say why there is no such thing to show. Each is "" if there is.
	NoEnergy, NoOverlaps, NoWeights, NoOrigins string
	// DrawsGreys is set if a picture of the state needs room for greys.
	DrawsGreys bool
	// InTurns is set if a run visits many patterns in turn. Its charts then follow more of them, sweep by sweep.
	InTurns bool
	// OtherCues tells of the keys that make another cue, and Search is the word for a run.
	OtherCues, Search string

	heading    func(n *network.Network) string
	inspection func(p Printer, n *network.Network, d view.Diagnosis) string
	findings   func(n *network.Network) []string
	// held words the number of stable patterns, and stability tells of one.
	held      func(held, count int) string
	stability func(n *network.Network, k int) view.Span
	// greysNotice is for patterns with greys, unless the memory keeps them.
	greysNotice string

	// change and changed are the noun and the verb for what a step does to a node.
	change, changed string
	// decision and effect explain the latest step.
	decision func(n *network.Network, run engine.Run) string
	effect   func(n *network.Network, run engine.Run) view.Span
	// energyCaveat says why the energy may rise, or returns "".
	energyCaveat func(n *network.Network, dynamics hopfield.Dynamics) string
	// countsSteps is set if the summary of a run leaves room for its length.
	countsSteps bool
	// sumsToWeight says that the patterns' products add up to the weight into a node.
	sumsToWeight func(into int) string

	// starts names the states that a census runs from. Those of up to mostWrittenNodes are written out in its table.
	starts           string
	mostWrittenNodes int
	attractorName    func(n *network.Network, a experiment.Attractor) view.Span
	// straying says why runs miss the pattern nearest to their cues, or returns "".
	straying func(r *evaluation.Scorecard) string
}

// Describe returns the describer of the kind of memory that a rule makes of so many patterns.
func Describe(rule hopfield.Rule, patterns int) Describer {
	d := describeOnOff(rule)
	switch engine.KindOf(rule, patterns).(type) {
	case engine.Graded:
		d.describeGraded()
	case engine.Sequence:
		d.describeSequence(rule)
	case engine.WeightsAlone:
		d.describeWeightsAlone()
	case engine.Puzzle:
		d.describePuzzle()
	}
	return d
}

// NoLandscape says why there is no landscape to show, or is "".
func (d Describer) NoLandscape() string { return cmp.Or(d.NoEnergy, d.NoOverlaps) }

func describe(n *network.Network) Describer { return Describe(n.Rule(), n.Count()) }

func describeOnOff(rule hopfield.Rule) Describer {
	d := Describer{
		OtherCues: "n adds noise, g hides half", Search: "recall",
		greysNotice: "these patterns have greys, which are now on or off; the softmax rule would keep them",
		heading:     storedBy, inspection: Printer.inspectPatterns, held: areStable,
		change: "flip", changed: "flipped", countsSteps: true,
		decision: onOffDecision, effect: energyChange, energyCaveat: whyEnergyRises,
		starts: "states", mostWrittenNodes: experiment.MaxExhaustiveNodes, attractorName: nameByOutcome,
	}
	d.stability = func(n *network.Network, k int) view.Span { return Stability(n.Report(k))[0] }
	d.sumsToWeight = func(int) string { return "the weight is the sum" }
	d.findings = func(n *network.Network) []string { return onOffFindings(n, heldFinding(n, "")) }
	d.straying = func(r *evaluation.Scorecard) string {
		if r.Workspace.Settings.Clamp || r.Workspace.Settings.Order != nil {
			return "Nodes that are clamped, or not in the order, cannot be mended; free them."
		}
		if r.Workspace.Settings.Temperature > 0 && !r.Workspace.Settings.Anneals() {
			return "Above temperature 0 a run wanders; set it to 0."
		}
		return strayingByTies(r)
	}
	if !rule.Traits().PairWeights {
		d.NoWeights = string(rule) + " has no weights between nodes; m takes a rule that has, such as hebb"
	}
	return d
}

func strayingByTies(r *evaluation.Scorecard) string {
	return sayIf(r.Network.Rule().Traits().FindsNearest, "Patterns of other classes are about as near, or tie.")
}

func (d *Describer) describeGraded() {
	d.DrawsGreys, d.greysNotice = true, ""
	d.change, d.changed, d.decision = "change", "changed", gradedDecision
	d.starts, d.mostWrittenNodes = "on/off states", 0
	d.energyCaveat = func(*network.Network, hopfield.Dynamics) string { return "" }
	// What chance gives, and what is a bias, depend on how the greys are spread.
	d.findings = func(n *network.Network) []string {
		remedy := sayIf(n.Rule().Traits().Beta, ", and a higher beta would hold more")
		return []string{Training(n), heldFinding(n, remedy), load(n), mostAlike(n, ""), duplicates(n)}
	}
	d.straying = func(r *evaluation.Scorecard) string {
		if r.Network.Rule().Traits().Beta && r.Lost > 0 && r.Workspace.Settings.Beta < hopfield.DefaultBeta {
			return "A low beta ends on blends; raise it."
		}
		return strayingByTies(r)
	}
}

func (d *Describer) describeSequence(rule hopfield.Rule) {
	d.NoEnergy = string(rule) + " has no energy to fall, only overlaps that rise in turn"
	d.InTurns, d.countsSteps = true, false
	d.energyCaveat = func(*network.Network, hopfield.Dynamics) string { return "need not fall in a sequence" }
	d.effect = func(n *network.Network, run engine.Run) view.Span {
		return view.Span{Text: Name(n, run.Playback().Due) + " is due", Tone: view.Accent}
	}
	d.held = func(held, count int) string {
		if held < count {
			return fmt.Sprintf("%d of %d lead on", held, count)
		}
		return fmt.Sprintf("all %d lead on", count)
	}
	d.stability = func(n *network.Network, k int) view.Span {
		next := Name(n, n.Memory.Kind().Due(k, 1))
		if wrong := n.Report(k).Unstable.Active(); wrong > 0 {
			return view.Span{Text: "misses " + next + " by " + Count(wrong, "node"), Tone: view.Bad}
		}
		return view.Span{Text: "leads to " + next, Tone: view.Good}
	}
	d.findings = func(n *network.Network) []string {
		return onOffFindings(n, Held(n).Text+": one update turns each into the next")
	}
	d.sumsToWeight = func(into int) string {
		return fmt.Sprintf("node %d is read in the next pattern; the weight is the sum", into+1)
	}
	d.attractorName = func(n *network.Network, a experiment.Attractor) view.Span {
		switch playsAll := a.Period == n.Count(); {
		case playsAll && a.Outcome.Kind == hopfield.Stored:
			return view.Span{Text: "the sequence", Tone: view.Good}
		case playsAll && a.Outcome.Kind == hopfield.Inverse:
			return view.Span{Text: "its inverse"}
		}
		return nameByOutcome(n, a)
	}
}

func (d *Describer) describeWeightsAlone() {
	d.NoOverlaps = "that view needs stored patterns, and there are only weights"
	d.NoOrigins = "these weights were given, and come from no patterns"
	d.OtherCues, d.inspection = "a draws a random cue", Printer.inspectWeights
	d.heading = func(n *network.Network) string { return Contents(n.Set) + ", with no patterns" }
	d.findings = func(*network.Network) []string {
		return []string{"there are weights and no patterns; the attractors command lists where runs end"}
	}
}

func (d *Describer) describePuzzle() {
	d.describeWeightsAlone()
	d.NoOverlaps = "that view needs stored patterns, and a puzzle has none"
	d.NoOrigins = "a puzzle's weights come from its rules, and from no patterns"
	d.OtherCues, d.Search = "n tries again", "search"
	d.heading = func(n *network.Network) string {
		return PuzzleName(n.Puzzle) + ", on " + Count(n.Memory.Nodes(), "node")
	}
}

// Contents says what a set holds. One without patterns stands for weights alone.
func Contents(set patterns.Set) string {
	if len(set.Patterns) == 0 {
		return "the weights of " + Count(set.Shape.Nodes(), "node")
	}
	return fmt.Sprintf("%s of %v", Count(len(set.Patterns), "pattern"), set.Shape)
}

func storedBy(n *network.Network) string { return Contents(n.Set) + ", stored by " + string(n.Rule()) }
