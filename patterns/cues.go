package patterns

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns/internal/sheet"
)

// Cues are patterns that were read for a memory.
type Cues struct {
	Set
	// Unreadable lists the files that gave no cue, where others were read with them.
	Unreadable []Unreadable
}

// An Unreadable is a file, and what is wrong with it.
type Unreadable struct {
	Path string
	Err  error
}

// A Watcher hears of each file's patterns as they are read, and of the share of the files that are done.
// Several goroutines call it at once.
type Watcher func(read []Pattern, done float64)

// OpenCues is [Open] for options from [Options.ForCues].
// If ctx ends first, it returns the error with the cues that had been read.
func OpenCues(
	ctx context.Context, paths []string, stdin io.Reader, options Options, w Watcher,
) (Cues, []string, error) {
	l := loader{ctx: ctx, stdin: stdin, stdinName: "standard input", Options: options, watcher: w, keepsGoing: true}
	set, notices, err := l.load(paths)
	return Cues{set, l.unreadable}, notices, cmp.Or(err, ctx.Err())
}

// skips reports whether a part, one of so many, has a fault that is to cost only itself.
func (l *loader) skips(p *part, parts int) bool {
	isOwnFault := p.err != nil && !errors.Is(p.err, sheet.ErrCells) && !errors.Is(p.err, fs.ErrNotExist)
	isOneOfMany := hasPictureExtension(p.path) && parts > 1 || p.folder != "" && !p.isLeftOut()
	return l.keepsGoing && isOwnFault && isOneOfMany && !errors.Is(p.err, ErrAmbiguous)
}

// leaveGap gives a part that was not read a pattern with no nodes, which keeps its place in a file of labels.
func (p *part) leaveGap(shape Shape) {
	p.Set = Set{Shape: shape, Patterns: []Pattern{{Name: CleanName(files.Stem(p.path))}}}
	p.err, p.notices, p.isForeignPicture = nil, nil, true
}
