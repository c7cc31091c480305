package patterns

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/sheet"
)

// expand makes a part of each path, and of each file that a folder gives.
func (l *loader) expand(paths []string) ([]part, error) {
	var parts []part
	for _, source := range paths {
		info, err := os.Stat(source)
		isFolder := err == nil && info.IsDir() && source != "-" && !slices.Contains(BuiltinNames(), source)
		if !isFolder {
			parts = append(parts, part{path: source})
			continue
		}
		w := walker{loader: l, root: source}
		if err := w.walk(source, "", info); err != nil {
			return nil, err
		}
		found := w.chosen()
		if len(found) == 0 {
			return nil, emptyFolderError(source)
		}
		parts = append(parts, found...)
	}
	if len(parts) == 0 {
		return nil, sheet.ErrEmpty
	}
	return parts, nil
}

func emptyFolderError(folder string) error {
	return fmt.Errorf("%s: the folder has no pictures or pattern files; name one that has", folder)
}

// A walker finds the files in a folder and its subfolders.
type walker struct {
	*loader
	root string
	// pictures includes those of the cues that cannot be read, each with its error.
	pictures, others []part
	// visited holds the folders that have been entered through a link, and ancestors those that are open.
	visited, ancestors []fs.FileInfo
}

// paperwork matches the files that come with a data set, and may quote patterns.
var paperwork = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|makefile|requirements)$`)

// labelFileName matches a file that names the patterns beside it.
var labelFileName = regexp.MustCompile(`(?i)^((train|test)_?)?(labels|names|classes)$`)

// unreadPictureName matches the files in which scanners and phones save pictures, and that are not read.
var unreadPictureName = regexp.MustCompile(`(?i)\.(hei[cf]|avif|pdf)$`)

var (
	errNoPicture = errors.New("it holds no picture that hopnet reads; save it as PNG or JPEG")
	errDeadLink  = errors.New("it is a link that leads nowhere")
)

func (w *walker) walk(folder, class string, info fs.FileInfo) error {
	entries, err := files.List(folder)
	if err != nil {
		return err
	}
	w.ancestors = append(w.ancestors, info)
	defer func() { w.ancestors = w.ancestors[:len(w.ancestors)-1] }()
	for _, entry := range entries {
		if err := w.visit(entry, filepath.Join(folder, entry.Name()), class); err != nil {
			return err
		}
		if len(w.pictures)+len(w.others) > MaxPatterns {
			return files.Error(folder, sheet.ErrTooMany)
		}
	}
	return w.ctx.Err()
}

func (w *walker) visit(entry fs.DirEntry, file, class string) error {
	info, err := os.Stat(file)
	isSame := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	switch {
	case err != nil && w.keepsGoing && hasPictureExtension(file):
		w.pictures = append(w.pictures, part{path: file, folder: w.root, err: errDeadLink})
	case err != nil: // a link that leads nowhere
		w.notices = append(w.notices, file+": left out")
	case info.IsDir() && (slices.ContainsFunc(w.ancestors, isSame) || slices.ContainsFunc(w.visited, isSame)):
		w.notices = append(w.notices, file+": left out, as it links to a folder that has been read")
	case info.IsDir():
		if !entry.IsDir() {
			w.visited = append(w.visited, info)
		}
		return w.walk(file, CleanName(path.Join(class, entry.Name())), info)
	case w.isLabelFile(info):
	case !info.Mode().IsRegular() || paperwork.MatchString(files.Stem(file)):
		w.notices = append(w.notices, file+": left out")
	case labelFileName.MatchString(files.Stem(file)) && !w.isPicture(file):
		w.notices = append(w.notices,
			fmt.Sprintf("%s: left out; %s %s takes names from it", file, w.labelsFlag(), input.ShellWord(file)))
	case w.isPicture(file):
		w.pictures = append(w.pictures, part{path: file, class: class, folder: w.root})
	case w.keepsGoing && (hasPictureExtension(file) || unreadPictureName.MatchString(file)):
		w.pictures = append(w.pictures, part{path: file, folder: w.root, err: errNoPicture})
	default:
		w.others = append(w.others, part{path: file, class: class, folder: w.root})
	}
	return nil
}

func (w *walker) isLabelFile(info fs.FileInfo) bool {
	if !w.Labels.IsFile() {
		return false
	}
	labels, err := os.Stat(string(w.Labels))
	return err == nil && os.SameFile(info, labels)
}

// isPicture goes by content. A file that cannot be read is none, and is reported if it is wanted.
func (w *walker) isPicture(file string) bool {
	f, err := input.With(w.ctx, file, input.Options{}, sniff)
	return f.pictures != nil || err != nil && f.advice == "" && hasPictureExtension(file)
}

func hasPictureExtension(file string) bool {
	return slices.ContainsFunc(formats(), func(f format) bool {
		return f.pictures != nil && slices.Contains(f.extensions, files.Extension(file))
	})
}

// chosen returns the pictures or, if there are none, the other files.
func (w *walker) chosen() []part {
	if w.others != nil && !slices.ContainsFunc(w.pictures, func(p part) bool { return p.err == nil }) {
		for _, p := range w.pictures {
			w.notices = append(w.notices, p.path+": left out")
		}
		return w.others
	}
	for _, p := range w.others {
		w.notices = append(w.notices, p.path+": left out, as the folder has pictures")
	}
	return w.pictures
}
