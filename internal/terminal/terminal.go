// Package terminal stands between Bubble Tea and a terminal, local or remote. It finds the terminal's colours,
// translates the keys that Bubble Tea does not know, and sends only the cells that change.
package terminal

import (
	"context"
	"fmt"
	"io"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/term"

	_ "example.com/hopnet/internal/terminal/noquery" // must precede Bubble Tea's init
)

// IsTerminal reports whether a file is a terminal.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Run shows a model full-screen on this process's terminal, until it quits or ctx ends.
func Run(ctx context.Context, m tea.Model) error {
	keyboard := os.Stdin
	if !IsTerminal(keyboard) { // Patterns were piped in.
		opened, err := os.OpenFile(keyboardPath, os.O_RDWR, 0)
		if err != nil {
			return fmt.Errorf("there is no keyboard to read: %w", err)
		}
		defer opened.Close()
		keyboard = opened
	}
	keys := newPasteReader(keyboard)
	in := filteredFile{File: keyboard, reader: keys}
	out := filteredFile{File: os.Stdout, writer: NewTrimmer(os.Stdout)}
	_, err := newProgram(ctx, m, in, out, withFilter(keys, canSuspend())).Run()
	return err
}

// NewRemoteProgram makes a full-screen program for a terminal at the other end of a connection.
// It ends with ctx, must be sent the terminal's size, and can never suspend this process.
func NewRemoteProgram(ctx context.Context, m tea.Model, in io.Reader, out io.Writer, environ []string) *tea.Program {
	keys := newPasteReader(in)
	return newProgram(ctx, m, keys, NewTrimmer(out), tea.WithEnvironment(environ), withFilter(keys, false))
}

func newProgram(ctx context.Context, m tea.Model, in io.Reader, out io.Writer, more ...tea.ProgramOption) *tea.Program {
	options := []tea.ProgramOption{
		tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithAltScreen(), tea.WithoutSignalHandler(),
	}
	return tea.NewProgram(m, append(options, more...)...)
}

func withFilter(keys *pasteReader, maySuspend bool) tea.ProgramOption {
	return tea.WithFilter(func(_ tea.Model, msg tea.Msg) tea.Msg {
		if _, isSuspend := msg.(tea.SuspendMsg); isSuspend && !maySuspend {
			return nil
		}
		return keys.filter(msg)
	})
}

// A filteredFile reads or writes through a filter, and still shows Bubble Tea the terminal's descriptor,
// with which it sets raw mode and finds the size.
type filteredFile struct {
	*os.File
	reader io.Reader
	writer io.Writer
}

func (f filteredFile) Read(p []byte) (int, error)  { return f.reader.Read(p) }
func (f filteredFile) Write(p []byte) (int, error) { return f.writer.Write(p) }

// WriteString hides the file's own, which io.WriteString would prefer to Write.
func (f filteredFile) WriteString(s string) (int, error) { return io.WriteString(f.writer, s) }
