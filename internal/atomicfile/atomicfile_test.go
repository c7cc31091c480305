package atomicfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func text(content string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, _ = io.WriteString(w, content)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailedWriteLeavesWhatWasThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	must(t, Write(t.Context(), path, false, text("first", nil)))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, err := range map[error]error{
		ErrExists:        Write(t.Context(), path, false, text("second", nil)),
		io.ErrShortWrite: Write(t.Context(), path, true, text("half", io.ErrShortWrite)),
		context.Canceled: Write(cancelled, path, true, text("late", nil)),
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	got, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != "first" || len(entries) != 1 {
		t.Errorf("the file holds %q, in a folder of %v", got, entries)
	}
}

func TestAWriteFollowsALinkAndKeepsTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes are for Unix")
	}
	path := filepath.Join(t.TempDir(), "f")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Symlink(path, path+"-link"))
	must(t, Write(t.Context(), path+"-link", true, text("new", nil)))
	info, err := os.Stat(path)
	must(t, err)
	if got, _ := os.ReadFile(path); string(got) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the file holds %q with mode %v", got, info.Mode())
	}
}

func TestAnotherWriterIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	must(t, Write(t.Context(), path, false, text("mine", nil)))
	version, err := os.Stat(path)
	must(t, err)
	must(t, CheckUnchanged(path, version))
	must(t, os.Chmod(path, 0o400))
	if err := CheckUnchanged(path, version); !errors.Is(err, ErrReadOnly) {
		t.Errorf("read-only: %v", err)
	}
	must(t, os.Chmod(path, 0o600))
	must(t, Write(t.Context(), path, true, text("ours", nil)))
	if err := CheckUnchanged(path, version); !errors.Is(err, ErrChanged) {
		t.Errorf("replaced by a file of the same size: %v", err)
	}
}
