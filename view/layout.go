package view

// The least size of terminal that the workbench draws in.
const (
	MinWidth  = 64
	MinHeight = 20
)

// A Panel is one of the workbench's panels.
type Panel int

// The panels, in the order that Tab visits them.
const (
	NodesPanel Panel = iota
	WeightsPanel
	PatternsPanel
	SettingsPanel
	EnergyPanel
	PanelCount
)

// A Layout places the panels. One that is hidden has no area.
type Layout [PanelCount]Rect

// Arrange lays the panels out in an area, around a grid of nodes.
func Arrange(width, height, gridWidth, gridHeight int, focus Panel, zoom bool) Layout {
	const leastNodes, leastWeights, leastPatterns, leastEnergy = 24, 20, 24, 5
	var l Layout
	if zoom {
		l[focus] = Rect{0, 0, width, height}
		return l
	}
	roomy := width >= 110 && height >= 26
	columns := width - leastWeights - leastPatterns - 2
	if roomy {
		columns = width * 2 / 5
	}
	isWired := gridWidth*gridHeight <= MaxWiredNodes
	if isWired { // The wiring makes better use of the room than a few huge nodes do.
		columns = min(columns, max(width/4, leastNodes))
	}
	grid := fit(gridWidth, gridHeight, columns, height-max(leastEnergy, height*3/10)-2)
	// A grid that would be cramped above the graph stands beside it instead.
	tall := fit(gridWidth, gridHeight, columns, height-2)
	gainsByHeight := tall.scale > grid.scale || tall.scale == reduced && tall.height > grid.height
	standing := grid.scale < 2 && gainsByHeight
	top := min(max(grid.height+2, height*3/5, 12), height-leastEnergy)
	if standing {
		grid, top = tall, min(max(height*3/5, 12), height-leastEnergy)
	}
	nodes := min(max(grid.width+4, leastNodes), columns+2)
	weights := max(min(2*top, (width-nodes)/2-2), leastWeights)
	if isWired {
		weights = max(min(3*top, width-nodes-leastPatterns-2, width*2/5), leastWeights)
	}
	side := width - nodes - weights
	l[NodesPanel] = Rect{0, 0, nodes, top}
	l[WeightsPanel] = Rect{nodes, 0, weights, top}
	l[PatternsPanel] = Rect{nodes + weights, 0, side, top}
	l[EnergyPanel] = Rect{0, top, width, height - top}
	if standing {
		l[NodesPanel].Height = height
		l[EnergyPanel].X, l[EnergyPanel].Width = nodes, width-nodes
	}
	switch settings := min(side, 44); {
	case roomy:
		l[SettingsPanel] = Rect{width - settings, top, settings, height - top}
		l[EnergyPanel].Width -= settings
	case focus == SettingsPanel:
		l[SettingsPanel], l[PatternsPanel] = l[PatternsPanel], Rect{}
	}
	return l
}

// HeatSide is the most blocks a side that the Weights panel can show.
func (l Layout) HeatSide(theme Theme) int {
	return min(heatRoom(theme, l[WeightsPanel].Width-2, l[WeightsPanel].Height-2))
}
