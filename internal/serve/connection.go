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
	timeout  time.Duration
	timer    *time.Timer
	channels atomic.Int32

	mu     sync.Mutex
	visits int
}

// admit takes a new connection, or returns nil to have it closed.
func (s *Server) admit(ctx ssh.Context, conn net.Conn) net.Conn {
	log := s.config.Log.With("from", conn.RemoteAddr().String())
	if !s.connectionSlots.TryAcquire(1) {
		log.Warn("refused", "reason", "too many connections")
		return nil
	}
	c := &connection{Conn: conn, timeout: s.config.Handshake}
	c.timer = time.AfterFunc(c.timeout, func() {
		log.Info("closed", "reason", "no session within the handshake time")
		_ = conn.Close()
	})
	s.connections.Store(ctx, c)
	context.AfterFunc(ctx, func() {
		c.addVisits(1) // for good, which stops the timer
		s.connections.Delete(ctx)
		s.connectionSlots.Release(1)
	})
	return conn
}

// connectionOf returns nil once the connection has closed.
func (s *Server) connectionOf(ctx ssh.Context) *connection {
	value, _ := s.connections.Load(ctx)
	c, _ := value.(*connection)
	return c
}

// addVisits notes that a visit began or, with -1, ended.
func (c *connection) addVisits(change int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.visits += change
	if c.visits == 0 {
		c.timer.Reset(c.timeout)
	} else {
		c.timer.Stop()
	}
}

// closeIfStalled closes the connection unless its result is called in time.
func (c *connection) closeIfStalled() (done func() bool) {
	return time.AfterFunc(c.timeout, func() { _ = c.Close() }).Stop
}

// withWriteTimeout returns a writer that closes the connection if the client stops reading.
func (c *connection) withWriteTimeout(w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		defer c.closeIfStalled()()
		return w.Write(p)
	})
}

type writerFunc func(p []byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (s *Server) openChannel(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	defer s.recoverPanic()
	c := s.connectionOf(ctx)
	if c == nil {
		return
	}
	open := c.channels.Add(1)
	defer c.channels.Add(-1)
	if open > maxChannels {
		_ = channel.Reject(gossh.ResourceShortage, "too many sessions on one connection")
		return
	}
	ssh.DefaultSessionHandler(server, conn, channel, ctx)
}

// recoverPanic, deferred, keeps one visitor's panic from ending the server.
func (s *Server) recoverPanic() {
	if problem := recover(); problem != nil {
		s.config.Log.Error("panic", "problem", problem)
	}
}
