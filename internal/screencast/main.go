// Screencast makes the README's animation. It presses keys in the real workbench, and paints each screen.
//
//	go run ./internal/screencast > docs/workbench.gif
package main

import (
	"context"
	"fmt"
	"image/gif"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
	"example.com/hopnet/view"
)

const columns, rows = 102, 30

// A scene is one recall, from its cue to its end.
type scene struct {
	set      string
	settings settings.Values
	// keys set the scene before it is filmed. A carriage return is Enter, and \x1b is Esc.
	keys string
}

var scenes = []scene{
	{set: "icons", settings: settings.Values{"noise": "25%"}, keys: ":landscape\r\x1b"},
	{set: "stamps"},
	{set: "photos", settings: settings.Values{"rule": "softmax", "mask": "50%", "noise": "10%"}},
}

func main() {
	if err := record(context.Background(), os.Stdout, scenes); err != nil {
		fmt.Fprintln(os.Stderr, "screencast:", err)
		os.Exit(1)
	}
}

func record(ctx context.Context, w io.Writer, scenes []scene) error {
	const atCue, atEnd, perFrame = time.Second, 2 * time.Second, 80 * time.Millisecond
	const mostFrames = 50
	var film film
	for _, s := range scenes {
		screens, err := s.play(ctx)
		if err != nil {
			return err
		}
		last := min(len(screens)-1, mostFrames)
		for frame := range last + 1 {
			picture, err := paint(screens[frame*(len(screens)-1)/max(last, 1)])
			if err != nil {
				return err
			}
			switch frame {
			case 0:
				film.add(picture, atCue)
			case last:
				film.add(picture, atEnd)
			default:
				film.add(picture, perFrame)
			}
		}
	}
	return gif.EncodeAll(w, &film.gif)
}

// play returns the screen at the cue, and after each tick of the recall.
func (s scene) play(ctx context.Context) ([]string, error) {
	ws, _, err := workspace.Open(ctx, workspace.Request{Sources: []string{s.set}, Given: s.settings})
	if err != nil {
		return nil, err
	}
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	m := model.New(ctx, model.Config{Config: session.Config{Workspace: ws}, Theme: view.NewTheme(renderer, false)})
	defer m.Close()
	deliver(m, tea.BatchMsg{m.Init()}, nil)
	deliver(m, tea.WindowSizeMsg{Width: columns, Height: rows}, nil)
	for _, r := range s.keys {
		deliver(m, keyOf(r), nil)
	}
	screens := []string{m.View()}
	deliver(m, keyOf(' '), func() { screens = append(screens, m.View()) })
	return screens, nil
}

func keyOf(r rune) tea.KeyMsg {
	switch {
	case r == ' ':
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{r}}
	case r < ' ': // Bubble Tea numbers these keys as ASCII does.
		return tea.KeyMsg{Type: tea.KeyType(r)}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
}

// deliver sends a message, and all that follow from it, one at a time. It calls updated, unless nil, after each.
func deliver(m *model.Model, first tea.Msg, updated func()) {
	queue := []tea.Cmd{func() tea.Msg { return first }}
	for ; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		msg := queue[0]()
		if batch, ok := msg.(tea.BatchMsg); ok {
			queue = append(queue, batch...)
			continue
		}
		_, next := m.Update(msg)
		queue = append(queue, next)
		if updated != nil {
			updated()
		}
	}
}
