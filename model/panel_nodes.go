package model

import (
	"cmp"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A nodesPanel shows the state, and lets the user flip its nodes.
type nodesPanel struct {
	*env
	cursor *gridCursor
}

func (p *nodesPanel) move(by offset) { p.cursor.move(by) }

func (p *nodesPanel) choose() {
	now := p.session.Snapshot()
	p.cursor.shown = true
	if now.Settings.Clamp { // In a later state every node is known, and none could change.
		now.State = now.Began.Sample
	}
	p.session.SetCue(now.Cue.EditedByHand(now.State, p.cursor.node))
}

func (p *nodesPanel) detail(now session.Snapshot) view.Line {
	if !p.cursor.shown {
		return nil
	}
	name := cmp.Or(report.Choice(now.Puzzle, p.cursor.node), report.NodeName(now.Set.Shape, p.cursor.node))
	node := name + " is " + report.NodeValue(now.State, p.cursor.node)
	return view.Say(view.Plain, node).And(view.Dim, "   enter flips it")
}

func (p *nodesPanel) data(now session.Snapshot) view.Nodes {
	if now.ShowsScan() && !p.cursor.shown {
		scan := report.ScanStill(now.Began)
		return view.Nodes{Title: "Scan", Picture: scan.Picture(), Foot: view.Say(view.Warn, "outlined")}
	}
	state := now.Kind.Seen(now.State)
	nodes := view.Nodes{Title: "Nodes", Picture: report.Picture(now.Set.Shape, state)}
	if k := now.Target(); k != engine.None {
		target := now.Set.Patterns[k]
		nodes.Foot = view.Say(view.Warn, "inverse of "+target.Name)
		if state.Distance(target.State) < state.Len() { // To mark every node would only hide the inverse.
			nodes.Picture = report.Against(now.Set.Shape, state, target.State)
			nodes.Foot = report.Difference(state, target.Sample(), target.Name)
		}
	}
	nodes.ShownAs = view.Size(report.StillLike(now.Set, now.Cue.Pattern, state).ShownAs)
	if p.cursor.shown {
		nodes.Marks = []view.Mark{{Node: p.cursor.node, IsCursor: true}}
	} else if node, ok := now.Visited(); ok && now.Ending == nil {
		nodes.Marks = []view.Mark{{Node: node}}
	}
	if now.Puzzle != nil {
		shown := state.State
		if now.Run != nil {
			shown = report.PuzzleState(now.Run)
		}
		nodes.Instead = report.PuzzleView(now.Puzzle, shown, nodes.Marks)
		nodes.Foot = report.PuzzleStanding(now.Puzzle, shown)
	}
	return nodes
}
