package terminal

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// frame is what Bubble Tea writes for lines, of which the empty ones have not changed.
func frame(lines []string, width int) string {
	text := ansi.CursorHomePosition
	for _, line := range lines {
		if line != "" && ansi.StringWidth(line) < width {
			line += ansi.EraseLineRight
		}
		if line != "" {
			line += "\r"
		}
		text += line + "\n"
	}
	return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r") + ansi.CursorPosition(0, len(lines))
}

func TestTrimmedFramesDrawTheSameScreen(t *testing.T) {
	const width, height = 24, 4
	pieces := []string{
		" ", " ", "a", "b", "7", "█", "▀", "⠉",
		"\x1b[0m", "\x1b[0;1;38;5;32m", "\x1b[0;48;5;235m", "\x1b[0;38;2;9;9;9;48;2;70;70;70m", "\x1b[1m", "\x1b[7m",
	}
	random := rand.New(rand.NewPCG(1, 2))
	whole, trimmed := vt.NewEmulator(width, height), vt.NewEmulator(width, height)
	out, rows := NewTrimmer(trimmed), make([][]string, height)
	for round := range 3000 {
		lines := make([]string, height)
		for y := range rows {
			if round > 0 && random.IntN(2) == 0 {
				continue
			}
			for len(rows[y]) < 40 {
				rows[y] = append(rows[y], "x")
			}
			for range 3 {
				rows[y][random.IntN(40)] = pieces[random.IntN(len(pieces))]
			}
			lines[y] = strings.Join(rows[y][:20+random.IntN(20)], "")
			if round%50 == 0 {
				lines[y] = "猫" + lines[y]
			}
			lines[y] = ansi.Truncate(lines[y], width, "") + ansi.ResetStyle
		}
		fmt.Fprint(io.MultiWriter(whole, out), frame(lines, width))
		if whole.Render() != trimmed.Render() {
			t.Fatalf("round %d:\n%q\n%q", round, whole.Render(), trimmed.Render())
		}
	}
}

func TestOnlyChangedPhrasesAreSent(t *testing.T) {
	var sent strings.Builder
	out := NewTrimmer(&sent)
	fmt.Fprint(out, frame([]string{"████████  step 60  sweep 1", "same"}, 40))
	sent.Reset()
	fmt.Fprint(out, frame([]string{"████████  step 61  sweep 1", ""}, 40))
	if want := "\x1b[1;11Hstep 61\x1b[2;H"; sent.String() != want {
		t.Errorf("sent %q, want %q", sent.String(), want)
	}
}
