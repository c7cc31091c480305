package serve

import (
	"io"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/ssh"
	"github.com/muesli/termenv"

	"example.com/hopnet/view"
)

// A screen holds the latest size of a visitor's terminal that has not been
// taken. It closes with the session's channel.
type screen chan tea.WindowSizeMsg

// watchScreen follows a terminal's size from the moment that it is asked for,
// because the library blocks on a size that nobody reads.
func (s *Server) watchScreen(emulate ssh.PtyHandler) ssh.PtyHandler {
	return func(ctx ssh.Context, session ssh.Session, pty ssh.Pty) (func() error, error) {
		if _, err := emulate(ctx, session, pty); err != nil {
			return nil, err
		}
		_, windows, _ := session.Pty()
		sizes := make(screen, 1)
		s.screens.Store(session, sizes)
		go func() {
			defer close(sizes)
			for w := range windows {
				select {
				case <-sizes:
				default:
				}
				sizes <- tea.WindowSizeMsg{Width: min(w.Width, s.window.Width), Height: min(w.Height, s.window.Height)}
			}
		}()
		return func() error {
			s.screens.Delete(session)
			return nil
		}, nil
	}
}

// An environment is a visitor's variables.
type environment []string

func (e environment) Environ() []string { return e }

func (e environment) Getenv(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// theme takes the colours from the visitor's TERM, and asks their terminal nothing.
func (e environment) theme(ascii bool) view.Theme {
	return view.NewTheme(lipgloss.NewRenderer(io.Discard, termenv.WithEnvironment(e), termenv.WithTTY(true)), ascii)
}
