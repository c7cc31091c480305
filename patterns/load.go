package patterns

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	textExtensions  = map[string]bool{".txt": true, ".csv": true, ".tsv": true, ".dat": true, ".json": true}
	arrayExtensions = map[string]bool{".npy": true, ".npz": true}
	imageExtensions = map[string]bool{
		".png": true, ".jpg": true, ".jpeg": true, ".gif": true, ".bmp": true, ".pbm": true, ".pgm": true, ".ppm": true,
	}
)

// Readable reports whether a file's name suggests that it holds patterns.
func Readable(path string) bool {
	ext := extension(path)
	return textExtensions[ext] || arrayExtensions[ext] || imageExtensions[ext]
}

// A part is what one file gave.
type part struct {
	Set
	path     string
	scalable bool
}

// Open reads built-in sets, files, folders and "-" for stdin into one set. Notices tell what was guessed.
func Open(ctx context.Context, paths []string, stdin io.Reader, options Options) (set Set, notices []string, err error) {
	files, notices, err := expand(paths)
	if err != nil {
		return Set{}, nil, err
	}
	parts, count, cells := make([]part, len(files)), 0, 0
	for i, path := range files {
		if ctx.Err() != nil {
			return Set{}, nil, ctx.Err()
		}
		var noticed []string
		if parts[i], noticed, err = loadFile(path, stdin, options); err != nil {
			return Set{}, nil, err
		}
		notices = append(notices, noticed...)
		count, cells = count+len(parts[i].Patterns), cells+len(parts[i].Patterns)*parts[i].Shape.Nodes()
		if cells > MaxCells {
			return Set{}, nil, fmt.Errorf("%s: %w", path, errCells)
		}
	}
	lead := leader(parts)
	if err := CheckSize(lead.Shape, count); err != nil {
		return Set{}, nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	set.Shape, options.Shape = lead.Shape, lead.Shape
	scaled := 0
	for _, p := range parts {
		switch {
		case options.Memory.given() && p.Shape != options.Memory:
			return Set{}, nil, fmt.Errorf("%s: the cue is %v, but the patterns are %v; give a cue of their size",
				p.path, p.Shape, options.Memory)
		case p.Shape != set.Shape && p.scalable:
			if p, _, err = loadFile(p.path, nil, options); err != nil {
				return Set{}, nil, err
			}
			scaled++
		case p.Shape != set.Shape:
			return Set{}, nil, fmt.Errorf("%s: its patterns are %v, but those of %s are %v; give files of one size",
				p.path, p.Shape, lead.path, lead.Shape)
		}
		set.Patterns = append(set.Patterns, p.Patterns...)
	}
	if scaled > 0 {
		notices = append(notices, fmt.Sprintf("the pictures differ in size: scaled %d of them to %v; --shape WxH picks another", scaled, set.Shape))
	}
	set.nameByNumber()
	return set, abridge(notices), nil
}

func loadFile(path string, stdin io.Reader, options Options) (part, []string, error) {
	if set, ok := Builtin(path); ok {
		var notices []string
		if _, err := os.Stat(path); err == nil {
			notices = append(notices, fmt.Sprintf("%s is the built-in set; write ./%[1]s for the file or folder", path))
		}
		return part{Set: options.Turn(set), path: path}, notices, nil
	}
	in, r := reading{Options: options, name: "standard input"}, stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return part{}, nil, FileError(path, err)
		}
		defer file.Close()
		in.name, r = path, file
	}
	set, err := in.read(r)
	return part{set, in.name, in.scalable && path != "-"}, in.notices, err
}

// leader returns the part whose shape all must take: the first that cannot be
// scaled, or else a picture of the commonest size, the smallest among equals.
func leader(parts []part) part {
	votes, lead := map[Shape]int{}, parts[0]
	for _, p := range parts {
		if !p.scalable {
			return p
		}
		votes[p.Shape]++
		if margin := votes[p.Shape] - votes[lead.Shape]; margin > 0 || margin == 0 && p.Shape.Nodes() < lead.Shape.Nodes() {
			lead = p
		}
	}
	return lead
}

// expand replaces each folder with its pictures or, if it has none, its other pattern files.
func expand(paths []string) (files, notices []string, err error) {
	for _, path := range paths {
		if !isFolder(path) {
			files = append(files, path)
			continue
		}
		entries, err := List(path)
		if err != nil {
			return nil, nil, err
		}
		entries = slices.DeleteFunc(entries, fs.DirEntry.IsDir)
		isImage := func(e fs.DirEntry) bool { return imageExtensions[extension(e.Name())] }
		hasImages, before := slices.ContainsFunc(entries, isImage), len(files)
		for _, e := range entries {
			if isImage(e) || !hasImages && Readable(e.Name()) && !strings.EqualFold(stem(e.Name()), "readme") {
				files = append(files, filepath.Join(path, e.Name()))
			} else {
				notices = append(notices, filepath.Join(path, e.Name())+": left out")
			}
		}
		if len(files) == before {
			return nil, nil, fmt.Errorf("%s: the folder has no pictures or pattern files; name one that has", path)
		}
	}
	if len(files) > MaxPatterns {
		return nil, nil, fmt.Errorf("%s: %w", paths[0], errTooMany)
	}
	return files, notices, nil
}

// isFolder reports whether a path names a folder that neither stdin nor a built-in set hides.
func isFolder(path string) bool {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
		return false
	}
	_, isBuiltin := Builtin(path)
	return !isBuiltin
}

var digitRun = regexp.MustCompile(`\d+`)

// abridge keeps a folder of like files from giving a notice each.
func abridge(notices []string) []string {
	const kept = 4
	if len(notices) <= kept+1 {
		return notices
	}
	return append(notices[:kept], fmt.Sprintf("and %d more such notices", len(notices)-kept))
}
