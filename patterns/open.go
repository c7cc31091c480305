package patterns

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/parallel"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/layout"
	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

// Open reads built-in sets, files, folders and "-" for stdin into one set. The strings
// are notices of what was guessed or left out.
//
// Its error may hold an [AmbiguousError], a [WorkspaceError], [io/fs.ErrNotExist] or the context's error.
func Open(ctx context.Context, paths []string, stdin io.Reader, options Options) (Set, []string, error) {
	l := loader{ctx: ctx, stdin: stdin, stdinName: "standard input", Options: options}
	return l.load(paths)
}

// A loader joins sources into one set.
type loader struct {
	Options
	ctx       context.Context
	stdin     io.Reader
	stdinName string
	watcher   Watcher
	// keepsGoing is set if a picture that cannot be read, or the end of ctx, is not to cost the other cues.
	keepsGoing bool
	// longestSide is that to which pictures shrink, unless a shape is asked for.
	longestSide int

	notices    []string
	unreadable []Unreadable
}

// A part is one source, and what it gave.
type part struct {
	Set
	path string
	// folder is the one that was named, if the file was found in it, and class is the subfolder.
	folder, class string

	err     error
	notices []string
	used    input.Used
	// isScalable and isForeignPicture are as in [sheet.Patterns].
	isScalable, isForeignPicture bool
	// hadColour is set if the source did, whatever the options made of it.
	hadColour bool
}

func (l *loader) load(paths []string) (Set, []string, error) {
	set, err := l.readAll(paths)
	if err != nil {
		return Set{}, nil, cmp.Or(l.ctx.Err(), err)
	}
	l.notices = append(nearlyEqualClasses(set), l.notices...)
	set.nameByNumber()
	return set, abridge(l.notices), nil
}

func (l *loader) readAll(paths []string) (Set, error) {
	parts, err := l.expand(paths)
	if err != nil {
		return Set{}, err
	}
	l.longestSide = longestSideAmong(len(parts))
	parts, err = l.readParts(parts)
	if err != nil {
		return Set{}, err
	}
	if len(parts) == 0 {
		return Set{}, emptyFolderError(paths[0])
	}
	l.noteUnusedOptions(parts)
	set, err := l.join(parts)
	if err == nil && l.Labels.IsFile() {
		err = nameFromFile(l.ctx, set, string(l.Labels))
	}
	set.Patterns = slices.DeleteFunc(set.Patterns, func(p Pattern) bool { return p.State.Len() == 0 })
	return set, err
}

// longestSideAmong keeps a large album of colour pictures to about 256 MB, unless that would leave them too coarse.
func longestSideAmong(pictures int) int {
	const mostNodes, least, most = 64 << 20, 64, 256
	return min(max(int(math.Sqrt(float64(mostNodes/pictures))), least), most)
}

// readParts reads the parts on every core, and returns those that are to be joined.
func (l *loader) readParts(parts []part) ([]part, error) {
	var cells, done atomic.Int64
	var stdin sync.Mutex
	// Each part keeps its own error, so that the first in order is the one reported.
	stopped := parallel.Job{Tasks: len(parts)}.Each(l.ctx, func(i int) error {
		p := &parts[i]
		if p.path == "-" {
			stdin.Lock()
			defer stdin.Unlock()
		}
		if p.err == nil {
			l.read(p, l.Options, len(parts) > 1 || p.folder != "")
		}
		if cells.Add(int64(len(p.Patterns)*p.Shape.Nodes())) > sheet.MaxCells {
			p.err = sheet.ErrCells
		}
		if l.keepsGoing {
			l.watcher(p.Patterns, float64(done.Add(1))/float64(len(parts)))
		}
		if l.skips(p, len(parts)) || p.isLeftOut() {
			return nil
		}
		return p.err
	})
	isRead := func(p part) bool { return p.err == nil && p.Patterns != nil }
	hasCues := l.keepsGoing && slices.ContainsFunc(parts, isRead)
	if hasCues && l.ctx.Err() != nil {
		l.ctx, stopped = context.WithoutCancel(l.ctx), nil
		l.notices = slices.Insert(l.notices, 0,
			fmt.Sprintf("stopped after %d of %d files", len(lists.Filter(parts, isRead)), len(parts)))
	}
	var kept []part
	for _, p := range parts {
		isUnread := p.err == nil && p.Patterns == nil || errors.Is(p.err, context.Canceled)
		switch {
		case hasCues && stopped == nil && isUnread:
			p.leaveGap(l.Memory)
		case hasCues && l.skips(&p, len(parts)):
			l.unreadable = append(l.unreadable, Unreadable{p.path, p.err})
			p.leaveGap(l.Memory)
		case p.isLeftOut():
			l.notices = append(l.notices, p.path+": left out")
			continue
		case p.err != nil:
			return nil, files.Error(p.path, p.err)
		}
		for _, notice := range p.notices {
			l.notices = append(l.notices, p.path+": "+notice)
		}
		kept = append(kept, p)
	}
	return kept, stopped
}

// isLeftOut reports whether a part is a file that was found in a folder, and holds no patterns.
func (p part) isLeftOut() bool {
	_, isUnread := errors.AsType[*unreadError](p.err)
	_, isWorkspace := errors.AsType[*WorkspaceError](p.err)
	hasNoPatterns := errors.Is(p.err, sheet.ErrEmpty) || errors.Is(p.err, input.ErrOnlyLabels)
	return p.folder != "" && (isUnread || isWorkspace || hasNoPatterns)
}

// read fills in a part.
func (l *loader) read(p *part, options Options, amongOthers bool) {
	if set, isBuiltin := Builtin(p.path); isBuiltin && p.folder == "" {
		p.Set, p.hadColour = options.turn(set), set.HasColour()
		if _, err := os.Stat(p.path); err == nil {
			p.notices = []string{fmt.Sprintf("this is the built-in set; write ./%s for the file or folder", p.path)}
		}
		return
	}
	read := func(in *input.File) (sheet.Patterns, error) {
		in.AmongOthers, in.LongestSide = amongOthers, l.longestSide
		found, err := decode(in)
		p.notices, p.used = in.Notices, in.Used
		return found, err
	}
	var found sheet.Patterns
	isFile := p.path != "-"
	if !isFile { // It cannot be read again, and so not scaled.
		p.path = l.stdinName
		found, p.err = input.WithStream(l.ctx, l.stdin, p.path, options.forFile(), read)
	} else {
		found, p.err = input.With(l.ctx, p.path, options.forFile(), read)
		p.isScalable = found.IsScalable
	}
	if q, isQuestion := errors.AsType[*layout.Question](p.err); isQuestion {
		p.err = options.ambiguous(q)
	}
	if p.err != nil {
		return
	}
	p.Set, p.isForeignPicture, p.hadColour = options.turn(setOf(found)), found.IsForeignPicture, found.HasColour()
	if len(p.Patterns) == 1 && p.Patterns[0].Name == "" && (found.IsScalable || amongOthers) {
		p.Patterns[0].Name = CleanName(files.Stem(p.path))
	}
	if len(p.Patterns) == 1 && isFile && l.readsCues() {
		inFolder, _ := filepath.Rel(cmp.Or(p.folder, filepath.Dir(p.path)), p.path) // The path was made from it.
		p.Patterns[0].File = &File{p.path, filepath.ToSlash(inFolder)}
	}
}

func (l *loader) noteUnusedOptions(parts []part) {
	note := func(isGiven bool, wasUsed func(part) bool, notice string) {
		if isGiven && !slices.ContainsFunc(parts, wasUsed) {
			l.notices = append(l.notices, notice)
		}
	}
	note(l.Labels.IsPlace(), func(p part) bool { return p.used.Labels },
		l.labelsFlag()+" has no effect: no file has names in a line or a column")
	if l.readsCues() { // The other options may have been meant for the stored patterns.
		return
	}
	note(l.Array != "", func(p part) bool { return p.used.Array },
		"--array has no effect: no source has named arrays or sheets")
	note(l.Grey, func(p part) bool { return p.hadColour }, "--grey has no effect: no source has colour")
	note(l.Layout != "", func(p part) bool { return p.used.Layout },
		"--layout has no effect: no source is a block of numbers")
}

// join brings the parts to one shape, and makes one set of them.
func (l *loader) join(parts []part) (Set, error) {
	lead, count := leader(parts), 0
	for _, p := range parts {
		count += len(p.Patterns)
	}
	if err := CheckSize(lead.Shape, count); err != nil {
		return Set{}, files.Error(lead.path, err)
	}
	scaling := l.Options
	scaling.Shape = lead.Shape
	differs := func(p part) bool { return p.Shape != lead.Shape && p.isScalable }
	hasSizes := slices.ContainsFunc(parts, differs)
	err := parallel.Job{Tasks: len(parts)}.Each(l.ctx, func(i int) error {
		if differs(parts[i]) {
			l.read(&parts[i], scaling, true)
		}
		return nil
	})
	if err != nil {
		return Set{}, err
	}
	set := Set{Shape: lead.Shape}
	for _, p := range parts {
		switch {
		case p.err != nil:
			return Set{}, files.Error(p.path, p.err)
		case l.readsCues() && p.Shape != l.Memory:
			return Set{}, fmt.Errorf("%s: the cue is %v, but the patterns are %v; give a cue of their size",
				p.path, p.Shape, l.Memory)
		case p.Shape != set.Shape:
			return Set{}, fmt.Errorf("%s: its patterns are %v, but those of %s are %v; give files of one size",
				p.path, p.Shape, lead.path, lead.Shape)
		}
		set.add(p, l.Labels == NoLabels)
	}
	l.brighten(&set, parts)
	l.noteScaling(parts, hasSizes)
	return set, nil
}

// noteScaling says once what was done to the pictures whose size is not the set's, unless the user asked for that.
func (l *loader) noteScaling(parts []part, hasSizes bool) {
	scaled := lists.Filter(parts, func(p part) bool { return p.isForeignPicture && p.Patterns[0].OwnSize != Shape{} })
	if len(scaled) == 0 || l.Shape != (Shape{}) {
		return
	}
	var notice string
	switch first := scaled[0]; {
	case l.KeepsScans:
		notice = fmt.Sprintf("fitting %s to the patterns; --fit off would only scale to %v",
			counted(len(scaled), "scan"), first.Shape)
	case hasSizes:
		notice = fmt.Sprintf("the pictures differ in size: scaled %d of them to %v; --shape WxH picks another",
			len(scaled), first.Shape)
	case len(scaled) == 1:
		notice = fmt.Sprintf("%s: scaled from %v to %v", first.path, first.Patterns[0].OwnSize, first.Shape)
	default:
		notice = fmt.Sprintf("scaled %d pictures to %v", len(scaled), first.Shape)
	}
	l.notices = slices.Insert(l.notices, 0, notice)
}

func (s *Set) add(p part, withoutLabels bool) {
	for k := range p.Patterns {
		pattern := &p.Patterns[k]
		pattern.Class = cmp.Or(p.class, pattern.Class)
		if withoutLabels {
			pattern.Name, pattern.Class = "", ""
		}
	}
	if s.Patterns == nil {
		s.Patterns, s.Range = p.Patterns, p.Range
		return
	}
	s.Patterns = append(s.Patterns, p.Patterns...)
	s.Range = Range{min(s.Range.Low, p.Range.Low), max(s.Range.High, p.Range.High)}
}

// leader returns the part whose shape all must take: the first that cannot be
// scaled, or else a picture of the commonest size, the smallest among equals.
func leader(parts []part) part {
	votes, lead := map[Shape]int{}, parts[0]
	for _, p := range parts {
		if !p.isScalable {
			return p
		}
		votes[p.Shape]++
		margin := votes[p.Shape] - votes[lead.Shape]
		if margin > 0 || margin == 0 && p.Shape.Nodes() < lead.Shape.Nodes() {
			lead = p
		}
	}
	return lead
}

// abridge keeps a folder of like files from giving a notice each.
func abridge(notices []string) []string {
	const kept = 4
	if len(notices) <= kept+1 {
		return notices
	}
	return append(notices[:kept], fmt.Sprintf("and %d more such notices", len(notices)-kept))
}
