package hopfield

// A Choice tells which rule [Auto] took, and on what evidence.
type Choice struct {
	Rule Rule
	// Trials lists the rules that were tried, in order of preference.
	Trials []Trial
	// Compromise is set if no rule both held every pattern and brought back
	// enough, so that the one that brought back most was taken.
	Compromise bool
	// Unheld lists the patterns, of those examined, that the chosen rule does not hold.
	Unheld []int
}

// A Trial is what [Auto] found out about one rule. It stops trying a rule once
// the choice is clear, so only the chosen rule's tallies are sure to be complete.
type Trial struct {
	Rule    Rule
	Verdict Verdict
	// Held counts the stable patterns. Of more than 4,096, only a sample is examined.
	Held Tally
	// Copies counts the noisy copies that came back to their patterns, and Cues
	// the user's cues that ended on any stored pattern.
	Copies, Cues Tally
}

// A Tally counts the successes among some tries.
type Tally struct{ Passed, Tried int }

// A Verdict says what became of a rule that [Auto] tried.
type Verdict string

// The verdicts.
const (
	Chosen        Verdict = "chosen"
	LosesPatterns Verdict = "loses patterns"  // some pattern is not stable
	RecallsTooFew Verdict = "recalls too few" // under 90% as many probes of a kind as another rule
	TooLarge      Verdict = "too large"       // the patterns are too many or too large for it
	NotNeeded     Verdict = "not needed"      // tried only to judge an earlier rule, which was chosen
)

// Chosen returns the trial of the chosen rule.
func (c Choice) Chosen() Trial {
	for _, trial := range c.Trials {
		if trial.Verdict == Chosen {
			return trial
		}
	}
	return Trial{}
}

// AutoChoice returns why [Auto] chose the memory's rule, if it did.
func (m *Memory) AutoChoice() (choice Choice, automatic bool) {
	if m.choice == nil {
		return Choice{}, false
	}
	return *m.choice, true
}

// Choice reports whether [Auto] chose the rule and, if so, how many of the
// patterns Hebb held, of those that were examined. [Memory.AutoChoice] tells more.
func (m *Memory) Choice() (hebbHeld int, automatic bool) {
	if m.choice == nil {
		return 0, false
	}
	return m.choice.Trials[0].Held.Passed, true
}
