// Package rescue keeps unsaved drawings in a file, so that they outlive a crash.
//
// Each running program has a file of its own, and holds a lock beside it. A
// file whose lock is free was left behind, and can be offered to the user.
package rescue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"example.com/hopnet/internal/workspace"
)

const prefix = "unsaved-"

// A Store is one program's rescue file. Goroutines may share it.
type Store struct {
	dir string

	mu sync.Mutex
	// path is "", and lock nil, while there is no file.
	path   string
	lock   *flock.Flock
	closed bool
}

// NewStore keeps its file in a folder, which need not exist yet.
func NewStore(dir string) *Store { return &Store{dir: dir} }

// tryLock returns nil if another program holds the file's lock.
func tryLock(path string) *flock.Flock {
	lock := flock.New(path + ".lock")
	// Where the file system has no locks, it is better to keep and offer drawings than not to.
	if locked, err := lock.TryLock(); !locked && err == nil {
		return nil
	}
	return lock
}

func unlock(lock *flock.Flock) {
	_ = lock.Unlock() // A lock that stays is freed when the program ends.
	_ = os.Remove(lock.Path())
}

// LeftBehind returns the latest file that no running program is using, or "".
func (s *Store) LeftBehind() string {
	entries, _ := os.ReadDir(s.dir) // No folder means that nothing was rescued.
	for _, entry := range slices.Backward(entries) {
		if !strings.HasPrefix(entry.Name(), prefix) || !workspace.IsSaved(entry.Name()) {
			continue
		}
		path := filepath.Join(s.dir, entry.Name())
		if lock := tryLock(path); lock != nil {
			unlock(lock)
			return path
		}
	}
	return ""
}

// Adopt takes over a file that was left behind, unless another program has just done so.
func (s *Store) Adopt(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if lock := tryLock(path); lock != nil {
		_ = s.remove() // A file that stays is offered again, which loses nothing.
		s.path, s.lock = path, lock
	}
}

// Delete removes a file that was left behind, unless another program has taken it over.
func (s *Store) Delete(path string) error {
	lock := tryLock(path)
	if lock == nil {
		return errors.New("another hopnet has restored them")
	}
	defer unlock(lock)
	return os.Remove(path)
}

// Disown lets go of the store's file if it is the given one, which the user has saved to and so wants kept.
func (s *Store) Disown(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own, ownErr := os.Stat(s.path)
	other, otherErr := os.Stat(path)
	if ownErr == nil && otherErr == nil && os.SameFile(own, other) {
		s.release()
	}
}

// Keep writes the workspace to the file. Nil removes the file.
func (s *Store) Keep(ws *workspace.Workspace) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	return s.keep(ws)
}

// Close is the last [Store.Keep]. It returns the path of the file that it leaves behind, if any.
func (s *Store) Close(ws *workspace.Workspace) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.release()
	s.closed = true
	if err := s.keep(ws); err != nil {
		return "", err
	}
	return s.path, nil
}

func (s *Store) keep(ws *workspace.Workspace) error {
	if ws == nil {
		return s.remove()
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	if s.path == "" {
		name := fmt.Sprintf("%s%s-%.6s", prefix, time.Now().UTC().Format("20060102-150405"), rand.Text())
		s.path = filepath.Join(s.dir, name+workspace.Extension)
		s.lock = tryLock(s.path)
	}
	return ws.Save(context.Background(), s.path, true)
}

func (s *Store) remove() error {
	if s.path == "" {
		return nil
	}
	defer s.release()
	if err := os.Remove(s.path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

func (s *Store) release() {
	if s.lock != nil {
		unlock(s.lock)
	}
	s.path, s.lock = "", nil
}
