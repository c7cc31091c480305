package model

import (
	"fmt"
	"slices"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

var weightsViewHelp = map[view.WeightsView]string{
	view.MeanView:      "the mean of each block of the matrix",
	view.StrongestView: "the strongest in each block of the matrix",
	view.NodeView:      "those of one node, laid out as the grid; the arrows pick the node",
	view.OriginView:    "where a weight comes from; the arrows move one of its two nodes",
	view.WiringView:    "the wiring; a step, or the arrows, light the votes on a node",
}

// A weightsPanel shows the weights in one of several views.
type weightsPanel struct {
	*env
	cursor *gridCursor
	chosen view.WeightsView
	matrix reducedMatrix
	// partner is the second node of the weight that [view.OriginView] explains. The cursor's is the first.
	partner int
	// seenSteps is the step at which the partner last followed the run.
	seenSteps int
}

// unavailable says why a view cannot show this memory, or returns "".
func (p *weightsPanel) unavailable(v view.WeightsView, now session.Snapshot) string {
	switch d, nodes := describer(now), now.Set.Shape.Nodes(); {
	case v != view.MeanView && d.NoWeights != "":
		return d.NoWeights
	case v == view.WiringView && nodes > view.MaxWiredNodes:
		return fmt.Sprintf("the wiring needs %d nodes or fewer, not %d; the tour starts with 3",
			view.MaxWiredNodes, nodes)
	case v == view.OriginView:
		return d.NoOrigins
	}
	return ""
}

// shown is the chosen view or, while that is unavailable, the first. The wiring of a small net takes in its matrix.
func (p *weightsPanel) shown(now session.Snapshot) view.WeightsView {
	shown := p.chosen
	if p.unavailable(shown, now) != "" {
		shown = view.MeanView
	}
	isMatrix := shown == view.MeanView || shown == view.StrongestView
	if isMatrix && p.unavailable(view.WiringView, now) == "" {
		return view.WiringView
	}
	return shown
}

// show changes to a view, or says why not and reports false.
func (p *weightsPanel) show(v view.WeightsView) bool {
	if reason := p.unavailable(v, p.session.Snapshot()); reason != "" {
		p.session.Say("%s", reason)
		return false
	}
	p.chosen = v
	p.session.Say("weights: %s", weightsViewHelp[p.shown(p.session.Snapshot())])
	return true
}

func (p *weightsPanel) next() {
	now := p.session.Snapshot()
	order := []view.WeightsView{view.MeanView, view.StrongestView, view.NodeView, view.OriginView}
	if p.unavailable(view.WiringView, now) == "" {
		order = []view.WeightsView{view.WiringView, view.NodeView, view.OriginView}
	}
	following := order[(slices.Index(order, p.shown(now))+1)%len(order)]
	if following == view.OriginView && p.unavailable(following, now) != "" {
		following = order[0]
	}
	p.show(following)
}

func (p *weightsPanel) move(by offset) { p.cursor.move(by) }

func (p *weightsPanel) choose() {
	if p.shown(p.session.Snapshot()) != view.OriginView {
		p.next()
		return
	}
	p.cursor.node, p.partner, p.cursor.shown = p.partner, p.cursor.node, true
}

func (p *weightsPanel) detail(now session.Snapshot) view.Line {
	if p.shown(now) != view.OriginView || !p.cursor.shown {
		return nil
	}
	node := report.NodeName(now.Set.Shape, p.cursor.node)
	return view.Say(view.Plain, node).And(view.Dim, "   arrows move it; enter takes the other node")
}

func (p *weightsPanel) reconcile(layout view.Layout) {
	now := p.session.Snapshot()
	p.matrix.reconcile(p.session, now, layout, p.theme)
	nodes, steps := now.Set.Shape.Nodes(), p.session.Playback.Position()
	if visited, ok := now.Visited(); ok && steps != p.seenSteps {
		p.partner = visited
	}
	p.seenSteps = steps
	if isUnpicked := p.partner == p.cursor.node && !p.cursor.shown; isUnpicked || p.partner >= nodes {
		shape := now.Set.Shape
		p.partner = (p.cursor.node + shape.Height/2*shape.Width + shape.Width/2) % nodes
	}
}

// marks are the nodes that the Nodes panel should point at for this one, or nil.
func (p *weightsPanel) marks(now session.Snapshot) []view.Mark {
	if p.shown(now) != view.OriginView {
		return nil
	}
	return []view.Mark{{Node: p.partner}, {Node: p.cursor.node, IsCursor: true}}
}

func (p *weightsPanel) data(now session.Snapshot, area view.Rect) view.PanelView {
	if area.Width == 0 {
		return nil
	}
	node, isMarked := now.Visited()
	if p.cursor.shown || !isMarked {
		node, isMarked = p.cursor.node, p.cursor.shown
	}
	if now.Run == nil {
		return p.matrix.heat(p.chosen, now.Set.Shape.Nodes(), node, isMarked)
	}
	memory := now.Network.Memory.Weights()
	if memory == nil {
		return report.Pull(now.Network, now.Run)
	}
	switch shown, shape := p.shown(now), now.Set.Shape; shown {
	case view.NodeView:
		return view.Weights{Mode: fmt.Sprintf("node %d", node+1), Heat: view.Heat{
			Width: shape.Width, Height: shape.Height, Exact: true, Marker: 1 + node/shape.Width,
			Value: func(from int) float64 { return memory.Weight(node, from) },
		}}
	case view.OriginView:
		return report.WeightOrigin(now.Network, p.partner, p.cursor.node)
	case view.WiringView:
		wiring := report.Wiring(memory, now.State)
		if isMarked && !p.cursor.shown {
			wiring.Visit = report.StepVotes(memory, now.State, now.Run.Last())
		} else if p.cursor.shown || shape.Nodes() > view.MaxUnlitNodes {
			wiring.Visit = report.Votes(memory, now.State, node, "")
		}
		return wiring
	default:
		return p.matrix.heat(shown, shape.Nodes(), node, isMarked)
	}
}
