package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
)

type evaluateCommand struct {
	*source
	resultFlags
	options evaluation.Options
}

func newEvaluate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evaluate [SOURCE...] [--cue TEST]...",
		Short: "Measure how often cues are named rightly, and when to decline",
		Long: "Evaluate runs each cue to its end, and answers with the class of the stored pattern\n" +
			"that it ends on. A class is a subfolder, or else a name or label. Without --cue, the\n" +
			"cues are the stored patterns with damage. Here --rule takes a list.",
		Example: `  hopnet evaluate stamps/ --cue scans/
  hopnet evaluate icons --shift 1 --copies 20 --rule projection,exponential
  hopnet evaluate train.csv --cue test.csv --reject 0.1 --plot errors.pdf`,
	}
	c, flags := &evaluateCommand{}, cmd.Flags()
	addRejectFlag(cmd, &c.options.LeastMargin)
	flags.IntVar(&c.options.Copies, "copies", 1, "try each cue this `number` of times, with new damage")
	c.addPlotFlag(cmd, "a figure")
	c.addFormatFlags(cmd, "print a CSV row for each cue")
	c.source = newSource(cmd)
	c.addCueFlags(cmd)
	c.answersEveryCue = true
	cmd.RunE = run(c.run)
	return cmd
}

func (c *evaluateCommand) run(ctx context.Context, args []string) error {
	if err := c.checkPlot(); err != nil {
		return err
	}
	plan, rules, err := c.plan(args)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	results, err := c.evaluateRules(ctx, plan, rules)
	interrupted := err != nil && ctx.Err() != nil || err == nil && c.isCutShort
	switch {
	case interrupted && len(results) == 0:
		notify("no cue had been answered yet")
		return errInterrupted
	case interrupted:
		err = errInterrupted
	case err != nil:
		return err
	}
	plotErr := c.writePlot(context.WithoutCancel(ctx), func(w io.Writer, format string) error {
		return figure.Evaluation(ctx, w, format, results)
	})
	return cmp.Or(plotErr, c.print(ctx, results, interrupted), err)
}

// plan opens the sources, and checks all that can be checked before any training.
func (c *evaluateCommand) plan(args []string) (*evaluation.Plan, []hopfield.Rule, error) {
	if c.options.Copies < 1 {
		return nil, nil, usageError{errors.New("--copies: give 1 or more")}
	}
	rules, err := c.takeRules()
	if err != nil {
		return nil, nil, err
	}
	ws, notices, err := c.load(args)
	if err != nil {
		return nil, nil, err
	}
	notify(notices...)
	if rules == nil {
		rules = []hopfield.Rule{ws.Settings.Rule}
	}
	if err := c.refuseIgnored(ws, rules...); err != nil {
		return nil, nil, err
	}
	plan, err := evaluation.NewPlan(ws, rules, c.options)
	if err != nil {
		return nil, nil, err
	}
	notify(report.EvaluationNotice(plan))
	return plan, rules, nil
}

// evaluateRules returns a result for each rule that answered any cue, even with an error.
func (c *evaluateCommand) evaluateRules(
	ctx context.Context, plan *evaluation.Plan, rules []hopfield.Rule,
) (results []*evaluation.Scorecard, err error) {
	for _, rule := range rules {
		ws := plan.Workspace
		ws.Settings.Rule = rule
		var n *network.Network
		if len(rules) == 1 {
			n, err = c.train(ctx, ws)
		} else { // Among several, one may leave a setting or the greys unused.
			n, err = c.store(ctx, ws, "training "+string(rule))
		}
		if err != nil {
			return results, err
		}
		e, bar := plan.On(n), c.startProgress("evaluating "+string(n.Rule()))
		answers, err := e.Run(ctx, func(soFar []experiment.Answer) {
			bar.set(float64(len(soFar)) / float64(e.Count()))
		})
		bar.finish()
		if len(answers) > 0 {
			results = append(results, e.Scorecard(answers))
		}
		if err != nil {
			return results, err
		}
	}
	return results, nil
}

func (c *evaluateCommand) print(ctx context.Context, results []*evaluation.Scorecard, partial bool) error {
	switch {
	case c.asJSON:
		return printEvaluationJSON(results, partial)
	case c.asCSV:
		return figure.EvaluationTable(os.Stdout, results, partial)
	}
	return printText(c.printer().Evaluation(ctx, results))
}
