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

// A Grid is what the Nodes panel has to show.
type Grid struct {
	Width, Height int
	HasGreys      bool
}

// Contents is what decides a [Layout], apart from the size.
type Contents struct {
	Grid
	Patterns int
	// HasPull is set if the Weights panel shows a [Pull], and NeedsWidth if the Energy panel shows more than a curve.
	HasPull, NeedsWidth bool
	// IsPuzzle is set if the Nodes panel shows a board or a map, and there are no patterns.
	IsPuzzle bool
	Focus    Panel
	Zoomed   bool
}

// isWired reports whether the net is so small that its wiring makes the best use of the room.
func (c Contents) isWired() bool { return !c.HasPull && c.Width*c.Height <= MaxWiredNodes }

// The least widths of panels, and the least heights of the two rows.
const (
	leastNodes, leastWeights, leastPatterns = 22, 20, 24
	leastTop, leastBottom                   = 12, 5
)

// mostColumns is the widest that the grid may be drawn in an area of a width.
func (c Contents) mostColumns(width int, isRoomy bool) int {
	const leastRoomyOthers = 84
	switch {
	case isRoomy && c.Width > width*2/5: // A large picture takes more, if that leaves the others enough.
		return max(width*2/5, min(width*11/20, width-leastRoomyOthers))
	case isRoomy:
		return width * 2 / 5
	case c.HasPull: // Four thumbnails fit beside it at 80 columns.
		return width*3/5 - 16
	}
	return width - leastWeights - leastPatterns - 2
}

// Arrange lays the panels out in an area. Unless that is roomy, Settings takes the place of Patterns while it has
// the focus.
func Arrange(width, height int, c Contents) Layout {
	var l Layout
	isRoomy := width >= 110 && height >= 26
	switch {
	case c.Zoomed:
		l[c.Focus] = Rect{0, 0, width, height}
		return l
	case c.IsPuzzle:
		return c.besidePuzzle(width, height, isRoomy)
	case c.isWired():
		l = c.underWiring(width, height, isRoomy)
	default:
		l = c.besideGrid(width, height, isRoomy)
	}
	switch {
	case isRoomy:
		energy := &l[EnergyPanel]
		settings := min(l[PatternsPanel].Width, 44)
		energy.Width -= settings
		l[SettingsPanel] = Rect{width - settings, energy.Y, settings, energy.Height}
	case c.Focus == SettingsPanel:
		l[SettingsPanel], l[PatternsPanel] = l[PatternsPanel], Rect{}
	}
	return l
}

// besidePuzzle gives the puzzle the left, and the others the right. Without room, Settings takes the place of Weights.
func (c Contents) besidePuzzle(width, height int, isRoomy bool) (l Layout) {
	const leastSudoku = 31
	left, top := max(min(2*height+2, width/2), leastSudoku), height/2
	l[NodesPanel] = Rect{0, 0, left, height}
	l[WeightsPanel] = Rect{left, 0, width - left, top}
	l[EnergyPanel] = Rect{left, top, width - left, height - top}
	switch {
	case isRoomy:
		l[WeightsPanel].Width /= 2
		right := left + l[WeightsPanel].Width
		l[SettingsPanel] = Rect{right, 0, width - right, top}
	case c.Focus == SettingsPanel:
		l[SettingsPanel], l[WeightsPanel] = l[WeightsPanel], Rect{}
	}
	return l
}

// underWiring gives the Weights panel the top, with a row for each node, and sets the others under it.
func (c Contents) underWiring(width, height int, isRoomy bool) (l Layout) {
	const tableTrim = 3 // the borders and the head
	bottom := min(max(c.Patterns+tableTrim, c.Height+2), height*2/5, height-c.Width*c.Height-tableTrim)
	nodes, patterns := max(2*c.Width+2, leastNodes), width*3/10
	if isRoomy {
		bottom, patterns = height*2/5, width/4
	}
	top := height - max(bottom, leastBottom)
	const leastWidth = 20
	patterns = max(patterns, leastWidth)
	nodes = min(nodes, width-patterns-leastWidth)
	l[WeightsPanel] = Rect{0, 0, width, top}
	l[NodesPanel] = Rect{0, top, nodes, height - top}
	l[PatternsPanel] = Rect{nodes, top, patterns, height - top}
	l[EnergyPanel] = Rect{nodes + patterns, top, width - nodes - patterns, height - top}
	return l
}

// besideGrid draws the grid as large as fits, and sets the other panels around it.
func (c Contents) besideGrid(width, height int, isRoomy bool) (l Layout) {
	columns := c.mostColumns(width, isRoomy)
	grid := c.fit(columns, height-max(leastBottom, height*3/10)-2)
	usualTop := max(height*3/5, leastTop)
	if c.HasPull && !isRoomy {
		usualTop = max(height*7/10, leastTop)
	}
	top := min(max(grid.height+2, usualTop), height-leastBottom)
	// A grid that would be cramped above the graph stands beside it instead.
	tall := c.fit(columns, height-2)
	gainsByHeight := tall.scale > grid.scale || tall.scale == reduced && tall.height > grid.height
	isStanding := grid.scale < 2 && gainsByHeight
	if isStanding {
		grid, top = tall, min(usualTop, height-leastBottom)
	}
	nodes := max(grid.width+2, leastNodes)
	weights := max(min(2*top, (width-nodes)/2-2), leastWeights)
	if c.HasPull && isRoomy {
		weights = max(weights, 3*(thumbnailWidth+1)+1)
	}
	side := width - nodes - weights
	l[NodesPanel] = Rect{0, 0, nodes, top}
	l[WeightsPanel] = Rect{nodes, 0, weights, top}
	l[PatternsPanel] = Rect{nodes + weights, 0, side, top}
	l[EnergyPanel] = Rect{0, top, width, height - top}
	if isStanding {
		l[NodesPanel].Height = height
		l[EnergyPanel].X, l[EnergyPanel].Width = nodes, width-nodes
	}
	switch {
	case isRoomy:
	case c.HasPull && c.Focus != PatternsPanel && c.Focus != SettingsPanel: // The pull shows the patterns too.
		l[WeightsPanel].Width, l[PatternsPanel] = weights+side, Rect{}
	case !c.HasPull && !isStanding && !c.NeedsWidth: // The patterns' pictures need the rows.
		l[PatternsPanel].Height, l[EnergyPanel].Width = height, width-side
	}
	return l
}

// HeatSide is the most blocks a side that the Weights panel can show.
func (l Layout) HeatSide(theme Theme) int {
	return min(heatRoom(theme, l[WeightsPanel].Width-2, l[WeightsPanel].Height-2))
}
