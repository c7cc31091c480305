package serve

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/pkg/sftp"
	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/terminal/screentest"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func testConfig(t testing.TB) Config {
	config := Defaults()
	config.Listen = "127.0.0.1:0"
	config.HostKey = filepath.Join(t.TempDir(), "keys", "host")
	config.Log = slog.New(slog.DiscardHandler)
	config.Keep = filepath.Join(t.TempDir(), "visitors")
	config.Workspace = opened(t, "letters")
	return config
}

func opened(t testing.TB, source string) workspace.Workspace {
	ws, _, err := workspace.Open(t.Context(), workspace.Request{Sources: []string{source}})
	must(t, err)
	return ws
}

// A site is a server on loopback.
type site struct {
	testing.TB
	*Server
	stop func()
}

func open(t testing.TB, config Config, prepare ...func(*Server)) site {
	must(t, config.Offer(config.Workspace, config.Scenes, func(ws workspace.Workspace) (*network.Network, error) {
		n, err := network.Train(t.Context(), ws, network.Training{})
		must(t, err)
		return n.Examined(t.Context(), nil)
	}))
	server, err := Listen(config)
	must(t, err)
	for _, do := range prepare {
		do(server)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx) }()
	s := site{t, server, sync.OnceFunc(func() {
		cancel()
		must(t, <-done)
	})}
	t.Cleanup(s.stop)
	return s
}

func (s site) dial(auth ...gossh.AuthMethod) (*gossh.Client, error) {
	client, err := gossh.Dial("tcp", s.listener.Addr().String(),
		&gossh.ClientConfig{Auth: auth, HostKeyCallback: gossh.FixedHostKey(s.ssh.HostSigners[0].PublicKey())})
	if err == nil {
		s.Cleanup(func() { _ = client.Close() })
	}
	return client, err
}

type visitor struct {
	*screentest.Screen
	*gossh.Session
	client *gossh.Client
	keys   io.Writer
}

// withoutKey is how a client that has no key signs in.
var withoutKey = gossh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })

func (s site) visit(term, command string) visitor {
	client, err := s.dial(withoutKey)
	must(s, err)
	return s.visitOn(client, term, command)
}

func (s site) visitOn(client *gossh.Client, term, command string) visitor {
	session, err := client.NewSession()
	must(s, err)
	v := visitor{Screen: screentest.New(s, 80, 24), Session: session, client: client}
	v.Stdout, v.Stderr = v.Screen, v.Screen
	v.keys, err = v.StdinPipe()
	must(s, err)
	if term != "" {
		must(s, v.RequestPty(term, 24, 80, nil))
	}
	must(s, v.Start(command))
	return v
}

func (s site) arrive() visitor {
	v := s.visit("xterm-256color", "")
	v.Await("✓") // The patterns have been examined.
	return v
}

// try presses keys, and waits for a text.
func (v visitor) try(keys, text string) visitor {
	_, _ = io.WriteString(v.keys, keys)
	v.Await(text)
	return v
}

const (
	down = "\x1b[B"
	end  = "\x1b[F"
)

func TestVisitorsAreIndependent(t *testing.T) {
	s := open(t, testConfig(t))
	first, second := s.arrive(), s.visit("vt100", "")
	second.try("3n", "cue: L")
	first.try(end, "recalled H")
	second.try(".", "step 1 ")
	if !strings.Contains(first.Log(), "38;5;") || strings.Contains(second.Log(), "38;5;") {
		t.Error("each visitor must get the colours of their own terminal")
	}
	first.try("q", "")
	if first.Wait() != nil || !first.Restored() {
		t.Error("quitting did not end the visit cleanly")
	}
	second.try(end, "recalled L")
}

func TestAVisitorsKeypadWorksAndCtrlZStopsNothing(t *testing.T) {
	open(t, testConfig(t)).arrive().try("\x1a\x1bOsn", "cue: L").try("\x1bOF", "recalled L").try("\x1bOH", "step 0 ")
}

func TestCommands(t *testing.T) {
	s := open(t, testConfig(t))
	s.visit("xterm", "tour").AwaitMatch(`1/\d+ Three nodes`)
	s.visit("xterm", "demo ascii").Await("+= Nodes")
	for _, c := range [][3]string{{"", "", "connect with ssh -t"}, {"xterm", "ls", "runs no commands"}} {
		v := s.visit(c[0], c[1])
		if err := v.Wait(); err == nil || !strings.Contains(v.Log(), c[2]) || strings.Count(v.Log(), "\n") != 1 {
			t.Errorf("%q: %v, %q", c, err, v.Log())
		}
	}
}

func TestResizeAndTheWindowLimit(t *testing.T) {
	config := testConfig(t)
	config.Window = "120x40"
	v := open(t, config).arrive()
	must(t, v.WindowChange(10, 50))
	v.Await("The terminal is 50x10")
	v.Resize(150, 50)
	must(t, v.WindowChange(60000, 60000))
	v.Await("Settings")
	v.Await("q quit")
	lines := strings.Split(strings.TrimSpace(v.Text()), "\n")
	if len(lines) != 40 || len([]rune(strings.TrimSpace(lines[1]))) != 120 {
		t.Errorf("the screen is not 120x40:\n%s", v.Text())
	}
}

func newKey(t *testing.T) gossh.Signer {
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	signer, err := gossh.NewSignerFromKey(private)
	must(t, err)
	return signer
}

func TestOnlyListedKeysGetIn(t *testing.T) {
	config, listed := testConfig(t), newKey(t)
	config.AuthorizedKeys = filepath.Join(t.TempDir(), "class.pub")
	line := string(gossh.MarshalAuthorizedKey(listed.PublicKey()))
	must(t, os.WriteFile(config.AuthorizedKeys, []byte("\ufeff# class\r\n"+strings.TrimSpace(line)+"\r\n"), 0o600))
	s := open(t, config)
	for _, auth := range []gossh.AuthMethod{gossh.PublicKeys(newKey(t)), gossh.Password(""), withoutKey} {
		if _, err := s.dial(auth); err == nil {
			t.Error("a stranger got in")
		}
	}
	client, err := s.dial(gossh.PublicKeys(listed))
	must(t, err)
	s.visitOn(client, "xterm", "").Await("step 0")
}

func TestListeningWidelyTakesADecision(t *testing.T) {
	for address, isOpen := range map[string]bool{
		":22": true, "0.0.0.0:22": true, "[::]:22": true, "example.com:22": true,
		"[::1]:22": false, "localhost:22": false,
	} {
		config := Defaults()
		config.Listen = address
		if errors.Is(config.Check(), ErrOpen) != isOpen {
			t.Errorf("%s: %v", address, config.Check())
		}
		config.Public = true
		must(t, config.Check())
	}
}

func TestTheHostKeyIsPrivateAndLasts(t *testing.T) {
	config := testConfig(t)
	if first, second := open(t, config).Fingerprint(), open(t, config).Fingerprint(); first != second {
		t.Errorf("the key changed from %s to %s", first, second)
	}
	info, err := os.Stat(config.HostKey)
	must(t, err)
	if info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key has mode %v", info.Mode())
	}
}

func TestVisitorsReachNothingOnTheServer(t *testing.T) {
	s := open(t, testConfig(t))
	v := s.arrive()
	for _, key := range "soO" {
		v.try(string(key), "you have no shelf").try("r", "recalled H at once")
	}
	v.try(":figure", "nothing matches").try("\x1b", "Nodes")
	if _, err := v.client.Dial("tcp", s.listener.Addr().String()); err == nil {
		t.Error("a port was forwarded")
	}
	if _, err := v.client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was opened")
	}
	if _, err := sftp.NewClient(v.client); err == nil {
		t.Error("sftp started")
	}
	v.try("N3x1\r T", "#..").try("qy", "// Your drawings")
}

func TestLimitsOnAVisitor(t *testing.T) {
	config := testConfig(t)
	config.Visitor.Nodes, config.Visitor.Patterns, config.Visitor.Experiment = 100, 5, 1000
	s := open(t, config)
	s.arrive().try("N11x10\r", "at most 100 nodes")
	s.arrive().try("S", "at most 5 patterns")
	s.arrive().try(":set max\r101\r", "at most 100 sweeps")
	s.arrive().try("x", "this experiment's size")
	config.Workspace = opened(t, workspace.RandomSet)
	open(t, config).arrive().try(":set nodes\r200000\r", "at most 100 nodes")
}

func TestExperimentsTakeTurns(t *testing.T) {
	config := testConfig(t)
	config.Jobs = 1
	s := open(t, config)
	_, release := s.config.shared.Turns[session.ExperimentQueue].Take(t.Context(), new(atomic.Int32))
	first := s.arrive().try("x"+down+down+"\r", "place 1 in the queue")
	second := s.arrive().try("E", "place 2 in the queue")
	same := s.arrive().try("x"+down+down+"\r", "place 1 in the queue")
	s.arrive().try(end, "recalled H")
	must(t, first.client.Close())
	same.try("\x1b", "cancelled")
	second.Await("place 1 in the queue")
	release()
	second.Await("of 200 right")
}

func TestADiagnosisWaitsItsTurn(t *testing.T) {
	config := testConfig(t)
	config.Jobs = 1
	s := open(t, config)
	_, release := s.config.shared.Turns[session.TrainingQueue].Take(t.Context(), new(atomic.Int32))
	leaver := s.arrive().try("I", "place 1 in the queue")
	stayer := s.arrive().try("I", "place 2 in the queue")
	must(t, leaver.client.Close())
	stayer.Await("place 1 in the queue")
	release()
	stayer.Await("most alike")
}

// toRandomSet goes from the first set to the last, on a server that allows them all.
var toRandomSet = strings.Repeat("p", len(workspace.Sets)-1)

func TestRunsAndSlowTrainingsAreBounded(t *testing.T) {
	config := testConfig(t)
	config.Visitor.Sweeps, config.Visitor.Nodes, config.Visitor.Patterns, config.Jobs = 2, 4096, 2000, 1
	s := open(t, config)
	s.arrive().try(":set temp\r1\r"+end, "limit of 2 sweeps")
	s.config.shared.Turns[session.TrainingQueue].Take(t.Context(), new(atomic.Int32))
	v := s.arrive().try(toRandomSet, "random")
	v.try(":set rule\rperceptron\r:set count\r2000\r:set nodes\r1024\r", "waiting for a turn")
	s.arrive().try("m", "storkey").Await("all 5 are stable")
	must(t, v.client.Close())
}

func TestAFullServerSaysSo(t *testing.T) {
	config := testConfig(t)
	config.Connections = 1
	s := open(t, config)
	first := s.arrive()
	s.visit("xterm", "").Await("the server is full")
	must(t, first.try("q", "").Wait())
	s.arrive()
}

func TestASilentConnectionIsClosed(t *testing.T) {
	config := testConfig(t)
	config.Handshake = 50 * time.Millisecond
	conn, err := net.Dial("tcp", open(t, config).listener.Addr().String())
	must(t, err)
	must(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
	_, err = io.ReadAll(conn)
	must(t, errors.Join(err, conn.Close()))
}

func TestAnAnimationDoesNotKeepAnIdleVisitorIn(t *testing.T) {
	config := testConfig(t)
	config.Visitor.Idle = 300 * time.Millisecond
	v := open(t, config).visit("xterm", "demo")
	v.Await("idle")
	if v.Wait() != nil || !v.Restored() {
		t.Error("the visit did not end cleanly")
	}
}

func TestAStalledClientIsDropped(t *testing.T) {
	near, far := net.Pipe()
	defer func() { must(t, far.Close()) }()
	c := &connection{Conn: near, timeout: 10 * time.Millisecond}
	if _, err := c.withWriteTimeout(near).Write([]byte("never read")); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the write ended with %v", err)
	}
}

type fragile struct{ *model.Model }

func (f fragile) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyMsg); ok && key.String() == "!" {
		panic("a planted fault")
	}
	_, cmd := f.Model.Update(msg)
	return f, cmd
}

func TestAPanicEndsOnlyOneVisit(t *testing.T) {
	s := open(t, testConfig(t), func(s *Server) { s.wrap = func(m *model.Model) tea.Model { return fragile{m} } })
	other := s.arrive()
	if v := s.arrive().try("!", "the workbench failed"); !v.Restored() {
		t.Error("the screen was not restored")
	}
	other.try(end, "recalled H")
}

func TestAbruptExitsLeaveNoGoroutine(t *testing.T) {
	s := open(t, testConfig(t))
	stayer := s.arrive()
	before := goleak.IgnoreCurrent()
	t.Run("visits", func(t *testing.T) {
		s := site{t, s.Server, nil}
		must(t, s.arrive().try(" ", "PLAYING").client.Close())
		must(t, s.arrive().try("x", "capacity").try("\r", "partial").client.Close())
		shared := s.visitOn(stayer.client, "xterm", "").try(" ", "PLAYING")
		must(t, shared.Close())
		early, err := stayer.client.NewSession() // It resizes, and never starts.
		must(t, err)
		must(t, early.RequestPty("xterm", 0, 0, nil))
		must(t, errors.Join(early.WindowChange(1, 1), early.WindowChange(2, 2), early.Close()))
	})
	var leaks error
	for range 30 { // A cancelled job may take a moment to notice.
		leaks = goleak.Find(before)
		if leaks == nil {
			break
		}
	}
	must(t, leaks)
	stayer.try(end, "recalled H")
}

func TestStoppingRestoresEveryScreen(t *testing.T) {
	s := open(t, testConfig(t))
	visitors := []visitor{s.arrive().try(" ", "PLAYING"), s.arrive().try("e ", "letters*")}
	go s.stop()
	for _, v := range visitors {
		v.Await("shutting down")
		if v.Wait() != nil || !v.Restored() {
			t.Errorf("the visit did not end cleanly:\n%s", v.Text())
		}
		must(t, v.client.Close())
	}
	if !strings.Contains(visitors[1].Log(), "####..###.") {
		t.Error("the unsaved drawing was not handed over")
	}
}
