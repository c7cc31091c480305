package serve

import (
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/ssh"
)

// windowSizes holds the latest size of a visitor's terminal that has not been taken.
// It closes with the session's channel.
type windowSizes chan tea.WindowSizeMsg

// watchWindow follows a terminal's size from the moment that it is asked for,
// because the library blocks on a size that nobody reads.
func (s *Server) watchWindow(emulate ssh.PtyHandler) ssh.PtyHandler {
	return func(ctx ssh.Context, session ssh.Session, pty ssh.Pty) (func() error, error) {
		if _, err := emulate(ctx, session, pty); err != nil {
			return nil, err
		}
		_, windows, _ := session.Pty()
		sizes := make(windowSizes, 1)
		s.windows.Store(session, sizes)
		go s.forwardSizes(windows, sizes)
		return func() error {
			s.windows.Delete(session)
			return nil
		}, nil
	}
}

func (s *Server) forwardSizes(windows <-chan ssh.Window, sizes windowSizes) {
	defer close(sizes)
	for w := range windows {
		select {
		case <-sizes: // It is out of date.
		default:
		}
		sizes <- tea.WindowSizeMsg{Width: min(w.Width, s.maxWindow.Width), Height: min(w.Height, s.maxWindow.Height)}
	}
}
