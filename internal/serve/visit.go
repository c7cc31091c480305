package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/ssh"

	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// visit runs one session, and tells the visitor why if it cannot.
func (s *Server) visit(ctx context.Context, client ssh.Session) {
	purpose := cmp.Or(plaintext.Printable(fmt.Sprintf("%.40s", client.RawCommand())), "workbench")
	s.attend(client, purpose, func(c *connection) error { return s.runWorkbench(ctx, client, c) })
}

// attend logs a session, and tells the visitor of any error that ends it.
func (s *Server) attend(client ssh.Session, purpose string, serve func(*connection) error) {
	defer s.recoverPanic()
	c := s.connectionOf(client.Context())
	if c == nil {
		return
	}
	log, began := s.logOf(client), time.Now()
	log.Info("arrived", "for", purpose)
	defer func() { log.Info("left", "after", time.Since(began).Round(time.Second)) }()
	if err := serve(c); err != nil {
		log.Warn("turned away", "reason", err)
		fmt.Fprintln(c.withWriteTimeout(client.Stderr()), "hopnet:", err)
		_ = client.Exit(1) // It fails only if the visitor has gone.
	}
}

func (s *Server) logOf(client ssh.Session) *slog.Logger {
	name := s.keys.nameOf(client.Context())
	return s.config.Log.With("visitor", name, "from", client.RemoteAddr().String(), "user", client.User())
}

// shelfOf returns a visitor's shelf, or says why they have none.
func (s *Server) shelfOf(client ssh.Session) (*shelf.Shelf, error) {
	key := provenKey(client.Context())
	switch {
	case s.shelves == nil:
		return nil, errors.New("nothing is kept on this server")
	case key == nil:
		return nil, errors.New("nothing is kept without an SSH key; ssh-keygen makes one")
	}
	return s.shelves.Of(key.Marshal()), nil
}

// configure sets a workbench up as a visitor's command asks.
func (s *Server) configure(client ssh.Session) (model.Config, error) {
	visitor := &session.Visitor{
		Limits: &s.config.Visitor, Shared: s.config.shared, FetchCommand: s.fetchCommand, Log: s.logOf(client),
	}
	config := model.Config{
		Config: session.Config{Workspace: s.config.Workspace, Visitor: visitor},
		Mode:   model.Resume, Scenes: s.config.Scenes, Presentation: s.config.Presentation,
	}
	var err error
	if visitor.Shelf, err = s.shelfOf(client); err != nil {
		config.Notices = []string{err.Error()}
	}
	ascii := s.config.ASCII
	for _, word := range client.Command() {
		number, notNumber := strconv.Atoi(word)
		switch mode := model.Mode(word); {
		case mode == model.Follow && config.Presentation == nil:
			return config, errors.New("nobody is presenting here; connect with no command")
		case mode == model.Tour || mode == model.Demo || mode == model.Follow || mode == model.Afresh:
			config.Mode = mode
		case word == "ascii":
			ascii = true
		case word == "scp":
			return config, errors.New("this server speaks only SFTP; use scp -s, or sftp")
		case config.Mode == model.Tour && notNumber == nil:
			if err := config.BeginAt(number); err != nil {
				return config, err
			}
		default:
			return config, errors.New("this server runs no commands; " +
				"connect with ssh -t and no command, or with follow, afresh, tour, demo or ascii")
		}
	}
	config.Theme = view.NewTheme(terminal.RemoteRenderer(client.Environ()), ascii)
	return config, nil
}

func (s *Server) runWorkbench(serving context.Context, client ssh.Session, c *connection) error {
	config, err := s.configure(client)
	if err != nil {
		return err
	}
	if s.keys.deniesTerminal(client.Context()) {
		return errors.New("the workbench needs a terminal, and your key may have none; ask for pty among its options")
	}
	sizes, hasTerminal := s.windows.Load(client)
	if !hasTerminal {
		return errors.New("the workbench needs a terminal; connect with ssh -t")
	}
	if !s.visitSlots.TryAcquire(1) {
		return fmt.Errorf("the server is full, at its limit of %d; try again in a while", s.config.Connections)
	}
	defer s.visitSlots.Release(1)
	c.addVisits(1)
	defer c.addVisits(-1)

	ctx, cancel := context.WithCancel(serving)
	defer cancel()
	out := c.withWriteTimeout(client)
	config.AwaitScreen = func() { // A client answers a request only once it has all that was sent before.
		defer c.closeIfStalled()()
		_, _ = client.SendRequest("keepalive@openssh.com", true, nil)
	}
	m := model.New(ctx, config)
	program := terminal.NewRemoteProgram(ctx, s.wrap(m), client, out, client.Environ())
	go func() {
		defer cancel()
		for size := range sizes.(windowSizes) {
			program.Send(size)
		}
	}()
	_, err = program.Run()
	return s.printExitMessage(serving, out, m.Close(), err)
}

// printExitMessage hands over any unsaved drawings, and says why the visit ended unless the visitor ended it.
func (s *Server) printExitMessage(serving context.Context, out io.Writer, ending session.Departure, err error) error {
	if ending.Unsaved != nil {
		fmt.Fprint(out, "// Your drawings. Copy them into a .txt file to keep them.\n\n")
		_ = patterns.WriteText(out, ending.Unsaved.Set) // It fails only if the visitor has gone.
	}
	if ending.IsKept {
		fmt.Fprintln(out, "hopnet: your work is kept for your next visit")
	} else if ending.RescueErr != nil {
		fmt.Fprintln(out, "hopnet: your last changes were not kept:", ending.RescueErr)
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
