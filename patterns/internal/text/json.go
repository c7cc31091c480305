package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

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

// A jsonReader makes the same nodes of JSON that the parser makes of source code.
type jsonReader struct {
	tree
	decoder *json.Decoder
	content string
	// line is that of the byte at offset.
	line, offset int
	raw          json.RawMessage
}

// readJSON reads one value, or several, as in JSON Lines.
func readJSON(t *text) (Document, error) {
	j := jsonReader{tree: tree{text: t}, content: t.all(), line: t.firstLine}
	j.decoder = json.NewDecoder(strings.NewReader(j.content))
	j.cells.Grow(strings.Count(j.content, ",") + 1)
	var nodes []node
	for strings.TrimSpace(j.content[j.decoder.InputOffset():]) != "" {
		var err error
		nodes, err = j.appendValue(nodes, 0)
		_, isSyntax := errors.AsType[*json.SyntaxError](err)
		if isSyntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return readSource(t) // It allows more, such as a last comma, and says better what is wrong.
		}
		if err != nil {
			return Document{}, err
		}
		nodes = append(nodes, node{kind: newlineKind})
	}
	return j.document(nodes)
}

// ahead returns the text from the next value on, and moves the line there.
func (j *jsonReader) ahead() string {
	rest := strings.TrimLeft(j.content[j.decoder.InputOffset():], " \t\r\n,:")
	offset := len(j.content) - len(rest)
	j.line += strings.Count(j.content[j.offset:offset], "\n")
	j.offset = offset
	return rest
}

// isFlatList reports whether a text starts with a list that holds only numbers.
func isFlatList(text string) bool {
	if !strings.HasPrefix(text, "[") {
		return false
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case ']':
			return true
		case '[', '{', '"', 'n':
			return false
		}
	}
	return false
}

func (j *jsonReader) appendValue(nodes []node, depth int) ([]node, error) {
	if isFlatList(j.ahead()) {
		return j.appendFlatList(nodes)
	}
	token, err := j.decoder.Token()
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

// appendFlatList takes a list of numbers whole, which is many times quicker than token by token.
func (j *jsonReader) appendFlatList(nodes []node) ([]node, error) {
	if err := j.decoder.Decode(&j.raw); err != nil {
		return nil, err
	}
	array := node{kind: arrayKind, text: "[", line: j.line, first: j.cells.Len()}
	inner := j.content[j.offset+1:][:len(j.raw)-2]
	if isBlank(inner) {
		return append(nodes, node{kind: groupKind, text: "[", line: j.line}), nil
	}
	for cell := range strings.SplitSeq(inner, ",") {
		value, isNumber := parseNumber(strings.TrimSpace(cell))
		if !isNumber {
			return nil, sheet.AtLine(j.line, fmt.Errorf("%.20q is out of range; correct it", strings.TrimSpace(cell)))
		}
		j.cells.Append(value)
	}
	array.count = j.cells.Len() - array.first
	array.dims = []int{array.count}
	return append(nodes, array), nil
}

func (j *jsonReader) group(opener string, depth int) (node, error) {
	group := node{kind: groupKind, text: opener, line: j.line}
	if depth > maxNesting {
		return group, sheet.AtLine(j.line, errDeep)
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
	_, err := j.decoder.Token()
	return j.reduce(group, false), err
}
