package fit

import (
	"context"
	"math"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// This file finds the few pictures that a scan could show, by correlating thumbnails.

const (
	// A thumbnail is the inner cells of a square. The outer ones are left out, as they may show the ground.
	thumbnailSide, innerSide = 14, 12
	thumbnailLevels          = hopfield.Channels * innerSide * innerSide
	// thumbnailNorm is the length of every thumbnail as a vector. It is as great as leaves few levels clipped.
	thumbnailNorm = 60 * innerSide
	quarterTurns  = 4
)

// roughPlacements are close enough together that refining can reach any placement from one of them.
var roughPlacements = func() (all []Placement) {
	margins := []float64{0, 0.06, 0.12}
	for _, slope := range []float64{0, -0.08, 0.08} {
		for code := range 81 { // a digit for each side, in base 3
			all = append(all, Placement{
				Left: margins[code%3], Top: margins[code/3%3], Right: margins[code/9%3], Bottom: margins[code/27],
				Slope: slope,
			})
		}
	}
	return all
}()

// innerFrame is the part of a frame that a thumbnail shows.
func innerFrame(f frame) frame {
	const share = float64(innerSide) / thumbnailSide
	return frame{f.at((1-share)/2, (1-share)/2), f.across.times(share), f.down.times(share)}
}

// writeThumbnail takes the brightness and the contrast out of some cells, and writes them as levels.
// The distance between two thumbnails then falls as their correlation rises.
func writeThumbnail(levels []uint8, cells []tone) {
	var sum, squares float32
	for _, cell := range cells {
		sum, squares = sum+cell.y, squares+cell.dot(cell)
	}
	count := float32(len(cells))
	mean := tone{y: sum / count}
	spread := max(squares-float32(sum*mean.y), count) // Less than a level a cell is no contrast.
	scale := float32(thumbnailNorm / math.Sqrt(float64(spread)))
	const middle = 128
	for i, cell := range cells {
		cell = cell.minus(mean).times(scale)
		level := levels[hopfield.Channels*i:][:hopfield.Channels]
		level[0], level[1], level[2] = levelOf(middle+cell.y), levelOf(middle+cell.u), levelOf(middle+cell.v)
	}
}

// thumbnailsOf returns a picture's thumbnail after each number of turns.
func thumbnailsOf(coarse grid) (thumbnails [quarterTurns][]uint8) {
	small := newGrid(innerSide, innerSide)
	small.read(coarse, innerFrame(Placement{}.frame(1)))
	for turns := range thumbnails {
		thumbnails[turns] = make([]uint8, thumbnailLevels)
		writeThumbnail(thumbnails[turns], small.turned(turns).cells)
	}
	return thumbnails
}

// shortlist returns the pictures, but for one class, whose thumbnails come near
// some rough placement in the scan. Their misfits are only the distances.
func (s *search) shortlist(without int) []Match {
	// slack is how much further than the nearest of a second class a thumbnail may be.
	const slack = thumbnailNorm * thumbnailNorm * 3 / 10
	rivals, nearest := distance.NewRivals(s.rowClasses), map[int]Match{}
	limit := func() int64 { return rivals.Other.Distance + slack }
	queries, small := make([]distance.Query, len(roughPlacements)), newGrid(innerSide, innerSide)
	levels := make([]uint8, len(queries)*thumbnailLevels)
	for q, placement := range roughPlacements {
		queries[q] = distance.Query{Levels: levels[q*thumbnailLevels:][:thumbnailLevels], Limit: distance.NoLimit}
		small.read(s.coarseScan, innerFrame(placement.frame(s.aspect)))
		writeThumbnail(queries[q].Levels, small.cells)
		queries[q].Found = func(row int, d int64) int64 {
			if s.rowClasses[row] == without || d > limit() {
				return limit()
			}
			if known, isKnown := nearest[row]; !isKnown || float64(d) < known.Misfit {
				m := Match{Picture: row / quarterTurns, Placement: placement, Misfit: float64(d)}
				m.Turns = row % quarterTurns
				nearest[row] = m
			}
			return rivals.Found(row, d) + slack
		}
	}
	_ = s.thumbnails.NewSearcher().SearchAll(context.Background(), queries) // Only its context can stop it.
	var found []Match
	for _, m := range nearest {
		if m.Misfit <= float64(limit()) {
			found = append(found, m)
		}
	}
	return found
}
