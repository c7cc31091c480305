package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestErrorKeepsItsCause(t *testing.T) {
	_, err := os.Open(filepath.Join(t.TempDir(), "gone"))
	err = Error("gone", err)
	if !errors.Is(err, fs.ErrNotExist) || err.Error() != "gone: no such file or folder; check the path" {
		t.Errorf("got %v", err)
	}
	err = Error("locked", &fs.PathError{Op: "open", Path: "/x/locked", Err: fs.ErrPermission})
	if !errors.Is(err, fs.ErrPermission) || err.Error() != "locked: permission denied" {
		t.Errorf("got %v", err)
	}
}

func TestListIsInNaturalOrderWithoutHiddenFiles(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"10.png", "2.png", "B.txt", "a.txt.gz", ".git", "Thumbs.db", "~$a.xlsx"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := List(folder)
	var stems []string
	for _, e := range entries {
		stems = append(stems, Stem(e.Name()))
	}
	if want := []string{"2", "10", "a", "B"}; err != nil || !slices.Equal(stems, want) {
		t.Errorf("got %q, %v; want %q", stems, err, want)
	}
}
