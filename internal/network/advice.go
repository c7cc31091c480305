package network

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A Cause is the likeliest reason that a run failed.
type Cause int

// The causes. Wanted and Other name the fields of an [Advice].
const (
	NoCause Cause = iota
	// OneWayWeights and SyncUpdates made a cycle.
	OneWayWeights
	SyncUpdates
	// TooFewSweeps and HeatWithoutPatterns kept the run from settling, and Heat from staying by a pattern.
	TooFewSweeps
	HeatWithoutPatterns
	Heat
	// NotSync, SequenceNotHeld and LostTheSequence kept a sequence from playing in order.
	NotSync
	SequenceNotHeld
	LostTheSequence
	// HeldNodes is for a run that settled only because some nodes are clamped, or not in its order.
	HeldNodes
	// NoAnswerExists, ChangedPuzzle, NoCooling and CooledTooFast are for a puzzle that was not solved.
	NoAnswerExists
	ChangedPuzzle
	NoCooling
	CooledTooFast
	// RandomWeights store nothing.
	RandomWeights
	// NotHeld is for a Wanted pattern that the rule leaves unstable.
	NotHeld
	// TooAlike is for one that cannot be told from the Other.
	TooAlike
	// Identical is for one that equals the Other.
	Identical
	// CutWeights is for one that was stable until weights were cut.
	CutWeights
	// LowBeta lets patterns blend.
	LowBeta
	// InvertedFile is for a cue from a file that is nearest to the inverse of the Other.
	InvertedFile
	// InverseIsStable is for a run that ended on an inverse.
	InverseIsStable
	// Doubted is for a fitted cue whose ending has a doubt.
	Doubted
	// Stranger is for a cue whose own pattern is not stored.
	Stranger
	// Unrelated is for a cue that was no nearer to the pattern that it reached than chance.
	Unrelated
	// NearerOther is for a cue that was nearer to the Other than to any right pattern.
	NearerOther
	// NearerInGreys is the same by the levels, where the on/off forms may tell otherwise.
	NearerInGreys
	// Tie is for a cue that was as near to another pattern.
	Tie
	// MixtureIsStable and FalseValley are for runs that ended on a mixture, and on anything else.
	MixtureIsStable
	FalseValley
)

// Advice says why a run failed, with the facts from which to suggest a remedy.
type Advice struct {
	Cause Cause
	// Wanted and Other are indices of patterns. Apart counts the nodes at which they differ, for [TooAlike].
	Wanted, Other, Apart int
	// BetterRule is one that was seen to recall the cue, or "". See [Network.RuleThatRecalls].
	BetterRule hopfield.Rule
	// Damage is what the settings did to the cue.
	Damage patterns.Damage
	// Changed names the setting, or else the start, that is not the puzzle's own, for [ChangedPuzzle].
	Changed string
}

// BlamesRule reports whether another rule might do better.
func (a Advice) BlamesRule() bool {
	return a.Cause == NotHeld || a.Cause == FalseValley || a.Cause == RandomWeights || a.Cause == NearerInGreys
}

func (n *Network) advise(ws workspace.Workspace, run experiment.Attempt, v Ending) Advice {
	a := Advice{Wanted: v.Nearest, Damage: ws.Preparation().Damage}
	switch dynamics := ws.Dynamics(n.Rule()); {
	case v.Verdict == engine.Unsolved:
		a.explainUnsolved(ws)
	case v.Status == hopfield.Settled && (dynamics.Clamp || dynamics.Order != nil) && run.Unstable().Active() > 0:
		a.Cause = HeldNodes
	case v.Verdict == engine.OutOfOrder && dynamics.Update != hopfield.Sync:
		a.Cause = NotSync
	case v.Verdict == engine.OutOfOrder:
		a.Cause, a.Wanted = LostTheSequence, n.Memory.Kind().Due(v.Playback.Start, v.Playback.Followed)
		if !n.Report(a.Wanted).Stable() {
			a.Cause = SequenceNotHeld
		}
	case v.Playback.InOrder:
		a.Cause, a.Wanted, a.Other = NearerOther, v.Cue.Pattern, v.Playback.Start
	case v.Status == hopfield.Cycle && dynamics.Update == hopfield.Sync:
		a.Cause = SyncUpdates
	case v.Status == hopfield.Cycle:
		a.Cause = OneWayWeights
	case v.Verdict != engine.Unsettled:
		n.findCause(&a, run.Cue.Sample, v)
	case dynamics.Temperature == 0 || dynamics.Anneals():
		a.Cause = TooFewSweeps
	case n.Count() == 0:
		a.Cause = HeatWithoutPatterns
	case v.Cue.HasTarget && !n.Intact.Report(v.Cue.Pattern).Stable():
		a.Wanted = v.Cue.Pattern
		n.explainInstability(&a)
	default:
		a.Cause = Heat
	}
	return a
}

func (a *Advice) explainUnsolved(ws workspace.Workspace) {
	s, own := ws.Settings, ws.Puzzle.Dynamics()
	board, isBoard := ws.Puzzle.(*puzzle.Board)
	a.Cause = ChangedPuzzle
	switch {
	case isBoard && !board.HasAnswer():
		a.Cause = NoAnswerExists
	case s.Update == hopfield.Sync:
		a.Cause = SyncUpdates
	case s.Order != nil:
		a.Changed = settings.Order.Name
	case s.Clamp != own.Clamp:
		a.Changed = settings.Clamp.Name
	case s.Clamp && !ws.Cue.Base.Equal(ws.Puzzle.Start()):
		a.Changed = "start"
	case s.Threshold != nil || s.Thresholds != nil:
		a.Changed = settings.Threshold.Name
	case s.Degrade > 0:
		a.Changed = settings.Degrade.Name
	case s.Anneal.Hot < own.Anneal.Cold || s.Anneal.Cold > own.Anneal.Hot: // It never passes the freezing point.
		a.Cause = NoCooling
	default:
		a.Cause = CooledTooFast
	}
}

// findCause explains a run that ended in the wrong place, the likeliest cause first.
func (n *Network) findCause(a *Advice, start hopfield.Sample, v Ending) {
	cue, traits := v.Cue, n.Rule().Traits()
	isRight := func(k int) bool {
		if cue.HasTarget {
			return k == cue.Pattern
		}
		return cue.Class == "" || cue.Class == n.Set.Patterns[k].ClassName()
	}
	nearest, nearestDistance := engine.NearestOnOff(n.Memory.Patterns(), start, nil)
	wanted, wantedDistance := engine.NearestOnOff(n.Memory.Patterns(), start, isRight)
	if cue.HasTarget || cue.Class != "" {
		a.Wanted = wanted
	}
	a.Other = nearest
	inverse, isInverted := n.nearestInverse(cue, nearestDistance)
	switch {
	case traits.RandomWeights:
		a.Cause = RandomWeights
	case isInverted:
		a.Cause, a.Other = InvertedFile, inverse
	case v.Doubt() != "":
		a.Cause = Doubted
	case v.Verdict == engine.Chance:
		a.Cause = Unrelated
	case wanted == engine.None:
		a.Cause = Stranger
	case v.Verdict == engine.Wrong && n.Pattern(a.Wanted).Equal(n.Pattern(v.Nearest)):
		a.Cause, a.Other = Identical, v.Nearest
	case !n.Intact.Report(a.Wanted).Stable():
		n.explainInstability(a)
	case n.IsCut() && !n.Report(a.Wanted).Stable():
		a.Cause = CutWeights
	case v.Outcome.Kind == hopfield.Inverse:
		a.Cause = InverseIsStable
	case v.Outcome.Kind == hopfield.Blend:
		a.Cause = LowBeta
	case traits.Graded: // It measures in greys, and always goes to the nearest.
		a.Cause, a.Other = NearerInGreys, v.Nearest
	case nearestDistance < wantedDistance:
		a.Cause = NearerOther
	case traits.FindsNearest:
		a.Cause = Tie
	case v.Outcome.Kind == hopfield.Mixture:
		a.Cause = MixtureIsStable
	default:
		a.Cause = FalseValley
	}
}

func (n *Network) explainInstability(a *Advice) {
	switch traits := n.Rule().Traits(); {
	case traits.Graded:
		a.Cause = LowBeta
	case traits.FindsNearest:
		wanted := n.Pattern(a.Wanted)
		differs := func(k int) bool { return !n.Pattern(k).Equal(wanted) }
		a.Cause = TooAlike
		a.Other, a.Apart = engine.NearestOnOff(n.Memory.Patterns(), wanted, differs)
	default:
		a.Cause = NotHeld
	}
}

// nearestInverse reports whether a cue from a file, which is some distance from
// the nearest pattern, is clearly nearer to the inverse of one.
func (n *Network) nearestInverse(cue workspace.Cue, nearestDistance int) (index int, isNearer bool) {
	if !cue.FromFile {
		return 0, false
	}
	index, distance := engine.NearestOnOff(n.Memory.Patterns(), cue.Base.Inverse(), nil)
	return index, 3*distance < 2*nearestDistance
}
