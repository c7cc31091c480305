package patterns

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A text is a file's characters, less any size header.
type text struct {
	all       string
	firstLine int
	newline   string
}

func decodeText(data *io.SectionReader) (text, error) {
	var all strings.Builder
	all.Grow(int(data.Size()))
	_, err := io.Copy(&all, transform.NewReader(rewound(data), encodings.BOMOverride(encodings.UTF8.NewDecoder())))
	t := text{all: strings.TrimRight(all.String(), "\x1a"), firstLine: 1, newline: "\n"}
	if !strings.Contains(strings.TrimSpace(t.all), "\n") && strings.Contains(strings.TrimSpace(t.all), "\r") {
		t.newline = "\r"
	}
	if strings.Contains(t.all, "\x00") {
		return t, errors.New("it is not a format that hopnet reads; use UTF-8 text, PNG, JPEG, GIF, BMP, PBM, PGM, .npy or .npz")
	}
	return t, err
}

// lines yields each line with its number, and without its ending.
func (t text) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := t.firstLine, t.all; rest != ""; number++ {
			var line string
			if line, rest, _ = strings.Cut(rest, t.newline); !yield(number, strings.Trim(line, "\r\n\ufeff")) {
				return
			}
		}
	}
}

// head returns enough of the first lines to tell a dialect by.
func (t text) head() []string {
	var head []string
	size := 0
	for _, line := range t.lines() {
		if strings.TrimSpace(line) != "" {
			head, size = append(head, line), size+len(line)
		}
		if len(head) == 100 || size > 1<<18 && len(head) > 2 || size > 1<<24 {
			break
		}
	}
	return head
}

func (in *reading) readText() (Set, error) {
	t, err := decodeText(in.data)
	if err != nil {
		return Set{}, err
	}
	s := new(sheet)
	if isBracketed(t) {
		err = in.readBrackets(t, s)
	} else {
		t, s.header = cutSizeHeader(t)
		stated := s.header.shape
		if table, ok := sniffTable(t); ok {
			err = in.readTable(table, s)
		} else {
			err = in.readArt(t, s)
		}
		if !s.drawn && stated == (Shape{s.columns, s.rows}) && s.columns >= 4*s.rows {
			s.header = sizeHeader{} // It counted the patterns and their nodes.
		}
	}
	if err != nil {
		return Set{}, err
	}
	return in.arrange(s)
}

// sizeLine matches "ROWS COLUMNS [COUNT]" and "WxH [COUNT]".
var sizeLine = regexp.MustCompile(`^\s*([1-9]\d*)(\s*[x×]\s*|[\s,;]+)([1-9]\d*)(?:[\s,;]+([1-9]\d*))?[\s,;]*$`)

// cutSizeHeader splits off a first line that gives the size, unless it could as well be a row.
func cutSizeHeader(t text) (text, sizeHeader) {
	var header sizeHeader
	first := ""
	for number, line := range t.lines() {
		if strings.TrimSpace(line) == "" || header.line == 0 && isComment(line) && strings.ContainsFunc(line, isWordy) {
			continue
		}
		if header.line != 0 {
			if sizeLine.MatchString(line) || len(line) == len(first) && strings.Trim(first+line, "01 ") == "" {
				break
			}
			for ; t.firstLine <= header.line; t.firstLine++ {
				_, t.all, _ = strings.Cut(t.all, t.newline)
			}
			return t, header
		}
		m := sizeLine.FindStringSubmatch(line)
		if m == nil || !strings.ContainsAny(line, "023456789") || m[1] == "255" {
			break
		}
		first, header = line, sizeHeader{Shape{wholeNumber(m[3]), wholeNumber(m[1])}, wholeNumber(m[4]), number}
		if strings.ContainsAny(m[2], "x×") {
			header.shape = header.shape.swapped()
		}
	}
	return t, sizeHeader{}
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "%") || strings.HasPrefix(line, "//")
}

// isRule reports whether a line is drawn to part two patterns.
func isRule(line string) bool {
	return strings.TrimSpace(line) != "" && strings.Trim(line, "=-_~`─━═ \t") == ""
}

// wrappedColumns matches what MATLAB and Octave print over each part of a wide matrix.
var wrappedColumns = regexp.MustCompile(`^Columns \d+ (through|and) \d+$`)

// asName reads a line that names what follows: bare, before a colon, or in quotes.
// It refuses one that looks like cells in another dialect, which would otherwise be lost.
func asName(line string) (string, error) {
	if line = strings.TrimSpace(line); isQuoted(line) {
		return line[1 : len(line)-1], nil
	}
	name := strings.Trim(line, ":= ")
	if wrappedColumns.MatchString(name) {
		return "", fmt.Errorf("%.30q shows that the rows were wrapped for display; save the matrix as CSV", name)
	}
	numbers := len(digitRun.FindAllStringIndex(name, 4))
	if numbers == 4 && !strings.ContainsFunc(name, unicode.IsLetter) || !strings.ContainsFunc(name, isWordy) && utf8.RuneCountInString(name) > 2 {
		return "", fmt.Errorf("%.20q is unlike the other rows; write it as they are, or put it in quotes if it is a name", name)
	}
	return name, nil
}

func isQuoted(line string) bool { return len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' }
