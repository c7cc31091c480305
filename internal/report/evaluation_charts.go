package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/view"
)

// ConfusionHeat has a row for each class that has cues, up to the most that are asked for, and a column
// for each answer. A last column counts the rest: the rejected, and answers of classes that have no room.
func ConfusionHeat(r *evaluation.Scorecard, mostClasses int) (heat view.Heat, note string) {
	const spareColumns = 4
	rows, omitted := cuedClasses(r, mostClasses)
	columns := answeredClasses(r, rows)
	note, rest := "class down, answer across", "none"
	if omitted > 0 {
		note = fmt.Sprintf("worst %d of %d", len(rows), len(rows)+omitted)
	}
	isCut := len(columns) > mostClasses+spareColumns
	if isCut {
		columns = slices.DeleteFunc(columns, func(class int) bool { return !slices.Contains(rows, class) })
		rest = "other"
	}
	if isCrowded := len(columns) > 10; isCrowded {
		rest = "-"
	}
	heat = view.Heat{Height: len(rows), Exact: true, OneSided: true}
	for _, class := range columns {
		heat.ColumnNames = append(heat.ColumnNames, r.Classes[class])
	}
	hasRest := r.Rejected > 0 || isCut
	if hasRest {
		heat.ColumnNames = append(heat.ColumnNames, rest)
	}
	var counts []float64
	for _, truth := range rows {
		heat.RowNames = append(heat.RowNames, r.Classes[truth])
		left := r.ByClass[truth].Total()
		for _, answer := range columns {
			count := r.Confusion[experiment.Confusion{Truth: truth, Answer: answer}]
			counts, left = append(counts, float64(count)), left-count
		}
		if hasRest {
			counts = append(counts, float64(left))
		}
	}
	heat.Width, heat.Limit = len(heat.ColumnNames), slices.Max(counts)
	heat.Value = func(index int) float64 { return counts[index] }
	return heat, note
}

// TradeoffHeading introduces a [TradeoffChart].
const TradeoffHeading = "Declining: a higher --reject answers fewer cues"

// TradeoffChart plots the share of wrong answers against the share of cues that are
// answered, as --reject falls. It has no series unless some answer is wrong, and some right.
func TradeoffChart(results ...*evaluation.Scorecard) view.Chart {
	chart := view.Chart{XLabel: "% answered", YLabel: "% wrong", XHigh: 100}
	if !slices.ContainsFunc(results, hasTradeoff) {
		return chart
	}
	for _, r := range results {
		chart.Series = append(chart.Series, view.Series{Label: string(r.Network.Rule()), Points: tradeoffPoints(r)})
	}
	const tolerable = 100 * evaluation.TolerableWrong
	goal := []view.Point{{X: 0, Y: tolerable}, {X: 100, Y: tolerable}}
	chart.Series = append(chart.Series, view.Series{Label: "1%", Points: goal, IsTheory: true})
	return chart
}

func hasTradeoff(r *evaluation.Scorecard) bool {
	return len(r.Tradeoff) > 0 && r.Tradeoff[0].Wrong > 0 && r.Tradeoff[0].Wrong < r.Tradeoff[0].Answered
}

// tradeoffPoints picks about twenty cutoffs that are evenly spread, and the one that is recommended.
func tradeoffPoints(r *evaluation.Scorecard) []view.Point {
	const strides = 20
	recommended, _ := r.Recommended()
	var points []view.Point
	passed := 0
	for i, cutoff := range slices.Backward(r.Tradeoff) {
		stride := strides * cutoff.Answered / r.Total()
		if stride > passed || i == 0 || cutoff.Answered == recommended.Answered {
			answered := float64(cutoff.Answered) / float64(r.Total())
			points, passed = append(points, view.Point{X: 100 * answered, Y: 100 * cutoff.WrongShare()}), stride
		}
	}
	return points
}

// MistakeRoles names the pictures of each of a result's mistakes.
func MistakeRoles(r *evaluation.Scorecard) []string {
	if r.HasScans() {
		return []string{"scan", "fitted cue", "answer", "nearest right"}
	}
	return []string{"cue", "answer", "nearest right"}
}

// A MistakePicture is a still and its caption.
type MistakePicture struct {
	Still
	Caption string
	tone    view.Tone
}

// MistakePictures gives a picture for each of the [MistakeRoles].
func MistakePictures(r *evaluation.Scorecard, m evaluation.Mistake) []MistakePicture {
	n := r.Network
	stored := func(k int) Still { return StillLike(n.Set, k, n.Pattern(k)) }
	name := fmt.Sprintf("%s (#%d)", r.Classes[m.Truth], m.Number+1)
	cue := MistakePicture{CueStill(n, m.Wanted, m.Cue), name, view.Plain}
	answer := MistakePicture{StillLike(n.Set, m.Pattern, m.End), cmp.Or(string(m.Outcome), "none"), view.Bad}
	switch {
	case m.ByChance:
		answer.Still, answer.Caption = stored(m.Pattern), "by chance"
	case m.Verdict == engine.Rejected && m.Doubt != "":
		answer = MistakePicture{stored(m.Pattern), doubts[m.Doubt].word, view.Warn}
	case m.Class != experiment.None:
		answer.Still, answer.Caption = stored(m.Pattern), Name(n, m.Pattern)
	}
	wanted := MistakePicture{Caption: "not stored"}
	if m.Wanted != experiment.None {
		wanted = MistakePicture{stored(m.Wanted), Name(n, m.Wanted), view.Good}
	}
	const longestCaption = 14
	captions := view.Abbreviate([]string{cue.Caption, answer.Caption, wanted.Caption}, longestCaption)
	cue.Caption, answer.Caption, wanted.Caption = captions[0], captions[1], captions[2]
	if !r.HasScans() {
		return []MistakePicture{cue, answer, wanted}
	}
	fitted := MistakePicture{Caption: "as it stands"}
	if f := m.Cue.Fit; f != nil {
		fitted = MistakePicture{cue.Still, fmt.Sprintf("misfit %.2f", f.Misfit), view.Plain}
		cue.Still = ScanStill(m.Cue)
	}
	return []MistakePicture{cue, fitted, answer, wanted}
}

// mistakeTiles is [MistakePictures] for a terminal. Where there are no colours, greys give way to the on/off form,
// but for those of scans, whose outlines need them.
func mistakeTiles(r *evaluation.Scorecard, m evaluation.Mistake, theme view.Theme) (tiles []view.Tile) {
	for _, picture := range MistakePictures(r, m) {
		if !theme.HasColour() && !r.HasScans() {
			picture.Levels, picture.Colours = nil, nil
		}
		tile := view.Tile{Title: view.Say(view.Dim, picture.Caption)}
		if picture.Len() > 0 {
			tile = view.Tile{Title: view.Say(picture.tone, picture.Caption), Picture: picture.Picture()}
		}
		tiles = append(tiles, tile)
	}
	return tiles
}

// MistakesHeading introduces the first so many mistakes.
func MistakesHeading(r *evaluation.Scorecard, shown int) string {
	switch {
	case len(r.Mistakes) == 1:
		return "The one mistake"
	case shown == len(r.Mistakes):
		return fmt.Sprintf("The %d mistakes", shown)
	case r.Wrong == 0:
		return fmt.Sprintf("The first %d of %d cues that got no answer", shown, len(r.Mistakes))
	}
	return fmt.Sprintf("The worst %d of %d mistakes, by margin", shown, len(r.Mistakes))
}

// mistakeItem is a line for one of a result's mistakes, by its place among them.
func mistakeItem(r *evaluation.Scorecard, place int) view.Item {
	number := r.Mistakes[place]
	answer := r.Answers[number]
	label := func(taken string) string {
		const longestName = 12 // Two must fit beside the pictures.
		names := view.Abbreviate([]string{r.Classes[answer.Truth], taken}, longestName)
		return fmt.Sprintf("%s → %s (#%d)", names[0], names[1], number+1)
	}
	switch {
	case answer.ByChance:
		return view.Item{Label: label("chance")}
	case answer.Class == experiment.None:
		return view.Item{Label: label("no pattern")}
	case answer.Verdict == engine.Rejected:
		return view.Item{Label: label(doubts[answer.Doubt].word)}
	}
	return view.Item{Label: label(r.Classes[answer.Class]), Hint: fmt.Sprintf("margin %.2f", answer.Margin)}
}

// MistakeSummary says in a few words what became of a cue.
func MistakeSummary(r *evaluation.Scorecard, m evaluation.Mistake) string {
	cue := fmt.Sprintf("cue %d, of class %s,", m.Number+1, r.Classes[m.Truth])
	switch {
	case m.ByChance:
		return cue + " reaches a pattern by chance alone"
	case m.Class == experiment.None:
		return cue + " ends on no pattern"
	case m.Verdict == engine.Rejected:
		return cue + " is rejected: " + doubts[m.Doubt].word
	}
	return cue + " is taken for " + r.Classes[m.Class]
}

// MistakeGallery is mistakeTiles with each tile's role above it, and its caption below.
func MistakeGallery(r *evaluation.Scorecard, m evaluation.Mistake, theme view.Theme) []view.Tile {
	tiles := mistakeTiles(r, m, theme)
	for i, role := range MistakeRoles(r) {
		tiles[i].Title, tiles[i].Notes = view.Say(view.Dim, role), view.Lines{tiles[i].Title}
		if tiles[i].Picture.Width == 0 {
			tiles[i].Picture = Picture(r.Workspace.Set.Shape, r.Workspace.BlankCue().Base)
		}
	}
	return tiles
}

// EvaluationView is a result for a screen of so many rows, with no mistake selected.
// The findings wait until it has stopped.
func EvaluationView(r *evaluation.Scorecard, height int, stopped bool) view.Assessment {
	shown := view.Assessment{
		Tradeoff: TradeoffChart(r), TradeoffNote: "no answer is wrong, so there is none to decline",
		Mistakes: view.Mistakes{
			Count: len(r.Mistakes), Empty: "none, among " + EvaluationCues(r.Plan),
			Row: func(place int) view.Item { return mistakeItem(r, place) },
		},
	}
	if len(r.Tradeoff) == 0 || r.Tradeoff[0].Wrong > 0 {
		shown.TradeoffNote = "no answer is right, so there is nothing to trade"
	}
	shown.Confusion, shown.ConfusionNote = ConfusionHeat(r, view.ConfusionRows(height))
	if stopped {
		shown.Findings = slices.Concat(
			[]string{EvaluationHeading(r.Plan, r.Network.Rule()) + "."},
			evaluationCaveats(r), evaluationAdvice(r, nil), nonEmpty(decliningCaveat(r)))
	}
	return shown
}
