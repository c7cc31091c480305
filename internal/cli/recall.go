package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

type recallCommand struct {
	*source
	resultFlags
	out, cuesOut, answers string
	landscape             string
	every                 int
	leastMargin           *float64
	trace                 bool

	cues    cueList
	network *network.Network
	text    report.Recalls
	// pictures is nil, or has the file in the folder of --out for each cue.
	pictures []string
}

func newRecall() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recall [SOURCE...]", Short: "Run cues to their end, without a screen",
		Long: "Recall stores the patterns and runs each cue until it stops. The cues are those of\n" +
			"--cue, or the patterns of --from with noise, or those saved in a workspace, or else\n" +
			"each stored pattern with noise.",
		Example: `  hopnet recall letters --noise 30%
  hopnet recall album/ --cue scans/ --answers names.csv --out clean/
  hopnet recall digits/ --cue smudged.png --reject 0.1
  hopnet recall letters --from H --flips 25 --plot run.pdf --landscape valleys.pdf
  hopnet recall icons --from heart --mask 50% --out run.gif`,
	}
	c, flags := &recallCommand{}, cmd.Flags()
	addRejectFlag(cmd, &c.leastMargin)
	flags.BoolVar(&c.trace, "trace", false, "give the energy after each step that changed the state")
	flags.StringVar(&c.answers, "answers", "", "write a CSV row for each cue to this `file`, or with - print it")
	flags.StringVar(&c.out, "out", "", "write the results to this `file`: "+saveFormats("an animated .gif")+
		"; to a folder/, as a picture for each answer; or with - to standard output")
	flags.StringVar(&c.cuesOut, "cues-out", "", "write the cues, with their damage, to this `file`")
	c.addPlotFlag(cmd, "the runs")
	flags.StringVar(&c.landscape, "landscape", "", "draw the valleys that the runs roll into in this `file`: "+
		figure.PlotFormats)
	flags.IntVar(&c.every, "every", 0, "the `steps` between the pictures of --plot (default fills a row)")
	c.addFormatFlags(cmd, "print the energy and the overlaps at each step that changed the state")
	c.source = newSource(cmd)
	c.addCueFlags(cmd)
	c.answersEveryCue = true
	cmd.RunE = run(c.run)
	return cmd
}

func (c *recallCommand) run(ctx context.Context, args []string) error {
	if c.flags.Changed("every") && (c.plot == "" || c.every < 1) {
		return usageError{errors.New("--every takes a number of steps from 1, and needs --plot")}
	}
	if err := c.checkFiles(); err != nil {
		return err
	}
	ws, err := c.open(args)
	if err != nil {
		return err
	}
	if ws.Puzzle != nil {
		return fmt.Errorf("%s holds a puzzle; run it with hopnet solve", ws.LoadedFrom())
	}
	c.cues = c.chooseCues(ws)
	if err := c.checkCues(); err != nil {
		return err
	}
	if c.writesFolder() {
		c.pictures, err = c.planPictures()
		if err != nil {
			return err
		}
	}
	c.network, err = c.train(ctx, ws)
	if err != nil {
		return err
	}
	if d := report.Describe(c.network.Rule(), c.network.Count()); c.landscape != "" && d.NoLandscape() != "" {
		return errors.New("--landscape: " + d.NoLandscape())
	}
	c.text = report.Recalls{
		Printer: c.printer(), Network: c.network,
		Cues: c.cues.count, Damage: c.cues.at(0).Preparation().Damage, Trace: c.trace,
		Fits: c.cues.at(0).Preparation().Fits(), Unreadable: len(ws.Unreadable),
	}
	c.noteUnusedFlags()
	fileErr := c.writeFilesOfRuns(ctx)
	if errors.Is(fileErr, errNotWritten) {
		return fileErr
	}
	return cmp.Or(fileErr, c.print(ctx)) // A file that fails must not cost the results.
}

func (c *recallCommand) print(ctx context.Context) error {
	if !c.asCSV {
		return c.recallAll(ctx)
	}
	if c.keepsResults() {
		if err := c.recallAll(ctx); err != nil {
			return err
		}
	}
	if err := c.printSteps(ctx); err != nil || !c.isCutShort {
		return err
	}
	return errInterrupted
}

// A cueList is the cues that are to be run. Each is made when it is needed.
type cueList struct {
	count int
	// at returns the workspace at the start of a cue's run. Several goroutines call it at once.
	at func(i int) workspace.Workspace
}

func (c *recallCommand) chooseCues(ws workspace.Workspace) cueList {
	isPattern := ws.Cue.HasTarget && ws.Cue.Base.Equal(ws.Selected().Sample())
	if len(ws.Cues) > 0 && ws.Origin.Saved && c.CueFiles == nil && c.From == "" {
		notify("running the workspace's " + report.Count(len(ws.Cues), "saved cue"))
	}
	switch {
	case len(ws.Cues) > 0 || isPattern:
		return cueList{ws.CueCount(), func(i int) workspace.Workspace { return ws.WithCue(ws.CueAt(i)) }}
	case ws.Origin.Saved:
		notify("running the workspace's saved cue")
	default:
		notify("starting from a random state; --cue gives your own, and the attractors command tries many")
	}
	ws.Cue.Damaged = ws.Cue.Damaged || c.Given.HasAny(settings.Cueing)
	return cueList{1, func(int) workspace.Workspace { return ws.WithCue(ws.Cue) }}
}

// checkCues refuses, before any training, what cannot be done with these cues.
func (c *recallCommand) checkCues() error {
	const tooMany = "%s holds at most %d runs, not %d; pick some with --from"
	switch {
	case workspace.IsSaved(c.cuesOut) && c.hasUnknownNodes():
		return errors.New("--cues-out: a workspace's patterns have no unknown nodes, " +
			"which a mask, a shift or fitting has left in these cues; write a .png or a .txt")
	case c.cues.count <= figure.MaxRuns:
	case c.animates():
		return fmt.Errorf(tooMany, "--out: an animation", figure.MaxRuns, c.cues.count)
	case c.plot != "":
		return fmt.Errorf(tooMany, "--plot: a figure", figure.MaxRuns, c.cues.count)
	case c.landscape != "":
		return fmt.Errorf(tooMany, "--landscape: a figure", figure.MaxRuns, c.cues.count)
	}
	return nil
}

func (c *recallCommand) hasUnknownNodes() bool {
	for i := range c.cues.count {
		if c.cues.at(i).Start().HasUnknown() {
			return true
		}
	}
	return false
}

func (c *recallCommand) noteUnusedFlags() {
	first, rule := c.cues.at(0), c.network.Rule()
	if !first.IsSeeded(rule) && !first.HasSeededCue() && experiment.RunsAlike(first.Dynamics(rule)) {
		c.noteUnused(settings.Seed.Name)
	}
	if c.asCSV && c.answers == "" && c.pictures == nil {
		c.noteUnused("trace", "reject")
	} else if c.network.Memory.Kind().CheckAnswers() != nil {
		c.noteUnused("reject")
	}
}
