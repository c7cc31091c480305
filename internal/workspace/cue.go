package workspace

import (
	"cmp"
	"errors"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

// A Cue is the state that a run starts from.
type Cue struct {
	Label string
	// Base is the state before any damage.
	Base hopfield.Sample
	// Damaged is set if noise and the other damage in the settings apply.
	Damaged bool
	// Draw picks the damage, and the luck of the run.
	Draw int
	// Pattern is the index of the selected pattern. HasTarget is set if the cue should lead back to it.
	Pattern   int
	HasTarget bool
	// Class, if not "", is the class that the cue is labelled with. No stored pattern need have it.
	Class string
	// FromFile is set for a cue that the user brought, and not one made from a pattern.
	FromFile bool
	// File and Scan are as in [patterns.Pattern]. Base is the whole scan, in the patterns' shape.
	File *patterns.File
	Scan *fit.Scan
	// Half is the part of the pattern that a fragment shows.
	Half Half
	// ByHand is set once the user has flipped nodes, so that no key could make the cue again.
	ByHand bool
}

func (c Cue) equal(other Cue) bool {
	sameAim := c.Pattern == other.Pattern && c.HasTarget == other.HasTarget
	sameDamage := c.Damaged == other.Damaged && c.Draw == other.Draw
	return sameAim && sameDamage && c.Label == other.Label && c.Scan == other.Scan && c.Base.Equal(other.Base)
}

// A Half is the part of a pattern that a fragment shows.
type Half int

// The halves, in the order in which fragments are made.
const (
	Whole Half = iota
	LeftHalf
	BottomHalf
	RightHalf
	TopHalf
)

var halfLabels = [...]string{
	LeftHalf: "left half of ", BottomHalf: "bottom half of ", RightHalf: "right half of ", TopHalf: "top half of ",
}

func (w Workspace) cueSeed(draw int) hopfield.Seed {
	return w.Settings.Seed.For(hopfield.ForNoise, draw)
}

// ClassOf returns the class that a cue should lead to: that of its target, or else its own, which may be "".
func (w Workspace) ClassOf(cue Cue) string {
	if cue.HasTarget {
		return w.Set.Patterns[cue.Pattern].ClassName()
	}
	return cue.Class
}

// CueCount counts the cues that there are to try: the user's own or, if there are none, one for each pattern.
func (w Workspace) CueCount() int { return cmp.Or(len(w.Cues), len(w.Set.Patterns)) }

// CueAt returns one of the cues that there are to try.
func (w Workspace) CueAt(i int) Cue {
	if len(w.Cues) > 0 {
		return w.OwnCue(i)
	}
	return w.DamagedCue(i)
}

// ScanStep is the step before a run starts from a fitted cue, at which the scan is on show.
const ScanStep = -1

// WithCue starts again from another cue.
func (w Workspace) WithCue(cue Cue) Workspace {
	w.Cue, w.Step = cue, 0
	if w.fitsScan() {
		w.Step = ScanStep
	}
	return w
}

// CleanCue is the pattern at index k as it is.
func (w Workspace) CleanCue(k int) Cue {
	p := w.Set.Patterns[k]
	return Cue{Label: p.Name, Base: p.Sample(), Draw: k, Pattern: k, HasTarget: true}
}

// Showing starts from the pattern at index k as it is, and reports whether there is such a pattern.
func (w Workspace) Showing(k int) (Workspace, bool) {
	if k < 0 || k >= len(w.Set.Patterns) {
		return w, false
	}
	return w.WithCue(w.CleanCue(k)), true
}

// DamagedCue is the pattern at index k with the damage in the settings.
func (w Workspace) DamagedCue(k int) Cue {
	cue := w.CleanCue(k)
	cue.Damaged = true
	return cue
}

// nextDraw never meets the first draw of another pattern.
func (c Cue) nextDraw() int { return c.Draw + patterns.MaxPatterns }

// FreshCue is the selected pattern with new damage.
func (w Workspace) FreshCue() Cue {
	cue := w.DamagedCue(w.Cue.Pattern)
	cue.Draw = w.Cue.nextDraw()
	return cue
}

// FragmentCue is half of the selected pattern, with the rest unknown. Asked again, it gives the next half.
func (w Workspace) FragmentCue() Cue {
	cue := w.CleanCue(w.Cue.Pattern)
	cue.Half = w.Cue.Half%TopHalf + 1
	cue.Label = halfLabels[cue.Half] + cue.Label
	cue.Base = w.Set.Shape.HideHalf(cue.Base, int(cue.Half))
	return cue
}

// untargeted returns the cue to follow c that is meant for no pattern in particular.
func (c Cue) untargeted(label string, sample hopfield.Sample) Cue {
	return Cue{Label: label, Base: sample, Draw: c.nextDraw(), Pattern: c.Pattern}
}

// BlankCue has every node off.
func (w Workspace) BlankCue() Cue {
	return w.Cue.untargeted("blank", hopfield.Sample{State: hopfield.NewState(w.Set.Shape.Nodes())})
}

// SameCueAgain is the cue with other luck for its run.
func (w Workspace) SameCueAgain() Cue {
	cue := w.Cue
	cue.Draw = cue.nextDraw()
	return cue
}

// RandomCue has each node on or off by chance.
func (w Workspace) RandomCue() Cue {
	state := hopfield.RandomState(w.Set.Shape.Nodes(), 0.5, w.cueSeed(w.Cue.nextDraw()))
	return w.Cue.untargeted("random", hopfield.Sample{State: state})
}

// InverseCue is the selected pattern with every node flipped.
func (w Workspace) InverseCue() Cue {
	return w.Cue.untargeted("inverse of "+w.Selected().Name, w.Selected().Sample().Inverse())
}

// MixtureCue is the majority vote of the selected pattern and the next two.
func (w Workspace) MixtureCue() (Cue, error) {
	all := w.Set.Patterns
	if len(all) < 3 {
		return Cue{}, errors.New("a mixture takes three patterns; store more first")
	}
	a, b, c := w.Selected(), all[(w.Cue.Pattern+1)%len(all)], all[(w.Cue.Pattern+2)%len(all)]
	label := "mixture +" + a.Name + " +" + b.Name + " +" + c.Name
	return w.Cue.untargeted(label, hopfield.Sample{State: hopfield.Majority(a.State, b.State, c.State)}), nil
}

// EditedByHand returns a cue with the same aim that is a state with one node flipped. An unknown node turns on.
func (c Cue) EditedByHand(state hopfield.Sample, node int) Cue {
	c.Label, c.ByHand = "edited by hand", true
	c.Damaged, c.Half, c.Scan = false, Whole, nil
	c.Base = patterns.Paint(state, !state.State.On(node), node)
	return c
}

// WithCues takes patterns as the user's own cues, and starts from the first.
func (w Workspace) WithCues(cues []patterns.Pattern, damaged bool) Workspace {
	w.Cues = make([]Cue, len(cues))
	for i, p := range cues {
		w.Cues[i] = Cue{Label: p.Name, Base: p.Sample(), Damaged: damaged, Draw: i, FromFile: true}
		w.Cues[i].File, w.Cues[i].Scan = p.File, p.Scan
		if p.IsLabelled() {
			w.Cues[i].Class = p.ClassName()
		}
	}
	return w.WithOwnCue(0)
}

// OwnCue returns one of the user's own cues. One that was made from a pattern
// leads back to it for as long as it is stored. One from a file has no target.
func (w Workspace) OwnCue(i int) Cue {
	cue := w.Cues[i]
	isCopy := func(p patterns.Pattern) bool { return p.Sample().Equal(cue.Base) }
	switch {
	case cue.FromFile:
		cue.Pattern, cue.HasTarget = 0, false
	case cue.Pattern < len(w.Set.Patterns) && isCopy(w.Set.Patterns[cue.Pattern]):
		cue.HasTarget = true
	default:
		at := slices.IndexFunc(w.Set.Patterns, isCopy)
		cue.Pattern, cue.HasTarget = max(at, 0), at >= 0
	}
	return cue
}

// WithOwnCue starts from one of the user's own cues. If that has no target, it selects the pattern most like it.
func (w Workspace) WithOwnCue(i int) Workspace {
	w = w.WithCue(w.OwnCue(i))
	if found := w.scanFit(); found != nil {
		w.Cue.Pattern = found.Picture
	} else if !w.Cue.HasTarget {
		nearest, _ := engine.NearestOnOff(w.Set.Samples(), w.Cue.Base, nil)
		w.Cue.Pattern = max(nearest, 0)
	}
	return w
}

// OwnCueOnShow returns the index of the cue among the user's own, or -1 if it is none of them.
func (w Workspace) OwnCueOnShow() int {
	return slices.IndexFunc(w.Cues, func(cue Cue) bool { return cue.Draw == w.Cue.Draw && cue.Base.Equal(w.Cue.Base) })
}

// WithCuesInverted swaps on and off in the user's own cues, of which there must be some.
func (w Workspace) WithCuesInverted() Workspace {
	onShow := max(w.OwnCueOnShow(), 0)
	w.Cues = slices.Clone(w.Cues)
	for i, cue := range w.Cues {
		w.Cues[i].Base = cue.Base.Inverse()
		if cue.Scan != nil {
			w.Cues[i].Scan = &fit.Scan{Picture: patterns.ShapeOf(cue.Scan.Picture).Picture(cue.Scan.Inverse())}
		}
	}
	return w.WithOwnCue(onShow)
}
