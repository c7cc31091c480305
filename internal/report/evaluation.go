package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/view"
)

func percentOf(count, total int) string {
	if total == 0 {
		return "-"
	}
	if count < total && float64(count) > 0.999*float64(total) {
		return ">99.9%"
	}
	return Percent(float64(count) / float64(total))
}

// rightInterval is the 95% interval of the share of right answers.
func rightInterval(c experiment.Counts) string {
	low, high := experiment.Wilson(c.Right, c.Total())
	return fmt.Sprintf("%.1f to %.1f%%", 100*low, 100*high)
}

func formatMargin(margin float64) string { return strconv.FormatFloat(margin, 'f', -1, 64) }

// EvaluationCues says what is tried, such as "10 cues in 3 classes" or "4 copies of the patterns with noise 20%".
func EvaluationCues(p *evaluation.Plan) string {
	return joinClauses(" ",
		Count(p.Count(), "cue"),
		sayIf(!p.FromFiles(), "made from patterns"),
		sayIf(p.Cue(0).Damaged, "with %s", strings.Join(p.Damage().Terms(), ", ")),
	)
}

// EvaluationHeading names what is stored and what is tried. The rule may be "".
func EvaluationHeading(p *evaluation.Plan, rule hopfield.Rule) string {
	stored := 0
	for _, examples := range p.Examples {
		stored += min(examples, 1)
	}
	set := p.Workspace.Set
	classes := sayIf(stored < len(set.Patterns), " in %s", Count(stored, "class"))
	return Contents(set) + classes + sayIf(rule != "", ", stored by %s", rule) + "; " + EvaluationCues(p)
}

// EvaluationNotice tells what a plan took for granted, or returns "".
func EvaluationNotice(p *evaluation.Plan) string {
	return sayIf(p.ByPosition, "the cues have no labels; each is taken for the pattern in the same place")
}

// Accuracy gives the counts of a result, and the interval of its share of right answers.
func Accuracy(r *evaluation.Scorecard) view.Line {
	toneOf := func(count int, tone view.Tone) view.Tone {
		if count == 0 {
			return view.Plain
		}
		return tone
	}
	return view.Say(view.Strong, fmt.Sprintf("%d of %d right: %s", r.Right, r.Total(), percentOf(r.Right, r.Total()))).
		And(view.Dim, " (95% interval "+rightInterval(r.Counts)+")").
		And(view.Plain, ", ").And(toneOf(r.Wrong, view.Bad), fmt.Sprintf("%d wrong", r.Wrong)).
		And(view.Plain, ", ").And(toneOf(r.Rejected, view.Warn), fmt.Sprintf("%d rejected", r.Rejected))
}

// EvaluationCaption is [Accuracy] as plain text, for a figure.
func EvaluationCaption(r *evaluation.Scorecard) string {
	caption := sayIf(!r.IsComplete(), "Stopped early. ")
	for _, span := range Accuracy(r) {
		caption += span.Text
	}
	return caption
}

// evaluationCaveats are the sentences that the counts need beside them.
func evaluationCaveats(r *evaluation.Scorecard) []string {
	unreadable := r.Workspace.Unreadable
	return nonEmpty(
		sayIf(!r.IsComplete(), "Stopped early: these are the first %d of %d cues.", r.Total(), r.Count()),
		sayIf(r.Rejected > 0, "Rejected: %s.", rejections(r)),
		strangers(r),
		sayIf(len(unreadable) > 0, "Left out: %s that could not be read.", Count(len(unreadable), "file")),
	)
}

func rejections(r *evaluation.Scorecard) string {
	clauses := nonEmpty(
		sayIf(r.Lost > 0, "%d ended on no stored pattern", r.Lost),
		sayIf(r.ByChance > 0, "%d reached a pattern by chance alone", r.ByChance))
	rest := r.Rejected - r.Lost - r.ByChance
	for _, doubt := range slices.Sorted(maps.Keys(r.Doubted)) {
		clauses = append(clauses, fmt.Sprintf("%d %s", r.Doubted[doubt], doubts[doubt].clause))
		rest -= r.Doubted[doubt]
	}
	if rest > 0 {
		clauses = append(clauses, fmt.Sprintf("%d had a margin under %s", rest, formatMargin(*r.LeastMargin)))
	}
	return strings.Join(clauses, " and ")
}

func strangers(r *evaluation.Scorecard) string {
	if r.Strangers.Total() == 0 {
		return ""
	}
	var strange, stored []int
	for class, examples := range r.Examples {
		if examples > 0 {
			stored = append(stored, class)
		} else if r.ByClass[class].Total() > 0 {
			strange = append(strange, class)
		}
	}
	if r.Strangers.Total() == r.Total() {
		return fmt.Sprintf("No cue is of a stored class, so none can be right. The cues are of %s; stored are %s. "+
			"A class is a subfolder, or else a name or label.", listClasses(r, strange), listClasses(r, stored))
	}
	return fmt.Sprintf("Strangers, whose class is not stored (%s), are wrong unless rejected: %d of %d were rejected.",
		listClasses(r, strange), r.Strangers.Rejected, r.Strangers.Total())
}

func listClasses(r *evaluation.Scorecard, classes []int) string {
	return listSome(classes, 3, func(class int) string { return r.Classes[class] })
}

// Declining says in a sentence which --reject keeps wrong answers to 1%, and how many cues it leaves answered.
func Declining(r *evaluation.Scorecard) string {
	cutoff, found := r.Recommended()
	switch {
	case len(r.Tradeoff) == 0:
		return "No cue got an answer, so there is none to decline."
	case !found:
		return "Over 1% of the answers stay wrong at every --reject that leaves any" + decliningAll(r)
	case cutoff.Answered == r.Tradeoff[0].Answered:
		return declining(r, "Without --reject", cutoff)
	}
	return declining(r, "With --reject "+formatMargin(cutoff.Margin), cutoff)
}

// decliningAll ends a sentence, with the margin that rejects every cue if all are strangers.
func decliningAll(r *evaluation.Scorecard) string {
	const hundredths = 100
	above := (math.Floor(max(r.Tradeoff[len(r.Tradeoff)-1].Margin, 0)*hundredths+0.01) + 1) / hundredths
	if r.Strangers.Total() < r.Total() || above > 1 {
		return "."
	}
	return "; " + formatMargin(above) + " declines them all."
}

// DecliningNow is [Declining] or, if the result has a least margin, what that one leaves.
func DecliningNow(r *evaluation.Scorecard) string {
	if r.LeastMargin == nil {
		return Declining(r)
	}
	cutoff := experiment.Cutoff{Margin: *r.LeastMargin, Answered: r.Right + r.Wrong, Wrong: r.Wrong}
	return declining(r, "With --reject "+formatMargin(cutoff.Margin), cutoff)
}

func declining(r *evaluation.Scorecard, condition string, cutoff experiment.Cutoff) string {
	wrong := cmp.Or(sayIf(cutoff.Wrong > 0, "%s of those are", Percent(cutoff.WrongShare())), "none of those is")
	return fmt.Sprintf("%s it answers %s of cues, and %s wrong.",
		condition, percentOf(cutoff.Answered, r.Total()), wrong)
}

// decliningCaveat says how far [Declining] can be trusted, or returns "".
func decliningCaveat(r *evaluation.Scorecard) string {
	cutoff, found := r.Recommended()
	if !found {
		return ""
	}
	_, high := experiment.Wilson(cutoff.Wrong, cutoff.Answered)
	return joinClauses(" ",
		sayIf(cutoff.Answered < r.Tradeoff[0].Answered,
			"A margin picked on these cues is optimistic for new ones: check it on others."),
		sayIf(high > 2*evaluation.TolerableWrong,
			"With only %s, the true share of wrong ones could be up to %s.",
			Count(cutoff.Answered, "answer"), Percent(high)),
	)
}

// evaluationAdvice says what would help, and the evidence. Tried lists the rules that are on show already.
func evaluationAdvice(r *evaluation.Scorecard, tried []hopfield.Rule) []string {
	var advice []string
	if r.Advice.Strayed > 0 {
		finding := fmt.Sprintf("For %s the nearest pattern is of the right class, but the run went elsewhere.",
			Count(r.Advice.Strayed, "cue"))
		advice = append(advice, joinClauses(" ", finding, describe(r.Network).straying(r)))
	}
	if better := r.Advice.Better; better != nil && !slices.Contains(tried, better.Rule) {
		advice = append(advice, fmt.Sprintf("Try --rule %s: of %s it named %d rightly, and %s %d.",
			better.Rule, Count(better.Tried, "cue"), better.Right, r.Network.Rule(), better.OwnRight))
	}
	if r.Advice.Misled > 0 {
		advice = append(advice, misled(r))
	}
	if moved := r.Advice.Realigned; moved != nil {
		advice = append(advice, fmt.Sprintf(
			"Moving such a cue by up to %s mends %d of the %d tried: align the scans, or store shifted copies.",
			Count(moved.Nodes, "node"), moved.Mended, moved.Tried))
	}
	if !r.FromFiles() && !r.Damage().IsNone() && !r.Damage().MovesNodes() && r.Right > 0 {
		advice = append(advice, "Damaged copies flatter a memory, for every node is still in its place. "+
			"Try --shift 2, or give real scans with --cue.")
	}
	return advice
}

func misled(r *evaluation.Scorecard) string {
	finding := fmt.Sprintf("For %s the nearest pattern is of another class", Count(r.Advice.Misled, "cue"))
	switch weakest := r.Advice.Weakest; {
	case !r.FromFiles() && r.Damage().IsNone():
		return finding + ": some patterns are identical."
	case !r.FromFiles():
		return finding + ": the damage hides what tells the patterns apart."
	case len(weakest) > 0:
		return fmt.Sprintf("%s. Store more examples, above all of the weakest: %s.", finding, listClasses(r, weakest))
	}
	return finding + ". Store more examples that are like those cues."
}
