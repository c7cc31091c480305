package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/view"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func rendererFor(file *os.File) *lipgloss.Renderer {
	return lipgloss.NewRenderer(file, termenv.WithTTY(isTerminal(file)))
}

// A document is readable output, gathered so that it is written at once.
type document struct {
	theme view.Theme
	width int
	parts []string
}

func (s *source) newDocument() *document {
	d := &document{theme: view.NewTheme(rendererFor(os.Stdout), s.ascii), width: 80}
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		d.width = min(max(width, 40), 120)
	}
	return d
}

func (d *document) add(lines ...view.Line) {
	d.parts = append(d.parts, view.Lines(lines).Render(d.theme))
}

func (d *document) draw(height int, drawer view.Drawer) {
	d.parts = append(d.parts, view.Render(d.theme, d.width, height, drawer))
}

// gallery adds pictures, two or more to a row.
func (d *document) gallery(tiles []view.Tile, leastWidth int) {
	d.parts = append(d.parts, view.GalleryOf(tiles, leastWidth).Render(d.theme, d.width, (d.width-3)/2))
}

func (d *document) print() error {
	_, err := fmt.Println(strings.Join(d.parts, "\n\n"))
	return err
}

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print one JSON object")
}

func addForceFlag(cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVar(force, "force", false, "replace a file that exists")
}

func printJSON(object any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}

// orNull makes NaN a JSON null.
func orNull(value float64) *float64 {
	if math.IsNaN(value) {
		return nil
	}
	return &value
}

// A progressBar shows on a terminal's standard error, once the work has proved slow.
type progressBar struct {
	done          atomic.Uint64 // the bits of a float64
	stop, stopped chan struct{}
}

func (s *source) startProgress(label string) *progressBar {
	p := &progressBar{stop: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(p.stopped)
		if !isTerminal(os.Stderr) {
			return
		}
		bar := progress.New(progress.WithSolidFill("32"), progress.WithWidth(28), progress.WithColorProfile(rendererFor(os.Stderr).ColorProfile()))
		if s.ascii {
			bar.Full, bar.Empty = '#', '.'
		}
		for erase := ""; ; erase = "\r" + ansi.EraseLineRight {
			select {
			case <-p.stop:
				fmt.Fprint(os.Stderr, erase)
				return
			case <-time.After(200 * time.Millisecond):
				fmt.Fprint(os.Stderr, "\r", label, " ", bar.ViewAs(math.Float64frombits(p.done.Load())))
			}
		}
	}()
	return p
}

func (p *progressBar) set(done float64) { p.done.Store(math.Float64bits(done)) }

func (p *progressBar) finish() {
	close(p.stop)
	<-p.stopped
}

// netJSON opens the object of every command that trains one network.
type netJSON struct {
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Rule   hopfield.Rule `json:"rule"`
}

func describeNet(n *network.Network) netJSON {
	return netJSON{n.Set.Shape.Width, n.Set.Shape.Height, n.Rule()}
}

func heading(n *network.Network) view.Line {
	return view.Say(view.Strong, fmt.Sprintf("%s of %v, stored by %s", report.Count(len(n.States), "pattern"), n.Set.Shape, n.Rule()))
}

// checkOut reports, before any work, why an output file cannot be written. The path may be "".
func checkOut(path string, force, knownFormat bool, formats string) error {
	switch {
	case path == "":
		return nil
	case !knownFormat:
		return fmt.Errorf("%s: the extension picks the format; use %s", path, formats)
	}
	return atomicfile.Check(path, force)
}
