package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A sweepEntry is a sweep in the laboratory. Its first page is the chart, and the others are the table.
type sweepEntry struct {
	preset    lab.Preset
	workspace workspace.Workspace
	limits    *session.Limits
	plan      lab.Plan
	isChanged bool
	// sweep is nil if the plan cannot run, and err then says why.
	sweep *lab.Sweep
	err   error
	// result is nil until the sweep is run. Its job stores the points as they come in.
	result *atomic.Pointer[experiment.Result]
}

func newSweepEntry(preset lab.Preset, ws workspace.Workspace, rule hopfield.Rule, limits *session.Limits) *sweepEntry {
	e := &sweepEntry{preset: preset, limits: limits}
	e.workspace, e.plan = preset.Plan(ws, rule)
	e.sweep, e.err = e.setUp(e.plan)
	return e
}

// setUp holds a plan to a visitor's limits.
func (e *sweepEntry) setUp(plan lab.Plan) (*lab.Sweep, error) {
	sweep, err := lab.NewSweep(e.workspace, plan)
	if err != nil {
		return nil, err
	}
	if err := e.limits.AllowExperiment(sweep.Experiment.Size()); err != nil {
		return nil, err
	}
	longest := 0
	for _, setup := range sweep.Experiment.Setups {
		longest = max(longest, setup.Dynamics.MaxSweeps)
	}
	err = cmp.Or(e.limits.AllowTraining(sweep.Largest()), e.limits.AllowSweeps(longest))
	if err != nil && !e.isTextbook(plan) {
		return nil, err
	}
	sweep.Experiment.Workers = e.limits.Workers()
	return sweep, nil
}

// isTextbook reports whether a plan stores only what a textbook preset does, which is known to be light.
func (e *sweepEntry) isTextbook(plan lab.Plan) bool {
	_, original := e.preset.Plan(e.workspace, hopfield.Hebb)
	return e.preset.Textbook && slices.Equal(plan.Vary, original.Vary) && slices.Equal(plan.Rules, original.Rules)
}

// change takes another plan, unless it cannot run. The results of the old one go.
func (e *sweepEntry) change(plan lab.Plan) error {
	sweep, err := e.setUp(plan)
	if err != nil {
		return err
	}
	e.isChanged = e.isChanged || !slices.Equal(plan.Vary, e.plan.Vary) || !slices.Equal(plan.Rules, e.plan.Rules) ||
		plan.Measure != e.plan.Measure
	e.plan, e.sweep, e.err, e.result = plan, sweep, nil, nil
	return nil
}

func (e *sweepEntry) title() string { return e.preset.Title }

func (e *sweepEntry) start(s *session.Session, slot *session.Slot) error {
	if e.err != nil {
		return e.err
	}
	sweep, latest := e.sweep.Experiment, new(atomic.Pointer[experiment.Result])
	latest.Store(&experiment.Result{})
	e.result = latest
	session.Experiment[experiment.Result]{
		Label: e.title(), Workspace: e.workspace, Terms: []any{e.plan, e.sweep.Rules()},
		Run: func(ctx context.Context, report func(experiment.Result, float64)) (experiment.Result, error) {
			final, err := sweep.Run(ctx, func(r experiment.Result) { report(r, r.Done) })
			report(final, final.Done)
			return final, err
		},
		Hear: func(r experiment.Result) { latest.Store(&r) },
	}.Start(s, slot)
	return nil
}

func (e *sweepEntry) page(number, width, height int) labPage {
	// Below this height, a chart with points on it needs the rows of the command.
	const roomyHeight = 24
	if e.err != nil {
		return labPage{body: view.Note(e.err.Error()), about: e.preset.About}
	}
	page := labPage{note: "enter runs it", about: e.about()}
	stack := view.Stack{Lines: commandLines(e.sweep.Command(), width)}
	pointsOnAPage := max(height-len(stack.Lines), height/2, 2) - 1 // between the table's head and the command
	var result experiment.Result
	if e.result != nil {
		result = *e.result.Load()
		page.last = (len(e.sweep.Experiment.Setups) + pointsOnAPage - 1) / pointsOnAPage
		page.note = report.SweepEffort(e.sweep) + "; table: →"
		if result.Partial() {
			page.note = "partial; table: →"
		}
	}
	number = min(number, page.last)
	if number == 0 {
		stack.Top = report.SweepChart(e.sweep, result)
		if e.result != nil && height < roomyHeight {
			stack.Lines = nil
		}
	} else {
		table := report.SweepTable(e.sweep, result)
		first := min(1+(number-1)*pointsOnAPage, len(table))
		stack.Top = slices.Concat(table[:1], table[first:min(first+pointsOnAPage, len(table))])
		page.note = fmt.Sprintf("← → page %d of %d", number, page.last)
	}
	page.body = stack
	return page
}

// about gives any warning first. The preset's words hold only for the preset's plan.
func (e *sweepEntry) about() string {
	if notices := report.SweepNotices(e.sweep); len(notices) > 0 {
		return notices[0]
	}
	if e.isChanged {
		return report.SweepTitle(e.sweep, experiment.Result{Done: 1})
	}
	return e.preset.About
}

// askSave asks for a file, and writes the points that are finished by then.
func (e *sweepEntry) askSave(screens *env) {
	if e.result == nil {
		screens.session.Fail(errors.New("there is nothing to save yet; enter runs the experiment"))
		return
	}
	sweep, latest := e.sweep, e.result
	write := func(_ context.Context, w io.Writer, extension string) error {
		result := *latest.Load()
		if figure.CanPlot(extension) {
			return figure.Plot(w, extension, report.SweepTitle(sweep, result), report.SweepChart(sweep, result))
		}
		return report.WriteSweepCSV(w, sweep, result)
	}
	askExport(screens, strings.ReplaceAll(e.title(), " ", "-")+".png", []string{".csv"}, write)
}
