//go:build unix

package cli

import (
	"bytes"
	"crypto/ed25519"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// addressIn reads the first line that a server on loopback prints.
func addressIn(greeting string) string {
	words := strings.Fields(greeting)
	return "127.0.0.1:" + words[len(words)-2]
}

// A watcher signals each time that one of its texts arrives.
type watcher struct {
	texts []string
	seen  chan struct{}
}

func watchFor(texts ...string) watcher { return watcher{texts, make(chan struct{}, 1)} }

func (w watcher) Write(p []byte) (int, error) {
	if slices.ContainsFunc(w.texts, func(text string) bool { return bytes.Contains(p, []byte(text)) }) {
		select {
		case w.seen <- struct{}{}:
		default:
		}
	}
	return len(p), nil
}

// forget drops any earlier sighting.
func (w watcher) forget() {
	select {
	case <-w.seen:
	default:
	}
}

// await's deadline only keeps a failing test from hanging.
func (w watcher) await(t testing.TB) {
	select {
	case <-w.seen:
	case <-time.After(5 * time.Minute):
		t.Errorf("the screen never showed %q", w.texts)
	}
}

// visit joins a server, waits for the first screen, and returns the keyboard. The screen goes to the writers.
func visit(t testing.TB, address string, width, height int, screen []io.Writer) io.Writer {
	return visitWith(t, address, "", width, height, screen)
}

// visitWith is visit with a command. Each visitor has a key of their own, and so their work is kept.
func visitWith(t testing.TB, address, command string, width, height int, screen []io.Writer) io.Writer {
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	key, err := gossh.NewSignerFromKey(private)
	must(t, err)
	client, err := gossh.Dial("tcp", address, &gossh.ClientConfig{
		Auth: []gossh.AuthMethod{gossh.PublicKeys(key)}, HostKeyCallback: gossh.InsecureIgnoreHostKey(),
	})
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	must(t, err)
	keys, err := session.StdinPipe()
	must(t, err)
	arrival := watchFor("Nodes")
	session.Stdout = io.MultiWriter(append(screen, arrival)...)
	must(t, session.RequestPty("xterm-256color", height, width, nil))
	must(t, session.Start(command))
	arrival.await(t)
	return keys
}
