package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// notify writes notices to standard error, a line each.
func notify(notices ...string) {
	for _, notice := range notices {
		if notice != "" {
			fmt.Fprintln(os.Stderr, "hopnet: "+plaintext.Printable(notice))
		}
	}
}

// printer lays text out for standard output, within the width of its terminal if it has one.
func (s *source) printer() report.Printer {
	p := report.Printer{Theme: view.NewTheme(terminal.Renderer(os.Stdout), s.ascii), Width: 80}
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		p.Width = min(max(width, 40), 120)
	}
	return p
}

func printText(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

// checkOut reports, before any work, why an output file cannot be written. The path may be "".
func checkOut(path string, force, knownFormat bool, formats string) error {
	switch {
	case path == "":
		return nil
	case !knownFormat:
		return usageError{fmt.Errorf("%s: the extension picks the format; use %s", path, formats)}
	}
	return atomicfile.Check(path, force)
}

// checkSave is [checkOut] for a file of patterns or a workspace.
func checkSave(path string, force bool) error {
	return checkOut(path, force, workspace.CheckFormat(path) == nil, saveFormats())
}

// checkFigure is [checkOut] for a figure.
func checkFigure(path string, force bool) error {
	return checkOut(path, force, figure.CanPlot(files.Extension(path)), figure.PlotFormats)
}

// saveFormats names the extensions that [save] knows, and any more.
func saveFormats(more ...string) string {
	all := slices.Concat(patterns.WrittenExtensions(), []string{workspace.Extension}, more)
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

var errNotWritten = errors.New("interrupted; the file was not written")

// writeFile writes a whole file or none of it, even if the program is told to stop.
func writeFile(ctx context.Context, path string, force bool, content func(io.Writer) error) error {
	return stoppable(ctx, path, func(ctx context.Context) error { return atomicfile.Write(ctx, path, force, content) })
}

// save is [writeFile] for a workspace, or its patterns.
func save(ctx context.Context, ws workspace.Workspace, path string, force bool) error {
	err := stoppable(ctx, path, func(ctx context.Context) error { return ws.Save(ctx, path, force) })
	if err == nil {
		notify(report.PartsLost(ws, path))
	}
	return err
}

// stoppable turns a signal into the end of a write's context, so that the write can remove its draft.
func stoppable(ctx context.Context, path string, write func(ctx context.Context) error) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	err := write(ctx)
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("%s: %w", path, errNotWritten)
	}
	return err
}

// A stream writes to standard output piece by piece, until the first error.
type stream struct{ err error }

// write takes a piece with the error from making it.
func (s *stream) write(piece []byte, err error) {
	s.err = cmp.Or(s.err, err)
	if s.err == nil && len(piece) > 0 {
		_, s.err = os.Stdout.Write(piece)
	}
}

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print one JSON object")
}

func addForceFlag(cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVar(force, "force", false, "replace a file that exists")
}

// resultFlags are those of a command that can print its result in three forms, and draw it.
type resultFlags struct {
	plot                 string
	asCSV, asJSON, force bool
}

func (f *resultFlags) addPlotFlag(cmd *cobra.Command, subject string) {
	cmd.Flags().StringVar(&f.plot, "plot", "", "draw "+subject+" in this `file`: "+figure.PlotFormats)
}

func (f *resultFlags) addFormatFlags(cmd *cobra.Command, csvHelp string) {
	addForceFlag(cmd, &f.force)
	cmd.Flags().BoolVar(&f.asCSV, "csv", false, csvHelp)
	addJSONFlag(cmd, &f.asJSON)
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
}

func (f *resultFlags) checkPlot() error { return checkFigure(f.plot, f.force) }

// writePlot writes the file of --plot, if there is one. Draw gets its extension.
func (f *resultFlags) writePlot(ctx context.Context, draw func(w io.Writer, format string) error) error {
	if f.plot == "" {
		return nil
	}
	return writeFile(ctx, f.plot, f.force, func(w io.Writer) error { return draw(w, files.Extension(f.plot)) })
}
