package workspace

import (
	"fmt"
	"strings"

	"example.com/hopnet/hopfield"
)

// A Verdict is what a stopped run came to.
type Verdict struct {
	// Outcome is zero unless the run settled.
	Outcome           hopfield.Outcome
	Nearest, Distance int
	// Recalled is set if the run settled on a pattern, and on the right one if the cue was aimed.
	Recalled bool
	// Summary is a few words, such as "recalled A". Advice says why a run failed and what to try.
	Summary, Advice string
	// Word is the summary at its shortest.
	Word string
}

// Judge puts the end of a run from the workspace's cue in words.
func (n *Network) Judge(w Workspace, run *hopfield.Run) Verdict {
	v := Verdict{Word: string(run.Status())}
	v.Nearest, v.Distance = hopfield.Nearest(n.States, run.State())
	near := fmt.Sprintf("%s from %s", Count(v.Distance, "node"), n.name(v.Nearest))
	switch run.Status() {
	case hopfield.Cycle:
		v.Summary, v.Advice = fmt.Sprintf("caught in a cycle of period %d", run.Period()), "one-way weights can loop; try symmetric ones"
		if w.Settings.Update == hopfield.Sync {
			v.Advice = "nodes that move at once can swap for ever; try sequential updates"
		}
	case hopfield.Settled:
		n.judgeSettled(&v, w, run.State(), near)
	default:
		v.Summary, v.Advice = fmt.Sprintf("stopped at the limit of %s, %s", Count(run.Sweeps(), "sweep"), near), "it was still moving; raise max-sweeps"
		if w.Settings.Temperature > 0 {
			v.Advice = "above temperature 0 a run never settles; set it to 0"
		}
	}
	return v
}

func (n *Network) judgeSettled(v *Verdict, w Workspace, state hopfield.State, near string) {
	cue := w.Cue
	if cue.Aimed && state.Equal(n.States[cue.Pattern]) { // among duplicates, the one that was meant
		v.Nearest, v.Outcome = cue.Pattern, hopfield.Outcome{Kind: hopfield.Stored, Parts: []hopfield.Part{{Pattern: cue.Pattern}}}
	} else {
		v.Outcome = hopfield.Classify(n.States, state)
	}
	switch v.Word = string(v.Outcome.Kind); v.Outcome.Kind {
	case hopfield.Stored:
		if v.Recalled = !cue.Aimed || v.Nearest == cue.Pattern; v.Recalled {
			v.Summary = "recalled " + n.name(v.Nearest)
			v.Word = v.Summary
			return
		}
		v.Word = "reached " + n.name(v.Nearest)
		v.Summary = v.Word + ", not " + n.name(cue.Pattern)
	case hopfield.Spurious:
		v.Summary = "reached a spurious state, " + near
	default:
		v.Summary = "reached the " + n.Describe(v.Outcome)
	}
	v.Advice = n.advise(w, *v)
}

// advise names the likeliest cause of a failure first.
func (n *Network) advise(w Workspace, v Verdict) string {
	wanted, start := v.Nearest, w.Start()
	if w.Cue.Aimed {
		wanted = w.Cue.Pattern
	}
	closest, distance := hopfield.Nearest(n.States, start)
	nearer := "try less noise"
	if !w.Cue.Noisy {
		nearer = "try a cue nearer a pattern"
	}
	better := "try the projection rule"
	if n.Rule() == hopfield.Projection || n.Rule() == hopfield.Perceptron || 2*len(n.States) > start.Len() {
		better = "try the exponential rule"
	}
	switch {
	case n.Rule() == hopfield.Gaussian:
		return "gaussian weights store nothing; try any other rule"
	case !holds(n.Intact, n.States[wanted]) && n.Rule() != hopfield.Exponential:
		return fmt.Sprintf("%s does not hold %s even without noise; %s", n.Rule(), n.name(wanted), better)
	case !holds(n.Memory, n.States[wanted]):
		return fmt.Sprintf("%s is not stable here; cut fewer weights, or store patterns that differ more", n.name(wanted))
	case v.Outcome.Kind == hopfield.Inverse:
		return "the weights hold each pattern's inverse too; " + nearer
	case w.Cue.Aimed && distance < start.Distance(n.States[wanted]):
		return fmt.Sprintf("the cue was nearer %s than %s; %s", n.name(closest), n.name(wanted), nearer)
	case n.Rule() == hopfield.Exponential:
		return "the cue was about as near another pattern; " + nearer
	case v.Outcome.Kind == hopfield.Mixture:
		return "three patterns vote here; " + nearer + ", or a temperature"
	}
	return "a false valley; " + nearer + ", or " + strings.TrimPrefix(better, "try ")
}

func holds(memory *hopfield.Memory, pattern hopfield.State) bool {
	run, err := memory.Recall(pattern, hopfield.Dynamics{NoHistory: true})
	return err == nil && run.Status() == hopfield.Settled
}

func (n *Network) name(k int) string { return n.Set.Patterns[k].Name }

// Describe names an outcome: "A", "inverse of A", "mixture +A +T −X" or "spurious".
func (n *Network) Describe(o hopfield.Outcome) string {
	switch o.Kind {
	case hopfield.Stored:
		return n.name(o.Parts[0].Pattern)
	case hopfield.Inverse:
		return "inverse of " + n.name(o.Parts[0].Pattern)
	}
	words := []string{string(o.Kind)}
	for _, part := range o.Parts {
		sign := "+"
		if part.Inverted {
			sign = "−"
		}
		words = append(words, sign+n.name(part.Pattern))
	}
	return strings.Join(words, " ")
}

// Count writes "1 node" or "2 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
