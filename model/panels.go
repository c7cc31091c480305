package model

import (
	"slices"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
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

// panels are the five panels, with the focus and the zoom. The workbench
// and the editor both show them, and change them only through their methods.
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
	nextView := panelsGroup.bind("v", "next view of the panel", p.nextView)
	if p.focus == view.WeightsPanel || p.focus == view.EnergyPanel {
		nextView = nextView.mainHinted("view")
	}
	return []action{
		panelsGroup.bind("z", "zoom the panel", func() { p.zoomed = !p.zoomed }),
		nextView,
		p.energyAction("landscape: a marble rolls into a valley", view.LandscapeView),
		panelsGroup.bind("", "pick the landscape's rival", p.askRival).withPatterns(),
		p.energyAction("overlaps, step by step", view.OverlapsView),
		p.energyAction("energy, step by step", view.CurveView),
		p.weightsAction("wiring: nodes joined by their weights", view.WiringView),
		p.weightsAction("where a weight comes from", view.OriginView),
		p.weightsAction("weights as a heatmap", view.MeanView),
		p.weightsAction("strongest weights of each block", view.StrongestView),
		p.weightsAction("weights into one node", view.NodeView),
		keepGroup.bind("", "save a figure of the run", func() { askRunFigure(p.env) }).withFiles().
			alsoCalled(figureWords),
		p.saveLandscapeAction(),
	}
}

const figureWords = "export plot chart picture image png pdf svg"

// saveLandscapeAction has the key for saving while the landscape has the focus.
func (p *panels) saveLandscapeAction() action {
	save := func() { askLandscapeFigure(p.env, p.energy.pickedRival(p.session.Workspace().Set)) }
	a := keepGroup.bind("", "save the landscape as a figure", save)
	if p.focus == view.EnergyPanel && p.energy.shown(p.session.Snapshot()) == view.LandscapeView {
		a = keepGroup.bind("s", a.name, save).mainHinted("save")
	}
	return a.withFiles().alsoCalled(figureWords)
}

func (p *panels) nextView() {
	if p.focus == view.EnergyPanel {
		p.energy.next()
	} else {
		p.weights.next()
	}
}

// energyAction shows a view, and gives its panel the focus. So does weightsAction.
func (p *panels) energyAction(name string, v view.EnergyView) action {
	return panelsGroup.bind("", name, func() {
		if p.energy.show(v) {
			p.focus = view.EnergyPanel
		}
	}).steppedToBy("tab v").alsoCalled("view graph energy")
}

func (p *panels) weightsAction(name string, v view.WeightsView) action {
	return panelsGroup.bind("", name, func() {
		if p.weights.show(v) {
			p.focus = view.WeightsPanel
		}
	}).steppedToBy("v").alsoCalled("view matrix")
}

func (p *panels) askRival() {
	if p.energy.show(view.LandscapeView) {
		p.focus = view.EnergyPanel
		p.energy.askRival()
	}
}

// unzoom reports whether there was a zoom to leave.
func (p *panels) unzoom() bool {
	wasZoomed := p.zoomed
	p.zoomed = false
	return wasZoomed
}

func (p *panels) focusNodes() { p.focus = view.NodesPanel }

// hideCursor lets the node that is being updated show.
func (p *panels) hideCursor() { p.cursor.shown = false }

func (p *panels) cursorNode() int { return p.cursor.node }

func (p *panels) moveCursor(by offset) { p.cursor.move(by) }

// wouldFlipUnseen reports whether Enter would flip the node of a cursor that is not on show.
func (p *panels) wouldFlipUnseen() bool { return p.focus == view.NodesPanel && !p.cursor.shown }

func (p *panels) stepFocus(direction int) {
	p.focus = (p.focus + view.Panel(direction) + view.PanelCount) % view.PanelCount
	if p.focus == view.PatternsPanel && p.session.Workspace().Puzzle != nil {
		p.stepFocus(direction)
	}
}

func (p *panels) layout() view.Layout {
	width, height := p.bodySize()
	now := p.session.Snapshot()
	shape, d := now.Set.Shape, describer(now)
	if d.DrawsGreys {
		shape = report.RoomFor(now.Set)
	}
	return view.Arrange(width, height, view.Contents{
		Grid:     view.Grid{Width: shape.Width, Height: shape.Height, HasGreys: d.DrawsGreys},
		Patterns: len(now.Set.Patterns),
		HasPull:  d.NoWeights != "", NeedsWidth: p.energy.shown(now) != view.CurveView,
		IsPuzzle: now.Puzzle != nil, Focus: p.focus, Zoomed: p.zoomed,
	})
}

func (p *panels) reconcile() {
	p.cursor.fit(p.session.Workspace().Set.Shape)
	if p.focus == view.PatternsPanel && p.session.Workspace().Puzzle != nil {
		p.focusNodes()
	}
	if p.width > 0 {
		layout := p.layout()
		p.weights.reconcile(layout)
		p.energy.reconcile(layout)
	}
	if p.focus != view.SettingsPanel && p.settings.selected != nil {
		p.settings.blur()
	}
	p.cursor.shown = p.cursor.shown || p.session.IsDrawing()
}

// data gathers what the panels show.
func (p *panels) data() view.Bench {
	now, layout := p.session.Snapshot(), p.layout()
	bench := view.Bench{
		Layout: layout, Focus: p.focus,
		Nodes: p.nodes.data(now), Weights: p.weights.data(now, layout[view.WeightsPanel]),
		Patterns: p.patterns.data(now), Settings: p.settings.data(now), Energy: p.energy.data(now),
	}
	if marks := p.weights.marks(now); marks != nil && !now.ShowsScan() {
		bench.Nodes.Marks = marks
	}
	return bench
}

// setStage sets the workbench up for a lesson or a scene.
func (p *panels) setStage(stage lesson.Stage) {
	ws, err := stage.Workspace()
	if err != nil {
		p.session.Fail(err)
		return
	}
	p.session.Playback.Pace = 0
	p.openDocument(ws)
	p.showView(ws.View)
}

// The names under which a workspace keeps its view. The first of each is how the workbench opens.
var (
	panelNames       = []string{"", "weights", "patterns", "settings", "energy"}
	weightsViewNames = []string{"", "strongest", "node", "origin", "wiring"}
	energyViewNames  = []string{"", "landscape", "overlaps"}
)

func (p *panels) view() workspace.View {
	v := workspace.View{
		Focus: panelNames[p.focus], Zoomed: p.zoomed,
		Weights: weightsViewNames[p.weights.chosen], Energy: energyViewNames[p.energy.chosen],
		Rival: 1 + p.energy.pickedRival(p.session.Workspace().Set),
	}
	if p.cursor.shown {
		v.Cursor = 1 + p.cursor.node
	}
	if p.weights.chosen == view.OriginView {
		v.Partner = 1 + p.weights.partner
	}
	return v
}

// showView passes over whatever does not fit the workspace.
func (p *panels) showView(v workspace.View) {
	set := p.session.Workspace().Set
	p.focus, p.zoomed = view.Panel(max(slices.Index(panelNames, v.Focus), 0)), v.Zoomed
	p.weights.chosen = view.WeightsView(max(slices.Index(weightsViewNames, v.Weights), 0))
	p.energy.chosen = view.EnergyView(max(slices.Index(energyViewNames, v.Energy), 0))
	*p.cursor = gridCursor{set.Shape, within(v.Cursor, -1, set.Shape.Nodes()), v.Cursor > 0}
	p.weights.partner, p.weights.seenSteps = within(v.Partner, -1, set.Shape.Nodes()), p.session.Workspace().Step
	p.energy.rival, p.energy.rivalAmong = max(v.Rival, 0)-1, workspace.Identity(set.Patterns)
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
