package view

import (
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
)

func themeOf(profile termenv.Profile) Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	return NewTheme(renderer, false)
}

func TestTextStaysTextAndInItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb\u009b\a": "a[2Jb", "abcdefgh": "abcde…", "猫猫猫": "猫猫猫", "猫猫猫猫": "猫猫…",
	} {
		if got := Render(themeOf(termenv.Ascii), 6, 1, Lines{Say(Bad, text)}); got != want {
			t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
}

func TestARunOfCellsTakesOneColourCode(t *testing.T) {
	got := Render(themeOf(termenv.ANSI256), 20, 1, Lines{Say(Dim, "a b").And(Plain, " ").And(Dim, "c")})
	if want := "\x1b[0;38;5;244ma b c\x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPictureTakesTheLargestFormThatFits(t *testing.T) {
	const nodes = "#..." + ".#.." + "####" + "...#"
	picture := Picture{Width: 4, Height: 4, On: func(i int) bool { return nodes[i] == '#' }}
	for _, c := range []struct {
		width, height int
		want          string
	}{
		{8, 4, "██ · · ·/ ·██ · ·/████████/ · · ·██"},
		{4, 2, "▀▄/▀▀▀█"},
		{2, 1, "⠵⢤"},
	} {
		for _, profile := range []termenv.Profile{termenv.Ascii, termenv.ANSI256} {
			lines := strings.Split(ansi.Strip(Render(themeOf(profile), c.width, c.height, picture)), "\n")
			for i := range lines {
				lines[i] = strings.TrimRight(lines[i], " ")
			}
			if got := strings.Join(lines, "/"); got != c.want {
				t.Errorf("in %dx%d: got %q, want %q", c.width, c.height, got, c.want)
			}
		}
	}
}

func TestPanelsTileTheBody(t *testing.T) {
	var grids []Contents
	sizes := [][2]int{
		{1, 1}, {3, 3}, {12, 1}, {1, 12},
		{10, 10}, {10, 16}, {32, 32}, {120, 120}, {300, 2}, {2, 300}, {512, 512},
	}
	for _, size := range sizes {
		for _, focus := range []Panel{NodesPanel, SettingsPanel} {
			grids = append(grids,
				Contents{Grid: Grid{size[0], size[1], false}, Patterns: 3, Focus: focus},
				Contents{Grid: Grid{size[0], size[1], false}, NeedsWidth: true, Focus: focus},
				Contents{Grid: Grid{size[0], size[1], true}, HasPull: true, Focus: focus})
		}
	}
	for width := MinWidth; width < 240; width += 7 {
		for height := MinHeight - 8; height < 70; height += 3 {
			for _, grid := range grids {
				area := 0
				for _, r := range Arrange(width, height, grid) {
					area += r.Width * r.Height
					isCramped, isOutside := r.Width < 20 || r.Height < 5, r.X+r.Width > width || r.Y+r.Height > height
					if r != (Rect{}) && (isCramped || isOutside) {
						t.Fatalf("%dx%d, grid %v: a panel is %+v", width, height, grid, r)
					}
				}
				if area != width*height {
					t.Fatalf("%dx%d, grid %v: the panels cover %d cells", width, height, grid, area)
				}
			}
		}
	}
}

func TestA32x32GridShowsWholeAt80x23(t *testing.T) {
	nodes := Arrange(80, BodyHeight(80, 23, nil), Contents{Grid: Grid{Width: 32, Height: 32}})[NodesPanel]
	if f := (Grid{Width: 32, Height: 32}).fit(nodes.Width-2, nodes.Height-2); f.scale != 1 {
		t.Errorf("it is drawn as %+v", f)
	}
}

func TestNumbersAndTicks(t *testing.T) {
	for value, want := range map[float64]string{
		-9600: "-9600", 0.5: "0.5", -830.66: "-830.7", 1234.5678: "1235", -1.105e8: "-1.105e8", 1e-12: "0",
	} {
		if got := Number(value); got != want {
			t.Errorf("%g is written %s, want %s", value, got, want)
		}
	}
	var labels []string
	for _, tick := range Ticks(0.02, 0.3, 6) {
		labels = append(labels, tick.Label)
	}
	if got := strings.Join(labels, " "); got != "0.05 0.10 0.15 0.20 0.25 0.30" {
		t.Errorf("the ticks are %s", got)
	}
}
