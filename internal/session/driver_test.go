package session

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A driver runs a session with no screen, on one goroutine and a virtual clock.
type driver struct {
	*Session
	t      *testing.T
	now    time.Duration
	timers []Timer // with delays counted from the start
	// held keeps work from running while holding is set.
	held    []Work
	holding bool
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, source string, given settings.Values) workspace.Workspace {
	t.Helper()
	ws, _, err := workspace.Open(t.Context(), workspace.Request{Sources: []string{source}, Given: given})
	must(t, err)
	return ws
}

func drive(t *testing.T, config Config) *driver {
	d := &driver{Session: New(t.Context(), config), t: t}
	d.Playback.TimeSlice = time.Hour
	return d.settle()
}

func start(t *testing.T, source string, given settings.Values) *driver {
	return drive(t, Config{Workspace: open(t, source, given)})
}

// settle reconciles, and does the work that is asked for until there is no more.
func (d *driver) settle() *driver {
	for {
		d.Reconcile()
		timers, work := d.Jobs.Take()
		for _, timer := range timers {
			d.timers = append(d.timers, Timer{d.now + timer.Delay, timer.Event})
		}
		d.held = append(d.held, work...)
		if d.holding || len(d.held) == 0 {
			return d
		}
		next := d.held[0]
		d.held = d.held[1:]
		next()()
	}
}

// wait lets time pass.
func (d *driver) wait(span time.Duration) *driver {
	end := d.now + span
	for d.settle(); len(d.timers) > 0; d.settle() {
		slices.SortStableFunc(d.timers, func(a, b Timer) int { return cmp.Compare(a.Delay, b.Delay) })
		next := d.timers[0]
		if next.Delay > end {
			break
		}
		d.now, d.timers = next.Delay, d.timers[1:]
		next.Event()
	}
	d.now = end
	return d
}

func (d *driver) set(setting *settings.Setting, text string) error {
	defer d.settle()
	return d.Adjust(setting, func(s *settings.Settings) error { return setting.Parse(s, text) })
}

// draw flips a node of the first pattern.
func (d *driver) draw(node int) *driver {
	ws := d.Workspace()
	p := ws.Set.Patterns[0]
	p = p.WithSample(patterns.Paint(p.Sample(), !p.State.On(node), node))
	must(d.t, d.Change(ws.WithPatterns(ws.Set.Replace(0, p), 0)))
	return d.settle()
}
