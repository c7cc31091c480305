package text

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

var errEncoding = errors.New(`this is not UTF-8 text; save the file as UTF-8 (in Excel, as "CSV UTF-8")`)

// A Text is a file's characters. They are read again for each pass, so that a large table is never held whole.
type Text struct {
	*input.File
	// Start is enough of the text to tell code by, with line feeds for line ends.
	Start string

	open func() io.Reader
	size int
	// firstLine is the number of the first line, and newline the byte that ends each.
	firstLine int
	newline   byte
	// head holds enough whole lines to tell the dialect by.
	head []line
	// delimiters are those that the head has, and samples its records under each.
	delimiters []delimiter
	samples    map[delimiter][]record
	// err is why reading stopped early, if it did.
	err error
}

// A line has no line ending.
type line struct {
	number int
	text   string
}

// New returns the text of a file in UTF-8, or in UTF-16 with a byte-order mark.
func New(f *input.File) *Text {
	t := &Text{File: f, size: int(f.Data.Size()), firstLine: 1, newline: '\n'}
	t.open = func() io.Reader {
		return transform.NewReader(io.NewSectionReader(f.Data, 0, f.Data.Size()), unicode.BOMOverride(transform.Nop))
	}
	const sample = 1 << 18
	start, _ := io.ReadAll(io.LimitReader(t.open(), sample)) // A failure comes again when the lines are read.
	lone := withoutPairedReturns(strings.TrimSpace(string(start)))
	if strings.Count(lone, "\r") > strings.Count(lone, "\n") {
		t.newline = '\r'
	}
	t.Start = t.withDecimals(withPlainMinus(t.withLineFeeds(string(start))))
	return t
}

// within returns a text for a string that starts on a line of this one.
func (t *Text) within(content string, firstLine int) *Text {
	inner := &Text{File: t.File, size: len(content), firstLine: firstLine, newline: '\n'}
	inner.open = func() io.Reader { return strings.NewReader(content) }
	inner.readHead()
	return inner
}

func (t *Text) readHead() {
	const enoughLines, enoughBytes, mostBytes = 200, 1 << 18, 1 << 24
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
	t.samples = map[delimiter][]record{}
	if t.delimiters == nil {
		t.delimiters = lists.Filter([]delimiter{';', '\t', ' ', ',', '|'}, func(d delimiter) bool {
			return slices.ContainsFunc(t.head, d.isIn)
		})
	}
	if len(t.delimiters) == 0 {
		t.delimiters = []delimiter{';'}
	}
}

// lines yields every line. If it cannot, it sets t.err.
func (t *Text) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		const bufferSize = 1 << 16
		r := bufio.NewReaderSize(t.open(), min(t.size+1, bufferSize))
		for number := t.firstLine; t.err == nil; number++ {
			raw, err := r.ReadString(t.newline)
			raw = t.withDecimals(raw)
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				t.err = err
			case !isText(raw):
				t.err = sheet.AtLine(number, errEncoding)
			case raw == "" || !yield(line{number, withPlainSquares(strings.Trim(raw, "\r\n\ufeff\x1a"))}):
				return
			default:
				t.err = t.Ctx.Err()
			}
		}
	}
}

// All returns the whole text, with line feeds for line ends and hyphens for minus signs.
func (t *Text) All() (string, error) {
	var raw strings.Builder
	raw.Grow(t.size)
	_, t.err = io.Copy(&raw, t.open())
	all := t.withLineFeeds(raw.String())
	if t.err == nil && !isText(all) {
		for range t.lines() { // They stop at the faulty line, with an error that names it.
			continue
		}
	}
	return t.withDecimals(withPlainMinus(all)), t.err
}

func isText(raw string) bool { return utf8.ValidString(raw) && !strings.Contains(raw, "\x00") }

func withoutPairedReturns(raw string) string {
	return strings.ReplaceAll(strings.ReplaceAll(raw, "\r\r\n", "\n"), "\r\n", "\n")
}

func (t *Text) withLineFeeds(raw string) string {
	return strings.ReplaceAll(withoutPairedReturns(strings.TrimRight(raw, "\x1a")), string(t.newline), "\n")
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// clip returns at most so many bytes from the start of a text.
func clip(text string, length int) string { return text[:min(len(text), length)] }
