package fit

import (
	"image"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// This file tells a damaged copy of a picture, which must not be moved or doubted, from a scan of one.

// A wholeCue is a cue that has the proportions of the picture nearest to it, and so may have no margin.
// It is compared node by node, by brightness.
type wholeCue struct {
	Picture
	entries []Entry
	nearest int
	// distance is to the nearest picture, and rivalDistance to the nearest of another class.
	distance, rivalDistance int64
	// isSmall is set for a small picture of just the album's size. Such pictures,
	// like handwritten digits, come centred already, and may be far from any other.
	isSmall bool
	// isNear is set if the search stopped at a picture that was near enough.
	isNear bool
}

// compareWhole returns nil unless the scan has such proportions.
func (a *Album) compareWhole(scan Picture, cue hopfield.Sample) *wholeCue {
	w := &wholeCue{Picture: a.entries[0].Picture, entries: a.entries}
	w.Sample = hopfield.Sample{State: cue.State, Levels: cue.AllLevels(), Unknown: cue.Unknown}
	const smallSide = 32
	w.isSmall = scan.Width == w.Width && scan.Height == w.Height && max(w.Width, w.Height) <= smallSide
	isAlike := func(e Entry) bool {
		return scan.hasProportions(e.OwnSize) || scan.hasProportions(image.Pt(e.Width, e.Height))
	}
	if !slices.ContainsFunc(a.entries, isAlike) {
		return nil
	}
	rivals, nearEnough := distance.NewRivals(a.classes), w.nearEnough()
	query := distance.Query{Levels: w.Levels, Unknown: w.Unknown, Limit: distance.NoLimit}
	query.Found = func(k int, d int64) int64 {
		if limit := rivals.Found(k, d); d > nearEnough {
			return limit
		}
		w.isNear = true
		return -1
	}
	a.greys().NewSearcher().Search(&query)
	w.nearest, w.distance, w.rivalDistance = rivals.Nearest.Pattern, rivals.Nearest.Distance, rivals.Other.Distance
	if !w.isNear && !isAlike(a.entries[w.nearest]) {
		return nil
	}
	return w
}

// hasProportions reports whether the picture has those of a size, but for the rounding of a side.
func (p Picture) hasProportions(size image.Point) bool {
	difference := p.Width*size.Y - p.Height*size.X
	return max(difference, -difference) <= max(size.X, size.Y)
}

// nearEnough is the distance within which a cue needs no fitting.
func (w *wholeCue) nearEnough() int64 {
	if !w.isSmall {
		return 0
	}
	var sum, squares int64
	for _, level := range w.Levels {
		sum, squares = sum+int64(level), squares+int64(level)*int64(level)
	}
	spread := squares - sum*sum/int64(len(w.Levels))
	return spread * 3 / 5
}

// isCopy reports whether the cue is near enough to a picture, or differs from it only by noise.
// Noise at a node says little about that at the next, where any other difference goes on.
func (w *wholeCue) isCopy() bool {
	stored := w.entries[w.nearest].AllLevels()
	difference := func(i int) int64 {
		if w.IsUnknown(i) {
			return 0
		}
		return int64(w.Levels[i]) - int64(stored[i])
	}
	var withNeighbours int64
	for i := 0; i+w.Width < len(stored) && !w.isNear; i++ {
		withNeighbours += difference(i) * (difference(i+1) + difference(i+w.Width))
	}
	const mostCorrelation = 0.4
	return w.isNear || float64(withNeighbours)/2 < mostCorrelation*float64(w.distance)
}

// pointsTo reports whether the cue is plainly nearer to a picture's class than to any other.
func (w *wholeCue) pointsTo(picture int) bool {
	const leastMargin = 0.2
	isClear := float64(w.distance) < (1-leastMargin)*float64(w.rivalDistance)
	return isClear && w.entries[picture].Class == w.entries[w.nearest].Class
}

// gainsBy reports whether a match's exposure takes away most of the cue's difference from its picture.
func (w *wholeCue) gainsBy(m Match) bool {
	var before, after float32
	for i, level := range w.entries[m.Picture].AllLevels() {
		if seen, wanted := float32(w.Levels[i]), float32(level); !w.IsUnknown(i) {
			exposed := m.applyTo(tone{y: seen}).y
			before, after = before+max(seen-wanted, wanted-seen), after+max(exposed-wanted, wanted-exposed)
		}
	}
	return after < before/2
}
