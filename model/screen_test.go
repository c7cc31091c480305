package model

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/terminal"
)

// After a deliberate change to the screen, run go test ./model -update, and look at the difference.
func TestScreens(t *testing.T) {
	for _, c := range []struct {
		name, words, keys string
		width, height     int
	}{
		{"80x23", "letters", "ffffffff", 80, 23},
		{"120x40", "letters", "ffffffff", 120, 40},
		{"200x60", "classic", "end", 200, 60},
		{"icons", "icons", "pgdown", 80, 24},
		{"diagnosis", "alphabet rule=hebb", "I", 80, 24},
		{"comparison", "letters", "M", 80, 24},
		{"help", "letters", "?", 120, 40},
		{"small", "letters", "", 40, 10},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := drive(t, configure(t, strings.Fields(c.words)...), c.width, c.height)
			golden.RequireEqual(t, []byte(d.keys(c.keys).View()+"\n"))
		})
	}
}

// TestAnyKeysKeepTheScreenWhole mashes keys, at many sizes and in every theme.
func TestAnyKeysKeepTheScreenWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	keys := []string{"4×3 enter", "40×1 enter", "1×1 enter", "猫é enter", "esc", "esc", "enter", "tab"}
	for _, a := range reachable(newWorkbench(&env{})) {
		// Experiments are slow, and the picker would wander out of the test's folder.
		if k := strings.Replace(a.keys[0], " ", "space", 1); !slices.Contains([]string{"x", "o", "O", ":"}, k) {
			keys = append(keys, k, a.keys[len(a.keys)-1])
		}
	}
	for seed := range 6 {
		random := rand.New(rand.NewPCG(1, uint64(seed)))
		config, ascii := configure(t, "shapes", "max-sweeps=5"), seed%3 == 0
		config.Theme = theme([]termenv.Profile{termenv.Ascii, termenv.ANSI256}[seed%2], ascii)
		d := drive(t, config, 80, 24)
		for step := range 400 {
			if step%25 == 24 {
				d.send(tea.WindowSizeMsg{Width: 55 + random.IntN(110), Height: 1 + random.IntN(50)})
			}
			lines := strings.Split(d.keys(keys[random.IntN(len(keys))]).wait(session.QuickTick).screen(), "\n")
			for _, line := range lines {
				foreign := ascii && strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII })
				fits := lipgloss.Width(line) <= d.env.width && len(lines) == d.env.height
				if !fits || foreign || strings.Contains(line, "internal error") {
					t.Fatalf("seed %d, step %d, at %dx%d:\n%s", seed, step, d.env.width, d.env.height, d.screen())
				}
			}
		}
	}
}

func driveInColour(t testing.TB, set string, width, height int) *driver {
	config := configure(t, set)
	config.Theme = theme(termenv.ANSI256, false)
	return drive(t, config, width, height)
}

// frame writes the lines that changed, as Bubble Tea does.
func frame(w io.Writer, before, after []string) {
	text := ansi.CursorHomePosition
	for i, line := range after {
		if before == nil || before[i] != line {
			text += line + ansi.EraseLineRight + "\r"
		}
		text += "\n"
	}
	fmt.Fprint(w, strings.TrimSuffix(text, "\n")+ansi.CursorPosition(0, len(after)))
}

// stepSizes returns the mean and the greatest bytes that a step of the first recall sends.
func stepSizes(d *driver) (mean, most int) {
	var sent strings.Builder
	out, before := terminal.NewTrimmer(&sent), strings.Split(d.View(), "\n")
	frame(out, nil, before)
	for d.session.Snapshot().Ending == nil {
		sent.Reset()
		after := strings.Split(d.keys(".").View(), "\n")
		frame(out, before, after)
		before, mean, most = after, mean+sent.Len(), max(most, sent.Len())
	}
	return mean / d.session.Playback.Position(), most
}

func TestAStepSendsLittle(t *testing.T) {
	for _, c := range [][3]int{{80, 24, 600}, {120, 40, 4000}} {
		if _, most := stepSizes(driveInColour(t, "letters", c[0], c[1])); most > c[2] {
			t.Errorf("at %dx%d a step sends up to %d bytes", c[0], c[1], most)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, set := range []string{"letters", "icons"} {
		for _, size := range [][2]int{{80, 24}, {120, 40}, {200, 60}} {
			b.Run(fmt.Sprintf("%s/%dx%d", set, size[0], size[1]), func(b *testing.B) {
				d := driveInColour(b, set, size[0], size[1])
				mean, most := stepSizes(d)
				for d.keys(", , ,"); b.Loop(); {
					d.View()
				}
				b.ReportMetric(float64(mean), "mean-B/step")
				b.ReportMetric(float64(most), "most-B/step")
			})
		}
	}
}
