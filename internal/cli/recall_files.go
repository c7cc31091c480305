package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

func (c *recallCommand) animates() bool { return files.Extension(c.out) == ".gif" && !c.writesFolder() }

// writesEnds reports whether --out takes the states that the runs end on.
func (c *recallCommand) writesEnds() bool {
	return c.out != "" && c.pictures == nil && !c.animates() && !workspace.IsSaved(c.out)
}

func (c *recallCommand) checkFiles() error {
	if (c.out == standardOutput || c.answers == standardOutput) && (c.asJSON || c.asCSV) {
		return usageError{errors.New("- takes standard output; name a file, or leave out --json and --csv")}
	}
	if c.out != standardOutput && !c.writesFolder() {
		isKnown := c.animates() || workspace.CheckFormat(c.out) == nil
		if err := checkOut(c.out, c.force, isKnown, saveFormats(".gif")+"; a folder ends in /"); err != nil {
			return err
		}
	}
	if c.answers != "" && c.answers != standardOutput {
		if err := atomicfile.Check(c.answers, c.force); err != nil {
			return err
		}
	}
	if err := checkSave(c.cuesOut, c.force); err != nil {
		return err
	}
	return cmp.Or(checkFigure(c.landscape, c.force), c.checkPlot())
}

// writeFilesOfRuns writes every file but that of the end states, and does so before anything is printed.
// A file that fails does not keep the others from being written.
func (c *recallCommand) writeFilesOfRuns(ctx context.Context) (failure error) {
	for _, file := range []struct {
		isWanted bool
		write    func(context.Context) error
	}{
		{c.plot != "", c.writeSheet},
		{c.landscape != "", c.writeLandscapes},
		{c.animates(), c.writeAnimation},
		{workspace.IsSaved(c.out) && c.pictures == nil, c.writeWorkspace},
		{c.cuesOut != "", c.writeCues},
	} {
		if !file.isWanted {
			continue
		}
		switch err := file.write(ctx); {
		case errors.Is(err, errNotWritten):
			return err
		case failure == nil:
			failure = err
		case err != nil:
			notify(err.Error())
		}
	}
	return failure
}

// eachReplayable runs the cues with their history, and visits each at its end.
func (c *recallCommand) eachReplayable(ctx context.Context, visit func(engine.Run, network.Ending) error) error {
	bar := c.startProgress("drawing")
	defer bar.finish()
	for i := range c.cues.count {
		bar.set(float64(i) / float64(c.cues.count))
		run, ending, err := c.network.Recall(ctx, c.cues.at(i), true)
		if err != nil {
			return err
		}
		if err := visit(run, ending.Rejecting(c.leastMargin)); err != nil {
			return err
		}
	}
	return nil
}

func (c *recallCommand) writeSheet(ctx context.Context) error {
	sheet := figure.NewRunSheet(c.network, c.cues.at(0))
	sheet.Every = c.every
	err := c.eachReplayable(ctx, func(run engine.Run, ending network.Ending) error {
		if err := sheet.Add(ctx, run, figure.CaptionOf(c.network, ending)); err != nil {
			return fmt.Errorf("--every: %w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return c.writePlot(ctx, sheet.Write)
}

func (c *recallCommand) writeLandscapes(ctx context.Context) error {
	sheet := figure.LandscapeSheet{LeastMargin: c.leastMargin}
	for i := range c.cues.count {
		if err := sheet.Add(ctx, c.network, c.cues.at(i), engine.None); err != nil {
			return err
		}
	}
	write := func(w io.Writer) error { return sheet.Write(w, files.Extension(c.landscape)) }
	return writeFile(ctx, c.landscape, c.force, write)
}

func (c *recallCommand) writeAnimation(ctx context.Context) error {
	animation := &figure.Animation{Set: c.network.Set}
	err := c.eachReplayable(ctx, func(run engine.Run, ending network.Ending) error {
		return animation.AddRun(ctx, run, report.Word(c.network, ending))
	})
	if err != nil {
		return err
	}
	return writeFile(ctx, c.out, c.force, animation.Encode)
}

// writeWorkspace saves the workspace at the end of the first run.
func (c *recallCommand) writeWorkspace(ctx context.Context) error {
	ws := c.cues.at(0).Pinned(c.network.Rule())
	if len(ws.Cues) > 0 {
		ws = ws.WithOwnCue(0) // This selects the pattern nearest to it.
	}
	run, _, err := c.network.Recall(ctx, ws, false)
	if err != nil {
		return err
	}
	ws.Step = run.Steps()
	return save(ctx, ws, c.out, c.force)
}

// writeCues saves the damaged cues, each under the name of what it should recall, so that they read back labelled.
func (c *recallCommand) writeCues(ctx context.Context) error {
	cues := make([]patterns.Pattern, c.cues.count)
	for i := range cues {
		ws := c.cues.at(i)
		name := cmp.Or(ws.ClassOf(ws.Cue), "cue "+ws.Cue.Label) // A bare number would read back as a label.
		cues[i] = patterns.Pattern{Name: name}.WithSample(c.network.Memory.Kind().Seen(ws.Start()))
	}
	return c.savePatterns(ctx, cues, c.cuesOut)
}

// writeEnds writes the states that the runs ended on. Standard output takes art or, for greys, a PNG.
// In a PNG, a lone picture that was squashed into the memory gets its proportions back.
func (c *recallCommand) writeEnds(ctx context.Context, ends []patterns.Pattern) error {
	set := patterns.Set{Shape: c.network.Set.Shape, Patterns: ends}
	writePNG, _ := patterns.Writer(".png")
	write := func(w io.Writer) error { return writePNG(w, set) }
	isSquashed := len(ends) == 1 && set.Shape.InProportionsOf(ends[0].OwnSize) != set.Shape
	if isSquashed {
		write = func(w io.Writer) error { return patterns.WritePicture(w, set.Shape, ends[0]) }
	}
	switch {
	case c.out == standardOutput && (!set.HasGreys() || terminal.IsTerminal(os.Stdout)):
		return patterns.WriteText(os.Stdout, set)
	case c.out == standardOutput:
		return write(os.Stdout)
	case isSquashed && files.Extension(c.out) == ".png":
		return writeFile(ctx, c.out, c.force, write)
	}
	return c.savePatterns(ctx, ends, c.out)
}

// savePatterns writes states of the network's shape.
func (c *recallCommand) savePatterns(ctx context.Context, states []patterns.Pattern, path string) error {
	ws := c.cues.at(0)
	set := ws.Set
	set.Patterns = states
	return save(ctx, workspace.Of(ws.Name, set), path, c.force)
}
