package fit

import (
	"math"
	"sync/atomic"

	"example.com/hopnet/hopfield"
)

// None stands for no picture, and for no class.
const None = -1

// blankMisfit is that of a scan with nothing on it.
const blankMisfit = 1

// A Fit is what was found in a scan.
type Fit struct {
	// Match is the best of all. RunnerUp is the best of another class, in its own placement, or has the picture [None].
	Match
	RunnerUp Match
	// IsStranger is set if the best fits no better than the picture nearest to a stranger would.
	IsStranger bool
}

// Fit finds the stored picture that best fits a scan. Cue is the whole scan in the album's shape.
// It returns nil if that should go to the memory as it stands.
func (a *Album) Fit(scan Picture, cue hopfield.Sample) *Fit {
	templates := a.inColour
	if scan.Colours == nil {
		templates = a.inGreys
	}
	whole := a.compareWhole(scan, cue)
	if whole != nil && whole.isCopy() {
		return nil
	}
	s := templates().newSearch(scan)
	found := s.run(None)
	f := &Fit{Match: found[0], RunnerUp: Match{Picture: None, Misfit: blankMisfit}}
	if whole != nil {
		standing := []Match{s.asItStands(whole.Nearest.Pattern)}
		for _, m := range found {
			standing = append(standing, s.asItStands(m.Picture))
		}
		if best := s.best(standing, 1)[0]; !f.isClearlyBetterThan(best) {
			if whole.isSmall && !whole.gainsBy(best) {
				return nil
			}
			f.Match = best
		}
	}
	if rival := s.firstRival(found, f.Picture); rival >= 0 {
		f.RunnerUp = found[rival]
	}
	// What a stranger would come to is told by the album, and by this scan's runner-up.
	// Each has a floor, since the pictures of one series fit each other far better than a stranger's would.
	const leastOfAlbum, leastOfRunnerUp, share = 0.3, 0.6, 0.52
	ofAlbum := max(s.strangerMisfit(), leastOfAlbum)
	ofRunnerUp := within(f.RunnerUp.Misfit, leastOfRunnerUp*ofAlbum, blankMisfit)
	f.IsStranger = f.Misfit > share*math.Sqrt(ofAlbum*ofRunnerUp)
	return f
}

// A Scan is a picture that remembers its last fit, which takes some milliseconds to find.
type Scan struct {
	Picture
	last atomic.Pointer[albumFit]
}

type albumFit struct {
	album *Album
	fit   *Fit
}

// FitOnce is [Album.Fit] for a scan that may have been fitted to the album before.
func (a *Album) FitOnce(scan *Scan, cue hopfield.Sample) *Fit {
	last := scan.last.Load()
	if last == nil || last.album != a {
		last = &albumFit{a, a.Fit(scan.Picture, cue)}
		scan.last.Store(last)
	}
	return last.fit
}

func (m Match) isClearlyBetterThan(other Match) bool {
	const leastGain = 0.02
	return m.Misfit < float64(other.Misfit/2)-leastGain
}

// Cut returns the part of a scan that a match found, in the album's shape. It is on where it is as light as the
// picture's nodes that are on. What lies beyond the scan's edges, or in its holes, is unknown.
func (a *Album) Cut(scan Picture, m Match) hopfield.Sample {
	stored := a.entries[m.Picture]
	width, height := stored.Width, stored.Height
	cut := hopfield.Sample{State: hopfield.NewState(width * height), Levels: make(hopfield.Levels, width*height)}
	if scan.Colours != nil {
		cut.Colours = make(hopfield.Levels, hopfield.Channels*len(cut.Levels))
	}
	// The scan is first brought near the size that is wanted, so that no thin line falls between two nodes.
	across, down := width*5/4, height*5/4
	if m.Turns%2 == 1 {
		across, down = down, across
	}
	source := shrink(scan, max(min(across, scan.Width), 2), max(min(down, scan.Height), 2), true)
	f, row, lightest := m.frame(scan.aspect()), make([]tone, width), stored.lightestOff()
	unknown := hopfield.NewState(len(cut.Levels))
	for y := range height {
		at, step := f.row(y, width, height)
		source.readAlong(row, at, step)
		for x, seen := range row {
			node := y*width + x
			cut.Paint(node, m.applyTo(seen).colour())
			cut.State.Set(node, cut.Levels[node] > lightest)
			if !scan.knows(at) {
				unknown.Flip(node)
			}
			at = at.plus(step)
		}
	}
	if unknown.Active() > 0 {
		return cut.Masked(unknown)
	}
	return cut
}

// lightestOff returns the level that parts a picture's nodes into on and off.
func (p Picture) lightestOff() uint8 {
	off, on := 0, hopfield.MaxLevel
	for i, level := range p.Levels {
		if p.State.On(i) {
			on = min(on, int(level))
		} else {
			off = max(off, int(level))
		}
	}
	return uint8((off + on) / 2)
}

// knows reports whether a point is on the picture, or a hair beyond its edge, and not in a hole.
func (p *Picture) knows(at Point) bool {
	const hair = 0.01
	if at.X < -hair || at.X > 1+hair || at.Y < -hair || at.Y > 1+hair {
		return false
	}
	if p.Unknown.Len() == 0 {
		return true
	}
	index := func(share float64, length int) int { return min(max(int(share*float64(length)), 0), length-1) }
	return !p.Unknown.On(index(at.Y, p.Height)*p.Width + index(at.X, p.Width))
}
