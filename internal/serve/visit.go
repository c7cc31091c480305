package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/ssh"

	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
)

// visit runs one session, and tells the visitor why if it cannot.
func (s *Server) visit(ctx context.Context, session ssh.Session) {
	defer s.survive()
	c := s.connectionOf(session.Context())
	if c == nil {
		return
	}
	log, began := s.config.Log.With("from", session.RemoteAddr().String(), "user", session.User()), time.Now()
	log.Info("arrived")
	err := s.host(ctx, session, c)
	log.Info("left", "after", time.Since(began).Round(time.Second))
	if err != nil {
		log.Warn("turned away", "reason", err)
		fmt.Fprintln(c.impatient(session.Stderr()), "hopnet:", err)
		_ = session.Exit(1) // It fails only if the visitor has gone.
	}
}

func (s *Server) host(serving context.Context, session ssh.Session, c *connection) error {
	config := model.Config{Workspace: s.config.Workspace, Network: s.config.Network, Visitor: &s.config.Visitor}
	ascii := s.config.ASCII
	for _, word := range session.Command() {
		switch mode := model.Mode(word); {
		case mode == model.Tour || mode == model.Demo:
			config.Mode = mode
		case word == "ascii":
			ascii = true
		default:
			return errors.New("this server runs no commands; connect with ssh -t and no command, or with tour, demo or ascii")
		}
	}
	sizes, hasScreen := s.screens.Load(session)
	if !hasScreen {
		return errors.New("the workbench needs a terminal; connect with ssh -t")
	}
	if !s.seats.TryAcquire(1) {
		return fmt.Errorf("the server is full, at its limit of %d; try again in a while", s.config.Connections)
	}
	defer s.seats.Release(1)
	c.count(1)
	defer c.count(-1)

	ctx, cancel := context.WithCancel(serving)
	defer cancel()
	env, out := environment(session.Environ()), c.impatient(session)
	config.Theme = env.theme(ascii)
	m := model.New(ctx, config)
	program := terminal.NewProgram(ctx, s.wrap(m), out, tea.WithInput(session), tea.WithEnvironment(env))
	go func() {
		defer cancel()
		for size := range sizes.(screen) {
			program.Send(size)
		}
	}()
	_, err := program.Run()
	return s.seeOff(serving, out, m.Ending(), err)
}

// seeOff hands over any unsaved drawings, and says why the visit ended unless the visitor ended it.
func (s *Server) seeOff(serving context.Context, out io.Writer, ending model.Ending, err error) error {
	if ending.Unsaved != nil {
		fmt.Fprint(out, "// Your drawings. Copy them into a .txt file to keep them.\n\n")
		_ = patterns.WriteText(out, ending.Unsaved.Set) // It fails only if the visitor has gone.
	}
	switch {
	case serving.Err() != nil:
		fmt.Fprintln(out, "hopnet: the server is shutting down")
	case ending.Idle:
		fmt.Fprintf(out, "hopnet: closed after %v idle; connect again to go on\n", s.config.Visitor.Idle)
	case errors.Is(err, tea.ErrProgramPanic):
		return errors.New("the workbench failed; connect again")
	}
	return nil
}
