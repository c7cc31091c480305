package shelf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/files"
)

// A Shelf holds the files of one key. Its errors name no path of the server. Goroutines may share it.
type Shelf struct {
	store *Store
	dir   string
	mutex *sync.Mutex
}

// The hidden names, which a visitor cannot give to a file.
const (
	draftPrefix = ".draft-"
	visitPrefix = ".visit-"
)

// awkward matches what a name cannot have if it is to be typed after scp with no quotes.
var awkward = regexp.MustCompile(`[^\pL\pM\pN._+-]+`)

// Name makes what a visitor typed the name of a file on a shelf.
func Name(typed string) (string, error) {
	const mostBytes = 100
	name := strings.TrimLeft(awkward.ReplaceAllString(typed, "-"), ".-")
	switch {
	case strings.ContainsAny(typed, `/\`):
		return "", errors.New("your shelf has no folders; type only a name")
	case len(name) > mostBytes || !filepath.IsLocal(name) || filepath.Ext(name) != filepath.Ext(typed):
		return "", fmt.Errorf("type a name of up to %d letters and digits", mostBytes)
	}
	return name, nil
}

// List returns the files and the visits, the latest first.
func (s *Shelf) List() []fs.FileInfo {
	isDraft := func(file fs.FileInfo) bool { return strings.HasPrefix(file.Name(), draftPrefix) }
	found := slices.DeleteFunc(plainFiles(s.dir), isDraft)
	slices.SortStableFunc(found, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return found
}

// Stat describes what [Shelf.List] would call by a name.
func (s *Shelf) Stat(name string) (fs.FileInfo, error) {
	for _, file := range s.List() {
		if file.Name() == name {
			return file, nil
		}
	}
	return nil, fs.ErrNotExist
}

// Open opens what [Shelf.List] would call by a name.
func (s *Shelf) Open(name string) (*os.File, error) {
	if _, err := s.Stat(name); err != nil {
		return nil, err
	}
	file, err := os.OpenInRoot(s.dir, name)
	return file, withoutPath(err)
}

// Read returns the content of a file.
func (s *Shelf) Read(name string) ([]byte, error) {
	file, err := s.Open(name)
	if err != nil {
		return nil, files.Error(name, err)
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return content, withoutPath(err)
}

// MostBytes is the limit on all the files together.
func (s *Shelf) MostBytes() int { return s.store.limits.Megabytes * megabyte }

// Usage says how full the shelf is.
func (s *Shelf) Usage() string {
	found, limits := s.List(), s.store.limits
	return fmt.Sprintf("%d of %d files, %.1f of %d MB, each kept for %d days",
		len(found), limits.Files, float64(sizeOf(found))/megabyte, limits.Megabytes, limits.Days)
}

func sizeOf(files []fs.FileInfo) (total int64) {
	for _, file := range files {
		total += file.Size()
	}
	return total
}

// lock keeps others from changing the shelf until its result is called.
func (s *Shelf) lock() (unlock func()) {
	s.store.tidying.RLock()
	s.mutex.Lock()
	return func() {
		s.mutex.Unlock()
		s.store.tidying.RUnlock()
	}
}

// Write is [atomicfile.Write] within the limits. The name must come from [Name].
func (s *Shelf) Write(ctx context.Context, name string, replace bool, content func(io.Writer) error) error {
	// It is made in memory, so that the disk never holds more than has been allowed.
	buffer := boundedBuffer{most: s.MostBytes()}
	if err := errors.Join(content(&buffer), ctx.Err()); err != nil {
		return err
	}
	defer s.lock()()
	others, growth := s.List(), onDisk(int64(buffer.content.Len()))
	old, _ := os.Lstat(filepath.Join(s.dir, name)) // Only the disk knows whether capitals make another name.
	if at := slices.IndexFunc(others, func(file fs.FileInfo) bool { return os.SameFile(file, old) }); at >= 0 {
		if !replace {
			return fmt.Errorf("%s: %w", name, atomicfile.ErrExists)
		}
		growth -= onDisk(others[at].Size())
		others = slices.Delete(others, at, at+1)
	}
	var err error
	switch limits, used := s.store.limits, s.store.used.Add(growth); {
	case len(others) >= limits.Files:
		err = fmt.Errorf("your shelf is full, at its limit of %d files; o lists them, to delete some", limits.Files)
	case sizeOf(others)+int64(buffer.content.Len()) > int64(s.MostBytes()):
		err = fmt.Errorf("%d KB more would take your shelf past its limit of %d MB; o lists its files, to delete some",
			buffer.content.Len()/1024+1, limits.Megabytes)
	case growth > 0 && used > int64(limits.TotalMegabytes)*megabyte:
		err = fmt.Errorf("the server's shelves are full, at their limit of %d MB; tell whoever runs it",
			limits.TotalMegabytes)
	default:
		err = s.put(name, buffer.content.Bytes())
	}
	if err != nil {
		s.store.used.Add(-growth)
	}
	return withoutPath(err)
}

// put writes a draft that only the server's user can read, and then moves it into place. It follows no link.
func (s *Shelf) put(name string, content []byte) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	defer os.Remove(s.dir) //nolint:errcheck // It goes only if it is left empty.
	draft, err := os.CreateTemp(s.dir, draftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // After the move there is nothing to remove.
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), filepath.Join(s.dir, name))
}

// Delete removes a file, or a visit that is over.
func (s *Shelf) Delete(name string) error {
	defer s.lock()()
	file, err := s.Stat(name)
	if err != nil {
		return files.Error(name, err)
	}
	if s.isInUse(name) {
		return errors.New("that visit is still going on")
	}
	if err := os.Remove(filepath.Join(s.dir, name)); err != nil {
		return withoutPath(err)
	}
	s.store.used.Add(-onDisk(file.Size()))
	_ = os.Remove(s.dir) // only if it is empty
	return nil
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("the server's disk failed: %w", failure.Err)
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("the server's disk failed: %w", failure.Err)
	}
	return err
}

type boundedBuffer struct {
	content bytes.Buffer
	most    int
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.content.Len()+len(p) > b.most {
		return 0, fmt.Errorf("it is over the %d MB that a shelf holds", b.most/megabyte)
	}
	return b.content.Write(p)
}
