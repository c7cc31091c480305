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
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sync/semaphore"

	"example.com/hopnet/model"
	"example.com/hopnet/patterns"
)

// A Server is listening, and serves once it is told to.
type Server struct {
	config   Config
	window   patterns.Shape
	listener net.Listener
	ssh      *ssh.Server
	// seats are for sessions. doors are for connections, and more, so that a late visitor can be told why not.
	seats, doors *semaphore.Weighted
	// connections maps each ssh.Context to its *connection, and screens each ssh.Session with a terminal to its screen.
	connections, screens sync.Map
	// wrap stands between a model and its program. Tests use it to plant a fault.
	wrap func(*model.Model) tea.Model
}

// Listen checks the configuration, loads the keys and opens the port.
func Listen(config Config) (*Server, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.Visitor.Turns, config.Visitor.TrainingTurns = semaphore.NewWeighted(int64(config.Jobs)), semaphore.NewWeighted(int64(config.Jobs))
	s := &Server{
		config: config, wrap: func(m *model.Model) tea.Model { return m },
		seats: semaphore.NewWeighted(int64(config.Connections)), doors: semaphore.NewWeighted(2*int64(config.Connections) + 8),
	}
	s.window, _ = patterns.ParseShape(config.Window) // Check has passed it.
	options := []ssh.Option{ssh.EmulatePty(), ssh.WrapConn(s.admit)}
	if config.AuthorizedKeys != "" {
		keys, err := authorizedKeys(config.AuthorizedKeys)
		if err != nil {
			return nil, err
		}
		options = append(options, wish.WithPublicKeyAuth(func(_ ssh.Context, key ssh.PublicKey) bool { return keys[string(key.Marshal())] }))
	}
	key, err := hostKey(config.HostKey)
	if err == nil {
		s.ssh, err = wish.NewServer(append(options, wish.WithHostKeyPEM(key))...)
	}
	if err != nil {
		return nil, fmt.Errorf("--host-key: %w", patterns.FileError(config.HostKey, err))
	}
	// Sessions are the only kind of channel, so nothing can be forwarded.
	s.ssh.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.openChannel}
	s.ssh.PtyHandler = s.watchScreen(s.ssh.PtyHandler)
	s.ssh.ConnectionFailedCallback = func(conn net.Conn, err error) {
		config.Log.Info("refused", "from", conn.RemoteAddr().String(), "reason", err)
	}
	if s.listener, err = net.Listen("tcp", config.Listen); err != nil {
		return nil, fmt.Errorf("--listen: %w; choose another address", err)
	}
	return s, nil
}

// Command returns what a visitor types.
func (s *Server) Command() string {
	host, port, _ := net.SplitHostPort(s.listener.Addr().String())
	if name, err := os.Hostname(); err == nil && net.ParseIP(host).IsUnspecified() {
		host = name
	}
	return "ssh -p " + port + " " + host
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
	s.config.Log.Info("stopped")
	return err
}
