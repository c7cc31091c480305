package report

import (
	"fmt"
	"strings"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// RunTitle heads a figure of runs with all that is needed to repeat them.
func RunTitle(n *network.Network, ws workspace.Workspace) string {
	shape := n.Set.Shape
	terms := []string{string(n.Rule()), string(ws.Dynamics(n.Rule()).Update)}
	if ws.Cue.Damaged {
		terms = append(terms, DamageTerms(ws.Settings.Damage)...)
	}
	terms = append(terms, SettingTerms(ws, n.Rule())...)
	terms = append(terms, "seed "+settings.Seed.Format(ws.Settings))
	return fmt.Sprintf("%s: %s of %dx%d; %s",
		ws.Name, Count(len(n.Set.Patterns), "pattern"), shape.Width, shape.Height, strings.Join(terms, ", "))
}
