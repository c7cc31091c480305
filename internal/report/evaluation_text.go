package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/view"
)

const (
	// mostClassRows bounds a table of classes, which then keeps those with most mistakes.
	mostClassRows = 16
	longestClass  = 24
)

// Evaluation sets the results of several rules side by side, and tells of the best in full.
// If ctx ends, that only leaves out the advice.
func (p Printer) Evaluation(ctx context.Context, results []*evaluation.Scorecard) string {
	const chartHeight = 11
	best, _ := BestScorecard(results).Advised(ctx)
	tried := make([]hopfield.Rule, len(results))
	for i, r := range results {
		tried[i] = r.Network.Rule()
	}
	onlyRule, rules, summary := tried[0], "", p.lines(Accuracy(best))
	if len(results) > 1 {
		onlyRule, rules = "", p.lines(ruleTable(results)...)
		summary = p.say(view.Strong, fmt.Sprintf("The rest is about %s, which has most right.", best.Network.Rule()))
	}
	for _, caveat := range evaluationCaveats(best) {
		summary = paragraph(summary, p.wrap(view.Warn, caveat))
	}
	tradeoff := ""
	if chart := TradeoffChart(results...); chart.Series != nil {
		tradeoff = p.draw(chartHeight, chart)
	}
	classes, confusions := classTables(best, p.Width)
	return document(
		p.wrap(view.Strong, EvaluationHeading(best.Plan, onlyRule)),
		rules,
		summary,
		p.lines(classes...),
		p.lines(confusions...),
		p.mistakes(ctx, best),
		tradeoff,
		p.bullets(evaluationAdvice(best, tried)),
		paragraph(p.wrap(view.Strong, Declining(best)), p.wrap(view.Dim, decliningCaveat(best))),
	)
}

func (p Printer) mistakes(ctx context.Context, r *evaluation.Scorecard) string {
	strip := view.MistakeStrip{Roles: MistakeRoles(r)}
	for place := range min(len(r.Mistakes), strip.Room(p.Width)) {
		strip.Columns = append(strip.Columns, mistakeTiles(r, r.Mistake(ctx, place), p.Theme))
	}
	if strip.Columns == nil {
		return ""
	}
	strip.Heading = MistakesHeading(r, len(strip.Columns))
	return p.draw(strip.Height(), strip)
}

// classNames are short enough for a table.
func classNames(r *evaluation.Scorecard) []string { return view.Abbreviate(r.Classes, longestClass) }

// cuedClasses lists, in order, the classes that have cues: at most so many, with the most that were not right.
func cuedClasses(r *evaluation.Scorecard, most int) (classes []int, omitted int) {
	for class, counts := range r.ByClass {
		if counts.Total() > 0 {
			classes = append(classes, class)
		}
	}
	if len(classes) <= most {
		return classes, 0
	}
	missed := func(class int) int {
		counts := r.ByClass[class]
		if r.Examples[class] == 0 { // It is right to reject a stranger.
			return counts.Wrong
		}
		return counts.Total() - counts.Right
	}
	slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(missed(b), missed(a)) })
	return slices.Sorted(slices.Values(classes[:most])), len(classes) - most
}

// answeredClasses lists, in order, the stored classes among those given, and the others that their cues were taken for.
func answeredClasses(r *evaluation.Scorecard, rows []int) []int {
	columns := slices.DeleteFunc(slices.Clone(rows), func(class int) bool { return r.Examples[class] == 0 })
	for confusion := range r.Confusion {
		if slices.Contains(rows, confusion.Truth) {
			columns = append(columns, confusion.Answer)
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// classTables gives a row for each class, and what its cues were taken for.
// The first table is nil if the second takes it in, which it does where that fits a width.
func classTables(r *evaluation.Scorecard, width int) (rows, confusions view.Lines) {
	classes, omitted := cuedClasses(r, mostClassRows)
	rows = classRows(r, classes)
	if omitted > 0 {
		note := sayIf(r.Right < r.Total(), ", with no more mistakes than these")
		rows = append(rows, view.Say(view.Dim, fmt.Sprintf("and %d more%s", omitted, note)))
	}
	if r.Wrong == 0 {
		return rows, nil
	}
	confusion := confusionRows(r, classes)
	names, cells := classNames(r), make([]view.Line, len(classes))
	for i, class := range classes {
		cells[i] = view.Say(view.Plain, names[class])
	}
	nameColumn := view.Table("l", []string{"class"}, cells)
	switch room := width - confusion[0].Width(); {
	case omitted == 0 && rows[0].Width() <= room:
		return nil, takenFor(rows, confusion)
	case omitted == 0 && nameColumn[0].Width() <= room:
		return rows, takenFor(nameColumn, confusion)
	}
	return rows, commonestConfusions(r)
}

// takenFor sets the rows of confusions to the right of a table.
func takenFor(left, confusion view.Lines) view.Lines {
	table := view.Lines{view.Say(view.Dim, strings.Repeat(" ", left[0].Width())+"│ taken for")}
	for row := range confusion {
		table = append(table, slices.Concat(left[row], confusion[row]))
	}
	return table
}

// classRows has a column for the rejected only if there are some.
func classRows(r *evaluation.Scorecard, classes []int) view.Lines {
	head := []string{"class", "cues", "right", "wrong", "rejected"}
	if r.Rejected == 0 {
		head = head[:len(head)-1]
	}
	names, rows := classNames(r), make([]view.Line, len(classes))
	for i, class := range classes {
		counts := r.ByClass[class]
		right := view.Span{Text: percentOf(counts.Right, counts.Total())}
		if r.Examples[class] == 0 {
			right = view.Span{Text: "stranger", Tone: view.Dim}
		}
		rows[i] = view.Line{
			{Text: names[class]}, {Text: strconv.Itoa(counts.Total())}, right,
			countSpan(counts.Wrong, view.Bad), countSpan(counts.Rejected, view.Warn),
		}[:len(head)]
	}
	return view.Table("lrrrr", head, rows)
}

func countSpan(count int, tone view.Tone) view.Span {
	if count == 0 {
		tone = view.Dim
	}
	return view.Span{Text: strconv.Itoa(count), Tone: tone}
}

// confusionRows is a head and a row for each class, set closer than a [view.Table] so that ten digits fit a line.
func confusionRows(r *evaluation.Scorecard, classes []int) view.Lines {
	names, rows := classNames(r), make(view.Lines, 1+len(classes))
	for i := range rows {
		rows[i] = view.Say(view.Dim, "│")
	}
	for _, answer := range answeredClasses(r, classes) {
		cells := []view.Span{{Text: names[answer], Tone: view.Dim}}
		for _, truth := range classes {
			cells = append(cells, confusionCell(r, experiment.Confusion{Truth: truth, Answer: answer}))
		}
		width := 0
		for _, cell := range cells {
			width = max(width, ansi.StringWidth(cell.Text))
		}
		for i, cell := range cells {
			rows[i] = rows[i].And(cell.Tone, strings.Repeat(" ", 1+width-ansi.StringWidth(cell.Text))+cell.Text)
		}
	}
	return rows
}

func confusionCell(r *evaluation.Scorecard, confusion experiment.Confusion) view.Span {
	count := r.Confusion[confusion]
	switch {
	case count == 0:
		return view.Span{Text: ".", Tone: view.Dim}
	case confusion.Truth == confusion.Answer:
		return countSpan(count, view.Good)
	}
	return countSpan(count, view.Bad)
}

func commonestConfusions(r *evaluation.Scorecard) view.Lines {
	const most = 8
	names, confused := classNames(r), r.Confused()
	var rows []view.Line
	for _, c := range confused[:min(len(confused), most)] {
		rows = append(rows, view.Line{
			{Text: names[c.Truth]}, {Text: names[c.Answer]}, countSpan(r.Confusion[c], view.Bad),
		})
	}
	table := view.Table("llr", []string{"class", "taken for", "times"}, rows)
	if len(confused) > most {
		table = append(table, view.Say(view.Dim, "and "+Count(len(confused)-most, "other pair")))
	}
	return table
}

// ruleTable sets the results of several rules side by side.
func ruleTable(results []*evaluation.Scorecard) view.Lines {
	head := []string{"rule", "right", "95% interval", "wrong", "rejected", "at 1% wrong"}
	rows := make([]view.Line, len(results))
	for i, r := range results {
		answered := "none answered"
		if cutoff, found := r.Recommended(); found {
			answered = percentOf(cutoff.Answered, r.Total()) + " answered"
		}
		rows[i] = view.Line{
			{Text: string(r.Network.Rule()), Tone: view.Strong},
			{Text: fmt.Sprintf("%d %6s", r.Right, percentOf(r.Right, r.Total()))},
			{Text: rightInterval(r.Counts), Tone: view.Dim},
			countSpan(r.Wrong, view.Bad), countSpan(r.Rejected, view.Warn), {Text: answered},
		}
	}
	return view.Table("lrrrrr", head, rows)
}

// BestScorecard returns the result with the greatest share of right answers, the first of equals.
func BestScorecard(results []*evaluation.Scorecard) *evaluation.Scorecard {
	return slices.MaxFunc(results, func(a, b *evaluation.Scorecard) int {
		if a.IsComplete() != b.IsComplete() { // Only the last can have been stopped.
			return cmp.Compare(a.Total(), b.Total())
		}
		return cmp.Compare(a.Right, b.Right)
	})
}
