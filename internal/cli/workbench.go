package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/spf13/cobra"

	"example.com/hopnet/internal/rescue"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

func newWorkbench(mode model.Mode) *cobra.Command {
	cmd := map[model.Mode]*cobra.Command{
		model.Workbench: {
			Use: "hopnet [SOURCE...]",
			Long: "hopnet is a Hopfield-network workbench. It stores patterns, and shows a noisy one\n" +
				"coming back one node at a time, beside the weights and the falling energy.",
			Example: `  hopnet                            the workbench; press Space
  hopnet tour                       learn what a Hopfield net is, in ten minutes
  hopnet icons --noise 35%          larger pictures
  hopnet scans/ --cue smudged.png   your own
  hopnet recall classic --json      no screen`,
		},
		model.Tour: {Use: "tour", Short: "Learn Hopfield nets in eight short lessons", Args: cobra.NoArgs},
		model.Demo: {Use: "demo", Short: "Play a captioned loop until a key is pressed", Args: cobra.NoArgs},
	}[mode]
	s := &source{}
	if mode == model.Workbench {
		s = newSource(cmd)
		s.addCueFlags(cmd)
	} else {
		addASCIIFlag(cmd, &s.ascii)
	}
	cmd.RunE = run(func(ctx context.Context, args []string) error { return runWorkbench(ctx, s, mode, args) })
	return cmd
}

func runWorkbench(ctx context.Context, s *source, mode model.Mode, args []string) error {
	ws, notices, err := s.load(args)
	if err == nil {
		err = s.refuseIgnored(ws, ws.Settings.Rule)
	}
	if err != nil {
		return err
	}
	if !isTerminal(os.Stdout) || !isTerminal(os.Stdin) && !slices.Contains(slices.Concat(args, s.CueFiles), "-") {
		return usageError{errors.New("the workbench needs a terminal; without one, use hopnet recall")}
	}
	config := model.Config{Notices: notices, Mode: mode, Theme: view.NewTheme(terminal.Renderer(os.Stdout), s.ascii)}
	config.Workspace = ws
	if dir, err := workspace.ConfigDir(); err == nil {
		config.Rescue = rescue.NewStore(dir)
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	m := model.New(ctx, config)
	err = terminal.Run(ctx, m)
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		err = nil
	}
	return errors.Join(err, tellOfDrawings(m.Close()))
}

// tellOfDrawings says where unsaved drawings are or, if they could not be kept, prints them.
func tellOfDrawings(ending session.Ending) error {
	switch {
	case ending.Unsaved == nil:
		return nil
	case ending.RescuePath != "":
		notify("your unsaved drawings will be offered at the next start; they are in " + ending.RescuePath)
		return nil
	}
	return errors.Join(errors.New("the drawings could not be kept, so they are printed above"), ending.RescueErr,
		patterns.WriteText(os.Stdout, ending.Unsaved.Set))
}
