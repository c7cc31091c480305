// Package files words failures of the file system, and lists folders, for people to read.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hopnet/internal/plaintext"
)

// notFound is [fs.ErrNotExist] in plainer words.
type notFound struct{}

func (notFound) Error() string { return "no such file or folder; check the path" }
func (notFound) Unwrap() error { return fs.ErrNotExist }

// Error words a failure as "path: cause". The cause can still be found with [errors.Is].
func Error(path string, err error) error {
	failure, isPathError := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = notFound{}
	case isPathError:
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Extension returns a path's extension in lower case, with its dot.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Stem returns a path's last element without its extension, and without a .gz after that.
func Stem(path string) string {
	name := filepath.Base(path)
	if Extension(name) == ".gz" {
		name = name[:len(name)-len(".gz")]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// IsHidden reports whether a name is one that file managers keep out of sight.
func IsHidden(name string) bool {
	systemNames := []string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
	isOfficeLock := strings.HasPrefix(name, "~$")
	return strings.HasPrefix(name, ".") || isOfficeLock || slices.Contains(systemNames, strings.ToLower(name))
}

// List returns what a folder holds, without hidden files, and with 2 before 10.
func List(folder string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, Error(folder, err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return IsHidden(e.Name()) })
	keys := make(map[string]string, len(entries))
	for _, e := range entries {
		keys[e.Name()] = plaintext.NaturalKey(Stem(e.Name()))
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return strings.Compare(keys[a.Name()], keys[b.Name()])
	})
	return entries, nil
}

// Resolve returns a file's absolute path with any links followed, so that two names for it compare equal.
// For a file that does not exist it follows the links in its folder's path.
func Resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// IsWithin reports whether a path leads to a file, or into a folder, once any links are followed.
func IsWithin(path, fileOrFolder string) bool {
	within, err := filepath.Rel(Resolve(fileOrFolder), Resolve(path))
	return err == nil && filepath.IsLocal(within)
}
