package serve

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// maxChannels bounds the sessions that share one connection, as it does in OpenSSH.
const maxChannels = 10

// A connection is closed if it goes for too long with no workbench on it.
type connection struct {
	net.Conn
	patience time.Duration
	timer    *time.Timer
	channels atomic.Int32

	mu     sync.Mutex
	visits int
}

func (s *Server) admit(ctx ssh.Context, conn net.Conn) net.Conn {
	if !s.doors.TryAcquire(1) {
		s.config.Log.Warn("refused", "from", conn.RemoteAddr().String(), "reason", "too many connections")
		return nil
	}
	c := &connection{Conn: conn, patience: s.config.Handshake}
	c.timer = time.AfterFunc(c.patience, func() {
		s.config.Log.Info("closed", "from", conn.RemoteAddr().String(), "reason", "no session within the handshake time")
		_ = conn.Close()
	})
	s.connections.Store(ctx, c)
	context.AfterFunc(ctx, func() {
		c.count(1) // for good, which stops the timer
		s.connections.Delete(ctx)
		s.doors.Release(1)
	})
	return conn
}

// connectionOf returns nil once the connection has closed.
func (s *Server) connectionOf(ctx ssh.Context) *connection {
	value, _ := s.connections.Load(ctx)
	c, _ := value.(*connection)
	return c
}

// count notes that a visit began or, with -1, ended.
func (c *connection) count(change int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.visits += change; c.visits == 0 {
		c.timer.Reset(c.patience)
	} else {
		c.timer.Stop()
	}
}

// impatient returns a writer that closes the connection if the client stops reading.
func (c *connection) impatient(w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		defer time.AfterFunc(c.patience, func() { _ = c.Close() }).Stop()
		return w.Write(p)
	})
}

type writerFunc func(p []byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (s *Server) openChannel(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	defer s.survive()
	c := s.connectionOf(ctx)
	if c == nil {
		return
	}
	defer c.channels.Add(-1)
	if c.channels.Add(1) > maxChannels {
		_ = channel.Reject(gossh.ResourceShortage, "too many sessions on one connection")
		return
	}
	ssh.DefaultSessionHandler(server, conn, channel, ctx)
}

// survive, deferred, keeps one visitor's panic from ending the server.
func (s *Server) survive() {
	if problem := recover(); problem != nil {
		s.config.Log.Error("panic", "problem", problem)
	}
}
