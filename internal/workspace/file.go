package workspace

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns"
)

// Extension ends the name of a saved workspace.
const Extension = ".hopnet"

// IsSaved reports whether a path names a saved workspace.
func IsSaved(path string) bool { return files.Extension(path) == Extension }

// ConfigDir returns the folder in which hopnet keeps a user's files. It may not exist yet.
func ConfigDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "hopnet"), err
}

// CheckFormat reports whether [Workspace.Save] knows the format of a path.
func CheckFormat(path string) error {
	if _, ok := patterns.Writer(path); !ok && !IsSaved(path) {
		return fmt.Errorf("%s: the extension picks the format; use %s or %s",
			path, strings.Join(patterns.WrittenExtensions(), ", "), Extension)
	}
	return nil
}

// PartsLost lists what saving to a path would leave out of the patterns. A file
// of patterns alone has greys only if its format can hold them, and the rule keeps them.
func (w Workspace) PartsLost(path string) []patterns.Part {
	lost := w.Set.PartsLost(path)
	if !IsSaved(path) && !w.KeepsGreys() && w.Set.HasGreys() && !slices.Contains(lost, patterns.Greys) {
		lost = append(lost, patterns.Greys)
	}
	if slices.Contains(lost, patterns.Greys) && w.Set.HasColour() && !slices.Contains(lost, patterns.Colours) {
		lost = append(lost, patterns.Colours)
	}
	return lost
}

// Save writes the whole workspace or, under another extension, its patterns.
func (w Workspace) Save(ctx context.Context, path string, replace bool) error {
	if err := CheckFormat(path); err != nil {
		return err
	}
	write, onlyPatterns := patterns.Writer(path)
	if !onlyPatterns {
		return atomicfile.Write(ctx, path, replace, func(out io.Writer) error { return encode(out, w) })
	}
	if !w.HasPatterns() {
		return fmt.Errorf("%s: there are weights and no patterns; only a %s file can hold them", path, Extension)
	}
	set := w.Set
	if slices.Contains(w.PartsLost(path), patterns.Greys) {
		set = set.WithoutGreys()
	}
	return atomicfile.Write(ctx, path, replace, func(out io.Writer) error { return write(out, set) })
}

func load(ctx context.Context, path string) (Workspace, error) {
	file, err := os.Open(path)
	if err != nil {
		return Workspace{}, files.Error(path, err)
	}
	defer file.Close()
	version, err := file.Stat()
	if err != nil {
		return Workspace{}, files.Error(path, err)
	}
	if version.Size() > patterns.MaxFileBytes {
		return Workspace{}, fmt.Errorf("%s: it holds more than %d MB, which is the limit",
			path, patterns.MaxFileBytes>>20)
	}
	w, err := decode(ctx, io.LimitReader(file, patterns.MaxFileBytes))
	if err != nil {
		return Workspace{}, files.Error(path, err)
	}
	w.File, w.FileVersion = path, version
	return w, nil
}

// loadAsCues returns the patterns of a saved workspace, which must have the shape unless that is zero.
func loadAsCues(ctx context.Context, path string, shape patterns.Shape) (patterns.Set, error) {
	saved, err := load(ctx, path)
	if err == nil && (!saved.HasPatterns() || shape.Nodes() > 0 && saved.Set.Shape != shape) {
		return patterns.Set{}, fmt.Errorf("%s: it has no patterns of %v to take as cues", path, shape)
	}
	return saved.Set, err
}
