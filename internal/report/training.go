package report

import (
	"fmt"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/patterns"
)

// Training tells in a line what the automatic rule chose and why, or that training fell short, or returns "".
func Training(n *network.Network) string {
	if choice, automatic := n.Intact.AutoChoice(); automatic {
		return autoChoice(n, choice)
	}
	if weights := n.Memory.Weights(); weights != nil && weights.RanOutOfEpochs() {
		return fmt.Sprintf("perceptron ran out of its %d epochs; some patterns may be unstable", hopfield.MaxEpochs)
	}
	if n.HasSavedChoice {
		return fmt.Sprintf("using %s, which auto chose before this was saved", n.Rule())
	}
	return ""
}

// autoChoice says what was wrong with each rule that comes before the chosen one, or else how the first did.
func autoChoice(n *network.Network, choice hopfield.Choice) string {
	if choice.Trials == nil {
		tones := patterns.Greys
		if n.Pattern(0).Colours != nil {
			tones = patterns.Colours
		}
		return fmt.Sprintf("the patterns have %s; using %s", tones, choice.Rule)
	}
	var reasons []string
	for _, trial := range choice.Trials[:max(len(choice.Trials)-1, 1)] {
		reasons = append(reasons, string(trial.Rule)+" "+trialResult(trial, n.Count()))
	}
	line := strings.Join(reasons, ", ")
	line = strings.ToUpper(line[:1]) + line[1:] // It begins with a surname.
	if n.IsCut() {
		line += " before cutting"
	}
	line += "; using " + string(choice.Rule)
	switch {
	case len(choice.Unheld) > 0:
		unheld := listSome(choice.Unheld, 4, func(k int) string { return Name(n, k) })
		return line + ", which brings back most but does not hold " + unheld
	case choice.Compromise:
		return line + ", which brings back most"
	}
	return line
}

// trialResult is the count that decided a trial. A rule is tried only until it has lost, so that may be of a part.
func trialResult(trial hopfield.Trial, patterns int) string {
	switch {
	case trial.Standing == hopfield.TooLarge:
		return "cannot take so many"
	case trial.Standing == hopfield.PassedOver:
		return "suits only noisy copies"
	case trial.Standing == hopfield.RecallsTooFew:
		return fmt.Sprintf("recalls %d of %d noisy copies", trial.Copies.Passed, trial.Copies.Tried)
	case trial.Held.Tried < patterns:
		return fmt.Sprintf("holds %d of %d tried", trial.Held.Passed, trial.Held.Tried)
	}
	return fmt.Sprintf("holds %d of %d", trial.Held.Passed, trial.Held.Tried)
}

// GreysNotice warns of greys that none of some rules keeps, or is "".
func GreysNotice(set patterns.Set, rules ...hopfield.Rule) (notice string) {
	for _, rule := range rules {
		notice = Describe(rule, len(set.Patterns)).greysNotice
		if notice == "" || !set.HasGreys() {
			return ""
		}
	}
	return notice
}
