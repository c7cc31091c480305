package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// Title says what a sweep measured on: the patterns, the settings that are not the defaults, and the trials.
func Title(ws workspace.Workspace, s experiment.Sweep, r experiment.Result) string {
	parts, usual := []string{ws.Name, Count(ws.Set.Shape.Nodes(), "node")}, settings.Defaults()
	usual.Noise, usual.Nodes, usual.Count = 0, ws.Settings.Nodes, 0
	for _, setting := range settings.All() {
		if value := setting.Format(ws.Settings); lab.Shapes(ws, setting, s) && value != setting.Format(usual) {
			parts = append(parts, setting.Name+" "+value)
		}
	}
	title := strings.Join(parts, ", ") + "; " + Count(s.Trials, "trial") + " a point"
	if s.Trials > 1 {
		title += ", 95% intervals"
	}
	if r.Partial() {
		title += " (partial)"
	}
	return title
}

// Chart plots a sweep's result so far, and the theory wherever there is one.
func Chart(s experiment.Sweep, r experiment.Result) view.Chart {
	chart := view.Chart{XLabel: string(s.Vary), YLabel: string(s.Measure), XLow: slices.Min(s.Values), XHigh: slices.Max(s.Values)}
	if s.Vary == experiment.Load {
		chart.XLabel += " (patterns per node)"
	}
	if s.Measure != experiment.Error {
		chart.YHigh = 1
	}
	for _, series := range r.Series {
		measured := view.Series{Label: string(series.Rule)}
		for _, p := range series.Points {
			measured.Points = append(measured.Points, view.Point{X: p.X, Y: p.Y, Low: p.Low, High: p.High})
		}
		slices.SortStableFunc(measured.Points, func(a, b view.Point) int { return cmp.Compare(a.X, b.X) })
		chart.Series = append(chart.Series, measured)
	}
	const samples = 160
	for _, rule := range s.Rules {
		theory := view.Series{Label: "theory", IsTheory: true}
		for i := range samples + 1 {
			x := chart.XLow + (chart.XHigh-chart.XLow)*float64(i)/samples
			if s.Vary == experiment.Count {
				x = math.Round(x)
			}
			if y := s.Theory(rule, x); !math.IsNaN(y) {
				theory.Points = append(theory.Points, view.Point{X: x, Y: y})
			}
		}
		// A theory of the first value alone is no curve; the table still has it.
		if len(theory.Points) > samples/2 {
			chart.Series = append(chart.Series, theory)
		}
	}
	return chart
}

// Table lists a sweep's points.
func Table(s experiment.Sweep, r experiment.Result) view.Lines {
	head := []string{"rule", string(s.Vary), string(s.Measure), "95% interval", ""}
	decimals := 4
	if s.Measure == experiment.Error {
		decimals = 5
	}
	var rows []view.Line
	for _, series := range r.Series {
		for _, p := range series.Points {
			interval, theory := "", ""
			if !math.IsNaN(p.Low) {
				interval = fmt.Sprintf("%.*f to %.[1]*[3]f", decimals, p.Low, p.High)
			}
			if !math.IsNaN(p.Theory) {
				head[4], theory = "theory", fmt.Sprintf("%.*f", decimals, p.Theory)
			}
			rows = append(rows, view.Say(view.Plain, string(series.Rule)).And(view.Plain, strconv.FormatFloat(p.X, 'g', -1, 64)).
				And(view.Strong, fmt.Sprintf("%.*f", decimals, p.Y)).And(view.Plain, interval).And(view.Plain, theory))
		}
	}
	return view.Table("lrrrr", head, rows)
}
