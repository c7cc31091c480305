package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"example.com/hopnet/patterns/internal/sheet"
)

// isJSON reports whether the text starts as a list or an object, and is JSON as far as a sample goes.
// What is not, such as a Python dictionary, is left to the reader of source code.
func isJSON(t *text) bool {
	if !strings.ContainsAny(clip(strings.TrimSpace(t.start), 1), "[{") {
		return false
	}
	const sample = 1 << 16
	decoder := json.NewDecoder(strings.NewReader(clip(t.start, sample)))
	for {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) && len(t.start) > sample
		}
	}
}

// A jsonReader makes the same nodes of JSON that the parser makes of source code. It never holds the whole text.
type jsonReader struct {
	tree
	decoder *json.Decoder
	source  io.Reader
	buffer  []byte
	// unread has come from the source, and has not yet been given to the decoder. Stopped is why no more will come.
	unread  string
	stopped error
	// line is that of the last byte that the decoder was given, and nextLine that of the next.
	line, nextLine int
}

var errNotJSON = errors.New("this is not JSON")

// longestNumber is how many bytes a number may take, with the blanks around it, to be read quickly.
const longestNumber = 100

// readJSON reads one value, or several, as in JSON Lines.
func readJSON(t *text) (Document, error) {
	const bufferSize = 1 << 16
	j := &jsonReader{tree: tree{text: t}, buffer: make([]byte, min(t.size+1, bufferSize)), nextLine: t.firstLine}
	j.source, j.decoder = transform.NewReader(t.open(), encoding.UTF8Validator), json.NewDecoder(j)
	j.cells.Grow(j.countCommas() + 1)
	var nodes []node
	var err error
	for err == nil && j.decoder.More() {
		nodes, err = j.appendValue(nodes, 0)
		nodes = append(nodes, node{kind: newlineKind})
	}
	if err != nil && !errors.Is(err, errNotJSON) {
		return Document{}, err
	}
	_, end := j.decoder.Token()
	if err != nil || !errors.Is(end, io.EOF) {
		return readSource(t) // It allows more, such as a last comma, and says better what is wrong.
	}
	return j.document(nodes)
}

func (j *jsonReader) countCommas() (count int) {
	for r := j.open(); ; {
		n, err := r.Read(j.buffer)
		count += bytes.Count(j.buffer[:n], []byte{','})
		if err != nil {
			return count
		}
	}
}

// refill keeps at least a whole number in what is unread.
func (j *jsonReader) refill() {
	for len(j.unread) < longestNumber && j.stopped == nil {
		var n int
		n, j.stopped = j.source.Read(j.buffer)
		j.unread += string(j.buffer[:n])
	}
}

// Read feeds the decoder up to the next line end, so that the line is known, or
// the next "[", so that the numbers after it can be taken without the decoder.
func (j *jsonReader) Read(p []byte) (int, error) {
	j.refill()
	if j.unread == "" {
		return 0, j.stopped
	}
	part := clip(j.unread, len(p))
	if end := strings.IndexAny(part, "["+string(j.newline)); end >= 0 {
		part = part[:end+1]
	}
	j.line = j.nextLine
	j.pass(len(part))
	return copy(p, part), nil
}

func (j *jsonReader) pass(length int) {
	j.nextLine += strings.Count(j.unread[:length], string(j.newline))
	j.unread = j.unread[length:]
}

func (j *jsonReader) token() (json.Token, error) {
	token, err := j.decoder.Token()
	if err != nil {
		return nil, errNotJSON
	}
	return token, nil
}

func (j *jsonReader) appendValue(nodes []node, depth int) ([]node, error) {
	token, err := j.token()
	if err != nil {
		return nil, err
	}
	switch value := token.(type) {
	case json.Delim:
		group, err := j.group(value.String(), depth+1)
		return append(nodes, group), err
	case string:
		return append(nodes, node{kind: stringKind, text: value, line: j.line}), nil
	case float64:
		return j.appendNumber(nodes, value, j.line), nil
	case bool:
		number, _ := parseNumber(fmt.Sprint(value))
		return j.appendNumber(nodes, number, j.line), nil
	}
	return j.appendNumber(nodes, math.NaN(), j.line), nil
}

// takeNumbers takes the numbers at the start of a list that a comma follows. They are nearly
// all of a large file, and the decoder would take many times longer over them.
func (j *jsonReader) takeNumbers() (count int) {
	for {
		integers, rest := j.appendIntegers(j.unread, ',')
		count += integers
		j.pass(len(j.unread) - len(rest))
		j.refill()
		cell, _, hasComma := strings.Cut(clip(j.unread, longestNumber), ",")
		value, isNumber := parseNumber(strings.TrimSpace(cell))
		if !isNumber || !hasComma {
			return count
		}
		j.cells.Append(value)
		count++
		j.pass(len(cell) + 1)
	}
}

func (j *jsonReader) group(opener string, depth int) (node, error) {
	group := node{kind: groupKind, text: opener, line: j.line}
	if depth > maxNesting {
		return group, sheet.AtLine(j.line, errDeep)
	}
	if opener == "[" {
		run := node{kind: numberKind, line: j.line, first: j.cells.Len()}
		run.count = j.takeNumbers()
		if run.count > 0 {
			group.children = []node{run, {kind: signKind, text: ","}}
		}
	}
	for item := 0; j.decoder.More(); item++ {
		var err error
		group.children, err = j.appendValue(group.children, depth)
		if err != nil {
			return group, err
		}
		separator := ","
		if opener == "{" && item%2 == 0 {
			separator = ":"
		}
		group.children = append(group.children, node{kind: signKind, text: separator})
		if err := j.checkLimits(group.children); err != nil {
			return group, err
		}
	}
	_, err := j.token()
	return j.reduce(group, false), err
}
