// Package screentest lets tests watch a program's screen, as a terminal that answers no query would show it.
package screentest

import (
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// A Screen is an emulated terminal that any goroutine may use.
type Screen struct {
	t        testing.TB
	mu       sync.Mutex
	emulator *vt.Emulator
	log      strings.Builder
	changed  chan struct{}
}

// New makes a screen that lasts as long as the test.
func New(t testing.TB, width, height int) *Screen {
	s := &Screen{t: t, emulator: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
	go func() { _, _ = io.Copy(io.Discard, s.emulator) }() // its answers
	t.Cleanup(func() { _ = s.emulator.InputPipe().(io.Closer).Close() })
	return s
}

// Write implements [io.Writer].
func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log.Write(p)
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return s.emulator.Write(p)
}

// Resize changes the size of the screen.
func (s *Screen) Resize(width, height int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(width, height)
}

// Text returns what is on the screen.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Log returns every byte that the screen was sent.
func (s *Screen) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// Restored reports whether the screen is back as a shell needs it.
func (s *Screen) Restored() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.emulator.IsAltScreen() && !s.emulator.CursorHidden()
}

// Await waits for a text to be on the screen.
func (s *Screen) Await(text string) {
	s.t.Helper()
	s.AwaitMatch(regexp.QuoteMeta(text))
}

// AwaitMatch waits for a regular expression. Its deadline only keeps a failing test from hanging.
func (s *Screen) AwaitMatch(expression string) {
	s.t.Helper()
	wanted := regexp.MustCompile(expression)
	for deadline := time.After(time.Minute); !wanted.MatchString(s.Text()); {
		select {
		case <-s.changed:
		case <-deadline:
			s.t.Fatalf("the screen never showed %q:\n%s", expression, s.Text())
		}
	}
}
