// Package evaluation measures how often a workspace's network names cues rightly,
// and what would help. Its results are values; package report words them.
package evaluation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// MaxCues bounds the cues of one evaluation, with their copies.
const MaxCues = 1_000_000

// Options adjust an evaluation. The zero value will do.
type Options struct {
	// Copies is how many times each cue is tried, with new damage. Zero means once.
	Copies int
	// LeastMargin, if set, rejects the answers whose margin is under it.
	LeastMargin *float64
	// Workers caps the cores used. Zero means all.
	Workers int
}

// UsualCopies makes about 200 cues of a few damaged patterns, so that their shares mean something.
func UsualCopies(ws workspace.Workspace) int {
	const cues, mostCopies = 200, 50
	if len(ws.Cues) > 0 || ws.Settings.Damage.IsNone() {
		return 1
	}
	return min(max(cues/max(ws.CueCount(), 1), 1), mostCopies)
}

// A Plan is the cues of an evaluation and their classes: the workspace's own cues
// or, if it has none, its patterns with damage. It never changes.
type Plan struct {
	Options
	Workspace workspace.Workspace
	// Classes names every class of a pattern or a cue, in natural order. Examples counts the patterns of each.
	Classes  []string
	Examples []int
	// ByPosition is set if the cues have no labels, and each is taken for the pattern in the same place.
	ByPosition bool

	patternClasses, cueClasses []int
}

// NewPlan finds the class of each cue, or says why the workspace cannot be evaluated under the rules.
func NewPlan(ws workspace.Workspace, rules []hopfield.Rule, options Options) (*Plan, error) {
	for _, rule := range rules {
		under := ws
		under.Settings.Rule = rule
		if err := ws.Kind(under.Rule()).CheckAnswers(); err != nil {
			return nil, err
		}
	}
	options.Copies = cmp.Or(options.Copies, 1)
	p := &Plan{Options: options, Workspace: ws}
	names := ws.Set.ClassNames()
	cueNames, err := p.cueClassNames(names)
	if err != nil {
		return nil, err
	}
	classes := p.numberClasses(append(names, cueNames...))
	p.patternClasses, p.cueClasses = classes[:len(names)], classes[len(names):]
	if len(ws.Cues) == 0 {
		p.cueClasses = p.patternClasses
	}
	if p.Copies > MaxCues/len(p.cueClasses) {
		return nil, fmt.Errorf("%d copies of %d cues are more than the limit of %d; ask for fewer",
			p.Copies, len(p.cueClasses), MaxCues)
	}
	if p.Copies > 1 && p.Damage().IsNone() && !ws.Settings.IsWarm() {
		return nil, errors.New("copies of a cue without damage would all be alike; add some, such as --noise 10%")
	}
	p.Examples = make([]int, len(p.Classes))
	for _, class := range p.patternClasses {
		p.Examples[class]++
	}
	return p, nil
}

// cueClassNames returns the classes of the user's own cues, given those of the patterns.
func (p *Plan) cueClassNames(stored []string) ([]string, error) {
	cues := p.Workspace.Cues
	names := make([]string, len(cues))
	for i := range cues {
		names[i] = p.Workspace.ClassOf(p.Workspace.OwnCue(i))
	}
	unlabelled := slices.Index(names, "")
	noLabels := len(names) > 0 && slices.Max(names) == "" && !p.Workspace.Set.IsLabelled()
	switch {
	case unlabelled < 0:
		return names, nil
	case noLabels && len(cues) == len(stored):
		p.ByPosition = true
		return stored, nil
	}
	return nil, fmt.Errorf("cue %d has no label, so no answer to it can be judged; give the classes as folders, "+
		"as a column or with --cue-labels FILE, or use recall, which needs none", unlabelled+1)
}

// numberClasses sets p.Classes from names, and returns the number of each.
func (p *Plan) numberClasses(names []string) []int {
	classes, distinct := experiment.NumberClasses(names)
	keys, order := make([]string, len(distinct)), make([]int, len(distinct))
	for class, name := range distinct {
		keys[class], order[class] = plaintext.NaturalKey(name), class
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	places := make([]int, len(order))
	for place, class := range order {
		places[class] = place
		p.Classes = append(p.Classes, distinct[class])
	}
	for i, class := range classes {
		classes[i] = places[class]
	}
	return classes
}

// Count is the number of cues, with their copies.
func (p *Plan) Count() int { return p.Copies * len(p.cueClasses) }

// Cue returns a cue by its number, from 0. All of the first copies come first.
func (p *Plan) Cue(number int) workspace.Cue {
	i := number % len(p.cueClasses)
	cue := p.Workspace.CueAt(i)
	if len(p.Workspace.Cues) > 0 {
		cue.Class = p.Classes[p.cueClasses[i]]
	}
	cue.Draw += number / len(p.cueClasses) * patterns.MaxPatterns
	return cue
}

// Size is nodes times patterns times runs.
func (p *Plan) Size() float64 {
	return float64(p.Workspace.Set.Shape.Nodes()) * float64(len(p.patternClasses)) * float64(p.Count())
}

// Damage returns what is done to the cues.
func (p *Plan) Damage() patterns.Damage { return p.at(0).Preparation().Damage }

// HasScans reports whether the cues may be fitted.
func (p *Plan) HasScans() bool { return p.at(0).Preparation().Fits() }

// FromFiles reports whether the cues are the user's own pictures, and not copies of patterns.
func (p *Plan) FromFiles() bool { return p.Cue(0).FromFile }

// at returns the workspace at the start of a cue's run.
func (p *Plan) at(number int) workspace.Workspace { return p.Workspace.WithCue(p.Cue(number)) }

// On returns the evaluation of a network that was trained on the plan's patterns.
func (p *Plan) On(n *network.Network) *Evaluator {
	runs := experiment.Evaluation{
		Classifier: n.Classifier(), Count: p.Count(), Dynamics: p.Workspace.Dynamics(n.Rule()),
		LeastMargin: p.LeastMargin, Workers: p.Workers,
	}
	runs.Classes = p.patternClasses
	runs.Cue = func(number int) experiment.LabelledCue {
		ws := p.at(number)
		cue := n.Label(ws, ws.Prepared())
		cue.Class = p.cueClasses[number%len(p.cueClasses)] // as the plan numbers it
		return cue
	}
	return &Evaluator{Plan: p, Network: n, runs: runs}
}

// An Evaluator is a plan and the network to try it on.
type Evaluator struct {
	*Plan
	Network *network.Network
	runs    experiment.Evaluation
}

// Matches reports whether a workspace has the same network, settings and cues, and so the same answers.
func (e *Evaluator) Matches(ws workspace.Workspace) bool {
	own := e.Workspace
	sameCues := len(ws.Cues) == len(own.Cues) && workspace.Identity(ws.Cues) == workspace.Identity(own.Cues)
	return sameCues && e.Network.Matches(ws) && ws.Settings.Equal(own.Settings)
}

// Run answers the cues, as [experiment.Evaluation.Run] does. Each run is the one that the workbench would show.
func (e *Evaluator) Run(ctx context.Context, progress func([]experiment.Answer)) ([]experiment.Answer, error) {
	return e.runs.Run(ctx, progress)
}
