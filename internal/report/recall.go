package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// Recalls sets out the runs from some cues, piece by piece, so that none need be held.
type Recalls struct {
	Printer
	Network *network.Network
	Cues    int
	Damage  patterns.Damage
	// Fits is set if the cues are fitted, where that is better than leaving them as they stand.
	Fits bool
	// Unreadable counts the files that gave no cue.
	Unreadable int
	// Trace adds the energies that each run passed through.
	Trace bool
}

// IsBrief reports whether the cues are so many that each gets one line, with no pictures or advice.
func (r Recalls) IsBrief() bool {
	const screenful = 24
	return r.Cues > screenful
}

// Opening says what is stored, how many cues there are, and what was done to them.
func (r Recalls) Opening() string {
	heading := r.say(view.Strong, describe(r.Network).heading(r.Network))
	cues := joinClauses(", ", Count(r.Cues, "cue"), sayIf(r.Fits, "fitted as needed"), withDamage(r.Damage))
	return document(paragraph(heading, r.say(view.Dim, cues))) + sayIf(r.IsBrief(), "\n")
}

// Result tells what a stopped run came to and, unless it is brief, how it got there and why it failed if it did.
func (r Recalls) Result(a experiment.Attempt, v network.Ending, startEnergy float64) string {
	n, margin, energies := r.Network, "", ""
	answer := view.Say(view.Strong, "cue "+CueName(v.Cue)+": ").And(Tone(v), Summary(n, v))
	if v.Confidence != nil && v.Confidence.RunnerUp != experiment.None {
		margin = fmt.Sprintf("; margin %.3f, runner-up %s", v.Confidence.Margin, Name(n, v.Confidence.RunnerUp))
	}
	if r.Trace {
		words := []string{"energies:"}
		for _, energy := range a.Energies() {
			words = append(words, view.Number(energy))
		}
		energies = r.wrap(view.Plain, strings.Join(words, " "))
	}
	if r.IsBrief() {
		position := view.Say(view.Dim, fmt.Sprintf("%*d  ", len(strconv.Itoa(r.Cues)), a.Number+1))
		return document(paragraph(r.lines(append(position, answer...).And(view.Dim, margin)), energies))
	}
	course := fmt.Sprintf("%s, %s; energy %s to %s",
		Count(a.Sweeps(), "sweep"), Count(a.Flips(), describe(n).change),
		view.Number(startEnergy), view.Number(a.Energy()))
	tiles, placement := []view.Tile{
		{Title: view.Say(view.Dim, "cue"), Picture: CueStill(n, v.Nearest, v.Prepared).Picture()},
		{Title: view.Say(view.Dim, "result"), Picture: StillLike(n.Set, v.Nearest, a.Sample()).Picture()},
	}, ""
	if f := v.Prepared.Fit; f != nil {
		tiles[0].Title, placement = view.Say(view.Dim, "fitted cue"), "best fit: "+Placement(f)
		scan := view.Tile{Title: view.Say(view.Dim, "scan"), Picture: ScanStill(v.Prepared).Picture()}
		tiles = slices.Insert(tiles, 0, scan)
	}
	text := paragraph(r.lines(answer), r.say(view.Dim, placement), r.say(view.Dim, course+margin),
		r.say(view.Warn, Advice(n, v)), energies)
	const leastWidth, gap = 6, 3
	columns := (r.Width+gap)/len(tiles) - gap
	return "\n" + document(text, view.GalleryOf(tiles, leastWidth).Render(r.Theme, r.Width, columns))
}

func withDamage(damage patterns.Damage) string {
	if damage.IsNone() {
		return "with no noise added"
	}
	return "with " + strings.Join(damage.Terms(), " and ")
}

var verdictWords = map[engine.Verdict]string{
	engine.Wrong:      "wrong",
	engine.Unchecked:  "unlabelled",
	engine.Chance:     "by chance",
	engine.Rejected:   "rejected",
	engine.NotStored:  "not stored",
	engine.Unsettled:  "unsettled",
	engine.OutOfOrder: "out of order",
}

// Totals counts the ways in which the runs ended, if there are several. It says "right" only of labelled cues.
func (r Recalls) Totals(t network.Tally) string {
	const unlabelled = "a cue counts as right or wrong only if it has a stored pattern's name"
	if r.Cues == 1 && r.Unreadable == 0 {
		return ""
	}
	success, claim := engine.Right, "came back right"
	alwaysShown := map[engine.Verdict]bool{engine.Wrong: true, engine.NotStored: true}
	switch {
	case t.Counts[engine.OnAttractor] > 0:
		success, claim, alwaysShown = engine.OnAttractor, "reached an attractor", nil
	case t.Counts[engine.InOrder]+t.Counts[engine.OutOfOrder] > 0:
		success, claim, alwaysShown = engine.InOrder, "played the sequence in order", nil
	case t.Checkable == 0:
		success, claim = engine.Unchecked, "came to a stored pattern"
		delete(alwaysShown, engine.Wrong)
	}
	var others []string
	for _, verdict := range engine.Verdicts() {
		if count := t.Counts[verdict]; verdict != success && (count > 0 || alwaysShown[verdict]) {
			others = append(others, fmt.Sprintf("%d %s", count, verdictWords[verdict]))
		}
	}
	if r.Unreadable > 0 {
		others = append(others, Count(r.Unreadable, "file")+" unreadable")
	}
	first := fmt.Sprintf("%d of %d cues %s, %s", t.Counts[success], t.Total, claim, withDamage(r.Damage))
	return "\n" + document(paragraph(
		r.say(view.Strong, joinClauses("; ", first, strings.Join(others, ", "))),
		r.say(view.Dim, sayIf(t.Counts[engine.Unchecked] > 0, unlabelled)),
	))
}

// InvertedCues suggests inverting the cues if most seem to have the opposite ink to the patterns, or returns "".
func InvertedCues(t network.Tally) string {
	const advice = " nearest to the inverse of a pattern; for dark ink, pass --invert-cues"
	switch total := t.Total; {
	case 2*t.Inverted <= total:
		return ""
	case total == 1:
		return "the cue is" + advice
	default:
		return fmt.Sprintf("%d of %d cues are", t.Inverted, total) + advice
	}
}
