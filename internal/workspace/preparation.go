package workspace

import (
	"cmp"
	"image"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

// A Preparation is all that is done to a cue between reading it and recalling from it. Every cue goes
// through one: on the workbench, and in recall, evaluate and sweeps. A run starts afresh when it changes.
type Preparation struct {
	Shape  patterns.Shape
	Damage patterns.Damage
	// album is nil unless the cue is to be fitted, and scan unless it came with one.
	album *album
	scan  *fit.Scan
}

// A Prepared is a cue as its run starts, and what it came from.
type Prepared struct {
	hopfield.Sample
	// Undamaged is what the damage was done to.
	Undamaged hopfield.Sample
	// Fit is nil unless the cue was cut from the Scan.
	Fit  *fit.Fit
	Scan fit.Picture
}

// PreparationUnder returns what some settings do to the workspace's patterns, in a shape, to make cues.
func (w Workspace) PreparationUnder(shape patterns.Shape, s settings.Settings) Preparation {
	p := Preparation{Shape: shape, Damage: s.Damage}
	if s.Fit == settings.FitOn && w.CanFit() {
		p.album = w.album
	}
	return p
}

// Preparation returns what is done to the cue. That includes the damage only if the cue is a damaged one.
func (w Workspace) Preparation() Preparation {
	p := w.PreparationUnder(w.Set.Shape, w.Settings)
	if !w.Cue.Damaged {
		p.Damage = patterns.Damage{}
	}
	if w.fitsScan() {
		p.album, p.scan = w.album, w.Cue.Scan
	}
	return p
}

// CanFit reports whether the patterns are pictures that could be found in a scan.
func (w Workspace) CanFit() bool {
	return w.HasPatterns() && !w.Random && min(w.Set.Shape.Width, w.Set.Shape.Height) >= fit.LeastSide
}

func (w Workspace) fitsScan() bool {
	return w.Cue.Scan != nil && w.Settings.Fit != settings.FitOff && w.CanFit()
}

// Fits reports whether the preparation looks for a stored picture in the cue.
func (p Preparation) Fits() bool { return p.album != nil }

// IsNone reports whether the preparation leaves every cue as it is.
func (p Preparation) IsNone() bool { return p.Damage.IsNone() && !p.Fits() }

// Apply returns the sample of a [Prepared]. That may be the one that it is given.
func (p Preparation) Apply(sample hopfield.Sample, seed hopfield.Seed) hopfield.Sample {
	return p.prepare(sample, seed).Sample
}

// prepare fits a scan, and then damages it. Any other cue is damaged first, so that fitting can undo a shift.
func (p Preparation) prepare(sample hopfield.Sample, seed hopfield.Seed) Prepared {
	cue := Prepared{Sample: sample}
	if p.scan != nil {
		cue.cut(p.album, p.scan.Picture, p.album.get().FitOnce(p.scan, sample))
	}
	cue.Undamaged = cue.Sample
	if !p.Damage.IsNone() {
		cue.Sample = p.Damage.Apply(p.Shape, cue.Sample, seed)
	}
	if whole := p.Shape.Picture(cue.Sample); p.album != nil && p.scan == nil {
		cue.cut(p.album, whole, p.album.get().Fit(whole, cue.Sample))
	}
	return cue
}

func (cue *Prepared) cut(a *album, scan fit.Picture, found *fit.Fit) {
	if found != nil {
		cue.Sample, cue.Fit, cue.Scan = a.get().Cut(scan, found.Match), found, scan
	}
}

// Prepared takes the cue through its preparation.
func (w Workspace) Prepared() Prepared {
	return w.Preparation().prepare(w.Cue.Base, w.cueSeed(w.Cue.Draw))
}

// Start returns the cue as it is when its run starts.
func (w Workspace) Start() hopfield.Sample { return w.Prepared().Sample }

// scanFit returns what was found in the cue's scan, or nil. It is quicker than [Workspace.Prepared].
func (w Workspace) scanFit() *fit.Fit {
	if !w.fitsScan() {
		return nil
	}
	return w.album.get().FitOnce(w.Cue.Scan, w.Cue.Base)
}

// An album makes a set ready for fitting when that is first needed.
type album struct{ get func() *fit.Album }

func newAlbum(set patterns.Set) *album {
	return &album{sync.OnceValue(func() *fit.Album {
		classes, _ := experiment.NumberClasses(set.ClassNames())
		entries := make([]fit.Entry, len(classes))
		for k, p := range set.Patterns {
			size := cmp.Or(p.OwnSize, set.Shape)
			entries[k] = fit.Entry{
				Picture: set.Shape.Picture(p.Sample()), Class: classes[k], OwnSize: image.Pt(size.Width, size.Height),
			}
		}
		return fit.NewAlbum(entries)
	})}
}
