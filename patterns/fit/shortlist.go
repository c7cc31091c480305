package fit

import (
	"context"
	"math"
	"slices"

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
// siftingPlacements are fewer, and only tell which part of a large album is worth trying those on.
var (
	roughPlacements   = placementsOf([]float64{0, 0.06, 0.12}, []float64{0, -0.08, 0.08})
	siftingPlacements = placementsOf([]float64{0.02, 0.1}, []float64{0})
)

// placementsOf returns every way to give each side one of some margins, at each of some slopes.
func placementsOf(margins, slopes []float64) (all []Placement) {
	n := len(margins)
	for _, slope := range slopes {
		for code := range n * n * n * n { // a digit for each side
			all = append(all, Placement{
				Left: margins[code%n], Top: margins[code/n%n], Right: margins[code/n/n%n], Bottom: margins[code/n/n/n],
				Slope: slope,
			})
		}
	}
	return all
}

// A thumbnailSet holds the thumbnails of some pictures, each in some turn.
type thumbnailSet struct {
	// matches, levels and classes have an entry for each thumbnail. A match has only its picture and its turns.
	matches []Match
	levels  [][]uint8
	classes []int
	index   *distance.Index
}

func (t *templates) newThumbnailSet(matches []Match) *thumbnailSet {
	set := &thumbnailSet{matches: matches}
	for _, m := range matches {
		set.levels = append(set.levels, t.thumbnails[m.Picture][m.Turns])
		set.classes = append(set.classes, t.classes[m.Picture])
	}
	set.index = distance.NewIndex(set.levels)
	return set
}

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
	const mostThumbnails, slack, siftingSlack = 512, 0.3, 0.8
	set := s.allThumbnails
	if len(set.matches) > 2*mostThumbnails {
		if sifted := s.best(s.near(set, siftingPlacements, siftingSlack, without), mostThumbnails); len(sifted) > 0 {
			set = s.newThumbnailSet(sifted)
		}
	}
	return s.near(set, roughPlacements, slack, without)
}

// near matches each of a set's thumbnails with the nearest of some placements. It leaves out one class, and the
// thumbnails that are further than the nearest of a second class by some slack, in units of their squared length.
func (s *search) near(set *thumbnailSet, placements []Placement, slack float64, without int) []Match {
	rivals, room := distance.NewRivals(set.classes), int64(slack*thumbnailNorm*thumbnailNorm)
	least, nearest := slices.Repeat([]int64{math.MaxInt64}, len(set.matches)), make([]int, len(set.matches))
	queries, small := make([]distance.Query, len(placements)), newGrid(innerSide, innerSide)
	levels := make([]uint8, len(queries)*thumbnailLevels)
	for q, placement := range placements {
		queries[q] = distance.Query{Levels: levels[q*thumbnailLevels:][:thumbnailLevels], Limit: distance.NoLimit}
		small.read(s.coarseScan, innerFrame(placement.frame(s.aspect)))
		writeThumbnail(queries[q].Levels, small.cells)
		queries[q].Found = func(row int, d int64) int64 {
			if d < least[row] && set.classes[row] != without {
				least[row], nearest[row] = d, q
				rivals.Found(row, d)
			}
			return rivals.Other.Distance + room
		}
	}
	_ = set.index.NewSearcher().SearchAll(context.Background(), queries) // Only its context can stop it.
	var found []Match
	for row, d := range least {
		if d <= rivals.Other.Distance+room {
			m := Match{Picture: set.matches[row].Picture, Placement: placements[nearest[row]], Misfit: float64(d)}
			m.Turns = set.matches[row].Turns
			found = append(found, m)
		}
	}
	return found
}
