package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/hopnet/patterns"
)

// ErrExists is the error for a file that is there already, and was not to be replaced.
var ErrExists = errors.New("the file exists")

// CheckTarget reports, before the work is done, why a file could not be written.
func CheckTarget(path string, replace bool) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return patterns.FileError(filepath.Dir(path), err)
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return patterns.FileError(path, err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: it is not a plain file; choose another name", path)
	case !replace:
		return fmt.Errorf("%s: %w", path, ErrExists)
	}
	return nil
}

// WriteFile writes a whole file or, on any failure, leaves what was there.
func WriteFile(path string, replace bool, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return patterns.FileError(path, err)
	}
	if err := CheckTarget(path, replace); err != nil {
		return err
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	if err := writeAtomically(target, content.Bytes()); err != nil {
		return patterns.FileError(path, err)
	}
	return nil
}

// CheckFormat reports whether Save knows the format of a path.
func CheckFormat(path string) error {
	if _, ok := patterns.Writer(path); !ok && !IsSaved(path) {
		return fmt.Errorf("%s: the extension picks the format; use .txt, .csv, .npy, .png or %s", path, Extension)
	}
	return nil
}

// Save writes the whole workspace or, under another extension, its patterns.
func (w Workspace) Save(path string, replace bool) error {
	if err := CheckFormat(path); err != nil {
		return err
	}
	if write, ok := patterns.Writer(path); ok {
		return WriteFile(path, replace, func(out io.Writer) error { return write(out, w.Set) })
	}
	return WriteFile(path, replace, w.encode)
}
