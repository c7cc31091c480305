package network

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/workspace"
)

// An Ending is what the judge made of a stopped run, with all that there is to tell of it.
type Ending struct {
	Verdict engine.Verdict
	Status  hopfield.Status
	// Period is the length of a cycle, and Sweeps counts the sweeps begun.
	Period, Sweeps int
	// Outcome is zero unless the run settled, or was warm and stayed by a pattern.
	Outcome hopfield.Outcome
	// Nearest is the index of the pattern that the run came back to, or else of the one
	// closest to its end, or [engine.None]. Distance counts the nodes at which the end differs from it.
	Nearest, Distance int
	// Playback is zero unless the memory holds a sequence.
	Playback hopfield.Playback
	// Answer is zero unless the verdict is [engine.Solved].
	Answer hopfield.Answer
	// Confidence tells how clearly the cue pointed to the end. It is nil unless that is a stored pattern.
	Confidence *experiment.Confidence
	// Cue is what the run started from. It has a Class only if that says what is right.
	Cue workspace.Cue
	// Advice is zero unless the run failed.
	Advice Advice
	// Prepared is the cue as the run got it.
	Prepared workspace.Prepared

	// unrejected is the verdict if every answer is taken.
	unrejected engine.Verdict
}

// Succeeded reports whether the run did all that could be asked of it.
func (e Ending) Succeeded() bool { return e.Verdict.Succeeded() }

// Rejecting returns the ending under a least margin, which may be nil.
func (e Ending) Rejecting(leastMargin *float64) Ending {
	e.Verdict = e.unrejected
	if e.Confidence != nil && e.Confidence.IsBelow(leastMargin) {
		e.Verdict = engine.Rejected
	}
	if e.Succeeded() {
		e.Advice = Advice{}
	}
	return e
}

// IsAnswered reports whether the run named a stored pattern, rightly or not, and that was accepted.
func (e Ending) IsAnswered() bool {
	return e.Confidence != nil && e.Verdict != engine.Rejected && e.Verdict != engine.Chance
}

// Doubt returns the reason to decline the answer to a fitted cue, or "".
func (e Ending) Doubt() experiment.Doubt {
	if e.Confidence == nil {
		return ""
	}
	return e.Confidence.Doubt
}

// A Tally counts the runs from many cues.
type Tally struct {
	Counts map[engine.Verdict]int
	// Of the Total, Checkable counts the cues that say which pattern
	// is right, and Inverted those that seem to be in dark ink.
	Total, Checkable, Inverted int
}

// NewTally returns a tally with a count of 0 for every verdict.
func NewTally() Tally {
	t := Tally{Counts: map[engine.Verdict]int{}}
	for _, verdict := range engine.Verdicts() {
		t.Counts[verdict] = 0
	}
	return t
}

// Add counts one more run.
func (t *Tally) Add(e Ending) {
	t.Total++
	t.Counts[e.Verdict]++
	if e.Cue.Class != "" {
		t.Checkable++
	}
	if e.Advice.Cause == InvertedFile {
		t.Inverted++
	}
}

// Label returns a workspace's cue, once prepared, as the judge takes it.
func (n *Network) Label(ws workspace.Workspace, prepared workspace.Prepared) experiment.LabelledCue {
	cue := experiment.LabelledCue{Sample: prepared.Sample, Seed: ws.Dynamics(n.Rule()).Seed, Class: experiment.None}
	if f := prepared.Fit; f != nil {
		cue.Fit = &experiment.Fit{
			Best: f.Picture, Misfit: f.Misfit, RunnerUp: f.RunnerUp.Picture, RunnerUpMisfit: f.RunnerUp.Misfit,
			IsStranger: f.IsStranger,
		}
	}
	name := ws.ClassOf(ws.Cue)
	class, isStored := n.names().classNumbers[name]
	switch {
	case isStored:
		cue.Class = class
	case ws.Cue.FromFile: // Its class may be no more than the name of a file.
		cue.MayBeUnrelated = true
	case name != "":
		cue.Class = n.Count() // a stranger
	}
	return cue
}

// Judge judges a stopped run from the workspace's cue.
func (n *Network) Judge(ws workspace.Workspace, run engine.Run) Ending {
	prepared := ws.Prepared()
	a := experiment.Attempt{Run: run, Cue: n.Label(ws, prepared)}
	a.Neighbours = func() engine.Neighbours { return n.Memory.Neighbours(a.Cue.Sample, n.names().classes) }
	return n.JudgeAttempt(ws, prepared, a)
}

// JudgeAttempt is [Network.Judge] for a run whose cue has its [Network.Label] already.
func (n *Network) JudgeAttempt(ws workspace.Workspace, prepared workspace.Prepared, a experiment.Attempt) Ending {
	classifier := n.Classifier()
	verdict, answer := classifier.Judge(a.Cue, a.Run)
	e := Ending{
		Verdict: verdict, Status: a.Status(), Period: a.Period(), Sweeps: a.Sweeps(), Playback: a.Playback(),
		Cue: ws.Cue, Prepared: prepared, unrejected: verdict,
	}
	e.Cue.Class = ""
	if a.Cue.Class != experiment.None {
		e.Cue.Class = ws.ClassOf(ws.Cue)
	}
	e.Nearest, e.Distance = a.Nearest()
	e.Answer, _ = a.Answer()
	switch {
	case answer != experiment.None:
		e.Outcome = hopfield.Outcome{Kind: hopfield.Stored, Parts: []hopfield.Part{{Pattern: answer}}}
		e.Nearest = answer
		if e.Status != hopfield.Settled { // A warm run may end a little nearer to another.
			e.Distance = a.Sample().Distance(n.Pattern(answer).State)
		}
		e.Confidence = new(classifier.ConfidenceIn(a, answer))
	case verdict == engine.NotStored || verdict == engine.OnAttractor:
		e.Outcome = a.Outcome()
	}
	e = e.Rejecting(nil)
	if !e.Succeeded() {
		e.Advice = n.advise(ws, a, e)
	}
	return e
}
