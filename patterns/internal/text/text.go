package text

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/patterns/internal/sheet"
)

// ErrEncoding is found in the error for bytes that are not text.
var ErrEncoding = errors.New(`this is not UTF-8 text; save the file as UTF-8 (in Excel, as "CSV UTF-8")`)

// A text is a file's characters. They are read again for each pass, so that a large table is never held whole.
type text struct {
	Options
	ctx  context.Context
	open func() io.Reader
	size int
	// firstLine is the number of the first line, and newline the byte that ends each.
	firstLine int
	newline   byte
	// head holds enough of the first lines to tell a dialect by.
	head       []line
	delimiters []delimiter
	// err is why reading stopped early, if it did.
	err error
}

// A line has no line ending.
type line struct {
	number int
	text   string
}

func newText(ctx context.Context, data *io.SectionReader, options Options) *text {
	t := &text{Options: options, ctx: ctx, size: int(data.Size()), firstLine: 1, newline: '\n'}
	t.open = func() io.Reader {
		return transform.NewReader(io.NewSectionReader(data, 0, data.Size()), unicode.BOMOverride(transform.Nop))
	}
	const sample = 1 << 22
	start, _ := io.ReadAll(io.LimitReader(t.open(), sample)) // A failure comes again when the lines are read.
	inner := strings.TrimSpace(string(start))
	if strings.Contains(inner, "\r") && !strings.Contains(inner, "\n") {
		t.newline = '\r'
	}
	t.readHead()
	return t
}

// within returns a text for a string that starts on a line of this one.
func (t *text) within(content string, firstLine int) *text {
	inner := &text{Options: t.Options, ctx: t.ctx, size: len(content), firstLine: firstLine, newline: '\n'}
	inner.open = func() io.Reader { return strings.NewReader(content) }
	inner.readHead()
	return inner
}

func (t *text) readHead() {
	const enoughLines, enoughBytes, mostBytes = 200, 1 << 18, 1 << 24
	t.delimiters = []delimiter{';', '\t', ' ', ',', '|'}
	size := 0
	for l := range t.lines() {
		if !isBlank(l.text) {
			t.head = append(t.head, l)
			size += len(l.text)
		}
		isEnough := len(t.head) == enoughLines || size > enoughBytes && len(t.head) > 4 || size > mostBytes
		if isEnough {
			break
		}
	}
}

// lines yields every line. If it cannot, it sets t.err.
func (t *text) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		const bufferSize = 1 << 16
		r := bufio.NewReaderSize(t.open(), min(t.size+1, bufferSize))
		for number := t.firstLine; t.err == nil; number++ {
			raw, err := r.ReadString(t.newline)
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				t.err = err
			case !utf8.ValidString(raw) || strings.Contains(raw, "\x00"):
				t.err = sheet.AtLine(number, ErrEncoding)
			case raw == "" || !yield(line{number, strings.Trim(raw, "\r\n\ufeff\x1a")}):
				return
			default:
				t.err = t.ctx.Err()
			}
		}
	}
}

// all returns the whole text, with each line ended by a line feed.
func (t *text) all() string {
	var all strings.Builder
	all.Grow(t.size + 1)
	for l := range t.lines() {
		all.WriteString(l.text)
		all.WriteByte('\n')
	}
	return all.String()
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// clip returns at most so many bytes from the start of a text.
func clip(text string, length int) string { return text[:min(len(text), length)] }
