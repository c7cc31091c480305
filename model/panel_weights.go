package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A heatMode is a way to show N² weights in a small panel.
type heatMode int

const (
	blockMeans heatMode = iota
	blockStrongest
	oneNode
	heatModeCount
)

var heatModeHelp = [heatModeCount]string{
	blockMeans:     "the mean of each block of the matrix",
	blockStrongest: "the strongest in each block of the matrix",
	oneNode:        "those of one node, laid out as the grid; the arrows pick the node",
}

// A weightsPanel shows the weights, reduced in the background to the size of the panel.
type weightsPanel struct {
	*env
	cursor *gridCursor
	mode   heatMode

	slot  session.Slot
	asked reduction
	// intact sets the scale of blocks, so that cutting weights makes the picture fade.
	blocks, intact hopfield.Blocks
}

// A reduction is what the blocks are made from.
type reduction struct {
	memory *hopfield.Memory
	side   int
}

func (p *weightsPanel) actions() []action {
	return []action{panelsGroup.bind("v", "next view of the weights", p.choose)}
}

func (p *weightsPanel) move(by offset) { p.cursor.move(by) }

func (p *weightsPanel) choose() {
	p.mode = (p.mode + 1) % heatModeCount
	p.session.Say("weights: %s", heatModeHelp[p.mode])
}

func (p *weightsPanel) detail(session.Snapshot) view.Line { return nil }

func (p *weightsPanel) reconcile(layout view.Layout) {
	if p.asked.memory != nil && p.asked.memory.Nodes() != p.session.Workspace().Set.Shape.Nodes() {
		p.slot.Cancel()
		p.asked, p.blocks = reduction{}, hopfield.Blocks{}
	}
	n := p.session.Network()
	if n == nil || layout[view.WeightsPanel].Width == 0 {
		return
	}
	memory, hasWeights := n.Weights()
	wanted := reduction{memory, layout.HeatSide(p.theme)}
	if !hasWeights || wanted == p.asked {
		return
	}
	p.asked = wanted
	p.session.Jobs.Start(&p.slot, session.Job{Task: func(ctx context.Context, _ func(float64)) (session.Event, error) {
		blocks, err := memory.Reduce(ctx, wanted.side)
		intact := blocks
		if uncut, _ := engine.OnOff(n.Intact); err == nil && n.IsCut() {
			intact, err = uncut.Reduce(ctx, wanted.side)
		}
		return func() { p.blocks, p.intact = blocks, intact }, err
	}})
}

func (p *weightsPanel) data(now session.Snapshot) view.Weights {
	if now.Run != nil && !now.Rule.Traits().PairWeights {
		return view.Weights{Pull: pull(now)}
	}
	node, isMarked := now.Visited()
	if p.cursor.shown || !isMarked {
		node, isMarked = p.cursor.node, p.cursor.shown
	}
	shape, side := now.Set.Shape, p.blocks.Side
	w := view.Weights{Mode: "mean", Heat: view.Heat{Width: side, Height: side, Exact: side == shape.Nodes()}}
	values, scale := p.blocks.Mean, p.intact.Mean
	if p.mode != blockMeans {
		w.Mode, values, scale = "strongest", p.blocks.Strongest, p.intact.Strongest
	}
	if side == 0 {
		return w
	}
	w.Heat.Value = func(i int) float64 { return values[i] }
	w.Heat.Limit = max(slices.Max(scale), -slices.Min(scale))
	if isMarked {
		w.Heat.Marker = 1 + node*side/shape.Nodes()
	}
	switch {
	case p.mode == oneNode && now.Run != nil:
		memory, _ := now.Network.Weights()
		w.Mode = fmt.Sprintf("node %d", node+1)
		w.Heat = view.Heat{
			Width: shape.Width, Height: shape.Height, Exact: true, Marker: 1 + node/shape.Width,
			Value: func(j int) float64 { return memory.Weight(node, j) },
		}
	case w.Heat.Exact:
		w.Mode = "all"
	case p.mode == blockStrongest && p.blocks.Sampled:
		w.Mode = "strongest seen"
	}
	return w
}

// pull lists the patterns' shares: in their own order if they are few, else the greatest first.
func pull(now session.Snapshot) []view.Share {
	const few, many = 10, 100
	stored := now.Set.Patterns
	var shares []view.Share
	for k, share := range now.Run.Shares() {
		if len(stored) <= many || share >= 1e-3 {
			shares = append(shares, view.Share{Name: stored[k].Name, Share: share})
		}
	}
	if len(stored) > few {
		slices.SortStableFunc(shares, func(a, b view.Share) int { return cmp.Compare(b.Share, a.Share) })
	}
	if shares == nil {
		return []view.Share{{Name: "any"}}
	}
	return shares
}
