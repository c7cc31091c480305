package patterns

import (
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/sheet"
)

// faintSpan is the most levels that a faint set of pictures spans. Left so, masks of 0 and 1
// and the like would all be too alike for a memory of greys to tell apart.
const faintSpan = 48

// LevelRange returns the darkest and the lightest level of some patterns.
func LevelRange(patterns ...Pattern) Range {
	low, high := uint8(hopfield.MaxLevel), uint8(0)
	for _, p := range patterns {
		levels := p.finestLevels()
		low, high = min(low, slices.Min(levels)), max(high, slices.Max(levels))
		if high-low == hopfield.MaxLevel {
			break
		}
	}
	return Range{float64(low), float64(high)}
}

// finestLevels returns the pattern's colours, or else its levels.
func (p Pattern) finestLevels() hopfield.Levels {
	if p.Colours != nil {
		return p.Colours
	}
	return p.Sample().AllLevels()
}

func (r Range) isFaint() bool { return r.Low < r.High && r.High-r.Low <= faintSpan }

// brighten spreads the levels of faint pictures over all there are, and notes their range in the set. It does the
// same for each cue that lies by the range of such a set.
func (l *loader) brighten(set *Set, parts []part) {
	if slices.ContainsFunc(parts, func(p part) bool { return !p.isForeignPicture }) {
		return
	}
	if l.readsCues() {
		span := l.Range.High - l.Range.Low
		near := sheet.Range{Low: l.Range.Low - span, High: l.Range.High + span}
		for k, cue := range set.Patterns {
			if l.Range.isFaint() && cue.State.Len() > 0 && near.Contains(sheet.Range(LevelRange(cue))) {
				set.Patterns[k] = cue.spread(l.Range)
			}
		}
		return
	}
	if own := LevelRange(set.Patterns...); own.isFaint() {
		set.Range = own
		for k, p := range set.Patterns {
			set.Patterns[k] = p.spread(own)
		}
		l.notices = append(l.notices,
			fmt.Sprintf("the pictures are faint, so took %g of 255 for black and %g for white", own.Low, own.High))
	}
}

// spread returns the pattern with a range of its levels made the whole. It has no levels if no grey is left.
func (p Pattern) spread(from Range) Pattern {
	low, span := int(from.Low), max(int(from.High-from.Low), 1)
	levels := slices.Clone(p.finestLevels())
	for i, level := range levels {
		levels[i] = uint8((min(max(int(level)-low, 0), span)*hopfield.MaxLevel + span/2) / span)
	}
	if p.Colours != nil {
		return p.WithSample(p.Sample().WithColours(levels))
	}
	p.Levels = nil
	if !slices.Equal(levels, p.Sample().AllLevels()) {
		p.Levels = levels
	}
	return p
}
