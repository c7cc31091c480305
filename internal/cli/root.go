// Package cli is the command line: a file a command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
)

// version is set by a release build.
var version = ""

// The exit statuses.
const (
	exitDone        = 0
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// A usageError is a command line that cannot be right, whatever the files hold.
type usageError struct{ error }

// A failure is any other error from a command. Cobra's own errors are all of usage.
type failure struct{ error }

var errInterrupted = errors.New("interrupted; the results are partial")

// clashingFlags matches cobra's long way of saying that two flags exclude each other.
var clashingFlags = regexp.MustCompile(`^if any flags in the group \[(\S+) (\S+)\].*`)

// Main runs the command line and returns the exit status.
func Main() int {
	cmd, err := newRoot().ExecuteC()
	if err == nil {
		return exitDone
	}
	failed, isFailure := errors.AsType[failure](err)
	if !isFailure {
		message := clashingFlags.ReplaceAllString(err.Error(), "give --$1 or --$2, not both")
		notify(fmt.Sprintf("%s; see %s --help", message, cmd.CommandPath()))
		return exitUsage
	}
	if errors.Is(failed.error, atomicfile.ErrExists) {
		err = fmt.Errorf("%w; pass --force to replace it", err)
	}
	if notify(err.Error()); errors.Is(failed.error, errInterrupted) {
		return exitInterrupted
	}
	return exitFailure
}

// run adapts a command's work to cobra.
func run(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := work(cmd.Context(), args)
		if _, isUsage := errors.AsType[usageError](err); err == nil || isUsage {
			return err
		}
		return failure{err}
	}
}

// untilSignal returns a context that ends when the user or the system asks the program to stop.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// notify writes notices to standard error, a line each.
func notify(notices ...string) {
	for _, notice := range notices {
		if notice != "" {
			fmt.Fprintln(os.Stderr, "hopnet: "+patterns.Printable(notice))
		}
	}
}

func newRoot() *cobra.Command {
	root := newWorkbench(model.Workbench)
	root.Version, root.SilenceErrors, root.SilenceUsage = buildVersion(), true, true
	root.AddCommand(newRecall(), newInspect(), newConvert(), newSweep(), newAttractors(),
		newWorkbench(model.Tour), newWorkbench(model.Demo), newServe())
	root.SuggestionsMinimumDistance = 2
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || len(args[0]) < 4 || strings.ContainsAny(args[0], "./") {
			return nil
		}
		similar := cmd.SuggestionsFor(args[0])
		if _, err := os.Stat(args[0]); err != nil && len(similar) > 0 {
			return fmt.Errorf("there is no command or file called %q; the nearest command is %s", args[0], similar[0])
		}
		return nil
	}
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsagesWrapped 100"))
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return strings.Trim(info.Main.Version, "()")
	}
	return version
}

func init() {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // A double click opens the workbench.
}
