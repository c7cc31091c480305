package model

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

func (m *Model) layout() view.Layout {
	width, height := m.bodySize()
	shape := m.ws.Set.Shape
	return view.Arrange(width, height, shape.Width, shape.Height, m.focus, m.zoomed)
}

// bench gathers what the panels show.
func (m *Model) bench() view.Bench {
	state, target := m.state(), m.ws.Cue.Pattern
	if n := m.network(); n != nil && !m.ws.Cue.Aimed {
		target, _ = hopfield.Nearest(n.States, state)
	}
	return view.Bench{
		Layout: m.layout(), Focus: m.focus,
		Nodes: m.nodesPanel(state, target), Weights: m.weightsPanel(state), Patterns: m.patternsPanel(state),
		Settings: m.settingsPanel(), Energy: m.energyPanel(target),
	}
}

// visited returns the node of the latest step, if that visited just one.
func (m *Model) visited() (node int, ok bool) {
	run := m.play.run
	if run == nil || run.Steps() == 0 || m.ws.Settings.Update == hopfield.Sync {
		return 0, false
	}
	return run.Last().Node, true
}

func (m *Model) nodesPanel(state hopfield.State, target int) view.Nodes {
	p := m.ws.Set.Patterns[target]
	nodes := view.Nodes{Title: "Nodes", Picture: report.Against(m.ws.Set.Shape, state, p.State)}
	switch distance := state.Distance(p.State); {
	case m.editor != nil:
		nodes.Title, nodes.Close = "Draw "+p.Name, &m.cursor.node
		if n := m.network(); n != nil {
			nodes.Picture, nodes.Foot = report.Unstable(n, target), report.Stability(n.Reports[target])
		}
	case distance == 0:
		nodes.Foot = view.Say(view.Good, "equal to "+p.Name)
	case distance == 1:
		nodes.Foot = view.Say(view.Warn, "1 differs from "+p.Name)
	default:
		nodes.Foot = view.Say(view.Warn, fmt.Sprintf("%d differ from %s", distance, p.Name))
	}
	if m.cursor.shown || m.editor != nil {
		nodes.Marks = append(nodes.Marks, view.Mark{Node: m.cursor.node, IsCursor: true})
	} else if node, ok := m.visited(); ok && m.play.verdict == nil {
		nodes.Marks = append(nodes.Marks, view.Mark{Node: node})
	}
	return nodes
}

func (m *Model) weightsPanel(state hopfield.State) view.Weights {
	n, blocks, nodes := m.network(), m.heat.blocks, m.ws.Set.Shape.Nodes()
	if n != nil && !n.Rule().HasWeights() {
		return view.Weights{Pull: pull(n, state)}
	}
	node, marked := m.visited()
	if m.cursor.shown || m.editor != nil || !marked {
		node, marked = m.cursor.node, m.cursor.shown || m.editor != nil
	}
	w := view.Weights{Mode: "mean", Heat: view.Heat{Width: blocks.Side, Height: blocks.Side, Exact: blocks.Side == nodes}}
	values, scale := blocks.Mean, m.heat.intact.Mean
	if m.heat.mode != blockMeans {
		w.Mode, values, scale = "strongest", blocks.Strongest, m.heat.intact.Strongest
	}
	if blocks.Side == 0 {
		return w
	}
	w.Heat.Value, w.Heat.Limit = func(i int) float64 { return values[i] }, max(slices.Max(scale), -slices.Min(scale))
	if marked {
		w.Heat.Marker = 1 + node*blocks.Side/nodes
	}
	switch shape := m.ws.Set.Shape; {
	case m.heat.mode == oneNode && n != nil:
		w.Mode = fmt.Sprintf("node %d", node+1)
		w.Heat = view.Heat{
			Width: shape.Width, Height: shape.Height, Exact: true, Marker: 1 + node/shape.Width,
			Value: func(j int) float64 { return n.Memory.Weight(node, j) },
		}
	case w.Heat.Exact:
		w.Mode = "all"
	case m.heat.mode == blockStrongest && blocks.Sampled:
		w.Mode = "strongest seen"
	}
	return w
}

// pull lists the patterns' shares: in their own order if they are few, else the greatest first.
func pull(n *workspace.Network, state hopfield.State) []view.Share {
	const few = 10
	var shares []view.Share
	for k, share := range n.Memory.Shares(state) {
		if len(n.States) <= 100 || share >= 1e-3 {
			shares = append(shares, view.Share{Name: n.Set.Patterns[k].Name, Share: share})
		}
	}
	if len(n.States) > few {
		slices.SortStableFunc(shares, func(a, b view.Share) int { return cmp.Compare(b.Share, a.Share) })
	}
	if shares == nil {
		return []view.Share{{Name: "any"}}
	}
	return shares
}

func (m *Model) patternsPanel(state hopfield.State) view.Patterns {
	set, n, ranks := m.ws.Set, m.network(), m.trained.ranks
	panel := view.Patterns{Count: len(set.Patterns), Selected: m.ws.Cue.Pattern, Row: func(k int) view.Pattern {
		p := set.Patterns[k]
		row := view.Pattern{Name: p.Name, Picture: report.Picture(set.Shape, p.State), Overlap: p.State.Overlap(state)}
		if n != nil {
			row.Energy, row.Rank, row.Stable = n.Reports[k].Energy, ranks[k], n.Reports[k].Stable()
		}
		return row
	}}
	if n != nil && hopfield.Held(n.Reports) == len(n.Reports) {
		panel.Foot = view.Say(view.Good, n.Stability())
	} else if n != nil {
		panel.Foot = view.Say(view.Bad, n.Stability())
	}
	panel.Note = fmt.Sprintf("load %.2g", float64(len(set.Patterns))/float64(set.Shape.Nodes()))
	return panel
}

func (m *Model) settingsPanel() view.Settings {
	panel := view.Settings{Cursor: m.setting, Rows: []view.Setting{{Name: "set", Value: fmt.Sprintf("%.16s", m.ws.Name)}}}
	for _, setting := range workspace.Table {
		row := view.Setting{Name: setting.Name, Value: setting.Format(m.ws.Settings), Unavailable: m.ws.Obstacle(setting, m.rule()) != ""}
		if n := m.network(); row.Value == workspace.Own && n != nil && setting.Name == "coding" {
			row.Value = "own: " + string(n.Memory.Coding())
		} else if row.Value == workspace.Own && n != nil {
			row.Value = "own: " + view.Number(n.Memory.Threshold())
		}
		if setting.Share != nil {
			row.Slider = new(setting.Share(m.ws.Settings))
		}
		panel.Rows = append(panel.Rows, row)
	}
	return panel
}

func (m *Model) energyPanel(target int) view.Energy {
	run, n := m.play.run, m.network()
	if run == nil {
		return view.Energy{}
	}
	energy := view.Energy{
		At: run.EnergyAt, Steps: run.Steps(), PerSweep: run.StepsPerSweep(), Sweeps: run.Sweeps(), Flips: run.Flips(),
		Reference: n.Reports[target].Energy, ReferenceName: n.Set.Patterns[target].Name,
	}
	switch s := m.ws.Settings; {
	case s.Temperature > 0:
		energy.Caveat = "can rise above temperature 0"
	case s.Update == hopfield.Sync:
		energy.Caveat = "can rise under sync"
	case !n.Memory.Descends():
		energy.Caveat = "can rise with these weights"
	}
	return energy
}
