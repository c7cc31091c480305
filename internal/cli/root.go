// Package cli is the command line. Each command has a file, or a few that start with its name.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/terminal"
)

// version is set by a release build.
var version = ""

// The exit statuses. The last two are what a shell reports for SIGINT and SIGPIPE.
const (
	exitDone        = 0
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitBrokenPipe  = 141
)

// A usageError is a fault in the command line itself, such as a value that a flag does not take.
type usageError struct{ error }

// A failure is any other error from a command. Cobra's own errors are all of usage.
type failure struct{ error }

var errInterrupted = errors.New("interrupted; the results are partial")

// clashingFlags matches cobra's long way of saying that two flags exclude each other.
var clashingFlags = regexp.MustCompile(`^if any flags in the group \[(\S+) (\S+)\].*`)

// Main runs the command line and returns the exit status.
func Main() int { return execute(newRoot()) }

func execute(root *cobra.Command) int {
	defer terminal.EnableEscapeCodes()()
	surviveBrokenPipes()
	cmd, err := root.ExecuteC()
	if err == nil {
		return exitDone
	}
	failed, isFailure := errors.AsType[failure](err)
	switch {
	case !isFailure:
		message := clashingFlags.ReplaceAllString(err.Error(), "give --$1 or --$2, not both")
		notify(fmt.Sprintf("%s; see %s --help", message, cmd.CommandPath()))
		return exitUsage
	case isBrokenPipe(failed.error):
		return exitBrokenPipe
	case errors.Is(failed.error, errInterrupted), errors.Is(failed.error, errNotWritten):
		notify(err.Error())
		return exitInterrupted
	case errors.Is(failed.error, atomicfile.ErrExists):
		notify(err.Error() + "; pass --force to replace it")
	default:
		notify(err.Error())
	}
	return exitFailure
}

// run adapts a command's work to cobra. First it makes sure that no flag is dropped without a word.
func run(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		sources, err := reviewCommandLine(cmd, args)
		if err != nil {
			return usageError{err}
		}
		err = work(cmd.Context(), sources)
		if _, isUsage := errors.AsType[usageError](err); err == nil || isUsage {
			return err
		}
		return failure{err}
	}
}

func newRoot() *cobra.Command { return newRootWith(showWorkbench, listenAndServe) }

// newRootWith takes the last steps of the commands that need a terminal or a port, so that tests can do without.
func newRootWith(show showFunc, serve serveFunc) *cobra.Command {
	root := newWorkbench(show)
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.AddCommand(
		newRecall(),
		newEvaluate(),
		newInspect(),
		newConvert(),
		newSweep(),
		newAttractors(),
		newSolve(show),
		newTour(show),
		newDemo(show),
		newServe(serve),
	)
	root.SuggestionsMinimumDistance = 2
	root.Args = refuseMisspeltCommand
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsagesWrapped 100"))
	return root
}

// refuseMisspeltCommand catches a first argument that would otherwise be reported as a missing file.
func refuseMisspeltCommand(cmd *cobra.Command, args []string) error {
	couldBeCommand := len(args) > 0 && len(args[0]) >= 4 && !strings.ContainsAny(args[0], "./")
	if !couldBeCommand {
		return nil
	}
	similar := cmd.SuggestionsFor(args[0])
	if _, err := os.Stat(args[0]); err != nil && len(similar) > 0 {
		return fmt.Errorf("there is no command or file called %q; the nearest command is %s", args[0], similar[0])
	}
	return nil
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
