// Package report makes all of the English about results, and turns results into
// what package view draws. The workbench and the commands share it, so that
// they tell of a result in the same way.
package report

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// Count writes "1 node" or "2 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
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

// Name returns the name of the pattern at index k, with its position if another has that name too.
func Name(n *network.Network, k int) string {
	name := n.Set.Patterns[k].Name
	if n.SharesName(k) {
		return name + " (#" + strconv.Itoa(k+1) + ")"
	}
	return name
}

// DamageTerms names each kind of damage that is done, such as "noise 20%". No damage is "noise 0%".
func DamageTerms(d patterns.Damage) []string {
	var terms []string
	if d.Noise > 0 || d.Flips == 0 && d.Mask.Share == 0 && d.Shift == 0 {
		terms = append(terms, "noise "+settings.FormatShare(d.Noise))
	}
	if d.Flips > 0 {
		terms = append(terms, Count(d.Flips, "flip"))
	}
	if d.Mask.Share > 0 {
		terms = append(terms, "mask "+d.Mask.String())
	}
	if d.Shift > 0 {
		terms = append(terms, "shift "+strconv.Itoa(d.Shift))
	}
	return terms
}

// joinClauses joins the clauses that are not empty.
func joinClauses(separator string, clauses ...string) string {
	var kept []string
	for _, clause := range clauses {
		if clause != "" {
			kept = append(kept, clause)
		}
	}
	return strings.Join(kept, separator)
}
