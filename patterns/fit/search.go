package fit

import (
	"cmp"
	"slices"
)

// The sides of the two grids on which a placement is refined.
const (
	coarseSide = 32
	fineSide   = 2 * coarseSide
)

// A Match is a stored picture, by its index, and the way in which it best lies in a scan.
type Match struct {
	Picture int
	Placement
	Exposure
	Misfit float64
}

// A search places an album's pictures in one scan.
type search struct {
	*templates
	// coarseScan and fineScan have more cells than the pictures' grids, to allow for the margins.
	coarseScan, fineScan grid
	refiner
}

func (t *templates) newSearch(scan Picture) *search {
	const side = fineSide * 5 / 4
	fine := shrink(scan, side, side, t.hasColour)
	return &search{
		templates: t, coarseScan: fine.halved().blurred(), fineScan: fine.blurred(), refiner: newRefiner(scan.aspect()),
	}
}

// run returns the best few matches, from the best, among the pictures that are not of a class.
func (s *search) run(without int) []Match {
	const coarseMatches, coarseSteps, fineMatches, fineSteps = 10, 10, 3, 6
	found := s.best(s.shortlist(without), coarseMatches)
	for i, m := range found {
		found[i] = s.refine(m, s.coarseScan, s.coarse[m.Picture], coarseSteps)
	}
	found = s.best(found, fineMatches)
	for i, m := range found {
		m = s.trim(m, s.coarseScan, s.coarse[m.Picture])
		found[i] = s.refine(m, s.fineScan, s.fine[m.Picture](), fineSteps)
	}
	return s.best(found, len(found))
}

// asItStands returns the match with a picture that fills the scan.
func (s *search) asItStands(picture int) Match {
	return s.refine(Match{Picture: picture}, s.fineScan, s.fine[picture](), 0)
}

// best sorts matches, and keeps so many. If those are all of one class, it adds the best of another.
func (s *search) best(found []Match, count int) []Match {
	slices.SortFunc(found, func(a, b Match) int {
		return cmp.Or(cmp.Compare(a.Misfit, b.Misfit), a.Picture-b.Picture, a.Turns-b.Turns)
	})
	if len(found) <= count {
		return found
	}
	if rival := s.firstRival(found, found[0].Picture); rival >= count {
		return append(found[:count], found[rival])
	}
	return found[:count]
}

// firstRival returns the place of the first match that is not of a picture's class, or −1.
func (s *search) firstRival(found []Match, picture int) int {
	return slices.IndexFunc(found, func(m Match) bool { return s.classes[m.Picture] != s.classes[picture] })
}
