package shelf

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, s *Shelf, name string, size int) error {
	return s.Write(t.Context(), name, true, func(w io.Writer) error {
		_, err := w.Write(make([]byte, size))
		return err
	})
}

func TestEachLimitRefusesAndLeavesWhatWasKept(t *testing.T) {
	store, err := Open(t.TempDir(), Limits{Megabytes: 2, Files: 2, TotalMegabytes: 3, Days: 1})
	must(t, err)
	ada, bob := store.Of([]byte("ada")), store.Of([]byte("bob"))
	must(t, errors.Join(write(t, ada, "a", megabyte), write(t, ada, "b", 10)))
	for want, err := range map[string]error{
		"limit of 2 files": write(t, ada, "c", 1),
		"limit of 2 MB":    write(t, ada, "b", megabyte+1),
		"over the 2 MB":    write(t, ada, "a", 3*megabyte),
		"limit of 3 MB":    write(t, bob, "a", 2*megabyte),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if kept := ada.List(); len(kept) != 2 || sizeOf(kept) != megabyte+10 || len(bob.List()) != 0 {
		t.Errorf("the shelves hold %s, and %s", ada.Usage(), bob.Usage())
	}
	must(t, errors.Join(ada.Delete("a"), write(t, bob, "a", 2*megabyte)))
}

func TestManySmallShelvesCountTowardTheTotal(t *testing.T) {
	dir, limits := t.TempDir(), Limits{Megabytes: 1, Files: 1, TotalMegabytes: 1, Days: 1}
	for restart := range 2 {
		store, err := Open(dir, limits)
		must(t, err)
		for key := range 200 {
			_ = write(t, store.Of([]byte{byte(restart), byte(key)}), "a", 1)
		}
	}
	if shelves, err := os.ReadDir(dir); err != nil || len(shelves) != 128 {
		t.Errorf("there are %d shelves of two blocks each, and the error is %v", len(shelves), err)
	}
}

func TestOnlyOldFilesOfShelvesAreRemoved(t *testing.T) {
	dir, limits := t.TempDir(), Limits{Megabytes: 1, Files: 9, TotalMegabytes: 1, Days: 2}
	store, err := Open(dir, limits)
	must(t, err)
	ada := store.Of(nil)
	must(t, errors.Join(write(t, ada, "old", 1), write(t, ada, "new", 1), os.Mkdir(filepath.Join(dir, "own"), 0o700)))
	other, longAgo := filepath.Join(dir, "own", "notes"), time.Now().Add(-49*time.Hour)
	must(t, os.WriteFile(other, nil, 0o600))
	must(t, os.Chtimes(other, longAgo, longAgo))
	must(t, os.Chtimes(filepath.Join(ada.dir, "old"), longAgo, longAgo))
	_, err = Open(dir, limits)
	must(t, err)
	if kept := ada.List(); len(kept) != 1 || kept[0].Name() != "new" {
		t.Errorf("the shelf holds %s", ada.Usage())
	}
	_, err = os.Stat(other)
	must(t, err)
}

func TestNames(t *testing.T) {
	for typed, want := range map[string]string{
		"run.png": "run.png", "my $(work).csv": "my-work-.csv", "Übung 1.pdf": "Übung-1.pdf", "-rf.txt": "rf.txt",
		".visit-A.hopnet": "visit-A.hopnet", "../a.txt": "", `a\b.txt`: "", "..": "", ".txt": "",
		strings.Repeat("a", 200) + ".txt": "",
	} {
		if name, err := Name(typed); name != want || (err == nil) != (want != "") {
			t.Errorf("%q became %q, with error %v", typed, name, err)
		}
	}
}

func TestAFailureOfTheDiskNamesNoPath(t *testing.T) {
	err := withoutPath(errors.Join(&os.PathError{Op: "write", Path: "/srv/secret", Err: syscall.ENOSPC}))
	if !errors.Is(err, syscall.ENOSPC) || strings.Contains(err.Error(), "secret") {
		t.Errorf("the error is %v", err)
	}
}
