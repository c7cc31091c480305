package network

import (
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/workspace"
)

// A Result is what a stopped run came to.
type Result int

// The results.
const (
	// Unsettled is a run that met a cycle or the limit on sweeps.
	Unsettled Result = iota
	// Right and Wrong end on a stored pattern, from a cue that says which one is right.
	Right
	Wrong
	// Unchecked ends on a stored pattern, from a cue that does not say.
	Unchecked
	// Chance ends on a stored pattern, from a cue that was no nearer to it than chance.
	Chance
	// NotStored ends on an inverse, a mixture, a blend or a spurious state.
	NotStored
	// Attractor is any end in a memory that has weights and no patterns.
	Attractor
	// InOrder and OutOfOrder are for a memory of a sequence, which never comes to rest.
	InOrder
	OutOfOrder
)

// A Verdict judges a stopped run.
type Verdict struct {
	Result Result
	Status hopfield.Status
	// Period is the length of a cycle, and Sweeps counts the sweeps begun.
	Period, Sweeps int
	// Outcome is zero unless the run settled.
	Outcome hopfield.Outcome
	// Nearest is the index of the pattern closest to the end, and Distance counts the nodes that differ.
	Nearest, Distance int
	// Playback is zero unless the memory holds a sequence.
	Playback hopfield.Playback
	// Confidence tells how clearly the cue pointed to the end. It is nil unless that is a stored pattern.
	Confidence *experiment.Confidence
	// Cue is what the run started from. It has a Class only if that says what is right.
	Cue workspace.Cue
	// Advice is zero unless the run failed.
	Advice Advice
}

// Succeeded reports whether the run did all that could be asked of it.
func (v Verdict) Succeeded() bool {
	return slices.Contains([]Result{Right, Unchecked, Attractor, InOrder}, v.Result)
}

// Judge judges a stopped run from the workspace's cue.
func (n *Network) Judge(ws workspace.Workspace, run engine.Run) Verdict {
	return n.JudgeNear(ws, run, nil)
}

// JudgeNear is [Network.Judge] for a cue whose neighbours, if not nil, need not be searched for.
func (n *Network) JudgeNear(ws workspace.Workspace, run engine.Run, near *engine.Neighbours) Verdict {
	v := Verdict{Status: run.Status(), Period: run.Period(), Sweeps: run.Sweeps(), Cue: ws.Cue}
	if v.Cue.FromFile && !n.StoresClass(v.Cue.Class) { // It may be no more than the name of a file.
		v.Cue.Class = ""
	}
	if ws.HasPatterns() {
		v.Nearest, v.Distance = run.Nearest()
	}
	switch playback, isSequence := run.Playback(); {
	case isSequence && playback.InOrder:
		v.Result, v.Playback = InOrder, playback
	case isSequence:
		v.Result, v.Playback = OutOfOrder, playback
	case v.Status == hopfield.Settled:
		n.judgeSettled(&v, run)
	}
	if v.Outcome.Kind == hopfield.Stored {
		n.assess(&v, ws.Start(), near)
	}
	if !v.Succeeded() {
		v.Advice = n.advise(ws, v)
	}
	return v
}

// assess weighs the cue against the stored pattern that it ended on.
func (n *Network) assess(v *Verdict, start hopfield.Sample, near *engine.Neighbours) {
	classifier := n.Classifier()
	if near == nil {
		near = new(n.Memory.Neighbours(start, classifier.Classes))
	}
	v.Confidence = new(classifier.AssessNear(start, v.Nearest, *near))
	isUnrelated := v.Result == Unchecked && v.Cue.FromFile && classifier.IsChance(start, v.Nearest)
	isLuck := v.Result == Right && v.Cue.Damaged && start.Overlap(n.States[v.Nearest]) <= 0
	if isUnrelated || isLuck {
		v.Result = Chance
	}
}

func (n *Network) judgeSettled(v *Verdict, run engine.Run) {
	v.Outcome = run.Outcome()
	if v.Outcome.Kind == hopfield.Attractor {
		v.Result = Attractor
		return
	}
	if v.Outcome.Kind != hopfield.Stored {
		v.Result = NotStored
		return
	}
	cue, reached := v.Cue, v.Outcome.Parts[0].Pattern
	if cue.HasTarget && n.Pattern(cue.Pattern).Equal(n.Pattern(reached)) { // among duplicates, the one that was meant
		reached = cue.Pattern
	}
	v.Nearest, v.Outcome.Parts = reached, []hopfield.Part{{Pattern: reached}}
	switch {
	case cue.HasTarget && reached == cue.Pattern:
		v.Result = Right
	case cue.HasTarget:
		v.Result = Wrong
	case cue.Class == "":
		v.Result = Unchecked
	case cue.Class == n.Set.Patterns[reached].ClassName():
		v.Result = Right
	default:
		v.Result = Wrong
	}
}
