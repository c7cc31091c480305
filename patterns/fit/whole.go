package fit

import (
	"image"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// This file tells a damaged copy of a picture, which must not be moved or doubted, from a scan of one.

// A wholeCue is a cue that has the proportions of the picture nearest to it, and so may have no margin.
// It is compared node by node, as a memory would compare it.
type wholeCue struct {
	Picture
	entries []Entry
	// levelsOf gives what is compared: colours if both the cue and the album have some, and else greys.
	levelsOf func(hopfield.Sample) hopfield.Levels
	// Nearest is the picture at the least distance, and Other that among the other classes.
	distance.Rivals
	// isSmall is set for a small picture of just the album's size. Such pictures,
	// like handwritten digits, come centred already, and may be far from any other.
	isSmall bool
	// isNear is set if the search stopped at a picture that was near enough.
	isNear bool
}

// compareWhole returns nil unless the scan has such proportions.
func (a *Album) compareWhole(scan Picture, cue hopfield.Sample) *wholeCue {
	const smallSide = 32
	w := &wholeCue{Picture: a.entries[0].Picture, entries: a.entries, Rivals: distance.NewRivals(a.classes)}
	w.Sample, w.isSmall = cue, scan.Width == w.Width && scan.Height == w.Height && max(w.Width, w.Height) <= smallSide
	isAlike := func(e Entry) bool {
		return scan.hasProportions(e.OwnSize) || scan.hasProportions(image.Pt(e.Width, e.Height))
	}
	if !slices.ContainsFunc(a.entries, isAlike) {
		return nil
	}
	index := a.greys
	w.levelsOf = hopfield.Sample.AllLevels
	if cue.Colours != nil && a.colours != nil {
		index, w.levelsOf = a.colours, hopfield.Sample.AllColours
	}
	query := distance.Query{Levels: w.levelsOf(cue), Unknown: cue.Unknown, Limit: distance.NoLimit}
	nearEnough := w.nearEnough()
	query.Found = func(k int, d int64) int64 {
		if limit := w.Found(k, d); d > nearEnough {
			return limit
		}
		w.isNear = true
		return -1
	}
	index().NewSearcher().Search(&query)
	if !w.isNear && !isAlike(a.entries[w.Nearest.Pattern]) {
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
	levels := w.levelsOf(w.Sample)
	for _, level := range levels {
		sum, squares = sum+int64(level), squares+int64(level)*int64(level)
	}
	spread := squares - sum*sum/int64(len(levels))
	return spread * 3 / 5
}

// isCopy reports whether the cue is near enough to a picture, or is that picture with noise or a smudge.
func (w *wholeCue) isCopy() bool { return w.isNear || w.differsByNoise() || w.isPartlyIntact() }

// differsByNoise reports whether the difference at a node says little about that at the next. Any other goes on.
func (w *wholeCue) differsByNoise() bool {
	const mostCorrelation = 0.4
	seen, stored := w.levelsOf(w.Sample), w.levelsOf(w.entries[w.Nearest.Pattern].Sample)
	perNode, differences := len(seen)/w.Len(), make([]int32, len(seen))
	for i := range differences {
		if w.Unknown.Len() == 0 || !w.Unknown.On(i/perNode) {
			differences[i] = int32(seen[i]) - int32(stored[i])
		}
	}
	var products int64
	for i := range len(seen) - perNode*w.Width {
		products += int64(differences[i] * (differences[i+perNode] + differences[i+perNode*w.Width]))
	}
	return float64(products)/2 < mostCorrelation*float64(w.Nearest.Distance)
}

// isPartlyIntact reports whether the cue has many of the nearest picture's edges just as they are.
// Edges that the rival has too, such as the frame of a series, do not count.
func (w *wholeCue) isPartlyIntact() bool {
	const leastShare = 0.3
	inCue, inRival := w.agreement(w.Sample), make([]bool, w.Len())
	if w.Other.Pattern != None {
		inRival = w.agreement(w.entries[w.Other.Pattern].Sample)
	}
	greys := w.entries[w.Nearest.Pattern].AllLevels()
	var all, intact int64
	for i := range len(greys) - w.Width {
		for _, next := range [...]int{i + 1, i + w.Width} {
			if inRival[i] && inRival[next] {
				continue
			}
			step := int64(greys[i]) - int64(greys[next])
			all += step * step
			if inCue[i] && inCue[next] {
				intact += step * step
			}
		}
	}
	return float64(intact) > leastShare*float64(all)
}

// agreement marks the known nodes at which a sample is as the nearest picture is.
func (w *wholeCue) agreement(sample hopfield.Sample) []bool {
	const jpegNoise = 12
	own, stored := w.levelsOf(sample), w.levelsOf(w.entries[w.Nearest.Pattern].Sample)
	perNode, agrees := len(own)/w.Len(), make([]bool, w.Len())
	isClose := func(a, b uint8) bool { return max(a, b)-min(a, b) <= jpegNoise }
	for node := range agrees {
		from, to := node*perNode, (node+1)*perNode
		agrees[node] = !sample.IsUnknown(node) && slices.EqualFunc(own[from:to], stored[from:to], isClose)
	}
	return agrees
}

// gainsBy reports whether a match's exposure takes away most of the cue's difference from its picture.
func (w *wholeCue) gainsBy(m Match) bool {
	var before, after float32
	own := w.AllLevels()
	for i, level := range w.entries[m.Picture].AllLevels() {
		if seen, wanted := float32(own[i]), float32(level); !w.IsUnknown(i) {
			exposed := m.applyTo(tone{y: seen}).y
			before, after = before+max(seen-wanted, wanted-seen), after+max(exposed-wanted, wanted-exposed)
		}
	}
	return after < before/2
}
