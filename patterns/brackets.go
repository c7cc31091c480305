package patterns

import (
	"errors"
	"fmt"
	"strings"
)

// isBracketed reports whether most of a text's first cells stand inside square brackets.
func isBracketed(t text) bool {
	depth, lead := 0, 0
	for _, line := range (text{t.all[:min(len(t.all), 1<<16)], 1, t.newline}).lines() {
		if isComment(line) && strings.ContainsFunc(line, isWordy) {
			continue
		}
		quoted := false
		for i, r := range line {
			switch {
			case r == '"':
				quoted = !quoted
			case quoted, i > 0 && line[i-1] == '\x1b': // the bracket of a colour code
			case r == '[':
				if depth++; depth > 1 {
					lead++
				}
			case r == ']':
				depth = max(depth-1, 0)
			case depth > 0 && (r == ',' || r >= '0' && r <= '9'):
				lead++
			case strings.ContainsRune("01#*█", r):
				lead--
			}
		}
	}
	return lead > 0 && (strings.Contains(t.all, "]") || strings.HasPrefix(strings.TrimSpace(t.all), "["))
}

// The rank of a value is its number of dimensions, not counting those of length 1.
const (
	noValue = iota - 1
	numberRank
	rowRank
	gridRank
	stackRank
)

// A listParser reads lists as Python, MATLAB and JSON write them.
type listParser struct {
	*reading
	rest    string
	newline byte
	line    int
	visit   func(value float64, line int)
	sheet   *sheet
	// pending counts the numbers of the unfinished row.
	pending int
	// label is the name for the next list.
	label string
}

// readBrackets reads every list in a text.
func (in *reading) readBrackets(t text, s *sheet) error {
	cells, err := threshold(func(visit func(float64, int)) error {
		*s = sheet{}
		p := listParser{reading: in, rest: t.all, newline: t.newline[0], line: 1, visit: visit, sheet: s}
		if err := p.file(); err != nil {
			return fmt.Errorf("line %d: %w", p.line, err)
		}
		return nil
	})
	s.cells = cells
	return err
}

// token returns the next bracket, sign, word, number or quoted string, or "" at the end.
func (p *listParser) token() string {
	p.rest = strings.TrimLeft(p.rest, " \t\u00a0")
	if p.rest == "" {
		return ""
	}
	size := 1
	switch c := p.rest[0]; {
	case c == p.newline:
		p.line, p.rest = p.line+1, p.rest[1:]
		return "\n"
	case c == '\r' || c == '\n':
		p.rest = p.rest[1:]
		return " "
	case isComment(p.rest[:min(2, len(p.rest))]):
		p.rest = p.rest[lengthUntil(p.rest, "\r\n"):]
		return " "
	case c == '"' || c == '\'':
		if inside := lengthUntil(p.rest[1:], string(c)+"\r\n"); inside+1 < len(p.rest) && p.rest[inside+1] == c {
			size = inside + 2
		}
	default:
		size = max(wordLength(p.rest), 1)
	}
	token := p.rest[:size]
	p.rest = p.rest[size:]
	return token
}

var endsWord = func() (ends [256]bool) {
	for _, c := range " \t\r\n[](){},;:=#%\"'" {
		ends[c] = true
	}
	return ends
}()

func wordLength(text string) int {
	length := 0
	for length < len(text) && !endsWord[text[length]] {
		length++
	}
	return length
}

// passNumbers takes a run of numbers that commas follow, which is nearly all of a large file, and counts them.
func (p *listParser) passNumbers() (count int) {
	for ; ; count++ {
		rest := strings.TrimPrefix(p.rest, " ")
		length := wordLength(rest)
		if length == 0 || length == len(rest) || rest[length] != ',' {
			return count
		}
		value, ok := parseNumber(rest[:length])
		if !ok {
			return count
		}
		p.visit(value, p.line)
		p.pending, p.rest = p.pending+1, rest[length+1:]
	}
}

func lengthUntil(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}

// nextIs reports whether one of the signs comes next.
func (p *listParser) nextIs(signs string) bool {
	rest := strings.TrimLeft(p.rest, " \t")
	return rest != "" && strings.Contains(signs, rest[:1])
}

func (p *listParser) file() error {
	for token := p.token(); token != ""; token = p.token() {
		switch {
		case token == "[":
			p.sheet.addName(p.label)
			p.label = ""
			rank, err := p.list(1)
			if err == nil && rank == numberRank {
				err = p.endRow()
			}
			if err != nil {
				return err
			}
		case token == "]":
			return errors.New("this ] closes nothing; remove it")
		case p.nextIs("=:"):
			p.label = strings.Trim(token, `"'`)
		}
	}
	return nil
}

// list reads up to and including a closing bracket.
func (p *listParser) list(depth int) (int, error) {
	if depth > MaxBrackets {
		return 0, fmt.Errorf("the brackets go deeper than the limit of %d; flatten the list", MaxBrackets)
	}
	items, rank, rows, opened, previous := 0, noValue, 0, p.line, ""
	for {
		if rank == numberRank && previous == "," {
			items += p.passNumbers()
		}
		token, item, err := p.token(), noValue, error(nil)
		switch {
		case token == "":
			p.line = opened
			return 0, errors.New("this [ is never closed; add its ]")
		case token == "]":
			return p.endList(items, rank, rows, depth)
		case token == "[":
			item, err = p.list(depth + 1)
		case token == ";", token == "\n" && depth == 1 && previous != "," && previous != "..." && previous != "]":
			if p.pending > 0 { // MATLAB's end of a row
				rows, err = rows+1, p.endRow()
			}
		default:
			item, err = p.word(token, previous)
		}
		if err != nil {
			return 0, err
		}
		if item != noValue {
			if items > 0 && item != rank {
				return 0, errors.New("this list mixes numbers, rows or grids; make its items alike")
			}
			items, rank = items+1, item
		}
		if token == "[" {
			token = "]"
		}
		if token != " " {
			previous = token
		}
	}
}

// word takes a number, or passes over what languages put around numbers.
func (p *listParser) word(token, previous string) (int, error) {
	if value, ok := parseNumber(token); ok {
		p.visit(value, p.line)
		p.pending++
		return numberRank, nil
	}
	switch isKey := p.nextIs("(=:"); {
	case len(token) == 1 && strings.ContainsAny(token, " \n,(){}:="), isKey, previous == "=", token == "..." && p.nextIs("\r\n"):
	case previous == ":" && token[0] == '"':
		p.sheet.addName(strings.Trim(token, `"`))
	default:
		return 0, fmt.Errorf("%.20q is not a number; correct it", token)
	}
	return noValue, nil
}

func (p *listParser) endList(items, rank, rows, depth int) (int, error) {
	if rank == numberRank && (items > 1 || rows > 0) {
		if p.pending > 0 {
			if err := p.endRow(); err != nil {
				return 0, err
			}
			rows++
		}
		items, rank = rows, rowRank
	}
	if items < 2 {
		p.sheet.exact = p.sheet.exact || rank == gridRank
		return rank, nil
	}
	switch rank++; {
	case rank > stackRank:
		return 0, errors.New("the list has four dimensions; give rows, a grid, or a list of grids")
	case rank == gridRank:
		p.sheet.addGap()
		p.sheet.detached = false
		p.sheet.exact = p.sheet.exact || depth > 1
	}
	return rank, nil
}

func (p *listParser) endRow() error {
	s, width := p.sheet, p.pending
	if p.pending = 0; s.rows > 0 && width != s.columns {
		return ragged(width, s.columns)
	}
	s.columns = width
	return p.addRow(s, p.line)
}
