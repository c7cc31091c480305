package serve

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/pkg/sftp"

	"example.com/hopnet/internal/shelf"
)

// fetch serves a visitor's shelf by SFTP, which scp speaks too. It takes no place from the workbenches.
func (s *Server) fetch(client ssh.Session) {
	s.attend(client, "files", func(c *connection) error {
		own, err := s.shelfOf(client)
		if err != nil {
			return err
		}
		c.addVisits(1)
		defer c.addVisits(-1)
		idle := time.AfterFunc(s.config.Visitor.Idle, func() { _ = client.Close() })
		defer idle.Stop()
		reply := writerFunc(func(p []byte) (int, error) {
			idle.Reset(s.config.Visitor.Idle)
			return client.Write(p)
		})
		files := &readOnlyShelf{shelf: own}
		channel := struct {
			io.ReadCloser
			io.Writer
		}{client, c.withWriteTimeout(reply)}
		handlers := sftp.Handlers{FileGet: files, FilePut: files, FileCmd: files, FileList: files}
		if err := sftp.NewRequestServer(channel, handlers).Serve(); !errors.Is(err, io.EOF) {
			return err
		}
		return nil
	})
}

// A readOnlyShelf shows a shelf's files, without its visits, as the root folder.
type readOnlyShelf struct {
	shelf *shelf.Shelf
	// handles counts the files and listings that the client has open.
	handles atomic.Int32
}

// A handle counts against a limit until it is closed.
type handle struct {
	count *atomic.Int32
	file  *os.File
	list  []fs.FileInfo
}

func (r *readOnlyShelf) newHandle() (*handle, error) {
	const mostHandles = 8
	if r.handles.Add(1) > mostHandles {
		r.handles.Add(-1)
		return nil, errors.New("too many files are open")
	}
	return &handle{count: &r.handles}, nil
}

func (r *readOnlyShelf) files() []fs.FileInfo {
	return slices.DeleteFunc(r.shelf.List(), func(file fs.FileInfo) bool { return shelf.IsVisit(file.Name()) })
}

// find looks only among the listed files, so no path leads anywhere else.
func (r *readOnlyShelf) find(path string) (fs.FileInfo, error) {
	name, isInRoot := strings.CutPrefix(path, "/")
	if !isInRoot || shelf.IsVisit(name) {
		return nil, fs.ErrNotExist
	}
	return r.shelf.Stat(name)
}

// Fileread implements [sftp.FileReader].
func (r *readOnlyShelf) Fileread(request *sftp.Request) (io.ReaderAt, error) {
	found, err := r.find(request.Filepath)
	if err != nil {
		return nil, err
	}
	h, err := r.newHandle()
	if err != nil {
		return nil, err
	}
	if h.file, err = r.shelf.Open(found.Name()); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

// Filelist implements [sftp.FileLister].
func (r *readOnlyShelf) Filelist(request *sftp.Request) (sftp.ListerAt, error) {
	isRoot := request.Filepath == "/"
	switch {
	case request.Method == "List" && isRoot:
		h, err := r.newHandle()
		if err != nil {
			return nil, err
		}
		h.list = r.files()
		return h, nil
	case request.Method != "Stat":
		return nil, fs.ErrNotExist
	case isRoot:
		return &handle{list: []fs.FileInfo{rootFolder{}}}, nil
	}
	found, err := r.find(request.Filepath)
	return &handle{list: []fs.FileInfo{found}}, err
}

// Filewrite implements [sftp.FileWriter].
func (*readOnlyShelf) Filewrite(*sftp.Request) (io.WriterAt, error) {
	return nil, sftp.ErrSSHFxPermissionDenied
}

// Filecmd implements [sftp.FileCmder].
func (*readOnlyShelf) Filecmd(*sftp.Request) error { return sftp.ErrSSHFxPermissionDenied }

func (h *handle) ReadAt(p []byte, offset int64) (int, error) {
	count, err := h.file.ReadAt(p, offset)
	if failure, namesPath := errors.AsType[*fs.PathError](err); namesPath {
		err = failure.Err
	}
	return count, err
}

func (h *handle) ListAt(room []fs.FileInfo, offset int64) (int, error) {
	if offset >= int64(len(h.list)) {
		return 0, io.EOF
	}
	return copy(room, h.list[offset:]), nil
}

func (h *handle) Close() error {
	if h.count != nil {
		h.count.Add(-1)
	}
	_ = h.file.Close() // It may be nil, and was only read.
	return nil
}

// rootFolder describes the shelf, whose own folder may not exist yet.
type rootFolder struct{}

func (rootFolder) Name() string       { return "/" }
func (rootFolder) Size() int64        { return 0 }
func (rootFolder) Mode() fs.FileMode  { return fs.ModeDir | 0o700 }
func (rootFolder) ModTime() time.Time { return time.Now() }
func (rootFolder) IsDir() bool        { return true }
func (rootFolder) Sys() any           { return nil }
