package lab

import (
	"context"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/workspace"
)

// A Preset is a sweep that suits any workspace.
type Preset struct {
	Title, About string
	// adapt completes the plan, and changes the workspace where the sweep needs it.
	adapt func(w *workspace.Workspace, p *Plan)
}

// Presets are the laboratory's sweeps.
var Presets = []Preset{
	{"capacity", "Under this rule, how well do random patterns come back as the load rises?", func(w *workspace.Workspace, p *Plan) {
		if p.Rules[0] == hopfield.Given {
			p.Rules[0] = hopfield.Hebb
		}
		most, noise := 1024, "0"
		if p.Vary, p.Measure, p.Cues = "load=0.02:0.3:0.02", experiment.Overlap, 10; p.Rules[0] != hopfield.Hebb {
			// They take longer to train, and keep patterns stable long after their basins have gone.
			p.Vary, p.Trials, most, noise = "load=0.1:1:0.1", 5, 144, "10%"
		}
		given := w.Settings.Values()
		given["nodes"], given["noise"], given["count"] = fmt.Sprint(min(max(w.Set.Shape.Nodes(), 100), most)), noise, "1"
		delete(given, "rule")
		*w, _, _ = workspace.Open(context.Background(), workspace.Request{Sources: []string{"random"}, Given: given}) // Every value has been accepted before.
	}},
	{"these patterns", "As these patterns are stored one by one, how many stay stable?", func(w *workspace.Workspace, p *Plan) {
		count := len(w.Set.Patterns)
		step := count/30 + 1
		p.Vary, p.Measure, p.Cues = fmt.Sprintf("count=%d:%d:%d", 1+(count-1)%step, count, step), experiment.Stable, 0
		if w.Settings.Noise = 0; !w.Random && w.Settings.Degrade == 0 {
			p.Trials = 1 // Nothing is left to chance.
		}
	}},
	{"noise", "How much noise can be undone?", func(_ *workspace.Workspace, p *Plan) { p.Vary = "noise=0:0.5:0.05" }},
	{"cut weights", "How many weights can be cut before recall fails?", func(_ *workspace.Workspace, p *Plan) { p.Vary = "degrade=0:1:0.1" }},
	{"temperature", "How hot can the net run and still stay near a pattern?", func(w *workspace.Workspace, p *Plan) {
		w.Settings.Noise, w.Settings.MaxSweeps = 0, min(w.Settings.MaxSweeps, 20)
		p.Vary, p.Measure = "temperature=0:1.5:0.1", experiment.Overlap
	}},
	{"rules compared", "Which rule undoes the most noise on these patterns?", func(w *workspace.Workspace, p *Plan) {
		p.Vary, p.Rules = "noise=0:0.5:0.05", slices.DeleteFunc(w.Rules(), func(rule hopfield.Rule) bool {
			left := []hopfield.Rule{hopfield.Gaussian, hopfield.Covariance, hopfield.Given}
			return slices.Contains(left, rule) || w.Settings.Degrade > 0 && !rule.HasWeights()
		})
	}},
}

// Plan fits the preset to a workspace under a rule. It returns the workspace to sweep.
func (preset Preset) Plan(w workspace.Workspace, rule hopfield.Rule) (workspace.Workspace, Plan) {
	const mostCues, manyNodes = 10, 1024
	p := Plan{Measure: experiment.Recall, Rules: []hopfield.Rule{rule}, Trials: DefaultTrials}
	if len(w.Set.Patterns) > mostCues {
		p.Cues = mostCues
	}
	if w.Set.Shape.Nodes() > manyNodes {
		p.Trials = 5
	}
	if w = asSaved(w); !rule.HasWeights() {
		w.Settings.Degrade = 0
	}
	preset.adapt(&w, &p)
	return w, p
}
