package workspace

import (
	"errors"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// A Cue is the state that a run starts from.
type Cue struct {
	Label string
	// Base is the state before any noise.
	Base hopfield.State
	// Noisy is set if the noise setting applies.
	Noisy bool
	// Draw picks the noise, and the luck of the run.
	Draw int
	// Pattern is the index of the selected pattern, and Aimed is set if the cue should lead back to it.
	Pattern int
	Aimed   bool
}

func (w Workspace) cueSeed() hopfield.Seed { return w.Settings.Seed.For(hopfield.ForNoise, w.Cue.Draw) }

// Start returns the cue with its noise.
func (w Workspace) Start() hopfield.State {
	if !w.Cue.Noisy {
		return w.Cue.Base
	}
	return w.Cue.Base.Noisy(w.Settings.Noise, w.cueSeed())
}

// WithCue starts again from another cue.
func (w Workspace) WithCue(cue Cue) Workspace {
	w.Cue, w.Step = cue, 0
	return w
}

// CleanCue is the pattern at index k as it is.
func (w Workspace) CleanCue(k int) Cue {
	p := w.Set.Patterns[k]
	return Cue{Label: p.Name, Base: p.State, Draw: k, Pattern: k, Aimed: true}
}

// NoisyCue is the pattern at index k with noise.
func (w Workspace) NoisyCue(k int) Cue {
	cue := w.CleanCue(k)
	cue.Noisy = true
	return cue
}

// nextDraw never meets the first draw of another pattern.
func (w Workspace) nextDraw() int { return w.Cue.Draw + patterns.MaxPatterns }

// FreshCue is the selected pattern with new noise.
func (w Workspace) FreshCue() Cue {
	cue := w.NoisyCue(w.Cue.Pattern)
	cue.Draw = w.nextDraw()
	return cue
}

// FragmentCue is half of the selected pattern: the left, and if asked again the bottom, right and top.
func (w Workspace) FragmentCue() Cue {
	cue, turn := w.CleanCue(w.Cue.Pattern), 1
	halves := []string{"top half of ", "left half of ", "bottom half of ", "right half of "}
	for i, half := range halves {
		if w.Cue.Label == half+cue.Label {
			turn = (i + 1) % len(halves)
		}
	}
	cue.Label, cue.Base = halves[turn]+cue.Label, w.Set.Shape.EraseHalf(cue.Base, turn)
	return cue
}

// looseCue is a cue that is meant for no pattern in particular.
func (w Workspace) looseCue(label string, state hopfield.State) Cue {
	return Cue{Label: label, Base: state, Draw: w.nextDraw(), Pattern: w.Cue.Pattern}
}

// BlankCue has every node off.
func (w Workspace) BlankCue() Cue { return w.looseCue("blank", hopfield.NewState(w.Set.Shape.Nodes())) }

// RandomCue has each node on or off by chance.
func (w Workspace) RandomCue() Cue {
	seed := w.Settings.Seed.For(hopfield.ForNoise, w.nextDraw())
	return w.looseCue("random", hopfield.RandomState(w.Set.Shape.Nodes(), 0.5, seed))
}

// InverseCue is the selected pattern with every node flipped.
func (w Workspace) InverseCue() Cue {
	return w.looseCue("inverse of "+w.Selected().Name, w.Selected().State.Inverse())
}

// MixtureCue is the majority vote of the selected pattern and the next two.
func (w Workspace) MixtureCue() (Cue, error) {
	all := w.Set.Patterns
	if len(all) < 3 {
		return Cue{}, errors.New("a mixture takes three patterns; store more first")
	}
	a, b, c := w.Selected(), all[(w.Cue.Pattern+1)%len(all)], all[(w.Cue.Pattern+2)%len(all)]
	return w.looseCue("mixture +"+a.Name+" +"+b.Name+" +"+c.Name, hopfield.Majority(a.State, b.State, c.State)), nil
}

// FlippedCue is a state with one node flipped by hand.
func (w Workspace) FlippedCue(state hopfield.State, node int) Cue {
	cue := w.Cue
	cue.Label, cue.Base, cue.Noisy = "edited by hand", state.Clone(), false
	cue.Base.Flip(node)
	return cue
}

// WithCues takes patterns as the user's own cues, and starts from the first.
func (w Workspace) WithCues(cues []patterns.Pattern, noisy bool) Workspace {
	w.Cues = make([]Cue, len(cues))
	for i, p := range cues {
		w.Cues[i] = Cue{Label: p.Name, Base: p.State, Noisy: noisy, Draw: i}
	}
	return w.WithOwnCue(0)
}

// WithOwnCue starts from one of the user's own cues, and selects the pattern nearest to it.
func (w Workspace) WithOwnCue(i int) Workspace {
	cue := w.Cues[i]
	var distance int
	cue.Pattern, distance = hopfield.Nearest(w.Set.States(), cue.Base)
	cue.Aimed = distance == 0
	return w.WithCue(cue)
}
