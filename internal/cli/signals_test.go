//go:build unix

package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestFilesAreWrittenThoughNobodyReadsTheOutput(t *testing.T) {
	for _, line := range []string{
		"recall random --count=300 --out=file.txt",
		"recall --csv --plot=file.svg",
		"recall --json --cues-out=file.csv",
		"inspect --export-weights=file.npy",
		"convert --out=file.hopnet",
		"sweep --vary=noise=0,0.1 --measure=recall --trials=2 --plot=file.svg",
	} {
		closed, pipe, err := os.Pipe()
		must(t, err)
		must(t, closed.Close())
		cmd := exec.Command("hopnet", strings.Fields(line)...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), pipe, pipe
		err = cmd.Run()
		must(t, pipe.Close())
		written, _ := filepath.Glob(filepath.Join(cmd.Dir, "file.*"))
		if status := cmd.ProcessState.ExitCode(); len(written) != 1 || status != exitDone && status != exitBrokenPipe {
			t.Errorf("%s wrote %q, and ended with %v", line, written, err)
		}
	}
}

func TestAnIgnoredHangUpStaysIgnored(t *testing.T) {
	const script = `trap '' HUP; exec hopnet serve --listen=127.0.0.1:0 --host-key=key`
	server := exec.Command("sh", "-c", script)
	server.Dir = t.TempDir()
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	greeting, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	must(t, server.Process.Signal(syscall.SIGHUP))
	for range 2 { // A server that heeded the signal would have closed its port by the second visit.
		visit(t, addressIn(greeting), 80, 24, nil)
	}
}
