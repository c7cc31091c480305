package report

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/view"
)

// Tone is the colour of an ending.
func Tone(v network.Ending) view.Tone {
	switch {
	case v.Succeeded():
		return view.Good
	case v.Verdict == engine.Rejected:
		return view.Warn
	}
	return view.Bad
}

// Word is an ending at its shortest, such as "recalled A" or "spurious".
func Word(n *network.Network, v network.Ending) string {
	switch v.Verdict {
	case engine.Right, engine.Unchecked:
		return "recalled " + Name(n, v.Nearest)
	case engine.Wrong, engine.Chance:
		if v.Playback.InOrder {
			return "from " + Name(n, v.Playback.Start)
		}
		return "reached " + Name(n, v.Nearest)
	case engine.Unsettled, engine.InOrder, engine.OutOfOrder, engine.Solved, engine.Unsolved:
		return Status(v)
	case engine.Rejected:
		return string(v.Verdict)
	}
	return string(v.Outcome.Kind)
}

// Summary says in a few words what a run came to.
func Summary(n *network.Network, v network.Ending) string {
	near := ""
	if v.Nearest != engine.None {
		near = Count(v.Distance, "node") + " from " + Name(n, v.Nearest)
	}
	switch {
	case n.Puzzle != nil:
		return puzzleSummary(n.Puzzle, v)
	case v.Advice.Cause == network.HeldNodes:
		return "stopped " + cmp.Or(near, "short of an attractor")
	case v.Verdict == engine.Rejected && v.Doubt() != "":
		return "rejected: " + Doubt(n, v)
	case v.Verdict == engine.Rejected:
		return "rejected, though it reached " + Name(n, v.Nearest)
	case v.Verdict == engine.InOrder:
		return played(n, v)
	case v.Verdict == engine.Wrong && v.Playback.InOrder:
		return played(n, v) + ", not " + v.Cue.Class
	case v.Verdict == engine.OutOfOrder:
		return "lost the sequence after " + Count(v.Playback.Followed, "frame")
	case v.Status == hopfield.Cycle:
		return fmt.Sprintf("caught in a cycle of period %d", v.Period)
	case v.Verdict == engine.Unsettled:
		return joinClauses(", ", "stopped at the limit of "+Count(v.Sweeps, "sweep"), near)
	case v.Verdict == engine.Chance:
		return Word(n, v) + " by chance alone"
	case v.Verdict == engine.OnAttractor:
		return "reached an attractor"
	case v.Verdict == engine.Wrong && v.Cue.HasTarget:
		return Word(n, v) + ", not " + Name(n, v.Cue.Pattern)
	case v.Verdict == engine.Wrong:
		return Word(n, v) + ", not " + v.Cue.Class
	case v.Outcome.Kind == hopfield.Spurious:
		return "reached a spurious state, " + near
	case v.Outcome.Kind == hopfield.Blend:
		return "reached a " + Outcome(n, v.Outcome)
	case v.Verdict == engine.NotStored:
		return "reached the " + Outcome(n, v.Outcome)
	case v.Status != hopfield.Settled && v.Distance > 0:
		return Word(n, v) + ", but for " + Count(v.Distance, "flickering node")
	}
	return Word(n, v)
}

func played(n *network.Network, v network.Ending) string {
	return "played " + Count(v.Playback.Followed, "frame") + " in order from " + Name(n, v.Playback.Start)
}

// Outcome names a state: "A", "inverse of A", "mixture +A +T −X", "blend of 60% A, 40% B" or "spurious".
func Outcome(n *network.Network, o hopfield.Outcome) string {
	var parts []string
	for _, part := range o.Parts {
		name := Name(n, part.Pattern)
		switch {
		case o.Kind == hopfield.Stored:
			return name
		case o.Kind == hopfield.Inverse:
			return "inverse of " + name
		case o.Kind == hopfield.Blend:
			parts = append(parts, fmt.Sprintf("%.0f%% %s", 100*part.Share, name))
		case part.Inverted:
			parts = append(parts, "−"+name)
		default:
			parts = append(parts, "+"+name)
		}
	}
	if o.Kind == hopfield.Blend {
		return joinClauses(" of ", string(o.Kind), strings.Join(parts, ", "))
	}
	return joinClauses(" ", string(o.Kind), strings.Join(parts, " "))
}

// fixedAdvice is for the causes whose advice depends on nothing else.
var fixedAdvice = map[network.Cause]string{
	network.OneWayWeights:       "one-way weights can loop; try symmetric ones",
	network.SyncUpdates:         "nodes that move at once can swap for ever; try sequential updates",
	network.TooFewSweeps:        "it was still moving; raise max-sweeps",
	network.HeatWithoutPatterns: "above temperature 0 a run never settles; set it to 0",
	network.Heat:                "at this temperature the run stayed by no pattern; lower it, or set it to 0",
	network.NotSync:             "nodes that move one at a time mix two frames; try sync updates",
	network.HeldNodes:           "nodes that are clamped, or not in the order, would change; free them",
	network.NoAnswerExists:      "a board of 2 or 3 rows has none; try 4 or more",
	network.LowBeta:             "at this beta several patterns share the pull; raise it",
}

// Advice says why a run failed and what to try, or returns "".
func Advice(n *network.Network, v network.Ending) string {
	a := v.Advice
	nearerCue, betterRule := a.Damage.Remedy(), sayIf(a.BetterRule != "", "the %s rule", a.BetterRule)
	switch a.Cause {
	case network.SequenceNotHeld:
		return Name(n, a.Wanted) + " does not lead to the next even without noise; try fewer or less alike frames"
	case network.LostTheSequence:
		return "the cue was too far from any frame to lead to the next" + try(nearerCue)
	case network.ChangedPuzzle:
		return "the " + a.Changed + " is not the puzzle's own, and may bar every answer; take that back"
	case network.CooledTooFast:
		mayHaveNone := n.Puzzle.Problem().Kind == puzzle.Sudoku
		return "it froze in a false valley; try another seed, or raise max-sweeps" +
			sayIf(mayHaveNone, "; a wrong given would do this too")
	case network.NoCooling:
		own := n.Puzzle.Dynamics().Anneal
		return fmt.Sprintf("a net finds the deepest valleys by cooling; try anneal %.2g:%.2g", own.Hot, own.Cold)
	case network.RandomWeights:
		return string(n.Rule()) + " weights store nothing" + try(betterRule)
	case network.NotHeld:
		remedy := cmp.Or(betterRule, "fewer patterns")
		return fmt.Sprintf("%s does not hold %s even without noise", n.Rule(), Name(n, a.Wanted)) + try(remedy)
	case network.Identical:
		return Name(n, a.Wanted) + " is identical to " + Name(n, a.Other) + ", which comes first; keep only one"
	case network.TooAlike:
		return fmt.Sprintf("%s is only %s from %s, too near for %s; store patterns that differ more",
			Name(n, a.Wanted), Count(a.Apart, "node"), Name(n, a.Other), n.Rule())
	case network.CutWeights:
		return Name(n, a.Wanted) + " is no longer stable; cut fewer weights"
	case network.InvertedFile: // The remedy holds whichever ink is dark, and whether or not the cues were inverted.
		return "the cue is nearest to the inverse of " + Name(n, a.Other) +
			"; invert the cues, or stop doing so (--invert-cues)"
	case network.InverseIsStable:
		return "the weights hold each pattern's inverse too" + try(nearerCue)
	case network.Doubted:
		return sayIf(v.Verdict == engine.Rejected, "%s", doubts[v.Doubt()].remedy)
	case network.Unrelated:
		return "the cue was no nearer to " + Name(n, v.Nearest) + " than an unrelated one could be"
	case network.Stranger:
		return v.Cue.Class + " is not among the stored patterns"
	case network.NearerOther, network.NearerInGreys:
		return nearerOther(n, v) + try(nearerCue, betterRule)
	case network.Tie:
		return "the cue was about as near another pattern" + try(nearerCue)
	case network.MixtureIsStable:
		return "three patterns vote here" + try(nearerCue, "a temperature")
	case network.FalseValley:
		if v.Outcome.Kind == hopfield.Stored {
			return "it rolled into another pattern's valley" + try(nearerCue, betterRule)
		}
		return "a false valley" + try(nearerCue, betterRule)
	}
	return fixedAdvice[a.Cause]
}

// try ends a sentence with those of some remedies that are not "".
func try(remedies ...string) string {
	all := joinClauses(", or ", remedies...)
	return sayIf(all != "", "; try %s", all)
}

func nearerOther(n *network.Network, v network.Ending) string {
	wanted := "any " + v.Cue.Class
	if v.Cue.HasTarget {
		wanted = Name(n, v.Advice.Wanted)
	}
	return fmt.Sprintf("the cue was nearer %s than %s", Name(n, v.Advice.Other), wanted)
}

// Status says in a word or two how the run stopped.
func Status(v network.Ending) string {
	switch {
	case v.Verdict == engine.Solved, v.Verdict == engine.Unsolved:
		return string(v.Verdict)
	case v.Playback.InOrder:
		return "in order"
	case v.Verdict == engine.OutOfOrder:
		return "out of order"
	case v.Status == hopfield.Limit && v.Verdict != engine.Unsettled:
		return "stayed"
	}
	return string(v.Status)
}
