package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
)

type sweepCommand struct {
	*source
	resultFlags
	plan lab.Plan
}

func newSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [SOURCE...] --vary NAME=VALUES [--vary NAME=VALUES] --measure M",
		Short: "Measure recall as one or two settings vary",
		Long: `Sweep repeats trials at each value of a setting, and gives the mean with its 95%
interval, beside the theory where one is known. A second --vary gives a series for
each of its values, or a heat map if both have many. Here --rule takes a list and
defaults to hebb, and --noise defaults to 0, or to a saved workspace's.`,
		Example: `  hopnet sweep letters --vary noise=0:0.5:0.05 --vary pattern --measure recall
  hopnet sweep random --vary count=5:50:5 --measure stable --rule hebb,storkey --plot rules.pdf
  hopnet sweep random --nodes 500 --vary load --vary temperature --measure overlap`,
	}
	flags := cmd.Flags()
	c := &sweepCommand{}
	flags.StringArrayVar(&c.plan.Vary, "vary", nil,
		"`NAME=VALUES`: any setting, load or pattern, over A,B,C or FROM:TO:STEP; a NAME alone takes its usual values")
	flags.StringVar((*string)(&c.plan.Measure), "measure", "",
		"the `name` of what to measure: recall, overlap, stable or error")
	flags.IntVar(&c.plan.Trials, "trials", lab.DefaultTrials, "the `number` of repeats at each value")
	flags.IntVar(&c.plan.Cues, "cues", 0,
		"cue only this `number` of patterns in a trial (default all, or 1 in a heat map above temperature 0)")
	c.addPlotFlag(cmd, "the chart")
	c.addFormatFlags(cmd, "print CSV")
	c.source = newSource(cmd)
	flags.Lookup(settings.Rule.Name).DefValue = string(hopfield.Hebb)
	flags.Lookup(settings.Noise.Name).DefValue = "0"
	// These fail only for a flag that does not exist.
	_ = cmd.MarkFlagRequired("vary")
	_ = cmd.MarkFlagRequired("measure")
	_ = cmd.RegisterFlagCompletionFunc("vary",
		cobra.FixedCompletions(lab.Variables(), cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace))
	completeWith(cmd, "measure", lab.MeasureNames()...)
	cmd.RunE = run(c.run)
	return cmd
}

func (c *sweepCommand) run(ctx context.Context, args []string) error {
	if err := c.checkPlot(); err != nil {
		return err
	}
	sweep, err := c.setUp(args)
	if err != nil {
		return err
	}
	run := func(ctx context.Context, progress func(float64)) (experiment.Result, error) {
		// With a tiny heap the collector would run after every other trial. This
		// block, never touched, raises its floor without multiplying a large heap.
		defer runtime.KeepAlive(make([]byte, 24<<20))
		return sweep.Experiment.Run(ctx, func(r experiment.Result) { progress(r.Done) })
	}
	result, err := measure(ctx, c.source, "measuring", run)
	if !result.Partial() { // A signal came too late to matter.
		err = nil
	} else if !errors.Is(err, errInterrupted) {
		return err
	}
	// The plot comes first, as a reader that closes the pipe ends the program. Its failure must not lose the numbers.
	plotErr := c.writePlot(ctx, func(w io.Writer, format string) error {
		return figure.Plot(w, format, report.SweepTitle(sweep, result), report.SweepChart(sweep, result))
	})
	return cmp.Or(plotErr, c.print(sweep, result), err)
}

func (c *sweepCommand) print(sweep *lab.Sweep, result experiment.Result) error {
	switch {
	case c.asJSON:
		return printJSON(describeSweep(sweep, result))
	case c.asCSV:
		return report.WriteSweepCSV(os.Stdout, sweep, result)
	}
	return printText(c.printer().Sweep(sweep, result))
}

func (c *sweepCommand) setUp(args []string) (*lab.Sweep, error) {
	if len(c.plan.Vary) > 2 {
		return nil, usageError{errors.New("a sweep varies one setting or two; give --vary at most twice")}
	}
	if c.flags.Changed("cues") && c.plan.Cues < 1 {
		return nil, usageError{errors.New("--cues: give 1 or more, or leave it out to cue every pattern")}
	}
	rules, err := c.takeRules()
	if err != nil {
		return nil, err
	}
	c.plan.Rules = rules
	ws, notices, err := c.load(args)
	if err != nil {
		return nil, err
	}
	if !ws.Random { // What is said of one draw of the random set is not true of the trials' own.
		notify(notices...)
	}
	if len(ws.Cues) > 0 && ws.Origin.Saved {
		notify("a sweep cues the stored patterns, not the workspace's own cues; evaluate and recall run those")
	}
	if !c.Given.Has(settings.Noise) {
		ws.Settings.Noise = c.plan.DefaultNoise(ws)
	}
	sweep, err := lab.NewSweep(ws, c.plan)
	if err != nil {
		return nil, usageError{err}
	}
	if err := c.checkSettings(sweep); err != nil {
		return nil, err
	}
	notify(report.SweepNotices(sweep)...)
	notify(report.GreysNotice(ws.Set, sweep.Rules()...))
	return sweep, nil
}

// checkSettings refuses a setting that applies to none of the rules, and notes one that plays a lesser part.
func (c *sweepCommand) checkSettings(sweep *lab.Sweep) error {
	for _, setting := range settings.All() {
		if !c.Given.Has(setting) {
			continue
		}
		ignoring, _ := sweep.RulesIgnoring(setting)
		var refusal error
		if ignoring != nil {
			refusal = sweep.Workspace.CheckApplies(setting, ignoring[0])
		}
		givesSide := setting == settings.Mask && sweep.Replaces(setting)
		switch {
		case refusal != nil && len(ignoring) == len(sweep.Rules()):
			return usageError{fmt.Errorf("%w; leave it out", refusal)}
		case setting == settings.Seed && sweep.Experiment.IsCertain(), sweep.IsBlindTo(setting),
			sweep.Replaces(setting) && !givesSide:
			c.noteUnused(setting.Name)
		case refusal != nil:
			notify("--" + setting.Name + " applies to only some of the rules")
		}
	}
	return nil
}

type sweepJSON struct {
	Vary     string             `json:"vary"`
	By       *string            `json:"by"`
	Measure  experiment.Measure `json:"measure"`
	Settings map[string]any     `json:"settings"`
	Partial  bool               `json:"partial"`
	Series   []seriesJSON       `json:"series"`
}

type seriesJSON struct {
	Label  string        `json:"label"`
	Rule   hopfield.Rule `json:"rule,omitempty"`
	Value  any           `json:"value"`
	Points []pointJSON   `json:"points"`
}

type pointJSON struct {
	X any `json:"x"`
	// Name is there if the first axis is not numeric.
	Name   string   `json:"name,omitempty"`
	Y      float64  `json:"y"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	Theory *float64 `json:"theory"`
}

func describeSweep(sweep *lab.Sweep, result experiment.Result) sweepJSON {
	described := sweepJSON{
		Vary: sweep.X.Name, Measure: sweep.Plan.Measure, Settings: sweepSettings(sweep), Partial: result.Partial(),
	}
	for k, series := range sweep.Series {
		entry := seriesJSON{Label: report.SeriesLabel(sweep, k), Rule: series.Rule, Points: []pointJSON{}}
		if sweep.By.Name != "" {
			described.By, entry.Value = &sweep.By.Name, numberOrName(series.By)
		}
		for i, x := range sweep.X.Values {
			at := sweep.Index(k, i)
			p := result.Points[at]
			if !p.Finished {
				continue
			}
			point := pointJSON{
				X: numberOrName(x), Y: p.Mean, Low: orNull(p.Low), High: orNull(p.High),
				Theory: orNull(sweep.Predictions()[at].Value),
			}
			if !sweep.X.Numeric {
				point.Name = x.Text
			}
			entry.Points = append(entry.Points, point)
		}
		described.Series = append(described.Series, entry)
	}
	return described
}

func numberOrName(value lab.Value) any {
	if math.IsNaN(value.Number) {
		return value.Text
	}
	return value.Number
}

// sweepSettings gives numbers as numbers, and null for what is varied or plays no part.
func sweepSettings(sweep *lab.Sweep) map[string]any {
	ws := sweep.Workspace
	if rules := sweep.Rules(); len(rules) == 1 { // Scripts read the order that was taken.
		ws.Settings.Update = ws.Dynamics(rules[0]).Update
	}
	values := map[string]any{}
	for _, setting := range settings.All() {
		key, text := strings.ReplaceAll(setting.Name, "-", "_"), setting.Format(ws.Settings)
		switch number, err := settings.ParseNumber(text); {
		case !sweep.Uses(setting):
			values[key] = nil
		case setting.Kind == settings.Switch:
			values[key] = setting.Number(ws.Settings) == 1
		case setting == settings.Seed: // It may be too long for a float.
			values[key] = ws.Settings.Seed
		case err == nil:
			values[key] = number
		default:
			values[key] = text
		}
	}
	if !sweep.Varies(settings.Nodes.Name) {
		values["nodes"] = ws.Set.Shape.Nodes()
	}
	values["rule"], values["source"], values["trials"], values["cues"] = sweep.Rules(), ws.Name, sweep.Plan.Trials, nil
	if sweep.Cues > 0 {
		values["cues"] = sweep.Cues
	}
	return values
}
