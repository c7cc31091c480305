package model

import (
	"context"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A comparison is every rule's result on one cue.
type comparison struct {
	ws    workspace.Workspace
	rules []hopfield.Rule
	// results grows as the rules finish, in their order.
	results []ruleResult
	cursor  int
}

type ruleResult struct {
	state   hopfield.State
	verdict workspace.Verdict
	held    int
	err     error
}

func (m *Model) openComparison() {
	if err := m.allowExperiment(0); err != nil {
		m.fail(err)
		return
	}
	c := &comparison{ws: m.ws, rules: m.ws.Rules()}
	c.cursor = max(slices.Index(c.rules, m.rule()), 0)
	m.openPage(&page{
		body:   c.body,
		move:   func(by [2]int, _, _ int) { c.cursor = within(c.cursor, by[0]+by[1], len(c.rules)) },
		status: c.status,
		choose: func() {
			m.closePage()
			m.set("rule", func(s *workspace.Settings) { s.Rule = c.rules[c.cursor] })
		},
	})
	m.compareNext(c)
}

func (m *Model) compareNext(c *comparison) {
	if len(c.results) == len(c.rules) {
		return
	}
	ws := c.ws
	ws.Settings.Rule = c.rules[len(c.results)]
	m.start(pageJob, "training "+string(ws.Settings.Rule), func(ctx context.Context, progress func(float64)) (event, error) {
		result, err := tryRule(ctx, ws, progress)
		result.err = err
		return func() {
			c.results = append(c.results, result)
			m.compareNext(c)
		}, ctx.Err()
	})
}

func tryRule(ctx context.Context, ws workspace.Workspace, progress func(float64)) (ruleResult, error) {
	const mostNodes = 4096
	if rule := ws.Settings.Rule; rule.NeedsMatrix() && rule != hopfield.Given && ws.Set.Shape.Nodes() > mostNodes {
		return ruleResult{}, fmt.Errorf("%s is slow above %d nodes, so it is left out; enter still takes it", rule, mostNodes)
	}
	n, err := ws.TrainExamined(ctx, nil, progress)
	if err != nil {
		return ruleResult{}, err
	}
	run, _, err := n.Recall(ctx, ws, false)
	if err != nil {
		return ruleResult{}, err
	}
	return ruleResult{state: run.State(), verdict: n.Judge(ws, run), held: hopfield.Held(n.Reports)}, nil
}

func (c *comparison) body(int, int) view.Drawer {
	shape, cue := c.ws.Set.Shape, c.ws.Start()
	tiles := []view.Tile{{Title: view.Say(view.Dim, "cue"), Picture: report.Picture(shape, cue), Notes: view.Lines{view.Say(view.Dim, c.ws.Cue.Label), nil}}}
	for i, rule := range c.rules {
		tile := view.Tile{Title: view.Say(view.Strong, string(rule)), Picture: report.Picture(shape, hopfield.NewState(shape.Nodes()))}
		if i == c.cursor {
			tile.Title = view.Say(view.Accent, "▶"+string(rule))
		}
		if i < len(c.results) && c.results[i].err != nil {
			tile.Notes = view.Lines{view.Say(view.Dim, "left out")}
		} else if i < len(c.results) {
			r := c.results[i]
			outcome, target := report.Verdict(r.verdict), r.verdict.Nearest
			if c.ws.Cue.Aimed {
				target = c.ws.Cue.Pattern
			}
			outcome[0].Text = r.verdict.Word
			tile.Picture = report.Against(shape, r.state, c.ws.Set.Patterns[target].State)
			tile.Notes = view.Lines{outcome, view.Say(view.Dim, fmt.Sprintf("holds %d of %d", r.held, len(c.ws.Set.Patterns)))}
		}
		tiles = append(tiles, tile)
	}
	return view.Page{Title: "Rules compared", Note: "one cue, every rule", Body: view.GalleryOf(tiles, 14)}
}

func (c *comparison) status() [2]view.Line {
	rule := c.rules[c.cursor]
	lines := [2]view.Line{nil, view.Say(view.Dim, "the arrows pick a rule, and enter takes it")}
	if c.ws.Settings.Degrade > 0 {
		lines[1] = lines[1].And(view.Warn, "; rules with no weights are not cut")
	}
	if c.cursor < len(c.results) {
		r := c.results[c.cursor]
		if lines[0] = append(view.Say(view.Strong, string(rule)+" "), report.Verdict(r.verdict)...); r.err != nil {
			lines[0] = view.Say(view.Bad, r.err.Error())
		}
	}
	return lines
}
