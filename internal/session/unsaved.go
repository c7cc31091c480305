package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// RescueDelay is the time from a change to its being in the rescue file.
const RescueDelay = time.Second

// unsavedWork knows whether the patterns on show are in any file, and keeps them in the rescue file while not.
type unsavedWork struct {
	session *Session
	// written holds, by resolved path, the patterns that this session saved whole, and that are still there.
	written map[string]patterns.Set
	// replaced lists the resolved paths of the files that this session has written over.
	replaced []string
	// practice, if not nil, identifies loaded patterns whose edits are not worth keeping.
	practice  *patterns.Pattern
	discarded bool

	// compared and inNoFile remember the last answer, since comparing large sets is slow.
	compared [2]*patterns.Pattern
	inNoFile bool

	// kept identifies the patterns in the rescue file, or is nil. due is set from a change until it is written.
	kept *patterns.Pattern
	due  bool
	slot Slot
}

func identity(set patterns.Set) *patterns.Pattern { return workspace.Identity(set.Patterns) }

func sameSet(a, b patterns.Set) bool {
	return identity(a) == identity(b) && len(a.Patterns) == len(b.Patterns) || a.Equal(b)
}

// HasUnsaved reports whether the patterns on show would be lost with the session.
func (s *Session) HasUnsaved() bool {
	u := &s.unsaved
	if sets := [2]*patterns.Pattern{identity(s.ws.Set), identity(s.ws.Loaded)}; sets != u.compared {
		u.compared, u.inNoFile = sets, u.isInNoFile(s.ws)
	}
	isPractice := u.practice != nil && u.practice == identity(s.ws.Loaded) &&
		len(s.ws.Set.Patterns) == len(s.ws.Loaded.Patterns)
	return u.inNoFile && !isPractice
}

// SetPractice says whether the patterns on show are for practice. Edits to those do not count as unsaved,
// as long as no pattern is added.
func (s *Session) SetPractice(isPractice bool) {
	s.unsaved.practice = nil
	if isPractice {
		s.unsaved.practice = identity(s.ws.Loaded)
	}
}

// DiscardAndQuit ends the session, and gives up any unsaved drawings.
func (s *Session) DiscardAndQuit() {
	s.unsaved.discarded = true
	s.Quit()
}

func (u *unsavedWork) isInNoFile(ws workspace.Workspace) bool {
	for _, set := range u.written {
		if sameSet(set, ws.Set) {
			return false
		}
	}
	return !sameSet(ws.Set, ws.Loaded) || slices.ContainsFunc(ws.Sources, u.hasReplacedPartOf)
}

// hasReplacedPartOf reports whether this session has written over a source or, if that is a folder, a file in it.
func (u *unsavedWork) hasReplacedPartOf(source string) bool {
	return slices.ContainsFunc(u.replaced, func(path string) bool { return files.IsWithin(path, source) })
}

// noteReplaced forgets whatever a file held before it was written over.
func (u *unsavedWork) noteReplaced(path string) {
	u.replaced = append(u.replaced, files.Resolve(path))
	delete(u.written, files.Resolve(path))
	u.compared = [2]*patterns.Pattern{}
	if u.session.Rescue != nil {
		u.session.Rescue.Disown(path)
	}
}

func (u *unsavedWork) noteWritten(path string, set patterns.Set) {
	u.written[files.Resolve(path)] = set
	u.compared = [2]*patterns.Pattern{}
}

// toKeep returns the workspace if it belongs in the rescue file, or else nil.
func (u *unsavedWork) toKeep() *workspace.Workspace {
	if u.discarded || !u.session.HasUnsaved() {
		return nil
	}
	return new(u.session.ws)
}

func (u *unsavedWork) reconcile() {
	if u.session.Rescue == nil || u.due {
		return
	}
	var wanted *patterns.Pattern
	if u.session.HasUnsaved() {
		wanted = identity(u.session.ws.Set)
	}
	if wanted != u.kept {
		u.due = true
		u.session.Jobs.After(RescueDelay, u.writeRescue)
	}
}

func (u *unsavedWork) writeRescue() {
	ws := u.toKeep()
	u.kept = nil
	if ws != nil {
		u.kept = identity(ws.Set)
	}
	u.session.Jobs.Start(&u.slot, Job{Task: func(context.Context, func(float64)) (Event, error) {
		err := u.session.Rescue.Keep(ws)
		if err != nil {
			err = fmt.Errorf("unsaved drawings cannot be kept against a crash, so save them: %w", err)
		}
		return func() { u.due = false }, err
	}})
}
