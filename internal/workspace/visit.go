package workspace

import (
	"context"
	"errors"
	"io"
)

// A Visit is what a server keeps of a visitor's work, so that they can go on with it.
type Visit struct {
	Workspace
	// Lesson is the number of the tour's lesson, from 1, or 0 outside the tour.
	Lesson int
	// Unsaved is set if the patterns are drawings that are in no other file.
	Unsaved bool
}

type savedVisit struct {
	Lesson  int  `json:"lesson,omitempty"`
	Unsaved bool `json:"unsaved,omitempty"`
	// Borrows, if not "", is the digest of contents that are left out.
	Borrows string `json:"borrows,omitempty"`
}

// WriteVisit writes a visit as a workspace. That may happen every second, so large contents that are in the library
// are only named, and others are refused if they are sure to take more than so many bytes.
func (l *Library) WriteVisit(out io.Writer, v Visit, mostBytes int) error {
	const small = 128 << 10
	lender := l.find(func(e libraryEntry) bool { return e.sharesContents(v.Workspace) })
	var s savedWorkspace
	switch size := v.Bytes(); {
	case lender != nil && size > small:
		s = v.savedWithoutContents()
		s.Visit.Borrows = lender.digest()
	case size > mostBytes:
		return errors.New("these patterns are too large")
	default:
		s = v.saved()
	}
	s.Visit.Lesson, s.Visit.Unsaved = v.Lesson, v.Unsaved
	return s.encode(out)
}

// ReadVisit reads a visit, or any other saved workspace.
func (l *Library) ReadVisit(ctx context.Context, r io.Reader) (Visit, error) {
	s, err := decodeJSON(r)
	if err != nil {
		return Visit{}, err
	}
	var lender *Workspace
	if s.Visit.Borrows != "" {
		entry := l.find(func(e libraryEntry) bool { return e.digest() == s.Visit.Borrows })
		if entry == nil {
			return Visit{}, errors.New("its patterns are not being served")
		}
		lender = &entry.Workspace
	}
	w, err := s.workspace(lender)
	if err != nil {
		return Visit{}, notWhole(err)
	}
	w, err = migrate(ctx, w, s.Version)
	w.Loaded = w.Set
	if lender == nil {
		w.Origin = Origin{Settings: w.Settings, Saved: true}
	}
	if w.Random {
		w.Origin.Rule = randomSetRule
	}
	return Visit{l.Share(w), s.Visit.Lesson, s.Visit.Unsaved}, err
}
