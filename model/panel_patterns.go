package model

import (
	"fmt"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A patternsPanel lists the stored patterns. Its cursor is the workspace's selected pattern.
type patternsPanel struct{ *env }

func (p *patternsPanel) move(by offset) {
	p.session.ShowPattern(p.session.Workspace().Cue.Pattern + by.along())
}

func (p *patternsPanel) choose() {
	if p.session.Workspace().HasPatterns() {
		cueAfresh(p.session)
	}
}

// stability is nil until the patterns on show have been examined.
func stability(now session.Snapshot) *network.Stability {
	if now.Network == nil || !now.HasPatterns() {
		return nil
	}
	return now.Network.Stability
}

func (p *patternsPanel) detail(now session.Snapshot) view.Line {
	if stability(now) == nil || p.session.Playback.Position() > 0 {
		return nil
	}
	return report.Standing(now.Network, now.Cue.Pattern)
}

func (p *patternsPanel) data(now session.Snapshot) view.Patterns {
	set, examined := now.Set, stability(now)
	panel := view.Patterns{
		Count: len(set.Patterns), Selected: now.Cue.Pattern, HasEnergies: describer(now).NoEnergy == "",
		Note: fmt.Sprintf("load %.2g", float64(len(set.Patterns))/float64(set.Shape.Nodes())),
	}
	panel.Row = func(k int) view.Pattern {
		pattern := set.Patterns[k]
		seen := now.Kind.Seen(pattern.Sample())
		row := view.Pattern{
			Name:    pattern.Name,
			Picture: report.StillLike(set, k, seen).Picture(),
			Overlap: now.Kind.Seen(now.State).LevelOverlap(seen),
		}
		if examined != nil {
			held := examined.Reports[k]
			row.Energy, row.Rank, row.Stable = held.Energy, examined.Ranks[k], held.Stable()
		}
		return row
	}
	switch {
	case examined != nil:
		panel.Foot = view.Line{report.Held(now.Network)}
	case !now.HasPatterns():
		panel.Note, panel.Foot = "", view.Say(view.Dim, "none: only weights")
	}
	return panel
}
