package model

import (
	"path/filepath"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/workspace"
)

func (d *driver) paste(text string) *driver {
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
	return d
}

func TestALectureIsPreparedBySaving(t *testing.T) {
	dir := t.TempDir()
	d := start(t).keys("3 n . . :landscape enter z :caption enter").paste("It rolls\n`down`.").keys("enter")
	first := d.shows("It rolls `down`.").screen()
	d.keys("s").paste(filepath.Join(dir, "2 valley.hopnet")).keys("enter").shows("saved")
	d.keys("esc esc p s").paste(filepath.Join(dir, "10 next")).keys("enter").shows("saved").lacks("It rolls")
	d.keys(":caption space Now space 2 enter").shows("Now 2")

	if reopened := start(t, filepath.Join(dir, "2 valley.hopnet")).screen(); reopened != first {
		t.Errorf("it was saved as\n%s\nand reopens as\n%s", first, reopened)
	}
	config := configure(t)
	config.Mode = Tour
	var err error
	if config.Scenes, err = workspace.OpenScenes(t.Context(), []string{dir}); err != nil {
		t.Fatal(err)
	}
	d = drive(t, config, 80, 24).shows("1/2 2 valley", "It rolls", "Landscape", "step 2 ").lacks("Nodes")
	d.keys(">").shows("2/2 10 next", "Nodes").keys("<").shows("1/2").keys("end <").shows("1/2", "step 2 ")
	d.keys("> >").shows("The tour is over")
}

func TestTheTourOpensAtALesson(t *testing.T) {
	config := configure(t)
	config.Mode = Tour
	if config.BeginAt(0) == nil || config.BeginAt(99) == nil || config.BeginAt(7) != nil {
		t.Error("only a lesson's number may be taken")
	}
	drive(t, config, 80, 24).shows(" 7/")
}

func TestAPasteOpensAsPatterns(t *testing.T) {
	d := start(t).paste("up\r.#.\r###\r\rdown\r###\r.#.").shows("pasted 2 patterns of 3x2", "down")
	d.paste("[[1, -1, 1, -1], [1, 1, -1, -1]]").shows("pasted 2 patterns")
	d.paste("#..\r\r.#.\r\r").shows("pasted 1 pattern of 3x2", "ended twice")
	d.keys("u u u").shows("letters").paste("quit, please").shows("pasted: ", "letters")
	d.keys("e space").paste("##\n.#").shows("unsaved").paste("n").shows("unsaved").keys("n").shows("pasted 1 pattern")
	if d.quit {
		t.Error("pasted text was taken for keys")
	}
}
