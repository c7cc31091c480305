//go:build linux

package cli

import (
	"bufio"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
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

	"github.com/creack/pty"
)

// A server is a real hopnet serve on loopback.
type server struct {
	*exec.Cmd
	address string
}

var serveOnLoopback = []string{"serve", "--listen=127.0.0.1:0", "--host-key=key", "--keep=kept"}

func startServer(b *testing.B, dir string, args ...string) server {
	cmd := exec.Command("hopnet", slices.Concat(serveOnLoopback, args)...)
	cmd.Dir = dir
	out, err := cmd.StdoutPipe()
	must(b, err)
	must(b, cmd.Start())
	b.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	greeting, err := bufio.NewReader(out).ReadString('\n')
	must(b, err)
	return server{cmd, addressIn(greeting)}
}

// residentMB reads a field of the server's status: VmRSS for now, or VmHWM for the peak.
func (s server) residentMB(b *testing.B, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	must(b, err)
	kB, err := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	must(b, err)
	return kB / 1024
}

// animate joins a server and sets its endless run playing. It returns a function that times one key.
func animate(b *testing.B, address string, width, height int) func() time.Duration {
	var views []watcher
	var screen []io.Writer
	for _, text := range []string{"strongest in each", "one node, laid out", "weight comes from", "mean of each"} {
		view := watchFor(text)
		views, screen = append(views, view), append(screen, view)
	}
	keys := visit(b, address, width, height, screen)
	fmt.Fprint(keys, " ")
	presses := 0
	return func() time.Duration {
		began := time.Now()
		fmt.Fprint(keys, "v") // It redraws the heatmap, and says so, while the run plays on.
		views[presses%len(views)].await(b)
		presses++
		return time.Since(began)
	}
}

// BenchmarkClass has 40 visitors animate at once on a real server, each pressing a key about four times a second.
func BenchmarkClass(b *testing.B) {
	const visitors = 40
	for _, size := range [][2]int{{80, 24}, {120, 40}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			s := startServer(b, b.TempDir(), "--temperature=0.5")
			empty := s.residentMB(b, "VmRSS")
			presses, delays := make([]func() time.Duration, visitors), make([][]time.Duration, visitors)
			for v := range presses {
				presses[v] = animate(b, s.address, size[0], size[1])
			}
			for b.Loop() {
				var all sync.WaitGroup
				for v, timeKey := range presses {
					all.Go(func() {
						for range 40 {
							time.Sleep(time.Duration(200+3*v) * time.Millisecond)
							delays[v] = append(delays[v], timeKey())
						}
					})
				}
				all.Wait()
			}
			sorted := slices.Sorted(slices.Values(slices.Concat(delays...)))
			b.ReportMetric(sorted[len(sorted)*95/100].Seconds()*1000, "p95-ms")
			b.ReportMetric((s.residentMB(b, "VmHWM")-empty)/visitors, "MB/visitor")
		})
	}
}

// writeWaves writes a folder of 256x256 grey pictures.
func writeWaves(b *testing.B, dir string) {
	const side = 256
	must(b, os.Mkdir(dir, 0o700))
	for k := range 4 {
		picture := image.NewGray(image.Rect(0, 0, side, side))
		for i := range picture.Pix {
			distance := math.Hypot(float64(i%side-60*k), float64(i/side-40*k))
			picture.Pix[i] = uint8(128 + 127*math.Sin(distance/float64(7+3*k)))
		}
		file, err := os.Create(filepath.Join(dir, fmt.Sprintf("wave%d.png", k)))
		must(b, err)
		must(b, png.Encode(file, picture))
		must(b, file.Close())
	}
}

// A move is keys that every visitor presses, and the texts of which one shows that they have had their effect.
type move struct {
	keys  string
	signs []string
}

func press(keys string, signs ...string) move { return move{keys, signs} }

// BenchmarkFullServer fills a server with visitors in the largest window, who all ask for the most that the default
// limits allow of one kind, and reports the server's peak memory. It takes some minutes.
func BenchmarkFullServer(b *testing.B) {
	const end, waiting = "\x1b[F", "waiting for a turn"
	largest := press(":set rule\rstorkey\r:set degrade\r10%\r:set nodes\r1024\r:set count\r128\r", "all 128", "of 128")
	dir := b.TempDir()
	writeWaves(b, filepath.Join(dir, "waves"))
	for _, c := range []struct {
		name, source string
		moves        []move
	}{
		{"history", "waves --rule=hebb", []move{press(":set temp\r2\r"+end, "limit of 100 sweeps")}},
		{"undo", "waves --rule=softmax", []move{press(strings.Repeat("\rn", 50)+end, "recalled")}},
		{"training", "random", []move{largest, press("dd:set seed\r2\r:set temp\r2\r"+end, "limit of 100 sweeps")}},
		{"comparison", "random", []move{largest, press("M", waiting, "exponential")}},
		{"experiments", "random", []move{largest, press("x\r", waiting, "a point; ")}},
		{"saving", "waves --rule=softmax", []move{press("nsrun.gif\r", "scp -P")}},
		{"evaluation", "random", []move{largest, press("E", waiting, "right")}},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := startServer(b, dir, strings.Fields(c.source)...)
			for b.Loop() {
				crowd(b, s.address, c.moves)
				time.Sleep(10 * time.Second) // for those who wait their turn
			}
			b.ReportMetric(s.residentMB(b, "VmHWM"), "peak-MB")
		})
	}
}

// crowd has 64 visitors make each move at once.
func crowd(b *testing.B, address string, moves []move) {
	const visitors = 64
	keyboards, signs := make([]io.Writer, visitors), make([][]watcher, visitors)
	for v := range keyboards {
		var screen []io.Writer
		for _, m := range moves {
			sign := watchFor(m.signs...)
			signs[v], screen = append(signs[v], sign), append(screen, sign)
		}
		keyboards[v] = visit(b, address, 300, 100, screen)
	}
	for i, m := range moves {
		var all sync.WaitGroup
		for v, keys := range keyboards {
			signs[v][i].forget()
			fmt.Fprint(keys, m.keys)
			all.Go(func() { signs[v][i].await(b) })
		}
		all.Wait()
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
		{"start", "--version"},
		{"60000 rows", "inspect rows.csv --take 1-10"},
		{"one cue of 60000", "recall random --nodes 784 --count 60000 --from 1"},
		{"10000 cues", "recall random --nodes 784 --count 10000 --json"},
		{"inspect 10000", "inspect random --nodes 784 --count 10000"},
		{"export 4096x4096", "inspect random --nodes 4096 --count 100 --rule hebb --export-weights w.npy --force"},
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

// BenchmarkFollowers has 60 visitors follow a presenter whose run is playing. It times a change of
// seed from the presenter's key to each follower's screen, and reports the server's peak memory.
func BenchmarkFollowers(b *testing.B) {
	const followers = 60
	dir := b.TempDir()
	writeWaves(b, filepath.Join(dir, "waves"))
	for _, c := range []struct {
		name, source  string
		width, height int
	}{
		{"letters 80x24", "letters --temperature=0.5", 80, 24},
		{"letters 200x60", "letters --temperature=0.5", 200, 60},
		{"photos 120x40", "photos --mask=50%", 120, 40},
		{"256x256 120x40", "waves --mask=50%", 120, 40},
	} {
		b.Run(c.name, func(b *testing.B) {
			own := []watcher{watchFor("seed 2"), watchFor("seed 1")}
			s, keys := startPresenter(b, dir, io.MultiWriter(own[0], own[1]), strings.Fields(c.source)...)
			signs := make([][]watcher, followers)
			for f := range signs {
				signs[f] = []watcher{watchFor("seed 2"), watchFor("seed 1")}
				visitWith(b, s.address, "follow", c.width, c.height, []io.Writer{signs[f][0], signs[f][1]})
			}
			var delays, ownDelays []time.Duration
			for turn := 0; b.Loop(); turn = 1 - turn {
				fmt.Fprint(keys, " ")
				time.Sleep(time.Second)
				times := timeSigns(b, turn, append(signs, own), func() { fmt.Fprintf(keys, ":seed %d\r", 2-turn) })
				delays, ownDelays = append(delays, times[:followers]...), append(ownDelays, times[followers])
			}
			slices.Sort(delays)
			b.ReportMetric(delays[len(delays)*95/100].Seconds()*1000, "p95-ms")
			b.ReportMetric(slices.Max(delays).Seconds()*1000, "worst-ms")
			b.ReportMetric(slices.Max(ownDelays).Seconds()*1000, "presenter-worst-ms")
			b.ReportMetric(s.residentMB(b, "VmHWM"), "peak-MB")
		})
	}
}

// timeSigns does something, and returns the time until each screen has shown one of its signs.
func timeSigns(b *testing.B, sign int, screens [][]watcher, do func()) []time.Duration {
	times := make([]time.Duration, len(screens))
	var all sync.WaitGroup
	began := time.Now()
	for i, signs := range screens {
		signs[sign].forget()
		all.Go(func() {
			signs[sign].await(b)
			times[i] = time.Since(began)
		})
	}
	do()
	all.Wait()
	return times
}

// startPresenter runs hopnet serve --present in a terminal, and returns that terminal's keyboard.
func startPresenter(b *testing.B, dir string, screen io.Writer, args ...string) (server, io.Writer) {
	cmd := exec.Command("hopnet", slices.Concat(serveOnLoopback, []string{"--present"}, args)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TERM=xterm-256color")
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 40})
	must(b, err)
	b.Cleanup(func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), tty.Close() })
	out := bufio.NewReader(tty)
	greeting := ""
	for !strings.HasPrefix(greeting, "Visitors") {
		greeting, err = out.ReadString('\n')
		must(b, err)
	}
	go func() { _, _ = io.Copy(screen, out) }()
	return server{cmd, addressIn(greeting)}, tty
}
