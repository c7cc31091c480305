package model

import (
	"context"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

var evaluationGroup = ownGroup("Evaluation (after E)")

// An evaluationPage shows how often the memory names cues rightly, as the answers come in.
type evaluationPage struct {
	*env
	cache      *evaluationCache
	evaluation *evaluation.Evaluator
	slot       session.Slot
	// answers is stored by the job. Result follows it, and is nil until there is an answer.
	answers atomic.Pointer[[]experiment.Answer]
	result  *evaluation.Scorecard
	advice  evaluation.Advice
	// rejectSteps sets the least margin, in steps of 1/stepsPerMargin. With 0 there is none.
	rejectSteps int

	// cursor is a place among the result's mistakes. Once it has been moved, it stays with its cue.
	cursor   int
	mistake  *evaluation.Mistake
	hasMoved bool
	zoomed   bool
}

const stepsPerMargin = 20

// An evaluationCache keeps a finished page, so that it reopens where it was left.
type evaluationCache struct{ page *evaluationPage }

func (s *evaluationCache) open(e *env) screen {
	if s.page != nil && s.page.evaluation.Matches(e.session.Workspace()) {
		return s.page
	}
	return &evaluationPage{env: e, cache: s}
}

// dropUnless lets go of the page, and its network, unless a workspace would give the same answers.
func (s *evaluationCache) dropUnless(ws workspace.Workspace) {
	if s.page != nil && !s.page.evaluation.Matches(ws) {
		s.page = nil
	}
}

func (p *evaluationPage) actions() []action {
	hasMistake := func() bool { return p.mistake != nil }
	moves := []int{-1, 1, -10, 10}
	return slices.Concat([]action{
		evaluationGroup.bindEach("↑ ↓", "pick a mistake",
			func(which int) { p.move(moves[which]) }, "up", "down", "pgup", "pgdown").hinted("pick").when(hasMistake),
		evaluationGroup.bind("enter", "watch it go wrong", p.watch).hinted("watch").when(hasMistake),
		evaluationGroup.bindEach("← →", "reject fewer, or more", p.stepReject, "left", "right").
			hinted("reject"),
		evaluationGroup.bind("z", "show pictures and findings", func() { p.zoomed = !p.zoomed }).hinted("details"),
		evaluationGroup.bind("s", "save a figure or a table", p.askSave).hinted("save").withFiles().
			when(func() bool { return p.result != nil }),
	}, p.generalActions(p.back))
}

func (p *evaluationPage) ready() bool { return p.session.Network() != nil }

func (p *evaluationPage) open() error {
	if p.evaluation != nil {
		return nil
	}
	ws, n := p.session.Workspace(), p.session.Network()
	options := evaluation.Options{Copies: evaluation.UsualCopies(ws), Workers: p.session.Limits.Workers()}
	plan, err := evaluation.NewPlan(ws, []hopfield.Rule{n.Rule()}, options)
	if err != nil {
		return err
	}
	if err := p.session.Limits.AllowExperiment(plan.Size()); err != nil {
		return err
	}
	p.session.Notify(report.EvaluationNotice(plan))
	p.evaluation = plan.On(n)
	p.start()
	return nil
}

func (p *evaluationPage) start() {
	type outcome struct {
		answers []experiment.Answer
		advice  evaluation.Advice
	}
	e := p.evaluation
	run := func(ctx context.Context, tell func(outcome, float64)) (outcome, error) {
		answers, err := e.Run(ctx, func(soFar []experiment.Answer) {
			tell(outcome{answers: soFar}, float64(len(soFar))/float64(e.Count()))
		})
		if err != nil {
			return outcome{}, err
		}
		advised, err := e.Scorecard(answers).Advised(ctx)
		return outcome{answers, advised.Advice}, err
	}
	session.Experiment[outcome]{
		Label: "evaluating", Workspace: e.Workspace, Run: run,
		Hear:   func(soFar outcome) { p.answers.Store(&soFar.answers) },
		Finish: func(result outcome) { p.advice, p.cache.page = result.advice, p },
	}.Start(p.session, &p.slot)
}

func (p *evaluationPage) close() { p.slot.Cancel() }

func (p *evaluationPage) back() {
	if p.slot.Cancel() && p.result != nil {
		p.session.Say("cancelled; the answers so far stay")
		return
	}
	p.stack.remove(p)
}

func (p *evaluationPage) reconcile() {
	answers := p.answers.Load()
	if answers != nil && (p.result == nil || len(*answers) > len(p.result.Answers)) {
		p.show(p.evaluation.Scorecard(*answers))
	}
}

// show takes a result under the page's least margin, and finds the cursor's place in it.
func (p *evaluationPage) show(result *evaluation.Scorecard) {
	var leastMargin *float64
	if p.rejectSteps > 0 {
		leastMargin = new(float64(p.rejectSteps) / stepsPerMargin)
	}
	if leastMargin != nil || result.LeastMargin != nil {
		result = result.Rejecting(leastMargin)
	}
	p.result = result
	if p.hasMoved && p.mistake != nil {
		if place := slices.Index(result.Mistakes, p.mistake.Number); place >= 0 {
			p.cursor = place
		}
	}
	p.moveCursor(0)
}

func (p *evaluationPage) stepReject(which int) {
	p.rejectSteps = within(p.rejectSteps, 2*which-1, stepsPerMargin+1)
	if p.result != nil {
		p.show(p.result)
	}
}

func (p *evaluationPage) move(by int) {
	p.hasMoved = true
	p.moveCursor(by)
}

func (p *evaluationPage) moveCursor(by int) {
	mistakes := p.result.Mistakes
	p.cursor = within(p.cursor, by, len(mistakes))
	switch {
	case len(mistakes) == 0:
		p.mistake = nil
	case p.mistake == nil || p.mistake.Number != mistakes[p.cursor]:
		// A slow run must not hold the keys up: its end is then left blank.
		ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
		defer cancel()
		p.mistake = new(p.result.Mistake(ctx, p.cursor))
	}
}

// watch puts the selected mistake's cue on the bench.
func (p *evaluationPage) watch() {
	p.stack.remove(p)
	p.session.SetCue(p.evaluation.BenchCue(*p.mistake))
	p.session.Say("%s; space runs it, and E goes back", report.MistakeSummary(p.result, *p.mistake))
}

func (p *evaluationPage) askSave() {
	results := []*evaluation.Scorecard{p.result}
	write := func(ctx context.Context, w io.Writer, extension string) error {
		if figure.CanPlot(extension) {
			return figure.Evaluation(ctx, w, extension, results)
		}
		return figure.EvaluationTable(w, results, !results[0].IsComplete())
	}
	askExport(p.env, files.Stem(p.result.Workspace.Name)+"-evaluation.png", []string{".csv"}, write)
}

func (p *evaluationPage) body(_, height int) view.Drawer {
	if p.result == nil {
		return view.Page{Title: "Evaluation", Body: view.Note(report.EvaluationCues(p.evaluation.Plan))}
	}
	advised := *p.result
	advised.Advice = p.advice
	shown := report.EvaluationView(&advised, height, !p.slot.Busy())
	shown.Zoomed, shown.Mistakes.Selected = p.zoomed, p.cursor
	if p.mistake != nil {
		shown.Mistakes.Pictures = report.MistakeGallery(p.result, *p.mistake, p.theme)
	}
	return shown
}

func (p *evaluationPage) status() statusPair {
	if p.result == nil {
		return statusPair{}
	}
	if p.slot.Slow() { // The progress bar takes the free line.
		return statusPair{nil, report.Accuracy(p.result)}
	}
	return statusPair{report.Accuracy(p.result), view.Say(view.Plain, report.DecliningNow(p.result))}
}
