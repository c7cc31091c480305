package workspace

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, source string, given Values) Workspace {
	t.Helper()
	w, _, err := Open(Request{Sources: []string{source}, Given: given})
	must(t, err)
	return w
}

func examine(t testing.TB, w Workspace) *Network {
	t.Helper()
	n, err := w.TrainExamined(t.Context(), nil, nil)
	must(t, err)
	return n
}

func TestClassicMatchesBlaisTable(t *testing.T) {
	for selfWeights, want := range map[string]string{
		"on":  "-9600 true, -7104 true, -6848 true, -9472 true, -6408 true, [1 3 4 2 5]",
		"off": "-9350 true, -6854 true, -6598 false, -9222 true, -6158 false, [1 3 4 2 5]",
	} {
		n, got := examine(t, open(t, "classic", Values{"self-weights": selfWeights})), ""
		for _, r := range n.Reports {
			got += fmt.Sprintf("%g %v, ", r.Energy, r.Stable())
		}
		if got += fmt.Sprint(n.Ranks()); got != want {
			t.Errorf("self-weights %s: got %s, want %s", selfWeights, got, want)
		}
	}
}

func TestShapesComeBackFromFragments(t *testing.T) {
	const topRow, diagonal = "#####....................", "#.....#.....#.....#.....#"
	recall := func(cue string, given Values) (string, *hopfield.Run) {
		state, err := hopfield.ParseState(cue)
		must(t, err)
		w := open(t, "shapes", given).WithCues([]patterns.Pattern{{State: state}}, false)
		n := examine(t, w)
		run, _, err := n.Recall(t.Context(), w, true)
		must(t, err)
		return n.Judge(w, run).Summary, run
	}
	if summary, run := recall(topRow, nil); summary != "recalled box" || run.EnergyAt(0) != -10 || run.Energy() != -168 || run.Flips() != 11 {
		t.Errorf("top row: %s, energies %v", summary, run.Energies())
	}
	if summary, _ := recall(topRow, Values{"coding": "bipolar"}); summary != "recalled x" {
		t.Errorf("top row, bipolar: %s", summary)
	}
	if summary, run := recall(diagonal, nil); summary != "recalled x" || fmt.Sprint(run.Energies()) != "[-10 -17 -27 -40 -52]" {
		t.Errorf("diagonal: %s, energies %v", summary, run.Energies())
	}
}

func TestAFailureIsExplained(t *testing.T) {
	for _, c := range []struct {
		source          string
		given           Values
		summary, advice string
	}{
		{"alphabet", Values{"rule": "hebb"}, "spurious state", "hebb does not hold A even without noise; try the projection rule"},
		{"letters", Values{"noise": "90%"}, "inverse of H", "try less noise"},
		{"letters", Values{"degrade": "98%"}, "spurious state", "cut fewer weights"},
		{"letters", Values{"temperature": "0.5", "max-sweeps": "2"}, "limit of 2 sweeps", "never settles"},
		{"letters", Values{"rule": "gaussian"}, "spurious state", "store nothing"},
		{"letters", Values{"rule": "gaussian", "update": "sync"}, "cycle of period 2", "try sequential"},
	} {
		w := open(t, c.source, c.given)
		n := examine(t, w)
		run, _, err := n.Recall(t.Context(), w, false)
		must(t, err)
		if v := n.Judge(w, run); v.Recalled || !strings.Contains(v.Summary, c.summary) || !strings.Contains(v.Advice, c.advice) {
			t.Errorf("%v: %+v", c.given, v)
		}
	}
}

func TestFindings(t *testing.T) {
	w := open(t, "alphabet", nil)
	findings := strings.Join(examine(t, w.WithPatterns(w.Set.Insert(26, w.Set.Patterns[1].State), 0)).Findings(), "\n")
	for _, want := range []string{"Hebb holds 0 of 27; using projection", "all 27 are stable", "B and 27, with overlap +1.00", "duplicates: B = 27"} {
		if !strings.Contains(findings, want) {
			t.Errorf("no %q in:\n%s", want, findings)
		}
	}
}

func TestEverySettingReadsWhatItWrites(t *testing.T) {
	for _, setting := range Table {
		s := Defaults()
		if err := setting.Parse(&s, setting.Default); err != nil || setting.Format(s) != setting.Default {
			t.Errorf("%s: the default %q became %q, %v", setting.Name, setting.Default, setting.Format(s), err)
		}
		for _, direction := range []int{1, -1, -1, 1} {
			for range 25 {
				setting.Step(&s, direction)
				if again, err := s.Values().Apply(Settings{}); err != nil || again != s || setting.Format(s) == "-0" || len(setting.Format(s)) > 11 {
					t.Fatalf("%s = %s does not read back: %v", setting.Name, setting.Format(s), err)
				}
			}
		}
		for _, bad := range []string{"", "NaN", "Inf", "much", "-1e99", "1e400"} {
			if setting.Parse(&s, bad) == nil {
				t.Errorf("%s accepts %q", setting.Name, bad)
			}
		}
	}
}

func TestSharesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"0.07", "7%", " 7 %", "0,07", ".07", "7e-2"} {
		if s, err := (Values{"noise": text}).Apply(Settings{}); err != nil || s.Noise != 0.07 {
			t.Errorf("%q: %v, %v", text, s.Noise, err)
		}
	}
}

func TestValuesOfASweep(t *testing.T) {
	for text, want := range map[string][]float64{
		"0:0.3:0.1": {0, 0.1, 0.2, 0.3}, "10%,20%": {0.1, 0.2}, "0.3:-0.1:-0.1": {0.3, 0.2, 0.1, 0, -0.1}, "1:2:5": {1},
		"1:0:1": nil, "0:1:0": nil, "0:1": nil, "0:1:1e-9": nil, "": nil, "1,,2": nil, "-1e308:1e308:1": nil,
	} {
		if got, err := parseValues(text); !reflect.DeepEqual(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("0:1:0.1")
	f.Add("5%,7")
	f.Fuzz(func(t *testing.T, text string) {
		values, _ := parseValues(text)
		for _, v := range values {
			if math.IsNaN(v) {
				t.Fatalf("%q gave %v", text, values)
			}
		}
		for _, setting := range Table {
			if s := Defaults(); setting.Parse(&s, text) == nil {
				if again, err := s.Values().Apply(Settings{}); err != nil || again != s {
					t.Fatalf("%s = %q does not read back: %v", setting.Name, text, err)
				}
			}
		}
	})
}
