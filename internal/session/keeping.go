package session

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// KeepEvery is the time between two looks at a visitor's work. With the write, that stays under a second.
const KeepEvery = 500 * time.Millisecond

// keeping writes a visitor's work to their shelf as it changes.
type keeping struct {
	session *Session
	lesson  int
	// file is nil until the visitor has pressed a key or resumed, so that only to look keeps nothing.
	file *shelf.Visit
	// last is the work as it was last written, or else as it was when file was set.
	last workspace.Visit
	// isWritten is set once the file holds some work, and err while the last write has failed.
	isWritten bool
	err       error
	slot      Slot
}

func (k *keeping) work() workspace.Visit {
	return workspace.Visit{Workspace: k.session.ws, Lesson: k.lesson, Unsaved: k.session.HasUnsaved()}
}

func (k *keeping) hasChanged() bool {
	work := k.work()
	return !work.Same(k.last.Workspace) || work.Lesson != k.last.Lesson || work.Unsaved != k.last.Unsaved
}

// watch starts to keep whatever changes from now on.
func (k *keeping) watch() {
	if s := k.session; k.file == nil && s.Files.Shelf != nil && s.mirrored == nil {
		k.file, k.last = s.Files.Shelf.NewVisit(), k.work()
		k.writeSoon(k.file)
	}
}

func (k *keeping) writeSoon(file *shelf.Visit) {
	k.session.Jobs.After(KeepEvery, func() {
		if file != k.file {
			return
		}
		k.writeSoon(file)
		if k.slot.Busy() || k.err == nil && !k.hasChanged() {
			return
		}
		k.last = k.work()
		content := k.content()
		k.session.Jobs.Start(&k.slot, Job{Task: func(context.Context, func(float64)) (Event, error) {
			err := file.Write(content)
			return func() { k.noteWrite(err) }, nil
		}})
	})
}

func (k *keeping) content() func(io.Writer) error {
	work, library, mostBytes := k.work(), &k.session.shared.library, k.session.Files.Shelf.MostBytes()
	if k.session.checkSize(work.Workspace) != nil { // It could not be trained again.
		return func(io.Writer) error { return errors.New("the lecturer's network is past this server's limits") }
	}
	return func(out io.Writer) error { return library.WriteVisit(out, work, mostBytes) }
}

func (k *keeping) noteWrite(err error) {
	switch {
	case err != nil && k.err == nil:
		k.session.Warn("your work is not being kept: " + err.Error())
		k.session.Files.logFailure(err)
	case err == nil && k.err != nil:
		k.session.Say("your work is being kept again")
	}
	k.isWritten, k.err = k.isWritten || err == nil, err
}

// end writes the last changes, and reports whether the work on show can be resumed.
func (k *keeping) end() (isKept bool, err error) {
	if k.file == nil {
		return false, nil
	}
	var content func(io.Writer) error
	if k.slot.Cancel() || k.err != nil || k.hasChanged() {
		content, k.isWritten = k.content(), true
	}
	err = k.file.End(content)
	isKept = k.isWritten && err == nil
	k.file, k.isWritten, k.err = nil, false, nil
	k.dropOldVisits()
	return isKept, err
}

// dropOldVisits keeps visits from filling the shelf. It spares those that have unsaved drawings.
func (k *keeping) dropOldVisits() {
	const mostVisits = 10
	s := k.session
	visits := s.Files.Shelf.Visits()
	for _, file := range visits[min(len(visits), mostVisits):] {
		if visit, err := s.Files.readVisit(s.ctx, file.Name()); err == nil && !visit.Unsaved {
			_ = s.Files.Shelf.Delete(file.Name()) // It may still be going on.
		}
	}
}

// IsKept reports whether the user is a visitor whose work is being kept as it changes.
func (s *Session) IsKept() bool { return s.keeping.file != nil && s.keeping.err == nil }

// KeepingFails reports whether the user is a visitor whose latest work could not be kept.
func (s *Session) KeepingFails() bool { return s.keeping.err != nil }

// SetWorkAside leaves a visitor's work on their shelf as it stands. What they change next is kept beside it.
func (s *Session) SetWorkAside() {
	if _, err := s.keeping.end(); err != nil {
		s.Notify("your last changes were not kept: " + err.Error())
	}
}

// StartAfresh moves to the workspace that the session began with, and has a visitor's next visit go on from there.
func (s *Session) StartAfresh() {
	s.OpenDocument(s.start)
	s.home = s.start
	s.keeping.watch()
	s.keeping.last = workspace.Visit{}
}

// visits yields those of a visitor's that can go on, the latest first. It gives notice of the others.
func (s *Session) visits(yield func(fs.FileInfo, workspace.Visit) bool) {
	if s.Files.Shelf == nil {
		return
	}
	for _, file := range s.Files.Shelf.Visits() {
		visit, err := s.Files.readVisit(s.ctx, file.Name())
		if err == nil {
			err = s.checkSize(visit.Workspace)
		}
		if err != nil {
			s.Notify("a visit on your shelf cannot go on: " + err.Error())
		} else if !yield(file, visit) {
			return
		}
	}
}

// Resume goes on with a visitor's latest visit, if there was one. It returns the number of its lesson.
func (s *Session) Resume() (lesson int, ok bool) {
	for file, visit := range s.visits {
		s.Fail(s.Files.Adopt(visit.Workspace))
		s.ForgetHistory()
		s.keeping.lesson = visit.Lesson
		s.keeping.watch()
		s.keeping.isWritten = s.keeping.file.TakeOver(file)
		return visit.Lesson, true
	}
	return 0, false
}

// OwnWork returns a visitor's latest workspace outside the tour, or else the one that the session began with.
func (s *Session) OwnWork() workspace.Workspace {
	for _, visit := range s.visits {
		if visit.Lesson == 0 {
			return visit.Workspace
		}
	}
	return s.start
}

// readVisit gives drawings that are in no other file as unsaved.
func (f *Files) readVisit(ctx context.Context, name string) (workspace.Visit, error) {
	content, err := f.Shelf.Read(name)
	if err != nil {
		return workspace.Visit{}, err
	}
	visit, err := f.session.shared.library.ReadVisit(ctx, bytes.NewReader(content))
	if visit.Unsaved {
		visit.Loaded = patterns.Set{}
	}
	return visit, err
}
