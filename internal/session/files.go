package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/problem"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// ErrSaving is the refusal to start a save while another is being written.
var ErrSaving = errors.New("another save is still being written")

// ErrNoShelf is the refusal to open or save for a visitor who has no shelf.
var ErrNoShelf = errors.New("you have no shelf for files on this server; T shows your patterns as text to copy")

// Files opens and saves. For a visitor, a path is a name on their shelf.
type Files struct {
	// Shelf and FetchCommand are those of the [Visitor].
	Shelf        *shelf.Shelf
	FetchCommand func(name string) string

	session *Session
	log     *slog.Logger
	// versions holds, by path, what each workspace file was when this session last read or wrote it.
	versions map[string]fs.FileInfo

	opening, saving Slot
	// writing is held while a file is written.
	writing sync.Mutex
	// afterSave, if not nil, hears how the save that is being written ends.
	afterSave func(err error)
}

func (f *Files) noteVersion(path string, version fs.FileInfo) {
	if version != nil {
		f.versions[filepath.Clean(path)] = version
	}
}

// ReadPuzzle returns the workspace of a puzzle, given as for a [problem.Request], with the seed that is in use.
func (f *Files) ReadPuzzle(kind puzzle.Kind, argument string) (workspace.Workspace, error) {
	now := f.session.ws.Settings
	read, err := problem.Request{Kind: kind, Argument: argument, Seed: now.Seed, OpenFile: f.openPuzzleFile}.
		Open(context.Background())
	if err != nil {
		return workspace.Workspace{}, err
	}
	return workspace.OfPuzzle(read, settings.Values{settings.Seed.Name: settings.Seed.Format(now)})
}

func (f *Files) openPuzzleFile(path string) (io.ReadCloser, error) {
	if f.session.IsVisitor() {
		return nil, errors.New("on a server, give a size or a sudoku's digits in place of a file")
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // The screen would wait for a pipe.
		return nil, errors.New("it is not a plain file")
	}
	return os.Open(path)
}

// Exist reports whether the user has any files: those of this machine, or a shelf.
func (f *Files) Exist() bool { return !f.session.IsVisitor() || f.Shelf != nil }

// Open runs a task that reads a file, in the place of any other. [Session.CancelWork] stops it.
func (f *Files) Open(read Task) {
	f.session.Jobs.Start(&f.opening, Job{Label: "opening", Queue: FileQueue, Task: read})
}

// Read is [workspace.Read] within a visitor's limits. It is for a task, as is [Files.ReadShelf].
func (f *Files) Read(
	ctx context.Context, content []byte, name string, options patterns.Options,
) (workspace.Workspace, []string, error) {
	const roomForLabels = 1 << 20
	if limits := f.session.Limits; limits != nil {
		options.MostCells = 4*limits.Nodes*limits.Patterns + roomForLabels
	}
	return workspace.Read(ctx, content, name, options)
}

// ReadShelf reads a file or a visit from the shelf.
func (f *Files) ReadShelf(
	ctx context.Context, name string, options patterns.Options,
) (workspace.Workspace, []string, error) {
	if workspace.IsSaved(name) {
		visit, err := f.readVisit(ctx, name)
		visit.Sources = []string{name}
		return visit.Workspace, nil, err
	}
	content, err := f.Shelf.Read(name)
	if err != nil {
		return workspace.Workspace{}, nil, err
	}
	ws, notices, err := f.Read(ctx, content, name, options)
	ws.Sources = []string{name}
	return ws, notices, err
}

// Adopt moves to a workspace that the user has opened, unless it is past a visitor's limits.
func (f *Files) Adopt(ws workspace.Workspace) error {
	s := f.session
	ws = s.shared.share(ws)
	if err := s.allow(ws); err != nil {
		return err
	}
	if ws.Random && (ws.Settings.Nodes != ws.Set.Shape.Nodes() || ws.Settings.Count != len(ws.Set.Patterns)) {
		ws.Random = false // Another seed would draw patterns of a size that has not been allowed.
	}
	f.noteVersion(ws.File, ws.FileVersion)
	s.OpenDocument(ws)
	s.home = s.ws
	return nil
}

// Restore moves to drawings that were left behind. They count as unsaved, and their file becomes this session's.
func (f *Files) Restore(ws workspace.Workspace) {
	s := f.session
	s.Rescue.Adopt(ws.File)
	ws.Origin.Args, ws.Loaded, ws.Sources, ws.File = nil, patterns.Set{}, nil, ""
	s.OpenDocument(ws)
	s.ForgetHistory() // To undo past them would give them up unasked.
	s.unsaved.kept = identity(ws.Set)
}

// Save writes the workspace, or its patterns, and tells done how that ended. Unless
// force is set, it replaces only the workspace's own file, and only if that is as
// this session left it; the error then matches one of package atomicfile's.
func (f *Files) Save(path string, force bool, done func(error)) {
	ws := f.session.ws
	version := f.versions[filepath.Clean(path)]
	isOwn := version != nil && filepath.Clean(path) == filepath.Clean(ws.File)
	var written fs.FileInfo
	write := func(ctx context.Context) error {
		if isOwn && !force {
			if err := atomicfile.CheckUnchanged(path, version); err != nil {
				return err
			}
		}
		err := f.put(ctx, path, force || isOwn, func(out io.Writer) error { return ws.Write(out, path) })
		if f.Shelf == nil {
			written, _ = os.Stat(path) // Without it, the next save asks.
		}
		return err
	}
	f.write(path, write, func(err error) {
		if err == nil {
			f.noteVersion(path, written)
			f.noteSaved(ws, path)
		}
		done(err)
	})
}

// Export writes any other file, such as a figure, and tells done how that ended.
func (f *Files) Export(path string, force bool, content func(context.Context, io.Writer) error, done func(error)) {
	f.write(path, func(ctx context.Context) error {
		return f.put(ctx, path, force, func(w io.Writer) error { return content(ctx, w) })
	}, done)
}

func (f *Files) put(ctx context.Context, path string, replace bool, content func(io.Writer) error) error {
	switch {
	case f.Shelf != nil:
		return f.Shelf.Write(ctx, path, replace, content)
	case f.session.IsVisitor():
		return ErrNoShelf
	}
	return atomicfile.Write(ctx, path, replace, content)
}

func (f *Files) logFailure(err error) {
	if f.log != nil && err != nil && !errors.Is(err, atomicfile.ErrExists) {
		f.log.Warn("not kept", "reason", err)
	}
}

func (f *Files) stat(path string) (fs.FileInfo, error) {
	if f.Shelf != nil {
		return f.Shelf.Stat(path)
	}
	return os.Stat(path)
}

// DescribeVisit names the patterns and the rule of a visit on the shelf, or returns "". It is for a task.
func (f *Files) DescribeVisit(ctx context.Context, name string) string {
	visit, err := f.readVisit(ctx, name)
	if err != nil {
		return ""
	}
	if visit.Unsaved {
		visit.Name += " with drawings"
	}
	return fmt.Sprintf("%s, %s, step %d", visit.Name, visit.Rule(), visit.Step)
}

// Delete removes a file from the shelf.
func (f *Files) Delete(name string) error {
	f.session.unsaved.noteReplaced(name)
	return f.Shelf.Delete(name)
}

func (f *Files) write(path string, write func(context.Context) error, done func(error)) {
	if f.saving.Busy() {
		done(ErrSaving)
		return
	}
	task := func(ctx context.Context, _ func(float64)) (Event, error) {
		f.writing.Lock()
		defer f.writing.Unlock()
		_, statErr := f.stat(path)
		err := write(ctx)
		return func() {
			if existed := statErr == nil; existed && err == nil {
				f.session.unsaved.noteReplaced(path)
			}
			waiting := f.afterSave
			f.afterSave = nil
			f.logFailure(err)
			done(err)
			if waiting != nil {
				waiting(err)
			}
		}, nil
	}
	f.session.Jobs.Start(&f.saving, Job{Label: "saving", Queue: FileQueue, Task: task})
}

// AfterSave reports whether a save is being written and, if so, arranges for then to hear how it ends.
func (f *Files) AfterSave(then func(err error)) bool {
	if f.saving.Busy() {
		f.afterSave = then
	}
	return f.saving.Busy()
}

// stop interrupts any write, and waits until it has cleaned up.
func (f *Files) stop() {
	f.saving.Interrupt()
	f.writing.Lock()
	defer f.writing.Unlock()
}

func (f *Files) noteSaved(saved workspace.Workspace, path string) {
	s := f.session
	if len(saved.PartsLost(path)) > 0 { // The file is no copy of what is on show.
		return
	}
	s.unsaved.noteWritten(path, saved.Set)
	if !sameSet(s.ws.Set, saved.Set) { // The user has drawn on meanwhile.
		return
	}
	origin := workspace.Origin{Args: []string{path}, Settings: settings.Defaults()}
	if workspace.IsSaved(path) {
		s.ws.File, origin.Settings, origin.Saved = path, saved.Settings, true
	}
	if s.ws.Edited() || slices.Contains(s.ws.Origin.Args, path) {
		s.ws.Origin = origin
	}
	if !s.ws.IsBuiltin() {
		s.home = s.ws
	}
}
