package workspace

import (
	"bytes"
	"context"
	"errors"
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
	return atomicfile.Write(ctx, path, replace, func(out io.Writer) error { return w.Write(out, path) })
}

// Write writes what [Workspace.Save] would put in a file.
func (w Workspace) Write(out io.Writer, path string) error {
	write, onlyPatterns := patterns.Writer(path)
	switch {
	case IsSaved(path):
		return w.saved().encode(out)
	case !onlyPatterns:
		return CheckFormat(path)
	case !w.HasPatterns():
		return fmt.Errorf("there are weights and no patterns; only a %s file can hold them", Extension)
	case slices.Contains(w.PartsLost(path), patterns.Greys):
		return write(out, w.Set.WithoutGreys())
	}
	return write(out, w.Set)
}

// Read reads patterns, or a workspace, from content that is in no file. The name labels it.
func Read(ctx context.Context, content []byte, name string, options patterns.Options) (Workspace, []string, error) {
	set, notices, err := patterns.Read(ctx, bytes.NewReader(content), name, options)
	if found, ok := errors.AsType[*patterns.WorkspaceError](err); ok {
		w, err := decode(ctx, bytes.NewReader(found.Data))
		return w, nil, err
	}
	if err != nil {
		return Workspace{}, nil, err
	}
	w := Of(name, set)
	return w.WithCue(w.DamagedCue(0)), notices, nil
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
