package workspace

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

func request(t *testing.T, r Request) (Workspace, string) {
	t.Helper()
	w, notices, err := Open(t.Context(), r)
	must(t, err)
	return w, strings.Join(notices, "\n")
}

func write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.WriteFile(name, []byte(text), 0o600))
}

func TestRandomPatternsJoinOtherSources(t *testing.T) {
	w, _ := request(t, Request{Sources: []string{"shapes", RandomSet}, Given: settings.Values{"count": "2"}})
	var names []string
	for _, p := range w.Set.Patterns {
		names = append(names, p.Name)
	}
	want := []string{"x", "box", "plus", "random 1", "random 2"}
	if !slices.Equal(names, want) || w.Set.Patterns[4].State.Len() != 25 {
		t.Errorf("the patterns are %q", names)
	}
	must(t, w.CheckApplies(settings.Count, w.Settings.Rule))
	if got := strings.Join(w.Origin.Args, " "); got != "shapes random --count=2" {
		t.Errorf("the origin is %q", got)
	}
}

func TestBlankRandomPatternsAreAnnounced(t *testing.T) {
	_, notices := request(t, Request{Sources: []string{RandomSet}, Given: settings.Values{"activity": "0.1%"}})
	if !strings.Contains(notices, "came out blank") {
		t.Errorf("the notices are %q", notices)
	}
}

func TestWeightsOpenWithNoPatterns(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "w.csv", "0,1,1,-2\n1,0,1,1\n1,1,0,1\n-2,1,1,0\n")
	write(t, "square.txt", "#.\n.#\n")
	w, _ := request(t, Request{WeightsFile: "w.csv"})
	w = reopen(t, w)
	if w.HasPatterns() || w.Set.Shape.String() != "4x1" || w.Options().Weights[0][3] != -2 {
		t.Errorf("opened as %+v", w)
	}
	w, _ = request(t, Request{WeightsFile: "w.csv", CueFiles: []string{"square.txt"}})
	if w.Set.Shape.String() != "2x2" {
		t.Errorf("with a cue, the shape is %v", w.Set.Shape)
	}
}

func TestAWorkspaceOpensThroughAPipe(t *testing.T) {
	saved, err := os.ReadFile(version1)
	must(t, err)
	w, _ := request(t, Request{Sources: []string{"-"}, Stdin: bytes.NewReader(saved)})
	if w.Step != 30 || w.File != "" {
		t.Errorf("opened as %+v", w)
	}
}

func TestCuesCanBeInvertedAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "p.txt", "##\n#.\n")
	for _, invert := range []bool{false, true} {
		w, _ := request(t, Request{
			Sources: []string{"p.txt"}, CueFiles: []string{"p.txt"}, InvertCues: true,
			Reading: patterns.Options{Invert: invert},
		})
		if !w.Start().State.Equal(w.Selected().State.Inverse()) {
			t.Errorf("--invert=%v: the cue is %v, and the pattern %v", invert, w.Start().State, w.Selected().State)
		}
	}
}

func TestFragmentsGoRoundAndLeaveTheRestUnknown(t *testing.T) {
	w := open(t, "letters", nil)
	const topLeft, bottomRight = 0, 99
	for _, want := range []struct {
		label  string
		hidden int
	}{
		{"left", bottomRight}, {"bottom", topLeft}, {"right", topLeft}, {"top", bottomRight}, {"left", bottomRight},
	} {
		w = w.WithCue(w.FragmentCue())
		start := w.Start()
		if w.Cue.Label != want.label+" half of H" || !start.IsUnknown(want.hidden) || start.Unknown.Active() != 50 {
			t.Errorf("%q hides %v", w.Cue.Label, start.Unknown)
		}
	}
}

func TestTheNumberOfAPatternThatIsNotStoredIsNoLabel(t *testing.T) {
	for source, want := range map[string]string{RandomSet: "", "letters": "Z"} {
		w, _ := request(t, Request{Sources: []string{source}, Take: "1-2", From: "2,5"})
		if w.Cues[0].Class == "" || w.Cues[1].Class != want {
			t.Errorf("%s: the cues are of %q and %q", source, w.Cues[0].Class, w.Cues[1].Class)
		}
	}
}
