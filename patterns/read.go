package patterns

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns/fit"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/layout"
	"example.com/hopnet/patterns/internal/picture"
	"example.com/hopnet/patterns/internal/sheet"
)

// Read reads the patterns in a stream of any supported format. The name labels
// errors, and may hold a shape. Notices tell what was guessed.
func Read(ctx context.Context, r io.Reader, name string, options Options) (set Set, notices []string, err error) {
	l := loader{ctx: ctx, stdin: r, stdinName: name, Options: options}
	return l.load([]string{"-"})
}

// decode reads one file in the format that its content shows.
func decode(in *input.File) (sheet.Patterns, error) {
	if content := workspaceIn(in); content != nil {
		return sheet.Patterns{}, &WorkspaceError{content}
	}
	f, err := sniff(in)
	if err != nil {
		return sheet.Patterns{}, err
	}
	if f.pictures != nil {
		return picture.Read(in, f.pictures)
	}
	sheets, err := f.sheets(in)
	if err != nil {
		return sheet.Patterns{}, err
	}
	return layout.Read(in, sheets)
}

// workspaceIn returns a file's content if it is a .hopnet workspace, and else nil.
func workspaceIn(in *input.File) []byte {
	const byteOrderMark = "\ufeff"
	if !strings.HasPrefix(strings.TrimLeft(in.Head, byteOrderMark+" \t\r\n"), "{") || !quotes(in, "hopnet") {
		return nil
	}
	content := bytes.TrimPrefix(input.BytesAt(in.Data, 0, in.Data.Size()), []byte(byteOrderMark))
	var fields struct{ Format string }
	if json.Unmarshal(content, &fields) != nil || fields.Format != "hopnet" {
		return nil
	}
	return content
}

// quotes reports whether a word stands between double quotes anywhere in a file, which it does not hold whole.
func quotes(in *input.File, word string) bool {
	for r := input.Buffered(in.Data); ; {
		piece, err := r.ReadSlice('"')
		switch {
		case string(piece) == word+`"`:
			return true
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return false
		}
	}
}

// setOf returns what a reader found as a set.
func setOf(found sheet.Patterns) Set {
	set := Set{Shape: Shape(found.Shape), Patterns: make([]Pattern, len(found.Samples)), Range: Range(found.Range)}
	for k, sample := range found.Samples {
		p := Pattern{}.WithSample(sample)
		if k < len(found.Names) {
			p.Name = CleanName(found.Names[k])
		}
		if k < len(found.Classes) {
			p.Class = CleanName(found.Classes[k])
		}
		if k < len(found.OwnSizes) && found.OwnSizes[k] != found.Shape {
			p.OwnSize = Shape(found.OwnSizes[k])
		}
		if k < len(found.Scans) {
			p.Scan = &fit.Scan{Picture: found.Scans[k]}
		}
		set.Patterns[k] = p
	}
	return set
}

// OpenMatrix reads a square matrix of weights from a table, a list or an array, with every value as it stands.
// Unless nodes is 0, it must have that many rows.
func OpenMatrix(ctx context.Context, path string, nodes int) ([][]float64, error) {
	rows, err := input.With(ctx, path, input.Options{ReadsMatrix: true}, func(in *input.File) ([][]float64, error) {
		sheets, err := sheetsIn(in)
		if err != nil {
			return nil, err
		}
		return layout.Matrix(sheets, nodes)
	})
	if err != nil {
		return nil, files.Error(path, err)
	}
	return rows, nil
}

// A Table is numbers in rows, with any names of the rows and headings of the columns.
type Table = layout.Table

// ReadTable reads a table, a list or an array, with every value as it stands.
// If it has a heading for each that is wanted, it gives just those columns, in that order.
func ReadTable(ctx context.Context, r io.Reader, name string, wanted ...*regexp.Regexp) (Table, error) {
	return input.WithStream(ctx, r, name, input.Options{ReadsMatrix: true}, func(in *input.File) (Table, error) {
		sheets, err := sheetsIn(in)
		if err != nil {
			return Table{}, err
		}
		return layout.TableIn(sheets, wanted)
	})
}

// sheetsIn returns the sheets of a file of weights or labels. There are none if it is a picture, or has no cells.
func sheetsIn(in *input.File) ([]*sheet.Sheet, error) {
	f, err := sniff(in)
	if err != nil || f.sheets == nil {
		return nil, err
	}
	sheets, err := f.sheets(in)
	if errors.Is(err, sheet.ErrEmpty) {
		return nil, nil
	}
	return sheets, err
}
