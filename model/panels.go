package model

import (
	"slices"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A panel is one part of the workbench. The one with the focus gets the arrows and Enter.
type panel interface {
	move(by offset)
	choose()
	// detail explains what the panel shows, or is nil if there is nothing to add.
	detail(now session.Snapshot) view.Line
}

// panels are the five panels, with the focus and the zoom. The workbench and the editor share them.
type panels struct {
	*env
	focus  view.Panel
	zoomed bool
	cursor *gridCursor

	nodes    *nodesPanel
	weights  *weightsPanel
	patterns *patternsPanel
	settings *settingsPanel
	energy   *energyPanel
}

func newPanels(e *env) *panels {
	cursor := &gridCursor{}
	return &panels{
		env: e, cursor: cursor,
		nodes:    &nodesPanel{env: e, cursor: cursor},
		weights:  &weightsPanel{env: e, cursor: cursor},
		patterns: &patternsPanel{env: e},
		settings: &settingsPanel{env: e},
		energy:   &energyPanel{env: e, cursor: cursor},
	}
}

func (p *panels) focused() panel {
	return [view.PanelCount]panel{
		view.NodesPanel: p.nodes, view.WeightsPanel: p.weights, view.PatternsPanel: p.patterns,
		view.SettingsPanel: p.settings, view.EnergyPanel: p.energy,
	}[p.focus]
}

func (p *panels) actions() []action {
	zoom := panelsGroup.bind("z", "zoom the panel", func() { p.zoomed = !p.zoomed })
	return slices.Concat([]action{zoom}, p.weights.actions())
}

func (p *panels) stepFocus(direction int) {
	p.focus = (p.focus + view.Panel(direction) + view.PanelCount) % view.PanelCount
}

func (p *panels) move(by offset) { p.focused().move(by) }

func (p *panels) choose() { p.focused().choose() }

func (p *panels) detail(now session.Snapshot) view.Line { return p.focused().detail(now) }

func (p *panels) layout() view.Layout {
	width, height := p.bodySize()
	shape := p.session.Workspace().Set.Shape
	return view.Arrange(width, height, shape.Width, shape.Height, p.focus, p.zoomed)
}

func (p *panels) reconcile() {
	p.cursor.fit(p.session.Workspace().Set.Shape)
	if p.width > 0 {
		p.weights.reconcile(p.layout())
	}
}

// bench gathers what the panels show.
func (p *panels) bench() view.Bench {
	now := p.session.Snapshot()
	return view.Bench{
		Layout: p.layout(), Focus: p.focus,
		Nodes: p.nodes.data(now), Weights: p.weights.data(now), Patterns: p.patterns.data(now),
		Settings: p.settings.data(now), Energy: p.energy.data(now),
	}
}

// setStage sets the workbench up for a lesson or a scene.
func (p *panels) setStage(stage lesson.Stage) {
	ws, err := stage.Workspace()
	if err != nil {
		p.session.Fail(err)
		return
	}
	p.focus, p.zoomed = view.NodesPanel, false
	*p.cursor = gridCursor{}
	p.weights.mode = blockMeans
	p.session.Playback.Pace = stage.Pace
	p.openDocument(ws)
}

// A gridCursor points at a node. It stays hidden until it is used.
type gridCursor struct {
	shape patterns.Shape
	node  int
	shown bool
}

// fit starts afresh if the grid has changed shape.
func (c *gridCursor) fit(shape patterns.Shape) {
	if c.shape != shape {
		*c = gridCursor{shape: shape}
	}
}

func (c *gridCursor) move(by offset) {
	x := within(c.node%c.shape.Width, by.right, c.shape.Width)
	y := within(c.node/c.shape.Width, by.down, c.shape.Height)
	c.node, c.shown = y*c.shape.Width+x, true
}
