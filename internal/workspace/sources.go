package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// This file has the two sources that are no file of patterns: the random set, and weights alone.

// drawRandom draws the random set. With other sources it takes their shape, and
// stands before them if it was named first and else after.
func (o *opener) drawRandom(hasOthers bool) error {
	w := &o.ws
	shape, err := o.randomShape(hasOthers)
	if err != nil {
		return err
	}
	if err := patterns.CheckSize(shape, len(w.Set.Patterns)+w.Settings.Count); err != nil {
		return fmt.Errorf("--count: %w", err)
	}
	w.Settings.Nodes, w.Origin.DrewRandom = shape.Nodes(), true
	drawn := patterns.Random(shape, w.Settings.Count, w.Settings.Activity, w.Settings.Seed)
	o.noteBlanks(drawn)
	if !hasOthers {
		w.Set, w.Random = drawn, true
		return nil
	}
	for k, p := range drawn.Patterns {
		drawn.Patterns[k] = p.WithName(RandomSet + " " + p.Name)
	}
	if o.Sources[0] == RandomSet {
		w.Set.Patterns = slices.Concat(drawn.Patterns, w.Set.Patterns)
	} else {
		w.Set.Patterns = slices.Concat(w.Set.Patterns, drawn.Patterns)
	}
	return nil
}

func (o *opener) randomShape(hasOthers bool) (patterns.Shape, error) {
	nodes, shape, source := o.ws.Settings.Nodes, o.Reading.Shape, "--shape"
	readsFiles := hasOthers || o.CueFiles != nil
	if hasOthers {
		shape, source = o.ws.Set.Shape, "the other sources' shape"
	}
	switch {
	case o.Reading != patterns.Options{Shape: o.Reading.Shape} && !readsFiles:
		return shape, errors.New(
			"--transpose, --invert and the like are for files, not for the random set; leave them out")
	case shape.Nodes() == 0:
		return patterns.Squarest(nodes), nil
	case o.Given.Has(settings.Nodes) && nodes != shape.Nodes():
		return shape, fmt.Errorf("%s %v has %d nodes, and --nodes says %d; give only one",
			source, shape, shape.Nodes(), nodes)
	}
	return shape, nil
}

func (o *opener) noteBlanks(drawn patterns.Set) {
	blanks := 0
	for _, p := range drawn.Patterns {
		if p.State.Active() == 0 {
			blanks++
		}
	}
	if blanks > 0 {
		o.notices = append(o.notices, fmt.Sprintf(
			"%d of the %d random patterns came out blank; raise the activity or the number of nodes",
			blanks, len(drawn.Patterns)))
	}
}

// openWeightsAlone opens a matrix that came with no source. One that fits the
// default set is for that set, and then it reports false.
func (o *opener) openWeightsAlone(ctx context.Context) (alone bool, err error) {
	weights, err := patterns.OpenMatrix(ctx, o.WeightsFile, o.Reading.Shape.Nodes())
	if err != nil {
		return false, err
	}
	usual, _ := patterns.Builtin(Sets[0])
	if len(weights) == usual.Shape.Nodes() && o.Reading.Shape.Nodes() == 0 {
		o.notices = append(o.notices, fmt.Sprintf(
			"the weights fit %s, the default source; add --shape %v to use them with no patterns",
			Sets[0], usual.Shape))
		return false, nil
	}
	if err := o.begin(o.WeightsFile, nil); err != nil {
		return false, err
	}
	w := &o.ws
	w.Weights, w.Set.Shape = weights, o.shapeOfWeights(ctx, len(weights))
	w.Loaded, w.Sources, w.Origin.Args = w.Set, []string{o.WeightsFile}, o.args()
	*w = w.WithCue(w.RandomCue())
	return true, nil
}

// shapeOfWeights lays nodes out as the user asked, or as their cues are drawn, or else in a row if they are few.
func (o *opener) shapeOfWeights(ctx context.Context, nodes int) patterns.Shape {
	const longestRow = 12
	if o.Reading.Shape.Nodes() > 0 {
		return o.Reading.Shape
	}
	if o.CueFiles != nil && !slices.Contains(o.CueFiles, "-") {
		// Any fault in the cues is reported when they are read in earnest.
		if cues, _, err := o.ReadCues(ctx, Workspace{}); err == nil && cues.Shape.Nodes() == nodes {
			return cues.Shape
		}
	}
	if nodes <= longestRow {
		return patterns.Shape{Width: nodes, Height: 1}
	}
	return patterns.Squarest(nodes)
}
