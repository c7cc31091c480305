package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

type sweepCommand struct {
	*source
	plan                 lab.Plan
	vary                 []string
	plot                 string
	asCSV, asJSON, force bool
}

func newSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use: "sweep [SOURCE...] --vary NAME=VALUES --measure M", Short: "Measure recall as one setting varies",
		Long: "Sweep repeats trials at each value of one setting, and gives the mean with its 95%\n" +
			"interval, beside the theory where one is known. Here --rule takes a list and\ndefaults to hebb, and --noise defaults to 0.",
		Example: `  hopnet sweep letters --vary noise=0:1:0.1 --measure recall
  hopnet sweep random --nodes 400 --vary load=0.05:0.25:0.025 --measure overlap
  hopnet sweep random --vary count=5:50:5 --measure stable --rule hebb,storkey --plot rules.pdf`,
	}
	c, flags := &sweepCommand{}, cmd.Flags()
	flags.StringArrayVar(&c.vary, "vary", nil, "`NAME=VALUES`: count, load, noise, degrade, temperature, threshold or activity, over A,B,C or FROM:TO:STEP")
	flags.StringVar((*string)(&c.plan.Measure), "measure", "", "the `name` of what to measure: recall, overlap, stable or error")
	flags.IntVar(&c.plan.Trials, "trials", lab.DefaultTrials, "the `number` of repeats at each value")
	flags.IntVar(&c.plan.Cues, "cues", 0, "cue only this `number` of patterns in a trial (default all)")
	flags.StringVar(&c.plot, "plot", "", "draw the chart in this `file`: .png, .svg or .pdf")
	addForceFlag(cmd, &c.force)
	flags.BoolVar(&c.asCSV, "csv", false, "print CSV")
	addJSONFlag(cmd, &c.asJSON)
	c.source = newSource(cmd)
	flags.Lookup("rule").DefValue, flags.Lookup("noise").DefValue = string(hopfield.Hebb), "0"
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	var measures []string
	for _, measure := range experiment.Measures() {
		measures = append(measures, string(measure))
	}
	// These fail only for a flag that does not exist.
	_, _ = cmd.MarkFlagRequired("vary"), cmd.MarkFlagRequired("measure")
	_ = cmd.RegisterFlagCompletionFunc("measure", cobra.FixedCompletions(measures, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = run(c.run)
	return cmd
}

func (c *sweepCommand) run(ctx context.Context, args []string) error {
	format := strings.ToLower(filepath.Ext(c.plot))
	if err := checkOut(c.plot, c.force, figure.CanPlot(format), ".png, .svg or .pdf"); err != nil {
		return err
	}
	ws, sweep, err := c.setUp(args)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	// With a tiny heap the collector would run after every other trial. This
	// block, never touched, raises its floor without multiplying a large heap.
	defer runtime.KeepAlive(make([]byte, 24<<20))
	bar := c.startProgress("measuring")
	result, err := sweep.Run(ctx, func(r experiment.Result) { bar.set(r.Done) })
	if bar.finish(); err != nil && ctx.Err() == nil {
		return err
	}
	title := report.Title(ws, sweep, result)
	switch {
	case c.asJSON:
		err = printSweepJSON(ws, sweep, result)
	case c.asCSV:
		err = printSweepCSV(sweep, result)
	default:
		d := c.newDocument()
		d.add(view.Wrap(view.Strong, title, d.width)...)
		if len(sweep.Values) > 1 {
			d.draw(18, report.Chart(sweep, result))
		}
		d.add(report.Table(sweep, result)...)
		err = d.print()
	}
	if err == nil && c.plot != "" {
		err = atomicfile.Write(context.Background(), c.plot, c.force, func(w io.Writer) error { return figure.Plot(w, format, title, report.Chart(sweep, result)) })
	}
	if err == nil && result.Partial() {
		return errInterrupted
	}
	return err
}

func (c *sweepCommand) setUp(args []string) (ws workspace.Workspace, sweep experiment.Sweep, err error) {
	if list, given := c.Given["rule"]; given {
		for name := range strings.SplitSeq(list, ",") {
			parsed, err := settings.Values{"rule": name}.Apply(settings.Settings{})
			if err != nil {
				return ws, sweep, err
			}
			c.plan.Rules = append(c.plan.Rules, parsed.Rule)
		}
		delete(c.Given, "rule")
	}
	if c.plan.Vary = c.vary[0]; len(c.vary) > 1 {
		return ws, sweep, usageError{errors.New("a sweep varies one setting; give --vary once")}
	}
	if c.plan.Cues < 0 {
		return ws, sweep, errors.New("--cues: give 1 or more")
	}
	ws, notices, err := c.load(args)
	if err != nil {
		return ws, sweep, err
	}
	notify(notices...)
	if c.Given["noise"] == "" {
		ws.Settings.Noise = 0
	}
	if c.plan.Rules == nil {
		if c.plan.Rules = []hopfield.Rule{ws.Settings.Rule}; ws.Settings.Rule == hopfield.Auto {
			c.plan.Rules[0] = hopfield.Hebb
		}
	}
	if sweep, err = lab.Sweep(ws, c.plan); err != nil {
		return ws, sweep, err
	}
	return ws, sweep, c.checkSettings(ws, sweep)
}

// checkSettings refuses a setting that applies to none of the rules, and gives notice of one that skips some.
func (c *sweepCommand) checkSettings(ws workspace.Workspace, sweep experiment.Sweep) error {
	c.noteUnused(lab.Unused(sweep)...)
	if !sweep.Measure.Runs() && (sweep.Vary == experiment.Noise || sweep.Vary == experiment.Temperature) {
		notify(fmt.Sprintf("%s looks at the clean patterns, so %s has no effect on it", sweep.Measure, sweep.Vary))
	}
	ws = lab.Throughout(ws, sweep)
	for _, setting := range settings.All() {
		var ignored []error
		for _, rule := range sweep.Rules {
			if err := ws.CheckApplies(setting, rule); err != nil && c.Given.Has(setting) {
				ignored = append(ignored, err)
			}
		}
		if len(ignored) == len(sweep.Rules) {
			return usageError{ignored[0]}
		}
		if ignored != nil {
			notify("--" + setting.Name + " applies to only some of the rules")
		}
	}
	return nil
}

func printSweepJSON(ws workspace.Workspace, sweep experiment.Sweep, result experiment.Result) error {
	type point struct {
		X      float64  `json:"x"`
		Y      float64  `json:"y"`
		Low    *float64 `json:"low"`
		High   *float64 `json:"high"`
		Theory *float64 `json:"theory"`
	}
	type series struct {
		Label  hopfield.Rule `json:"label"`
		Points []point       `json:"points"`
	}
	var all []series
	for _, s := range result.Series {
		points := []point{}
		for _, p := range s.Points {
			points = append(points, point{p.X, p.Y, orNull(p.Low), orNull(p.High), orNull(p.Theory)})
		}
		all = append(all, series{s.Rule, points})
	}
	return printJSON(struct {
		Vary     experiment.Variable `json:"vary"`
		Measure  experiment.Measure  `json:"measure"`
		Settings map[string]any      `json:"settings"`
		Partial  bool                `json:"partial"`
		Series   []series            `json:"series"`
	}{sweep.Vary, sweep.Measure, settingsJSON(ws, sweep), result.Partial(), all})
}

// settingsJSON gives numbers as numbers, and null for what plays no part.
func settingsJSON(ws workspace.Workspace, sweep experiment.Sweep) map[string]any {
	values := map[string]any{}
	for _, setting := range settings.All() {
		key, text := strings.ReplaceAll(setting.Name, "-", "_"), setting.Format(ws.Settings)
		switch number, err := settings.ParseNumber(text); {
		case !lab.Shapes(ws, setting, sweep):
			values[key] = nil
		case setting.Kind == settings.Switch:
			values[key] = text == "on"
		case err == nil:
			values[key] = number
		default:
			values[key] = text
		}
	}
	values["rule"], values["seed"], values["nodes"] = sweep.Rules, sweep.Seed, ws.Set.Shape.Nodes()
	values["source"], values["trials"], values["cues"] = ws.Name, sweep.Trials, nil
	if sweep.Cues > 0 {
		values["cues"] = sweep.Cues
	}
	return values
}

func printSweepCSV(sweep experiment.Sweep, result experiment.Result) error {
	rows := [][]string{{"rule", string(sweep.Vary), string(sweep.Measure), "low", "high", "theory"}}
	for _, series := range result.Series {
		for _, p := range series.Points {
			row := []string{string(series.Rule)}
			for _, value := range []float64{p.X, p.Y, p.Low, p.High, p.Theory} {
				if row = append(row, strconv.FormatFloat(value, 'g', -1, 64)); math.IsNaN(value) {
					row[len(row)-1] = ""
				}
			}
			rows = append(rows, row)
		}
	}
	if result.Partial() {
		rows = append(rows, []string{"# partial", "", "", "", "", ""})
	}
	return csv.NewWriter(os.Stdout).WriteAll(rows)
}
