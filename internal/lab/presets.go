package lab

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A Preset is a sweep that suits any workspace.
type Preset struct {
	// Title names it in a list, and About says what it asks or shows, in one line or two.
	Title, About string
	// Textbook is set if it takes nothing from the workspace.
	Textbook bool
	// adapt completes the plan, and changes the workspace where the sweep needs it.
	adapt func(ws *workspace.Workspace, plan *Plan)
}

// Presets are the laboratory's sweeps.
var Presets = []Preset{
	{
		Title: "capacity", Textbook: true,
		About: "In theory, recall collapses at 0.138 patterns a node. That is for a huge net.\n" +
			"Chance blurs the edge in a small one: the more nodes, the nearer to 0.138.",
		adapt: textbook(hopfield.Hebb, 0, mostCues, "load=0.06:0.24:0.02", "nodes=100,400,1600"),
	},
	{
		Title: "phase diagram", Textbook: true,
		About: "Both load and heat wear a memory down. Bright cells stay near their pattern.\n" +
			"The line is Amit, Gutfreund and Sompolinsky's edge; a small net blurs it.",
		adapt: textbook(hopfield.Hebb, 500, 1, Load, settings.Temperature.Name),
	},
	{
		Title: "sequences", Textbook: true,
		About: "How long a film can a net play? In theory, 0.269 frames for each node.\n" +
			"That is twice what Hebb's rule can hold still. More nodes sharpen the edge.",
		adapt: textbook(hopfield.Sequence, 0, mostCues/2, "load=0.15:0.35:0.025", "nodes=100,400,1000"),
	},
	{
		Title: "this rule",
		About: "Under this rule, how well do random patterns come back as the load rises?",
		adapt: func(ws *workspace.Workspace, plan *Plan) {
			const nodes = 144
			*ws = randomSet(ws.Settings, nodes)
			ws.Settings.Noise = 0.1 // Most rules keep patterns stable long after their basins have gone.
			if !settings.IsNamed(plan.Rules[0]) {
				plan.Rules[0] = hopfield.Hebb
			}
			plan.Vary, plan.Measure = []string{"load=0.05:1:0.05"}, experiment.Overlap
			plan.Trials, plan.Cues = 5, mostCues
		},
	},
	{
		Title: "these patterns",
		About: "As these patterns are stored one by one, how many stay stable?",
		adapt: func(ws *workspace.Workspace, plan *Plan) {
			plan.Vary, plan.Measure, plan.Cues = []string{settings.Count.Name}, experiment.Stable, 0
			if !ws.Random && !ws.Settings.DrawsOrCutsWeights(plan.Rules[0]) {
				plan.Trials = 1 // Nothing is left to chance.
			}
		},
	},
	{Title: "noise", About: "How much noise can be undone?", adapt: damageBy(settings.Noise)},
	{
		Title: "each pattern",
		About: "Which patterns take the most noise, and which the least?",
		adapt: func(ws *workspace.Workspace, plan *Plan) {
			const mostShown = 26
			damageBy(settings.Noise)(ws, plan)
			cued := Pattern
			if len(ws.Set.Patterns) > mostShown {
				cued += fmt.Sprintf("=1:%d:1", mostShown)
			}
			plan.Vary, plan.Cues = append(plan.Vary, cued), 0
		},
	},
	{Title: "hidden share", About: "How much of a pattern can be hidden?", adapt: damageBy(settings.Mask)},
	{
		Title: "cut weights",
		About: "How many weights can be cut before recall fails?",
		adapt: func(_ *workspace.Workspace, plan *Plan) { plan.Vary = []string{settings.Degrade.Name} },
	},
	{
		Title: "temperature",
		About: "How hot can the net run and still stay near a pattern?",
		adapt: func(ws *workspace.Workspace, plan *Plan) {
			const mostSweeps = 20
			ws.Settings.Damage, ws.Settings.MaxSweeps = patterns.Damage{}, min(ws.Settings.MaxSweeps, mostSweeps)
			ws.Settings.Anneal = hopfield.Annealing{}
			plan.Vary, plan.Measure = []string{"temperature=0:1.5:0.1"}, experiment.Overlap
		},
	},
	{
		Title: "beta",
		About: "Under softmax, how sharp must the choice be before blends give way to patterns?",
		adapt: func(ws *workspace.Workspace, plan *Plan) {
			ws.Settings = ws.Settings.Applying(hopfield.Softmax)
			plan.Vary, plan.Rules = []string{settings.Beta.Name}, []hopfield.Rule{hopfield.Softmax}
		},
	},
	{
		Title: "rules compared",
		About: "Which rule undoes the most noise on these patterns?",
		adapt: func(ws *workspace.Workspace, plan *Plan) {
			damageBy(settings.Noise)(ws, plan)
			plan.Rules = network.Rivals(*ws)
		},
	},
}

// mostCues bounds the cues of a preset's trial, so that large sets are quick too.
const mostCues = 10

// Plan fits the preset to a workspace under a rule. It returns the workspace to sweep.
func (preset Preset) Plan(ws workspace.Workspace, rule hopfield.Rule) (workspace.Workspace, Plan) {
	const manyNodes, fewTrials = 1024, 5
	plan := Plan{Measure: experiment.Recall, Rules: []hopfield.Rule{rule}, Trials: DefaultTrials}
	if len(ws.Set.Patterns) > mostCues {
		plan.Cues = mostCues
	}
	if ws.Set.Shape.Nodes() > manyNodes {
		plan.Trials = fewTrials
	}
	ws = asSaved(ws)
	ws.Settings = ws.Settings.Applying(rule)
	preset.adapt(&ws, &plan)
	return ws, plan
}

// textbook measures the overlap of so many cues a trial, on random patterns of so many nodes or else the default.
func textbook(rule hopfield.Rule, nodes, cues int, vary ...string) func(*workspace.Workspace, *Plan) {
	return func(ws *workspace.Workspace, plan *Plan) {
		*ws = randomSet(settings.Defaults(), nodes)
		plan.Vary, plan.Rules, plan.Measure = slices.Clone(vary), []hopfield.Rule{rule}, experiment.Overlap
		plan.Trials, plan.Cues = DefaultTrials, cues
	}
}

// damageBy varies one kind of damage, and leaves out the others.
func damageBy(setting *settings.Setting) func(*workspace.Workspace, *Plan) {
	return func(ws *workspace.Workspace, plan *Plan) {
		ws.Settings.Damage = patterns.Damage{}
		plan.Vary = []string{setting.Name}
	}
}

// randomSet returns the random set under some settings, with clean cues, on so many nodes or else the default.
func randomSet(s settings.Settings, nodes int) workspace.Workspace {
	defaults := settings.Defaults()
	s.Damage, s.Count, s.Nodes = patterns.Damage{}, defaults.Count, cmp.Or(nodes, defaults.Nodes)
	return workspace.Workspace{
		Name: workspace.RandomSet, Settings: s, Random: true,
		Set:    patterns.Random(patterns.Squarest(s.Nodes), s.Count, s.Activity, s.Seed),
		Origin: workspace.Origin{Args: []string{workspace.RandomSet}, Settings: defaults, DrewRandom: true},
	}
}
