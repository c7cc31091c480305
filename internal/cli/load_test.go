//go:build linux

package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

func residentMB(b *testing.B, process *os.Process, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	must(b, err)
	kB, err := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	must(b, err)
	return kB / 1024
}

// A watcher signals each time that a text arrives.
type watcher struct {
	text []byte
	seen chan struct{}
}

func (w watcher) Write(p []byte) (int, error) {
	if bytes.Contains(p, w.text) {
		select {
		case w.seen <- struct{}{}:
		default:
		}
	}
	return len(p), nil
}

// animate joins a server and sets its endless run playing. It returns a function that times one key.
func animate(b *testing.B, address string, width, height int) func() time.Duration {
	client, err := gossh.Dial("tcp", address, &gossh.ClientConfig{HostKeyCallback: gossh.InsecureIgnoreHostKey()})
	must(b, err)
	b.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	must(b, err)
	keys, err := session.StdinPipe()
	must(b, err)
	var modes []watcher
	var all []io.Writer
	for _, text := range []string{"strongest in each", "one node, laid out", "weight comes from", "mean of each"} {
		mode := watcher{[]byte(text), make(chan struct{}, 1)}
		modes, all = append(modes, mode), append(all, mode)
	}
	session.Stdout = io.MultiWriter(all...)
	must(b, session.RequestPty("xterm-256color", height, width, nil))
	must(b, session.Shell())
	fmt.Fprint(keys, " ")
	presses := 0
	return func() time.Duration {
		began := time.Now()
		fmt.Fprint(keys, "v") // It redraws the heatmap, and says so, while the run plays on.
		<-modes[presses%len(modes)].seen
		presses++
		return time.Since(began)
	}
}

// BenchmarkClass has 40 visitors animate at once on a real server, each pressing a key about four times a second.
func BenchmarkClass(b *testing.B) {
	const visitors = 40
	for _, size := range [][2]int{{80, 24}, {120, 40}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			server := exec.Command("hopnet", "serve", "--listen=127.0.0.1:0", "--temperature=0.5", "--host-key", filepath.Join(b.TempDir(), "key"))
			out, err := server.StdoutPipe()
			must(b, err)
			must(b, server.Start())
			defer func() { _, _ = server.Process.Kill(), server.Wait() }()
			greeting, err := bufio.NewReader(out).ReadString('\n')
			must(b, err)
			words, empty := strings.Fields(greeting), residentMB(b, server.Process, "VmRSS")
			presses, delays := make([]func() time.Duration, visitors), make([][]time.Duration, visitors)
			for v := range presses {
				presses[v] = animate(b, "127.0.0.1:"+words[len(words)-2], size[0], size[1])
			}
			for b.Loop() {
				var all sync.WaitGroup
				for v, press := range presses {
					all.Go(func() {
						for range 40 {
							time.Sleep(time.Duration(200+3*v) * time.Millisecond)
							delays[v] = append(delays[v], press())
						}
					})
				}
				all.Wait()
			}
			sorted := slices.Sorted(slices.Values(slices.Concat(delays...)))
			b.ReportMetric(sorted[len(sorted)*95/100].Seconds()*1000, "p95-ms")
			b.ReportMetric((residentMB(b, server.Process, "VmHWM")-empty)/visitors, "MB/visitor")
		})
	}
}

// BenchmarkProcess times whole commands on large inputs, and reports their peak memory.
func BenchmarkProcess(b *testing.B) {
	dir := b.TempDir()
	rows, err := os.Create(filepath.Join(dir, "rows.csv"))
	must(b, err)
	for range 60000 {
		fmt.Fprintln(rows, "7"+strings.Repeat(",0,0,0,0,0,0,18,253,0,0,0,0,0,126", 56))
	}
	must(b, rows.Close())
	for _, c := range [][2]string{
		{"60000 rows", "inspect rows.csv --take 1-10"},
		{"256x256 hebb", "recall random --shape 256x256 --count 10 --rule hebb"},
		{"256x256 projection", "recall random --shape 256x256 --count 10 --rule projection"},
		{"256x256 dense", "recall random --shape 256x256 --count 10 --rule dense"},
		{"256x256 exponential", "recall random --shape 256x256 --count 10 --rule exponential"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command("hopnet", strings.Fields(c[1])...)
				cmd.Dir = dir
				must(b, cmd.Run())
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
			}
		})
	}
}
