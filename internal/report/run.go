package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// Cue names a workspace's cue, and tells what was done to prepare it.
func Cue(ws workspace.Workspace, start workspace.Prepared) string {
	isAccountable := ws.Cue.Damaged && (start.Fit == nil || ws.Cue.Scan != nil)
	return joinClauses(", ",
		QuotedIfNumber(CueName(ws.Cue)),
		sayIf(isAccountable, "%s", ws.Settings.Damage.Account(start.Undamaged, start.Sample)),
		sayIf(start.Fit != nil, "fitted"),
		sayIf(start.HasUnknown(), "%d unknown", start.Unknown.Active()),
	)
}

// SummaryWithSteps is the [Summary] in its [Tone], with the number of steps that led to it.
func SummaryWithSteps(n *network.Network, v network.Ending, steps int) view.Line {
	summary := view.Say(Tone(v), Summary(n, v))
	switch {
	case !describe(n).countsSteps || v.Outcome.Kind == hopfield.Blend || v.Doubt() != "": // It fills the line.
		return summary
	case v.Verdict == engine.Solved && v.Answer.Step < steps:
		return summary.And(view.Plain, fmt.Sprintf(", met at step %d of %d", v.Answer.Step, steps))
	case steps == 0 && v.Advice.Cause == network.HeldNodes:
		return summary.And(view.Plain, " at once: no node may change")
	case steps == 0:
		return summary.And(view.Plain, " at once: no node would change")
	}
	return summary.And(view.Plain, " after "+Count(steps, "step"))
}

// Difference says how far a state is from a pattern.
func Difference(state, pattern hopfield.Sample, name string) view.Line {
	distance, name := differing(state, pattern), QuotedIfNumber(name)
	switch {
	case state.HasUnknown() && distance == 0:
		return view.Say(view.Warn, fmt.Sprintf("%d unknown", state.Unknown.Active()))
	case distance == 0:
		return view.Say(view.Good, "equal to "+name)
	case distance == 1:
		return view.Say(view.Warn, "1 differs from "+name)
	}
	return view.Say(view.Warn, fmt.Sprintf("%d differ from %s", distance, name))
}

// differing counts the known nodes of a state that differ from a pattern: in
// their on/off form or, if the state has greys, by more than one level of any colour.
func differing(state, pattern hopfield.Sample) int {
	if state.Levels == nil {
		return state.Distance(pattern.State)
	}
	count := 0
	levels, wanted := state.Levels, pattern.AllLevels()
	if state.Colours != nil {
		levels, wanted = state.Colours, pattern.AllColours()
	}
	perNode := len(levels) / state.Len()
	for i := 0; i < len(levels); i++ {
		if max(levels[i], wanted[i])-min(levels[i], wanted[i]) > 1 && !state.IsUnknown(i/perNode) {
			count++
			i += perNode - 1 - i%perNode // A node counts once.
		}
	}
	return count
}

// NodeName numbers a node from 1, and places it in the grid.
func NodeName(shape patterns.Shape, node int) string {
	return fmt.Sprintf("node %d (row %d, col %d)", node+1, node/shape.Width+1, node%shape.Width+1)
}

// NodeValue is "on", "off", "unknown", a level, or a colour as on the web.
func NodeValue(sample hopfield.Sample, node int) string {
	switch {
	case sample.IsUnknown(node):
		return "unknown"
	case sample.Colours != nil:
		colour := sample.Colour(node)
		return fmt.Sprintf("#%x", colour[:])
	case sample.Levels != nil:
		return fmt.Sprintf("%.2f", sample.Level(node))
	case sample.State.On(node):
		return "on"
	}
	return "off"
}

// Step explains a run's latest step within a width: the input, the decision and the change in energy.
func Step(n *network.Network, run engine.Run, width int) view.Line {
	d := describe(n)
	step, effect := run.Last(), d.effect(n, run)
	if step.IsSync {
		if step.Filled > 0 {
			d.changed = "changed"
		}
		return append(view.Say(view.Plain, fmt.Sprintf("all nodes at once: %d %s; ", step.Flips, d.changed)), effect)
	}
	rest := ": " + d.decision(n, run) + "; "
	name := cmp.Or(Choice(n.Puzzle, step.Node), NodeName(n.Set.Shape, step.Node))
	if utf8.RuneCountInString(name+rest+effect.Text) >= width {
		name = fmt.Sprintf("node %d", step.Node+1)
	}
	return append(view.Say(view.Plain, name+rest), effect)
}

func energyChange(_ *network.Network, run engine.Run) view.Span {
	switch change := run.EnergyAt(run.Steps()) - run.EnergyAt(run.Steps()-1); {
	case change < -1e-9:
		return view.Span{Text: "energy falls " + view.Number(-change), Tone: view.Accent}
	case change > 1e-9:
		return view.Span{Text: "energy rises " + view.Number(change), Tone: view.Warn}
	}
	return view.Span{Text: "same energy", Tone: view.Dim}
}

func onOffDecision(_ *network.Network, run engine.Run) string {
	step, reason := run.Last(), " ≥ 0, so it "
	switch {
	case step.Temperature > 0:
		reason = fmt.Sprintf(", %.0f%% for on: ", 100*step.Chance)
	case step.Input < 0:
		reason = " < 0, so it "
	}
	verb := "stays "
	switch {
	case step.Filled > 0:
		verb = "fills in as "
	case step.Flips > 0:
		verb = "turns "
	}
	return "input " + view.Signed(step.Input) + reason + verb + NodeValue(run.Sample(), step.Node)
}

func gradedDecision(n *network.Network, run engine.Run) string {
	step, shares := run.Last(), run.Shares()
	strongest := slices.Index(shares, slices.Max(shares))
	pull := fmt.Sprintf("%.12s pulls %.0f%%, so it ", Name(n, strongest), 100*shares[strongest])
	value := fmt.Sprintf("%.2f", step.Level)
	isInColour := run.Sample().Colours != nil
	if isInColour {
		value = NodeValue(run.Sample(), step.Node)
	}
	switch {
	case step.Filled > 0:
		return pull + "fills in as " + value
	case step.Flips == 0:
		return pull + "stays " + value
	case isInColour:
		return pull + "turns " + value
	}
	return pull + fmt.Sprintf("goes %.2f to %.2f", step.Before, step.Level)
}

// EnergyCaveat says why the energy may rise, or returns "" if it cannot.
func EnergyCaveat(n *network.Network, dynamics hopfield.Dynamics) string {
	return describe(n).energyCaveat(n, dynamics)
}

func whyEnergyRises(n *network.Network, dynamics hopfield.Dynamics) string {
	switch {
	case dynamics.IsWarm():
		return "can rise above temperature 0"
	case dynamics.Update == hopfield.Sync:
		return "can rise under sync"
	case !n.Memory.Descends():
		return "can rise with these weights"
	}
	return ""
}

// RunTitle heads a figure of runs with all that is needed to repeat them.
func RunTitle(n *network.Network, ws workspace.Workspace) string {
	terms := []string{string(n.Rule()), string(ws.Settings.UpdateUnder(n.Rule()))}
	if ws.Cue.Damaged {
		terms = append(terms, ws.Settings.Damage.Terms()...)
	}
	terms = append(terms, SettingTerms(ws, n.Rule())...)
	terms = append(terms, "seed "+settings.Seed.Format(ws.Settings))
	return fmt.Sprintf("%s: %s of %v; %s", ws.Name, Count(n.Count(), "pattern"), n.Set.Shape, strings.Join(terms, ", "))
}
