package patterns

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A reading is one file on its way to becoming patterns.
type reading struct {
	Options
	name    string
	data    *io.SectionReader
	notices []string
	// scalable is set for a picture, which can be read again at any shape.
	scalable bool
}

// Read reads the patterns in a stream of any supported format. The name labels
// errors, and may hold a shape. Notices tell what was guessed.
func Read(r io.Reader, name string, options Options) (set Set, notices []string, err error) {
	in := reading{Options: options, name: name}
	set, err = in.read(r)
	set.nameByNumber()
	return set, in.notices, err
}

func (in *reading) read(r io.Reader) (set Set, err error) {
	if in.data, err = sized(r); err == nil {
		set, err = in.decode()
	}
	if err != nil {
		return Set{}, fmt.Errorf("%s: %w", in.name, err)
	}
	return in.Turn(set), nil
}

// decode picks the format by the first bytes.
func (in *reading) decode() (Set, error) {
	switch head := headOf(in.data); {
	case strings.HasPrefix(head, npyMagic):
		return in.readNpy()
	case strings.HasPrefix(head, "PK\x03\x04"):
		return in.readNpz()
	case isImage(head):
		return in.readImage()
	case pnmHeader.MatchString(head) && !textExtensions[extension(in.name)]:
		return in.readPNM(head)
	default:
		return in.readText()
	}
}

func (in *reading) notef(format string, args ...any) {
	in.notices = append(in.notices, in.name+": "+fmt.Sprintf(format, args...))
}

// sized makes a stream seekable, within the size limit. A regular file is not copied.
func sized(r io.Reader) (*io.SectionReader, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > MaxFileBytes {
				return nil, errFileSize
			}
			return io.NewSectionReader(file, 0, info.Size()), nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if len(data) > MaxFileBytes {
		return nil, errFileSize
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// rewound returns a new reader at the start of the data.
func rewound(data *io.SectionReader) io.Reader { return io.NewSectionReader(data, 0, data.Size()) }

func headOf(data *io.SectionReader) string {
	head := make([]byte, 4096)
	n, _ := data.ReadAt(head, 0) // A read that fails here fails again, and is reported, in the format's reader.
	return string(head[:n])
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
