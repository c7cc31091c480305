package cli

import (
	"fmt"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/x/ansi"

	"example.com/hopnet/internal/terminal"
)

// A progressBar shows on a terminal's standard error, once the work has proved slow.
type progressBar struct {
	done atomic.Uint64 // the bits of a float64
	// finish erases the bar. It may be called again.
	finish func()
}

func (s *source) startProgress(label string) *progressBar {
	p := &progressBar{finish: func() {}}
	if !terminal.IsTerminal(os.Stderr) {
		return p
	}
	stop := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(label, s.ascii, stop) })
	p.finish = sync.OnceFunc(func() {
		close(stop)
		drawing.Wait()
	})
	return p
}

func (p *progressBar) set(done float64) { p.done.Store(math.Float64bits(done)) }

func (p *progressBar) draw(label string, ascii bool, stop <-chan struct{}) {
	const period = 200 * time.Millisecond
	look := sync.OnceValue(func() progress.Model {
		profile := terminal.Renderer(os.Stderr).ColorProfile()
		bar := progress.New(progress.WithSolidFill("32"), progress.WithWidth(28), progress.WithColorProfile(profile))
		if ascii {
			bar.Full, bar.Empty = '#', '.'
		}
		return bar
	})
	erase := ""
	for {
		select {
		case <-stop:
			fmt.Fprint(os.Stderr, erase)
			return
		case <-time.After(period):
			fmt.Fprint(os.Stderr, "\r", label, " ", look().ViewAs(math.Float64frombits(p.done.Load())))
			erase = "\r" + ansi.EraseLineRight
		}
	}
}
