package report

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// Picture shows a sample, with any greys, colours and unknown nodes.
func Picture(shape patterns.Shape, sample hopfield.Sample) view.Picture {
	picture := view.Picture{Width: shape.Width, Height: shape.Height, On: sample.State.On}
	if sample.Levels != nil {
		picture.Level = sample.Level
	}
	if sample.Colours != nil {
		picture.Colour = sample.Colour
	}
	if sample.HasUnknown() {
		picture.Unknown = sample.IsUnknown
	}
	return picture
}

// A Still is a sample as the screen and the figures show it. It has no nodes if there is nothing to show.
type Still struct {
	hopfield.Sample
	// ShownAs is the Shape in the proportions of the picture that the sample is of.
	Shape, ShownAs patterns.Shape
	// Outline is as in [view.Picture].
	Outline []view.Point
}

// StillLike shows a sample in the proportions of a set's pattern, which may be [engine.None].
func StillLike(set patterns.Set, k int, sample hopfield.Sample) Still {
	still := Still{Sample: sample, Shape: set.Shape, ShownAs: set.Shape}
	if k != engine.None && k < len(set.Patterns) && sample.Levels != nil {
		still.ShownAs = set.Shape.InProportionsOf(set.Patterns[k].OwnSize)
	}
	return still
}

// RoomFor returns the shape to keep free for any still of a set: its own, or a square if some are stretched much.
func RoomFor(set patterns.Set) patterns.Shape {
	shape := set.Shape
	for k := range set.Patterns {
		own := set.Patterns[k].OwnSize
		across, down := own.Width*shape.Height, own.Height*shape.Width
		if 4*max(across, down) > 5*min(across, down) && set.Patterns[k].Levels != nil {
			side := max(shape.Width, shape.Height)
			return patterns.Shape{Width: side, Height: side}
		}
	}
	return shape
}

// ScanStill shows the scan of a fitted cue, with the outline that was found in it.
func ScanStill(cue workspace.Prepared) Still {
	still := Still{Sample: cue.Scan.Sample, Shape: patterns.ShapeOf(cue.Scan)}
	still.ShownAs, still.Levels = still.Shape, still.AllLevels()
	for _, corner := range cue.Fit.Corners(cue.Scan) {
		still.Outline = append(still.Outline, view.Point{X: corner.X, Y: corner.Y})
	}
	return still
}

// CueStill shows a cue in the proportions of the picture that it was fitted to, or else in those of a pattern.
func CueStill(n *network.Network, k int, cue workspace.Prepared) Still {
	if cue.Fit != nil {
		k = cue.Fit.Picture
	}
	return StillLike(n.Set, k, n.Memory.Kind().Seen(cue.Sample))
}

// Picture returns the still for a terminal.
func (s Still) Picture() view.Picture {
	picture := Picture(s.Shape, s.Sample)
	picture.ShownAs, picture.Outline = view.Size(s.ShownAs), s.Outline
	return picture
}

// Against shows a sample with the known nodes that differ from a state picked out.
func Against(shape patterns.Shape, sample hopfield.Sample, other hopfield.State) view.Picture {
	picture := Picture(shape, sample)
	picture.Wrong = func(node int) bool { return sample.State.On(node) != other.On(node) && !sample.IsUnknown(node) }
	return picture
}

// Unstable shows a stored pattern with the nodes that an update would flip picked out.
func Unstable(n *network.Network, k int) view.Picture {
	picture := StillLike(n.Set, k, n.Pattern(k)).Picture()
	picture.Wrong = n.Report(k).Unstable.On
	return picture
}
