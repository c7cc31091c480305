// Package terminal runs a Bubble Tea program, and sends only the cells that change.
package terminal

import (
	"context"
	"io"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	_ "example.com/hopnet/internal/terminal/noquery" // must precede Bubble Tea's init
)

// NewProgram makes a full-screen program that ends with ctx.
func NewProgram(ctx context.Context, m tea.Model, out io.Writer, options ...tea.ProgramOption) *tea.Program {
	var trimmed io.Writer = NewTrimmer(out)
	if file, ok := out.(*os.File); ok {
		trimmed = trimmedFile{file, trimmed}
	}
	return tea.NewProgram(m, append(options,
		tea.WithContext(ctx), tea.WithOutput(trimmed), tea.WithAltScreen(), tea.WithoutSignalHandler())...)
}

// A trimmedFile still shows Bubble Tea the terminal's descriptor, from which it takes the size.
type trimmedFile struct {
	*os.File
	trimmed io.Writer
}

func (f trimmedFile) Write(p []byte) (int, error) { return f.trimmed.Write(p) }
