package model

import (
	"context"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A comparison is the page of every rule's result on one cue.
type comparison struct {
	*env
	ws    workspace.Workspace
	rules []hopfield.Rule
	// results grows as the rules finish, in their order.
	results []ruleResult
	cursor  int
	slot    session.Slot
}

// A ruleResult holds no network, since all of them together would take much memory.
type ruleResult struct {
	picture view.Picture
	notes   view.Lines
	summary view.Line
}

func newComparison(e *env) screen { return &comparison{env: e} }

func (c *comparison) actions() []action { return c.pageActions(c.move, c.choose, c.closeTop) }

func (c *comparison) open() error {
	now := c.session.Snapshot()
	if err := c.session.Limits.AllowTraining(now.Set.Shape.Nodes(), len(now.Set.Patterns)); err != nil {
		return err
	}
	c.ws = now.Workspace
	c.rules = network.Comparable(now.Workspace, now.Rule)
	c.cursor = max(slices.Index(c.rules, now.Rule), 0)
	c.tryNextRule()
	return nil
}

func (c *comparison) close() { c.slot.Cancel() }

func (c *comparison) move(by offset) { c.cursor = within(c.cursor, by.along(), len(c.rules)) }

func (c *comparison) choose() {
	c.closeTop()
	adjust(c.session, settings.Rule, func(s *settings.Settings) { s.Rule = c.rules[c.cursor] })
}

func (c *comparison) tryNextRule() {
	if len(c.results) == len(c.rules) {
		return
	}
	ws, workers := c.ws, c.session.Limits.Workers()
	ws.Settings.Rule = c.rules[len(c.results)]
	run := func(ctx context.Context, tell func(ruleResult, float64)) (ruleResult, error) {
		progress := func(done float64) { tell(ruleResult{}, done) }
		result, err := tryRule(ctx, ws, network.Training{Workers: workers, Progress: progress})
		if err != nil {
			result = ruleResult{
				picture: blankPicture(ws), notes: view.Lines{view.Say(view.Dim, "left out")},
				summary: view.Say(view.Bad, err.Error()),
			}
		}
		return result, ctx.Err()
	}
	withCue := ws
	withCue.Cues = []workspace.Cue{ws.Cue} // so that it counts among the contents
	session.Experiment[ruleResult]{
		Label: "training " + string(ws.Settings.Rule), Workspace: withCue, Run: run,
		Finish: func(result ruleResult) {
			c.results = append(c.results, result)
			c.tryNextRule()
		},
	}.Start(c.session, &c.slot)
}

func tryRule(ctx context.Context, ws workspace.Workspace, training network.Training) (ruleResult, error) {
	if err := network.CheckComparable(ws); err != nil {
		return ruleResult{}, fmt.Errorf("%w; enter still takes it", err)
	}
	n, err := network.Train(ctx, ws, training)
	if err != nil {
		return ruleResult{}, err
	}
	n, err = n.Examined(ctx, training.Progress)
	if err != nil {
		return ruleResult{}, err
	}
	run, ending, err := n.Recall(ctx, ws, false)
	if err != nil {
		return ruleResult{}, err
	}
	target, tone := n.Memory.Kind().Target(run, ws.Cue.Pattern, ws.Cue.HasTarget), report.Tone(ending)
	return ruleResult{
		picture: report.Against(ws.Set.Shape, run.Sample().Clone(), n.Pattern(target).State),
		notes:   view.Lines{view.Say(tone, report.Word(n, ending)), view.Say(view.Dim, report.Holds(n))},
		summary: view.Say(view.Strong, string(n.Rule())+" ").And(tone, report.Summary(n, ending)),
	}, nil
}

func blankPicture(ws workspace.Workspace) view.Picture {
	return report.Picture(ws.Set.Shape, ws.BlankCue().Base)
}

func (c *comparison) body(int, int) view.Drawer {
	tiles := []view.Tile{{
		Title:   view.Say(view.Dim, "cue"),
		Picture: report.Picture(c.ws.Set.Shape, c.ws.Start()),
		Notes:   view.Lines{view.Say(view.Dim, c.ws.Cue.Label), nil},
	}}
	for i, rule := range c.rules {
		tile := view.Tile{Title: view.Say(view.Strong, string(rule)), Picture: blankPicture(c.ws)}
		if i == c.cursor {
			tile.Title = view.Say(view.Accent, "▶"+string(rule))
		}
		if i < len(c.results) {
			tile.Picture, tile.Notes = c.results[i].picture, c.results[i].notes
		}
		tiles = append(tiles, tile)
	}
	return view.Page{Title: "Rules compared", Note: "one cue, every rule", Body: view.GalleryOf(tiles, 14)}
}

func (c *comparison) status() statusPair {
	lines := statusPair{nil, view.Say(view.Dim, "the arrows pick a rule, and enter takes it")}
	if c.ws.Settings.Degrade > 0 {
		lines[1] = lines[1].And(view.Warn, "; rules with no weights are not cut")
	}
	if c.cursor < len(c.results) {
		lines[0] = c.results[c.cursor].summary
	}
	return lines
}
