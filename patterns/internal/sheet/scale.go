package sheet

import (
	"math"
	"slices"

	"example.com/hopnet/hopfield"
)

// A Node is what a value stands for.
type Node struct {
	Level       uint8
	On, Unknown bool
}

// FullLevel returns the level of a node that is purely on or off.
func FullLevel(on bool) uint8 {
	if on {
		return hopfield.MaxLevel
	}
	return 0
}

// A Scale turns numbers into nodes. Its range is cut into on and off at the middle.
type Scale struct {
	Range
	ZeroIsUnknown bool
}

// Span returns the values of dark and light. Numbers within 0 to 1 are levels as they stand.
func (s Scale) Span() Range {
	if UnitRange.Contains(s.Range) {
		return UnitRange
	}
	return s.Range
}

// node returns what a value stands for. One beyond the scale is clipped to it.
func (s Scale) node(value float64) Node {
	if math.IsNaN(value) || value == 0 && s.ZeroIsUnknown {
		return Node{Unknown: true}
	}
	on, span := value > s.Middle(), s.Span()
	if s.Low == s.High { // One value has no middle.
		on = value > 0
	}
	if span.Low == span.High {
		return Node{On: on, Level: FullLevel(on)}
	}
	share := (half(value) - half(span.Low)) / (half(span.High) - half(span.Low))
	return Node{On: on, Level: uint8(float64(min(max(share, 0), 1)*hopfield.MaxLevel) + 0.5)}
}

// TakeSamples turns each run of so many cells into a sample, on the scale that the function gives it.
// It uses the sheet up, since the levels are written over the cells.
func (s *Sheet) TakeSamples(nodes int, scaleOf func(run Cells) Scale) []hopfield.Sample {
	cells := s.packed()
	levels := cells.codes
	if cells.wide != nil {
		levels = make([]uint8, s.Len())
	}
	var table [paletteSize]Node
	var tabled Scale
	samples := make([]hopfield.Sample, s.Len()/nodes)
	meanings := make([]Node, nodes)
	for k := range samples {
		first, end := k*nodes, (k+1)*nodes
		run := cells.Slice(first, end)
		scale := scaleOf(run)
		if k == 0 || scale != tabled {
			for code, value := range cells.palette {
				table[code] = scale.node(value)
			}
			tabled = scale
		}
		for i, code := range run.codes {
			meanings[i] = table[code]
		}
		for i, value := range run.wide {
			meanings[i] = scale.node(value)
		}
		samples[k] = NewSample(meanings, levels[first:end:end])
	}
	return samples
}

// packed moves the cells up to close any cropped columns, and returns them.
func (s *Sheet) packed() Cells {
	for row := 0; row < s.Rows && s.stride != s.Columns; row++ {
		from, to := s.Row(row), s.cells.Slice(row*s.Columns, (row+1)*s.Columns)
		copy(to.codes, from.codes)
		copy(to.wide, from.wide)
	}
	return s.cells
}

// NewSample makes a sample of nodes. It keeps their levels in the given storage, unless all are purely on or off.
func NewSample(nodes []Node, levels hopfield.Levels) hopfield.Sample {
	sample := hopfield.Sample{State: hopfield.NewState(len(nodes))}
	var impure uint8
	for i, node := range nodes {
		levels[i] = node.Level
		switch {
		case node.On:
			sample.State.Flip(i)
			impure |= hopfield.MaxLevel - node.Level
		case node.Unknown:
			if sample.Unknown.Len() == 0 {
				sample.Unknown = hopfield.NewState(len(nodes))
			}
			sample.Unknown.Flip(i)
		default:
			impure |= node.Level
		}
	}
	if impure != 0 {
		sample.Levels = levels
	}
	return sample
}

// HasColour reports whether any pixel is further from grey than rounding could take it.
// Each has so many levels, of which the first are its red, green and blue.
func HasColour(pixels []uint8, perPixel int) bool {
	const rounding = 2
	for pixel := range slices.Chunk(pixels, perPixel) {
		if max(pixel[0], pixel[1], pixel[2])-min(pixel[0], pixel[1], pixel[2]) > rounding {
			return true
		}
	}
	return false
}

// FoldColours makes one node of each three of a sample's, which are its red, green
// and blue. The node is on if its brightness is above a level, and unknown if any of the three is.
func FoldColours(unfolded hopfield.Sample, lightestOff uint8) hopfield.Sample {
	colours, nodes := unfolded.AllLevels(), make([]Node, unfolded.Len()/hopfield.Channels)
	for i := range nodes {
		first := hopfield.Channels * i
		level := hopfield.Brightness(colours[first], colours[first+1], colours[first+2])
		nodes[i] = Node{Level: level, On: level > lightestOff}
		if unfolded.IsUnknown(first) || unfolded.IsUnknown(first+1) || unfolded.IsUnknown(first+2) {
			nodes[i] = Node{Unknown: true}
		}
	}
	if !HasColour(colours, hopfield.Channels) {
		colours = nil
	}
	return NewSample(nodes, make(hopfield.Levels, len(nodes))).WithColours(colours)
}

// MiddleLevel returns the level at which the scale is cut into on and off.
func (s Scale) MiddleLevel() uint8 { return min(s.node(s.Middle()).Level, hopfield.MaxLevel-1) }
