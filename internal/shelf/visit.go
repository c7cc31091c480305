package shelf

import (
	"context"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Visit is the file in which one visit keeps its work. No other writes to it. Goroutines may share it.
type Visit struct {
	shelf *Shelf
	name  string

	mutex  sync.Mutex
	isOver bool
}

// IsVisit reports whether a name on a shelf is that of a visit.
func IsVisit(name string) bool { return strings.HasPrefix(name, visitPrefix) }

// Visits is the part of [Shelf.List] that is visits.
func (s *Shelf) Visits() []fs.FileInfo {
	return slices.DeleteFunc(s.List(), func(file fs.FileInfo) bool { return !IsVisit(file.Name()) })
}

// NewVisit begins a visit. It has no file until it writes or takes one over.
func (s *Shelf) NewVisit() *Visit {
	v := &Visit{shelf: s, name: visitPrefix + rand.Text() + ".hopnet"}
	s.store.inUse.Store(v.path(), nil)
	return v
}

func (v *Visit) path() string { return filepath.Join(v.shelf.dir, v.name) }

func (s *Shelf) isInUse(name string) bool {
	_, isInUse := s.store.inUse.Load(filepath.Join(s.dir, name))
	return isInUse
}

// TakeOver makes the file of an earlier visit this one's. It reports false if that
// visit is still going on, or has written since it was as the caller saw it.
func (v *Visit) TakeOver(earlier fs.FileInfo) bool {
	defer v.shelf.lock()()
	now, err := v.shelf.Stat(earlier.Name())
	isFree := err == nil && now.ModTime().Equal(earlier.ModTime()) && !v.shelf.isInUse(earlier.Name())
	return isFree && os.Rename(filepath.Join(v.shelf.dir, earlier.Name()), v.path()) == nil
}

// Write replaces what the visit has kept, unless it is over.
func (v *Visit) Write(content func(io.Writer) error) error {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.isOver {
		return nil
	}
	return v.shelf.Write(context.Background(), v.name, true, content)
}

// End is the last [Visit.Write]. If content is nil, the file stays as it is.
func (v *Visit) End(content func(io.Writer) error) error {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	defer v.shelf.store.inUse.Delete(v.path())
	v.isOver = true
	if content == nil {
		return nil
	}
	return v.shelf.Write(context.Background(), v.name, true, content)
}
