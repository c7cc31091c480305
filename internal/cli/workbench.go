package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hopnet/internal/rescue"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A showFunc runs the workbench. The source tells how it was asked for.
type showFunc func(ctx context.Context, s *source, config model.Config) error

func newWorkbench(show showFunc) *cobra.Command {
	cmd := &cobra.Command{
		Use: "hopnet [SOURCE...]",
		Long: "hopnet is a Hopfield-network workbench. It stores patterns, and shows a noisy one\n" +
			"coming back one node at a time, beside the weights and the falling energy.",
		Example: `  hopnet                            the workbench; press Space
  hopnet tour                       learn what a Hopfield net is, in ten minutes
  hopnet icons --noise 35%          larger pictures
  hopnet scans/ --cue smudged.png   your own
  hopnet recall classic --json      no screen`,
	}
	s := newSource(cmd)
	s.addCueFlags(cmd)
	cmd.RunE = run(func(ctx context.Context, args []string) error {
		return s.startWorkbench(ctx, show, model.Workbench, args)
	})
	return cmd
}

func newTour(show showFunc) *cobra.Command {
	cmd := &cobra.Command{
		Use: "tour [LESSON | WORKSPACE... | FOLDER]", Short: "Learn Hopfield nets in short lessons, or give your own",
		Long: "Tour leads through the lessons, from the first or from the one with that number.\n" +
			"Given saved workspaces, or a folder of them, it steps through those as scenes.",
		Example: `  hopnet tour
  hopnet tour 7
  hopnet tour lecture/`,
	}
	s := &source{flags: cmd.Flags()}
	addASCIIFlag(cmd, &s.ascii)
	cmd.RunE = run(func(ctx context.Context, args []string) (err error) {
		config := model.Config{Mode: model.Tour}
		if number, notNumber := strconv.Atoi(strings.Join(args, " ")); notNumber == nil {
			if err := config.BeginAt(number); err != nil {
				return usageError{err}
			}
			args = nil
		}
		config.Scenes, err = workspace.OpenScenes(ctx, args)
		if err != nil {
			return err
		}
		config.Workspace, _, err = s.load(nil)
		if err != nil {
			return err
		}
		return show(ctx, s, config)
	})
	return cmd
}

func newDemo(show showFunc) *cobra.Command {
	cmd := &cobra.Command{
		Use: "demo [SOURCE...]", Short: "Play a captioned loop until a key is pressed",
		Long: "Demo plays a captioned loop until a key is pressed. Alone, it shows the built-in\n" +
			"scenes. With a source or a setting, it shows those patterns coming back.",
		Example: `  hopnet demo
  hopnet demo scans/`,
	}
	s := newSource(cmd)
	cmd.RunE = run(func(ctx context.Context, args []string) error {
		isOwn := len(args) > 0
		cmd.Flags().Visit(func(flag *pflag.Flag) { isOwn = isOwn || flag.Name != "ascii" })
		if isOwn {
			return s.startWorkbench(ctx, show, model.OwnDemo, args)
		}
		return s.startWorkbench(ctx, show, model.Demo, nil)
	})
	return cmd
}

func (s *source) startWorkbench(ctx context.Context, show showFunc, mode model.Mode, args []string) error {
	ws, notices, err := s.load(args)
	if err != nil {
		return err
	}
	if err := s.refuseIgnored(ws, ws.Settings.Rule); err != nil {
		return err
	}
	if mode == model.OwnDemo && !ws.HasPatterns() {
		return usageError{errors.New("--weights alone gives no patterns to show; name a source too")}
	}
	return show(ctx, s, model.Config{Config: session.Config{Workspace: ws}, Notices: notices, Mode: mode})
}

func (s *source) hasTerminal() bool {
	hasKeyboard := terminal.IsTerminal(os.Stdin) || slices.Contains(slices.Concat(s.Sources, s.CueFiles), "-")
	return hasKeyboard && terminal.IsTerminal(os.Stdout)
}

// showWorkbench runs the workbench on this process's terminal.
func showWorkbench(ctx context.Context, s *source, config model.Config) error {
	if !s.hasTerminal() {
		return usageError{errors.New("the workbench needs a terminal; without one, use hopnet recall")}
	}
	config.Theme = view.NewTheme(terminal.Renderer(os.Stdout), s.ascii)
	if dir, err := workspace.ConfigDir(); err == nil {
		config.Rescue = rescue.NewStore(dir)
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	m := model.New(ctx, config)
	err := terminal.Run(ctx, m)
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		err = nil
	}
	return errors.Join(err, reportDrawings(m.Close()))
}

// reportDrawings says where unsaved drawings are or, if they could not be kept, prints them.
func reportDrawings(ending session.Departure) error {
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
