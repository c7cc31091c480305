package workspace

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// version1 was written by the first release. It must never be edited, and must always open.
const version1 = "testdata/version1.hopnet"

func TestVersion1OpensAtItsStep(t *testing.T) {
	w := open(t, version1, nil)
	run, err := examine(t, w).Memory.Recall(w.Start(), w.Dynamics())
	must(t, err)
	must(t, run.Seek(t.Context(), w.Step))
	if got := run.State().String(); w.Step != 30 || got != ".###.#...##...##.#.#####." || run.Energy() != -119 {
		t.Errorf("at step %d the state is %s, with energy %g", w.Step, got, run.Energy())
	}
	if len(w.Set.Patterns) != 3 || len(w.Cues) != 2 || w.Cue.Label != "plus" || w.Settings.Degrade != 0.1 {
		t.Errorf("opened as %+v", w)
	}
}

func TestAWorkspaceReadsBackEqual(t *testing.T) {
	w := open(t, "random", Values{"nodes": "2", "count": "2", "noise": "12.5%", "threshold": "0", "seed": "9007199254740993"})
	w.Weights, w.Settings.Rule = [][]float64{{0, 0.1}, {-3, 1e-9}}, hopfield.Given
	w = w.WithCues(w.Set.Patterns, true)
	w = w.WithCue(w.FreshCue())
	w.Step, w.Origin, w.Loaded, w.LoadedFrom = 17, Origin{}, patterns.Set{}, ""
	path := filepath.Join(t.TempDir(), "w.hopnet")
	must(t, w.Save(path, false))
	if got, err := load(path); err != nil || !reflect.DeepEqual(got, w) {
		t.Errorf("saved %+v\nread  %+v, %v", w, got, err)
	}
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	good, err := os.ReadFile(version1)
	must(t, err)
	for want, text := range map[string]string{
		"format version 2":   `{"format": "hopnet", "patterns": 7, "version": 2}`,
		"no format":          `{}`,
		"unexpected EOF":     string(good[:len(good)/2]),
		"is not 6x5":         strings.Replace(string(good), `"width": 5`, `"width": 6`, 1),
		"pattern is missing": strings.ReplaceAll(string(good), `"pattern": 2`, `"pattern": 3`),
		"limit of":           strings.Replace(string(good), `"width": 5`, `"width": 5000000000`, 1),
	} {
		if _, err := decode(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzSaved(f *testing.F) {
	good, err := os.ReadFile(version1)
	must(f, err)
	f.Add(good)
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := decode(bytes.NewReader(data))
		if err != nil {
			return
		}
		var again bytes.Buffer
		must(t, w.encode(&again))
		if _, err := decode(&again); err != nil || w.Start().Len() != w.Selected().State.Len() {
			t.Fatalf("opened, but is not whole: %v", err)
		}
	})
}

func TestWritingNeverHarmsWhatIsThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	write := func(text string, err error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, _ = io.WriteString(w, text)
			return err
		}
	}
	must(t, WriteFile(path, false, write("first", nil)))
	if err := WriteFile(path, false, write("second", nil)); !errors.Is(err, ErrExists) {
		t.Errorf("replacing unasked: %v", err)
	}
	if err := WriteFile(path, true, write("half", io.ErrShortWrite)); err == nil {
		t.Error("a failed write passed")
	}
	if got, _ := os.ReadFile(path); string(got) != "first" {
		t.Errorf("the file holds %q", got)
	}
	if runtime.GOOS == "windows" {
		return
	}
	must(t, errors.Join(os.Chmod(path, 0o600), os.Symlink(path, path+"-link"), WriteFile(path+"-link", true, write("third", nil))))
	info, err := os.Stat(path)
	must(t, err)
	if got, _ := os.ReadFile(path); string(got) != "third" || info.Mode().Perm() != 0o600 {
		t.Errorf("through a link, the file holds %q with mode %v", got, info.Mode())
	}
}
