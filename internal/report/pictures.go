package report

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// Picture shows a sample, with any greys and unknown nodes.
func Picture(shape patterns.Shape, sample hopfield.Sample) view.Picture {
	picture := view.Picture{Width: shape.Width, Height: shape.Height, On: sample.State.On}
	if sample.Levels != nil {
		picture.Level = sample.Level
	}
	if sample.HasUnknown() {
		picture.Unknown = sample.IsUnknown
	}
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
	picture := Picture(n.Set.Shape, n.Pattern(k))
	picture.Wrong = n.Report(k).Unstable.On
	return picture
}
