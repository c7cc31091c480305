//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"example.com/hopnet/internal/terminal/screentest"
)

// A ptySession is the real program on a terminal that answers no query.
type ptySession struct {
	*screentest.Screen
	cmd      *exec.Cmd
	terminal *os.File
	drained  chan struct{}
}

func launch(t testing.TB, home string, args ...string) ptySession {
	return launchCommand(t, home, exec.Command("hopnet", args...))
}

func launchCommand(t testing.TB, home string, cmd *exec.Cmd) ptySession {
	s := ptySession{Screen: screentest.New(t, 80, 24), cmd: cmd, drained: make(chan struct{})}
	cmd.Dir, cmd.Env = home, []string{"TERM=xterm-256color", "HOME=" + home, "PATH=" + os.Getenv("PATH")}
	var err error
	s.terminal, err = pty.StartWithSize(s.cmd, &pty.Winsize{Cols: 80, Rows: 24})
	must(t, err)
	go func() {
		defer close(s.drained)
		_, _ = io.Copy(s.Screen, s.terminal)
	}()
	t.Cleanup(func() { _, _ = s.cmd.Process.Kill(), s.terminal.Close() })
	return s
}

func (s ptySession) try(keys, text string) ptySession {
	_, _ = s.terminal.WriteString(keys)
	s.Await(text)
	return s
}

func (s ptySession) wait() error {
	err := s.cmd.Wait()
	<-s.drained
	return err
}

func TestTheWorkbenchOnATerminal(t *testing.T) {
	s := launch(t, t.TempDir()).try("", "all 5 are stable").try("...", "step 3 ").try("+++ ", "recalled H")
	s.Resize(120, 40)
	must(t, pty.Setsize(s.terminal, &pty.Winsize{Cols: 120, Rows: 40}))
	s.Await("Settings")
	must(t, s.try("q", "").wait())
	if !s.Restored() {
		t.Error("the terminal was not restored")
	}
	if strings.Contains(s.Log(), "\x1b]11;?") || strings.Contains(s.Log(), "\x1b[6n") {
		t.Error("the terminal was asked a question")
	}
}

func TestKeysInApplicationModeWithPatternsPipedIn(t *testing.T) {
	piped := exec.Command("sh", "-c", `printf 'bar\n####\n....\n####\n....\n' | hopnet - --flips 2`)
	s := launchCommand(t, t.TempDir(), piped).try("", "step 0").try("\x1bOF", "recalled bar").try("\x1bOH", "step 0 ")
	must(t, s.try("\x1bOn", "step 1 ").try("q", "").wait())
}

func TestCtrlZSuspendsOnlyWhereAShellCanResume(t *testing.T) {
	home := t.TempDir()
	must(t, launch(t, home).try("", "step 0").try("\x1a", "").try(".", "step 1 ").try("q", "").wait())

	withJobControl := exec.Command("sh", "-mc", "hopnet; echo suspended; read line; fg")
	s := launchCommand(t, home, withJobControl).try("", "step 0").try(".", "step 1 ").try("\x1a", "suspended")
	if !s.Restored() {
		t.Error("the terminal was not restored for the shell")
	}
	must(t, s.try("\n", "all 5 are stable").try(".", "step 2 ").try("q", "").wait())
}

func TestDrawingsSurviveAnAbruptEnd(t *testing.T) {
	for name, end := range map[string]func(s ptySession) error{
		"Ctrl+C":  func(s ptySession) error { _, err := s.terminal.WriteString("\x03"); return err },
		"SIGTERM": func(s ptySession) error { return s.cmd.Process.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(s ptySession) error { return s.cmd.Process.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			s := launch(t, home).try("", "step 0").try("N7x3\r ", "drawing*")
			must(t, end(s))
			must(t, s.wait())
			if !s.Restored() {
				t.Error("the terminal was not restored")
			}
			again := launch(t, home).try("", "Restore them?").try("y", "7x3").try("s\r", "saved drawing.hopnet")
			must(t, again.try("q", "").wait())
			launch(t, home).try("", "all 5 are stable").try(".", "step 1 ")
		})
	}
}

func TestAnInterruptedSweepGivesWhatItHas(t *testing.T) {
	s := launch(t, t.TempDir(), "sweep", "random", "--nodes=1000", "--vary=count=1,900", "--measure=recall",
		"--trials=300", "--csv")
	s.AwaitMatch(`[5-9]\d%`) // The first point is done, and the second takes long.
	if err := s.try("\x03", "# partial").wait(); err == nil || !strings.Contains(s.Text(), "hebb,1,1,") {
		t.Errorf("%v:\n%s", err, s.Text())
	}
}

// BenchmarkFirstFrame times the real program from its start to its first full screen, and then listens to it paused.
func BenchmarkFirstFrame(b *testing.B) {
	home, paused := b.TempDir(), 0
	for b.Loop() {
		s := launch(b, home).try("", "all 5 are stable")
		b.StopTimer()
		time.Sleep(100 * time.Millisecond)
		before := len(s.Log())
		time.Sleep(time.Second)
		paused += len(s.Log()) - before
		must(b, s.try("q", "").wait())
		b.StartTimer()
	}
	b.ReportMetric(float64(paused), "B-while-paused")
}

// BenchmarkKeyWhileTraining times a key, from press to screen, while a long training runs.
func BenchmarkKeyWhileTraining(b *testing.B) {
	s := launch(b, b.TempDir(), "random", "--nodes=4096", "--count=2000", "--rule=storkey").try("", "TRAINING")
	var slowest time.Duration
	for presses := 0; b.Loop(); presses++ {
		began := time.Now()
		s.try("?", []string{"Help", "Nodes"}[presses%2])
		slowest = max(slowest, time.Since(began))
	}
	s.Await("TRAINING")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
