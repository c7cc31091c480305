package engine

// A Verdict is what a stopped run came to. Its value is its name in JSON.
type Verdict string

// The verdicts. The first five are for a run that came back to a stored pattern.
const (
	Right     Verdict = "right"     // the pattern is of the cue's class
	Wrong     Verdict = "wrong"     // it is of another
	Unchecked Verdict = "unchecked" // the cue has no class
	Chance    Verdict = "chance"    // the cue was no nearer to the pattern than an unrelated one could be
	Rejected  Verdict = "rejected"  // the margin over the runner-up was too low

	NotStored   Verdict = "not_stored"   // it settled on an inverse, a mixture, a blend or a spurious state
	Unsettled   Verdict = "unsettled"    // it met a cycle or the limit on sweeps, or was held short of an attractor
	OnAttractor Verdict = "attractor"    // it settled, in a memory that has weights and no patterns
	InOrder     Verdict = "in_order"     // it played a sequence
	OutOfOrder  Verdict = "out_of_order" // it lost the sequence
	Solved      Verdict = "solved"       // it met an answer to its puzzle
	Unsolved    Verdict = "unsolved"     // it met none
)

// Verdicts lists the verdicts on a cue, and so not those on a puzzle, the successes first.
func Verdicts() []Verdict {
	return []Verdict{Right, Unchecked, OnAttractor, InOrder, Wrong, Chance, Rejected, NotStored, Unsettled, OutOfOrder}
}

// Succeeded reports whether a run did all that could be asked of it.
func (v Verdict) Succeeded() bool {
	return v == Right || v == Unchecked || v == OnAttractor || v == InOrder || v == Solved
}
