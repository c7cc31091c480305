package model

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A driver runs a model as Bubble Tea would, but on one goroutine and a virtual clock.
type driver struct {
	testing.TB
	*Model
	session *session.Session
	now     time.Duration
	alarms  []alarm
	// held keeps jobs from running while holding is set.
	held          []tea.Cmd
	holding, quit bool
}

type alarm struct {
	at    time.Duration
	event session.Event
}

func theme(profile termenv.Profile, ascii bool) view.Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	return view.NewTheme(renderer, ascii)
}

// configure opens sources, and settings written as name=value, without colour.
func configure(t testing.TB, words ...string) Config {
	t.Helper()
	request := workspace.Request{Given: settings.Values{}}
	for _, word := range words {
		if name, value, ok := strings.Cut(word, "="); ok {
			request.Given[name] = value
		} else {
			request.Sources = append(request.Sources, word)
		}
	}
	ws, _, err := workspace.Open(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return Config{Config: session.Config{Workspace: ws}, Theme: theme(termenv.Ascii, false)}
}

func drive(t testing.TB, config Config, width, height int) *driver {
	d := &driver{TB: t, Model: New(t.Context(), config)}
	d.session = d.env.session
	d.session.Playback.TimeSlice = time.Hour
	d.timer = func(timer session.Timer) tea.Cmd {
		d.alarms = append(d.alarms, alarm{d.now + timer.Delay, timer.Event})
		return nil
	}
	d.do(d.Init())
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	return d
}

func start(t testing.TB, words ...string) *driver { return drive(t, configure(t, words...), 80, 24) }

func (d *driver) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.do(cmd)
		}
	case tea.QuitMsg:
		d.quit = true
	default:
		_, cmd := d.Update(msg)
		d.do(cmd)
	}
}

func (d *driver) do(cmd tea.Cmd) {
	if cmd != nil && d.holding {
		d.held = append(d.held, cmd)
	} else if cmd != nil {
		d.send(cmd())
	}
}

// release runs the jobs that were held.
func (d *driver) release() *driver {
	held := d.held
	d.held, d.holding = nil, false
	for _, job := range held {
		d.do(job)
	}
	return d
}

// wait lets time pass.
func (d *driver) wait(span time.Duration) *driver {
	for end := d.now + span; ; {
		slices.SortStableFunc(d.alarms, func(a, b alarm) int { return cmp.Compare(a.at, b.at) })
		if len(d.alarms) == 0 || d.alarms[0].at > end {
			d.now = end
			return d
		}
		next := d.alarms[0]
		d.now, d.alarms = next.at, d.alarms[1:]
		d.send(next.event)
	}
}

var keyTypes = func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{"space": tea.KeySpace}
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		types[t.String()] = t
	}
	return types
}()

// keys presses keys, given by name and apart. Any other word is typed as one burst.
func (d *driver) keys(words string) *driver {
	for word := range strings.FieldsSeq(words) {
		msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)}
		if t, ok := keyTypes[word]; ok {
			msg = tea.KeyMsg{Type: t, Runes: []rune{' '}}
			if t != tea.KeySpace {
				msg.Runes = nil
			}
		}
		d.send(msg)
		d.wait(0)
	}
	return d
}

func (d *driver) screen() string { return ansi.Strip(d.View()) }

func (d *driver) shows(texts ...string) *driver {
	d.Helper()
	for _, text := range texts {
		if !strings.Contains(d.screen(), text) {
			d.Fatalf("the screen lacks %q:\n%s", text, d.screen())
		}
	}
	return d
}

func (d *driver) lacks(text string) *driver {
	d.Helper()
	if strings.Contains(d.screen(), text) {
		d.Fatalf("the screen has %q:\n%s", text, d.screen())
	}
	return d
}
