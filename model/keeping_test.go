package model

import (
	"os"
	"strings"
	"testing"

	"example.com/hopnet/internal/workspace"
)

func (d *driver) holds(want string) *driver {
	d.Helper()
	var got []string
	for _, p := range d.ws.Set.Patterns {
		got = append(got, p.Name+"="+strings.Join(d.ws.Set.Shape.Rows(p.State), "/"))
	}
	if strings.Join(got, " ") != want {
		d.Fatalf("the patterns are %s, want %s", got, want)
	}
	return d
}

func TestDrawing(t *testing.T) {
	d := start(t).keys("N 3x2 enter").holds("1=.../...")
	d.keys("p right down p right").holds("1=##./.#.").shows("drawing*", "stable")
	d.keys("d i").holds("1=##./.#. 2=..#/#.#")
	d.keys("L r two enter").holds("1=##./.#. two=#../##.")
	d.keys("n space tab c").holds("1=.../... two=#../##. 3=.../..#")
	d.keys("x u u").holds("1=##./.#. two=#../##. 3=.../..#").keys("U U").holds("two=#../##. 3=.../..#")
	d.keys("esc b S").holds("two=#../##. 3=.../..# 4=.../...")
}

func TestStabilityFollowsTheDrawing(t *testing.T) {
	start(t, "rule=hebb").shows("all 5 are stable").keys("e d d space").shows("6 of 7 are stable", "1 unstable node")
}

func TestSavingAndOpening(t *testing.T) {
	t.Chdir(t.TempDir())
	d := start(t).keys("e space esc n ..... s enter").shows("saved letters.hopnet").lacks("letters*")
	want := d.keys("esc").View()
	if got := start(t, "letters.hopnet").View(); got != want {
		t.Errorf("saved\n%s\nopened\n%s", want, got)
	}
	d.keys(". s enter").shows("saved letters.hopnet").keys("p p p p p p p").shows("step 6 ")
	other := start(t, "shapes").keys("s letters enter").shows("exists. Replace it?").keys("n shapes.txt enter").shows("saved shapes.txt")
	other.keys("o").shows("Preview", "5 patterns of 10x10").keys("sh").shows("3 patterns of 5x5")
	other.keys("backspace backspace enter").shows("step 6 ").keys("O sh enter").shows("the cue is 5x5")
}

func TestOpeningAsksForTheShape(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("stack.csv", []byte("1,0\n0,1\n1,1\n0,0\n1,0\n1,0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	start(t).keys("o enter").shows("3 stacked grids", "shape:").keys("2x2 enter").holds("1=#./.# 2=##/.. 3=#./#.")
}

func TestUnsavedDrawingsAreNeverLostUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, leave := range []string{"q", "p", "N", "G"} {
		start(t).keys("e space esc " + leave).shows("unsaved").keys("esc").shows("letters*")
	}
	d := start(t).keys("e space q y no/such/folder enter").shows("not saved", "letters*")
	if d.quit || d.Ending().Unsaved == nil {
		t.Error("a failed save let the drawings go")
	}
	if d.keys("ctrl+u enter"); !d.quit || d.Ending().Unsaved != nil {
		t.Error("saving did not lead on to quitting")
	}
	for keys, rescued := range map[string]bool{"e space ctrl+c": true, "e space q n": false, "e space u q": false, "n d q": false} {
		if d := start(t).keys(keys); !d.quit || (d.Ending().Unsaved != nil) != rescued {
			t.Errorf("%s: quit %v, ending %+v", keys, d.quit, d.Ending())
		}
	}
}

func TestRescuedDrawingsAreOffered(t *testing.T) {
	config := configure(t)
	config.Rescued = t.TempDir() + "/unsaved" + workspace.Extension
	if err := start(t).keys("N 2x1 enter space").ws.Save(config.Rescued, false); err != nil {
		t.Fatal(err)
	}
	if d := drive(t, config, 80, 24).shows("Restore them?").keys("y u").holds("1=#."); !d.Ending().RescueTaken || d.Ending().Unsaved == nil {
		t.Errorf("restored drawings must count as unsaved: %+v", d.Ending())
	}
	if drive(t, config, 80, 24).keys("n").Ending().RescueTaken {
		t.Error("not now gave the drawings up")
	}
}

func TestUndoCarriesWhatIsSavedWithIt(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t).keys("N 3x2 enter space s mine enter u u s enter").shows("saved letters.hopnet")
	start(t).keys("o mine enter u s enter").shows("letters.hopnet exists")
	for _, keys := range []string{
		"N 3x2 enter space d s two enter x s enter u", // The file no longer holds these.
		"o mine enter e i s enter u",
		"G > N 8x8 enter space",
		"N 3x2 enter space esc G n G",
	} {
		if start(t).keys(keys).Ending().Unsaved == nil {
			t.Errorf("%s: the patterns on show count as saved", keys)
		}
	}
}

func TestAFileThatOpensLateClosesWhatWasAboutTheOldPatterns(t *testing.T) {
	t.Chdir(t.TempDir())
	d := start(t, "shapes").keys("s enter p e o")
	d.holding = true
	d.keys("enter :pen")
	d.holding = false
	for _, job := range d.held {
		d.do(job)
	}
	d.keys("enter").shows("shapes").lacks("DRAWING")
}
