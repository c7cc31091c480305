package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sync/semaphore"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
)

// A Server is listening, and serves once it is told to.
type Server struct {
	config    Config
	maxWindow patterns.Shape
	listener  net.Listener
	ssh       *ssh.Server
	// keys is nil if anyone is admitted.
	keys keySet
	// shelves is nil if nothing is kept.
	shelves *shelf.Store
	// There are more connectionSlots than visitSlots, so that a late visitor can be told that the server is full.
	visitSlots, connectionSlots *semaphore.Weighted
	// connections maps each ssh.Context to its *connection.
	connections sync.Map
	// windows maps each ssh.Session that has a terminal to its windowSizes.
	windows sync.Map
	// wrap stands between a model and its program. Tests use it to plant a fault.
	wrap func(*model.Model) tea.Model
}

// Listen checks the configuration, loads the keys and opens the port.
func Listen(config Config) (*Server, error) {
	err := config.Check()
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:          config,
		visitSlots:      semaphore.NewWeighted(int64(config.Connections)),
		connectionSlots: semaphore.NewWeighted(2*int64(config.Connections) + 8),
		wrap:            func(m *model.Model) tea.Model { return m },
	}
	s.maxWindow, _ = patterns.ParseShape(config.Window) // Check has passed it.
	s.ssh, err = s.newSSHServer()
	if err != nil {
		return nil, err
	}
	if config.Keep != "" {
		s.shelves, err = shelf.Open(config.Keep, config.Shelves)
		if err != nil {
			return nil, fmt.Errorf("--keep: %w; name a folder that can be written", files.Error(config.Keep, err))
		}
	}
	s.listener, err = net.Listen("tcp", config.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w; choose another address", err)
	}
	return s, nil
}

func (s *Server) newSSHServer() (*ssh.Server, error) {
	server := &ssh.Server{
		ConnCallback: s.admit,
		// Sessions are the only kind of channel, so nothing can be forwarded.
		ChannelHandlers:   map[string]ssh.ChannelHandler{"session": s.openChannel},
		SubsystemHandlers: map[string]ssh.SubsystemHandler{"sftp": s.fetch},
		// A client tries its keys first. One that has none gets in by answering no questions.
		PublicKeyHandler:           func(ssh.Context, ssh.PublicKey) bool { return true },
		KeyboardInteractiveHandler: func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true },
		ConnectionFailedCallback: func(conn net.Conn, err error) {
			s.config.Log.Info("refused", "from", conn.RemoteAddr().String(), "reason", err)
		},
	}
	if err := server.SetOption(ssh.EmulatePty()); err != nil {
		return nil, err
	}
	server.PtyHandler = s.watchWindow(server.PtyHandler)
	if s.config.AuthorizedKeys != "" {
		keys, err := readAuthorizedKeys(s.config.AuthorizedKeys)
		if err != nil {
			return nil, err
		}
		s.keys, server.KeyboardInteractiveHandler = keys, nil
		server.PublicKeyHandler = func(_ ssh.Context, key ssh.PublicKey) bool { return keys.contains(key) }
		server.PtyCallback = func(ctx ssh.Context, _ ssh.Pty) bool { return !keys.deniesTerminal(ctx) }
	}
	key, err := hostKey(s.config.HostKey)
	if err == nil {
		err = server.SetOption(ssh.HostKeyPEM(key))
	}
	if err != nil {
		return nil, fmt.Errorf("--host-key: %w", files.Error(s.config.HostKey, err))
	}
	return server, nil
}

func (s *Server) address() (host, port string) {
	host, port, _ = net.SplitHostPort(s.listener.Addr().String())
	if name, err := os.Hostname(); err == nil && net.ParseIP(host).IsUnspecified() {
		host = name
	}
	return host, port
}

// Command returns what a visitor types.
func (s *Server) Command() string {
	host, port := s.address()
	return "ssh -p " + port + " " + host
}

// fetchCommand returns what a visitor types to copy a file from their shelf.
func (s *Server) fetchCommand(name string) string {
	host, port := s.address()
	return "scp -P " + port + " " + net.JoinHostPort(host, name) + " ."
}

// Presenter returns the workbench that visitors follow, which is for this machine's own terminal.
func (s *Server) Presenter() model.Config {
	config := model.Config{
		Config: session.Config{Workspace: s.config.Workspace},
		Scenes: s.config.Scenes, Presentation: s.config.Presentation,
		Notices: []string{
			"to follow:  " + s.Command() + " -t follow",
			"the host key is " + s.Fingerprint(),
		},
	}
	if len(config.Scenes) > 0 {
		config.Mode = model.Tour
	}
	return config
}

// Fingerprint returns the host key as ssh shows it on a first visit.
func (s *Server) Fingerprint() string {
	return gossh.FingerprintSHA256(s.ssh.HostSigners[0].PublicKey())
}

// Serve admits visitors until ctx ends. It then restores their screens, and closes their connections.
func (s *Server) Serve(ctx context.Context) error {
	const grace = 2 * time.Second
	s.ssh.Handler = func(session ssh.Session) { s.visit(ctx, session) }
	s.config.Log.Info("listening", "address", s.listener.Addr().String())
	if s.shelves != nil {
		go s.shelves.TidyUntil(ctx)
	}
	stop := context.AfterFunc(ctx, func() { _ = s.listener.Close() })
	defer stop()
	err := s.ssh.Serve(s.listener)
	if errors.Is(err, net.ErrClosed) {
		err = nil
	}
	leaving, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = s.ssh.Shutdown(leaving) // Whoever has not left by then is cut off.
	for _, c := range s.connections.Range {
		_ = c.(*connection).Close()
	}
	// A visit keeps its work as it ends, and only then frees its slot.
	closing, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = s.visitSlots.Acquire(closing, int64(s.config.Connections))
	s.config.Log.Info("stopped")
	return err
}
