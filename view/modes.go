package view

// A WeightsView is one of the things that the Weights panel can show.
type WeightsView int

// The views of the Weights panel. A memory without pair weights shows its [Pull] in place of any.
const (
	// MeanView and StrongestView reduce the matrix to blocks.
	MeanView WeightsView = iota
	StrongestView
	// NodeView lays the weights into one node out as the grid.
	NodeView
	OriginView
	WiringView
)

// An EnergyView is one of the things that the Energy panel can show.
type EnergyView int

// The views of the Energy panel.
const (
	CurveView EnergyView = iota
	LandscapeView
	OverlapsView
	EnergyViewCount
)
