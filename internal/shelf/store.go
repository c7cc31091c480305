// Package shelf keeps the files of a server's visitors: a private folder for each key, within limits.
package shelf

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Limits bound what is kept.
type Limits struct {
	// Megabytes and Files are for one key, and TotalMegabytes for all.
	Megabytes, Files, TotalMegabytes int
	// Days is how long a file stays after it was last written.
	Days int
}

const megabyte = 1 << 20

// A Store is the folder of all shelves. Goroutines may share it.
type Store struct {
	dir    string
	limits Limits
	// used is the room that all files take on the disk.
	used atomic.Int64
	// A shelf is changed only under one of the locks, and tidying excludes all changes.
	locks   [256]sync.Mutex
	tidying sync.RWMutex
	// inUse has the paths of the visits that are still going on.
	inUse sync.Map
}

// Open makes the folder if it is missing, and removes the files that have grown too old.
func Open(dir string, limits Limits) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	s := &Store{dir: dir, limits: limits}
	s.tidy()
	return s, nil
}

// TidyUntil goes on removing files as they grow too old, until ctx ends.
func (s *Store) TidyUntil(ctx context.Context) {
	for hours := time.Tick(time.Hour); ; {
		select {
		case <-hours:
			s.tidy()
		case <-ctx.Done():
			return
		}
	}
}

// Of returns the shelf of a public key, in its wire form. It takes no room until something is written.
func (s *Store) Of(key []byte) *Shelf {
	digest := sha256.Sum256(key)
	return &Shelf{store: s, dir: filepath.Join(s.dir, hex.EncodeToString(digest[:])), mutex: &s.locks[digest[0]]}
}

// shelfName tells a shelf from whatever else is in the folder, which is left alone.
var shelfName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// tidy removes old files, the drafts that a crash left, and empty shelves, and counts what remains.
// What cannot be removed now is tried again the next time.
func (s *Store) tidy() {
	s.tidying.Lock()
	defer s.tidying.Unlock()
	var used int64
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if !entry.IsDir() || !shelfName.MatchString(entry.Name()) {
			continue
		}
		dir := filepath.Join(s.dir, entry.Name())
		for _, file := range plainFiles(dir) {
			age := time.Since(file.ModTime())
			isStale := age.Hours()/24 > float64(s.limits.Days) ||
				strings.HasPrefix(file.Name(), draftPrefix) && age > time.Minute
			if !isStale || os.Remove(filepath.Join(dir, file.Name())) != nil {
				used += onDisk(file.Size())
			}
		}
		_ = os.Remove(dir) // only if it is empty
	}
	s.used.Store(used)
}

// onDisk is the most room that a file takes: whole blocks, and one more for the folder that it may be alone in.
func onDisk(size int64) int64 {
	const block = 4096
	return (size/block + 2) * block
}

// plainFiles lists a folder without its links and subfolders. A folder that is missing is empty.
func plainFiles(dir string) (files []os.FileInfo) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	return files
}
