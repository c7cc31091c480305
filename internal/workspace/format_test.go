package workspace

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// The files in testdata were written by released programs. They must never be edited, and must always open.
const version1 = "testdata/version1.hopnet"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, source string, given settings.Values) Workspace {
	t.Helper()
	w, _, err := Open(t.Context(), Request{Sources: []string{source}, Given: given})
	must(t, err)
	return w
}

func reopen(t testing.TB, w Workspace) Workspace {
	t.Helper()
	path := filepath.Join(t.TempDir(), "w"+Extension)
	must(t, w.Save(t.Context(), path, false))
	return open(t, path, nil)
}

// replay returns the rule that a workspace uses, and its run at the saved step.
func replay(t testing.TB, w Workspace) (hopfield.Rule, engine.Run) {
	t.Helper()
	memory, err := engine.Store(t.Context(), w.Set.Samples(), w.Options())
	must(t, err)
	memory, err = memory.Degraded(t.Context(), w.Cuts(w.Rule()))
	must(t, err)
	run, err := memory.Recall(w.Start(), w.Dynamics(memory.Rule()))
	must(t, err)
	must(t, run.Seek(t.Context(), w.Step))
	return memory.Rule(), run
}

func TestVersion1ReopensOnItsRuleAndState(t *testing.T) {
	const h = ".###..###..###..###..###..###..###..###..########..########..###..###..###..###..###..###..###..###."
	for name, want := range map[string]struct {
		rule   hopfield.Rule
		state  string
		energy float64
	}{
		"version1":                  {hopfield.Hebb, ".###.#...##...##.#.#####.", -119},
		"version1-auto-hebb":        {hopfield.Hebb, h, -4860},
		"version1-auto-projection":  {hopfield.Projection, ".#....#####...#.##..#...#.#.........", -275.7719},
		"version1-auto-exponential": {hopfield.Exponential, ".##..#####....#.", -16.0028},
	} {
		opened := open(t, "testdata/"+name+Extension, nil)
		for _, w := range []Workspace{opened, reopen(t, opened)} {
			rule, run := replay(t, w)
			state := run.Sample().State.String()
			if rule != want.rule || state != want.state || math.Abs(run.Energy()-want.energy) > 1e-4 {
				t.Errorf("%s: %s at step %d gives %s, with energy %g", name, rule, w.Step, state, run.Energy())
			}
		}
	}
	w := open(t, version1, nil)
	if len(w.Set.Patterns) != 3 || len(w.Cues) != 2 || w.Cue.Label != "plus" || w.Settings.Degrade != 0.1 {
		t.Errorf("opened as %+v", w)
	}
}

func TestVersion2ReopensOnItsRun(t *testing.T) {
	opened := open(t, "testdata/version2-pictures"+Extension, nil)
	for _, w := range []Workspace{opened, reopen(t, opened)} {
		rule, run := replay(t, w)
		reached, _ := run.Reached()
		isSameRun := run.Steps() == 120 && math.Abs(run.EnergyAt(0)-0.7066205305205123) < 1e-12
		if rule != hopfield.Softmax || w.Set.Patterns[reached].Name != "disc" || !isSameRun || !w.Cues[0].FromFile {
			t.Errorf("%s reaches pattern %d at step %d, from energy %g", rule, reached, run.Steps(), run.EnergyAt(0))
		}
	}
}

func TestThePatternsThatEachVersionWroteReadBack(t *testing.T) {
	for _, stem := range []string{"testdata/version1", "testdata/version2-pictures"} {
		for _, extension := range []string{".txt", ".csv", ".npy", ".png"} {
			want, got := open(t, stem+Extension, nil).Set, open(t, stem+extension, nil).Set
			if extension == ".txt" {
				want = want.WithoutGreys()
			}
			isSame := func(a, b patterns.Pattern) bool {
				if a.Levels != nil && extension != ".png" { // A table of greys does not say where they were cut.
					a.State = b.State
				}
				return (a.Name == b.Name || extension == ".npy") && a.Sample().Equal(b.Sample())
			}
			if got.Shape != want.Shape || !slices.EqualFunc(got.Patterns, want.Patterns, isSame) {
				t.Errorf("%s%s gives %+v", stem, extension, got)
			}
		}
	}
}

func TestAScanReopensWithTheSameFit(t *testing.T) {
	w := open(t, patterns.Stamps, nil)
	got := reopen(t, w)
	if got.Step != ScanStep || !got.Set.Equal(w.Set) || !reflect.DeepEqual(got.Prepared(), w.Prepared()) {
		t.Errorf("the fit %+v became %+v, at step %d", w.Prepared().Fit, got.Prepared().Fit, got.Step)
	}
}

func TestStoppingKeepsTheCuesThatWereRead(t *testing.T) {
	const files, wanted = 200, 3
	dir, scans := t.TempDir(), patterns.StampScans()
	var picture bytes.Buffer
	must(t, patterns.WritePicture(&picture, scans.Shape, scans.Patterns[0]))
	for i := range files {
		must(t, os.WriteFile(filepath.Join(dir, strconv.Itoa(i)+".png"), picture.Bytes(), 0o600))
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	request := Request{Sources: []string{patterns.Stamps}, CueFiles: []string{dir}}
	request.FitProgress = func(done float64) {
		if done*files >= wanted {
			stop()
		}
	}
	w, _, err := Open(ctx, request)
	if err != nil || len(w.Cues) < wanted || len(w.Cues) == files || len(w.Unreadable) > 0 {
		t.Errorf("got %d cues and %v, with %v unreadable", len(w.Cues), err, w.Unreadable)
	}
}

func TestThePinHoldsUntilASettingRulesItOut(t *testing.T) {
	w := reopen(t, open(t, "letters", nil).Pinned(hopfield.Exponential))
	changed := func(values settings.Values) Workspace {
		s, err := values.Apply(w.Settings)
		must(t, err)
		other, err := w.WithSettings(s)
		must(t, err)
		return other
	}
	for name, c := range map[string]struct {
		ws   Workspace
		want hopfield.Rule
	}{
		"as saved":    {w, hopfield.Exponential},
		"other noise": {changed(settings.Values{"noise": "5%"}), hopfield.Exponential},
		"own cues":    {w.WithCues(w.Set.Patterns, false), hopfield.Exponential},
		"binary":      {changed(settings.Values{"coding": "binary"}), hopfield.Auto},
		"cut":         {changed(settings.Values{"degrade": "5%"}), hopfield.Auto},
		"edited":      {w.WithPatterns(w.Set.Delete(0), 0), hopfield.Exponential},
	} {
		if got := c.ws.Options().Rule; got != c.want {
			t.Errorf("%s: the rule is %s, want %s", name, got, c.want)
		}
	}
}

func TestAWorkspaceReadsBackEqual(t *testing.T) {
	w := open(t, RandomSet, settings.Values{
		"nodes": "2", "count": "2", "noise": "12.5%", "threshold": "0", "seed": "9007199254740993", "mask": "left:50%",
	})
	w.Weights, w.Settings.Rule = [][]float64{{0, 0.1}, {-3, 1e-9}}, hopfield.Given
	w.Set.Patterns[0].Levels, w.Set.Patterns[0].Class = hopfield.Levels{7, 200}, "grey"
	w.Set.Range = patterns.Range{Low: -1, High: 16}
	w = w.WithCues(w.Set.Patterns, true)
	w = w.WithCue(w.FragmentCue())
	w.Step = 17
	got := reopen(t, w)
	got.Origin, got.Loaded, got.Sources, got.File, got.FileVersion = w.Origin, w.Loaded, w.Sources, "", nil
	if !got.Cue.Base.Equal(w.Cue.Base) || !got.Cue.Base.HasUnknown() {
		t.Errorf("the cue %+v became %+v", w.Cue, got.Cue)
	}
	got.Cue.Base, got.album = w.Cue.Base, w.album
	if !reflect.DeepEqual(got, w) {
		t.Errorf("saved %+v\nread  %+v", w, got)
	}
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	data, err := os.ReadFile(version1)
	must(t, err)
	good := string(data)
	for want, text := range map[string]string{
		"format version 9":   `{"format": "hopnet", "patterns": 7, "later": 1, "version": 9}`,
		"no format":          `{}`,
		"unexpected EOF":     good[:len(good)/2],
		"are not 6x5":        strings.Replace(good, `"width": 5`, `"width": 6`, 1),
		"pattern is missing": strings.ReplaceAll(good, `"pattern": 2`, `"pattern": 3`),
		"limit of":           strings.Replace(good, `"width": 5`, `"width": 5000000000`, 1),
		`called "nois"`:      strings.Replace(good, `"noise"`, `"nois"`, 1),
		`field "stepp"`:      strings.Replace(good, `"step"`, `"stepp"`, 1),
	} {
		if _, err := decode(t.Context(), strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzSaved(f *testing.F) {
	good, err := os.ReadFile(version1)
	must(f, err)
	f.Add(good)
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := decode(t.Context(), bytes.NewReader(data))
		if err != nil {
			return
		}
		var again bytes.Buffer
		must(t, w.saved().encode(&again))
		if _, err := decode(t.Context(), &again); err != nil || w.Start().Len() != w.Set.Shape.Nodes() {
			t.Fatalf("opened, but is not whole: %v", err)
		}
	})
}

func TestAnOlderRangeWithinZeroToOneIsMended(t *testing.T) {
	state, _ := hopfield.ParseState("011")
	dim := patterns.Pattern{Name: "dim", State: state, Levels: hopfield.Levels{51, 90, 102}}
	set := patterns.Set{Shape: patterns.Shape{Width: 3, Height: 1}, Patterns: []patterns.Pattern{dim}}
	set.Range.High = 1
	if got := reopen(t, Of("dim", set)).Set.Range; got != (patterns.Range{Low: 0.2, High: 0.4}) {
		t.Errorf("the range is %v", got)
	}
}

func TestCoolingDoesNotChangeASavedRule(t *testing.T) {
	w := reopen(t, open(t, "alphabet", settings.Values{"temperature": "0.1"}).Pinned(hopfield.Projection))
	w.Settings.Temperature = 0
	if w.Rule() != hopfield.Projection {
		t.Errorf("the rule is %s", w.Rule())
	}
}

// Its threshold and temperature were multiplied by N, as they no longer are under given weights.
func TestVersion2WithGivenWeightsReplaysTheSameRun(t *testing.T) {
	opened := open(t, "testdata/version2-weights.hopnet", nil)
	for _, w := range []Workspace{opened, reopen(t, opened)} {
		w.Step = 24
		_, run := replay(t, w)
		isNear := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }
		if !slices.EqualFunc(run.Energies(), []float64{-2.5, -2.06, -2.5, -2.06, -2.5, -2.06}, isNear) {
			t.Errorf("the energies are %v", run.Energies())
		}
		if s := w.Settings; *s.Threshold != 0.28 || s.Temperature != 1.2 {
			t.Errorf("the threshold is %g, and the temperature %g", *s.Threshold, s.Temperature)
		}
	}
}
