package patterns

import (
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/fit"
	"example.com/hopnet/patterns/internal/sheet"
)

// Blank returns a set of one pattern with every node off.
func Blank(shape Shape) Set {
	return Set{Shape: shape}.Add(0, hopfield.Sample{State: hopfield.NewState(shape.Nodes())})
}

// Replace returns the set with another pattern at index k.
func (s Set) Replace(k int, p Pattern) Set {
	s.Patterns = slices.Clone(s.Patterns)
	s.Patterns[k] = p
	return s
}

// Add returns the set with a new pattern at index k, named by the first free number.
func (s Set) Add(k int, sample hopfield.Sample) Set {
	used := map[string]bool{}
	for _, p := range s.Patterns {
		used[p.Name] = true
	}
	number := len(s.Patterns) + 1
	for used[strconv.Itoa(number)] {
		number++
	}
	added := Pattern{Name: strconv.Itoa(number), Numbered: true}.WithSample(sample)
	added.Unknown = hopfield.State{}
	s.Patterns = slices.Insert(slices.Clone(s.Patterns), k, added)
	return s
}

// Delete returns the set without the pattern at index k.
func (s Set) Delete(k int) Set {
	s.Patterns = slices.Delete(slices.Clone(s.Patterns), k, k+1)
	return s
}

// Paint returns a copy of a sample in which the given nodes are known, and fully on or off.
func Paint(sample hopfield.Sample, on bool, nodes ...int) hopfield.Sample {
	painted := sample.Clone()
	for _, i := range nodes {
		painted.State.Set(i, on)
		level := sheet.FullLevel(on)
		painted.Paint(i, [hopfield.Channels]uint8{level, level, level})
		if painted.IsUnknown(i) {
			painted.Unknown.Flip(i)
		}
	}
	return painted
}

// Roll moves a sample right and down. What leaves one edge enters at the other.
func (s Shape) Roll(sample hopfield.Sample, right, down int) hopfield.Sample {
	wrap := func(at, size int) int { return (at%size + size) % size }
	return s.gather(sample, func(x, y int) int { return wrap(y-down, s.Height)*s.Width + wrap(x-right, s.Width) })
}

// gather returns a sample of this shape, each node of which is the one of another sample that source gives.
func (s Shape) gather(from hopfield.Sample, source func(x, y int) int) hopfield.Sample {
	to := hopfield.Sample{State: s.paint(func(x, y int) bool { return from.State.On(source(x, y)) })}
	if from.HasUnknown() {
		to.Unknown = s.paint(func(x, y int) bool { return from.Unknown.On(source(x, y)) })
	}
	to.Levels, to.Colours = slices.Clone(from.Levels), slices.Clone(from.Colours)
	for i := range to.Levels {
		to.Paint(i, from.Colour(source(i%s.Width, i/s.Width)))
	}
	return to
}

// turn applies the options' Transpose, Invert and Grey to every pattern.
func (o Options) turn(s Set) Set {
	if !o.Transpose && !o.Invert && !o.Grey {
		return s
	}
	s.Patterns = slices.Clone(s.Patterns)
	for k, p := range s.Patterns {
		if p.Scan != nil {
			p.Scan = &fit.Scan{Picture: o.turnPicture(p.Scan.Picture)}
		}
		p.OwnSize = o.transposed(p.OwnSize)
		s.Patterns[k] = p.WithSample(o.turnPicture(s.Shape.Picture(p.Sample())).Sample)
	}
	s.Shape = o.transposed(s.Shape)
	return s
}

func (o Options) turnPicture(p fit.Picture) fit.Picture {
	if o.Grey {
		p.Colours = nil
	}
	if width := p.Width; o.Transpose {
		shape := o.transposed(ShapeOf(p))
		p = shape.Picture(shape.gather(p.Sample, func(x, y int) int { return x*width + y }))
	}
	if o.Invert {
		p.Sample = p.Inverse()
	}
	return p
}

func (o Options) transposed(shape Shape) Shape {
	if o.Transpose {
		return Shape{shape.Height, shape.Width}
	}
	return shape
}
