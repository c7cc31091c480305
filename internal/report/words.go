// Package report makes all of the English about results, and turns results into
// what package view draws. The workbench and the commands share it, so that
// they tell of a result in the same way.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// Count writes "1 node", "2 nodes" or "2 classes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "s") {
		noun += "e"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Percent writes a share to a tenth of a percent, and never rounds one away.
func Percent(share float64) string {
	if share > 0 && share < 0.001 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Name returns the name of the pattern at index k: after its folder if it has one, or else with
// its position if another has that name too.
func Name(n *network.Network, k int) string {
	p := n.Set.Patterns[k]
	name := p.Name
	if p.Class != "" && p.Class != name {
		return p.Class + "/" + name
	}
	if n.SharesName(k) {
		return name + " (#" + strconv.Itoa(k+1) + ")"
	}
	return name
}

// QuotedIfNumber keeps a name such as 7 from being read as one of the numbers beside it.
func QuotedIfNumber(name string) string {
	if name != "" && strings.Trim(name, "0123456789") == "" {
		return strconv.Quote(name)
	}
	return name
}

// sayIf formats a clause if a condition holds, and is otherwise "".
func sayIf(condition bool, format string, args ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// listSome names the first few of some things, as "a, b and c" or "a, b, c and 7 more".
func listSome[T any](things []T, most int, name func(T) string) string {
	var names []string
	for _, thing := range things[:min(len(things), most)] {
		names = append(names, name(thing))
	}
	if len(things) > most {
		names = append(names, fmt.Sprintf("%d more", len(things)-most))
	}
	last := max(len(names)-1, 0)
	return joinClauses(" and ", strings.Join(names[:last], ", "), strings.Join(names[last:], ""))
}

// SettingTerms names the settings that apply under a rule and are not as usual, such as "50% cut". It
// leaves out those that are always named: the rule, the order, the seed and the damage to cues.
func SettingTerms(ws workspace.Workspace, rule hopfield.Rule) []string {
	var terms []string
	for _, setting := range settings.All() {
		isAlwaysNamed := slices.Contains([]*settings.Setting{settings.Rule, settings.Update, settings.Seed}, setting) ||
			setting.OnlyAffects(settings.Cueing|settings.RandomPatterns)
		isUsual := setting.Format(ws.Settings) == setting.Default
		if !isAlwaysNamed && !isUsual && ws.DisabledReason(setting, rule) == "" {
			terms = append(terms, setting.Term(ws.Settings))
		}
	}
	return terms
}

// joinClauses joins the clauses that are not empty.
func joinClauses(separator string, clauses ...string) string {
	return strings.Join(nonEmpty(clauses...), separator)
}

// nonEmpty returns the texts that are not "".
func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}
