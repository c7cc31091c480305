package patterns

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// isBracketed reports whether most of a text's first cells stand inside square brackets.
func isBracketed(t text) bool {
	depth, lead := 0, 0
	for _, line := range (text{t.all[:min(len(t.all), 1<<16)], 1, t.newline}).lines() {
		if isQuoted(line) || isComment(line) && strings.ContainsFunc(line, isWordy) {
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
	// label is the name for the next list, and key the last word before a colon.
	label, key string
	// before counts the blocks that came before the JSON object that is open.
	before int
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
	if s.cells = cells; s.header.shape.Nodes() == 0 {
		s.header = sizeHeader{} // A width or a height alone says nothing.
	}
	if err != nil {
		return err
	}
	return in.checkChannels(s)
}

var (
	// notValues matches the inside of an index, as in p[0] = …, or of a list of variables.
	notValues = regexp.MustCompile(`^(?:\d+\]\s*=|\s*(?:["']?[\pL_][\pL\d_ ]*["']?\s*,?\s*)+\])`)
	// operator matches what would rearrange the list before it, and reshape what only gives its size.
	operator = regexp.MustCompile(`^(?:\s*\*|\)?(?:\.?'|\.T\b|\.transpose))`)
	reshape  = regexp.MustCompile(`^\)?\.reshape\(\(?(\d+), *(\d+)\)`)
)

// file reads the lists, and of what stands between them only names and sizes.
func (p *listParser) file() error {
	previous := ""
	for token := p.token(); token != ""; previous, token = token, p.token() {
		_, isNumber := parseNumber(token)
		_, afterNumber := parseNumber(previous)
		switch {
		case token == "[":
			if err := p.outerList(previous); err != nil {
				return err
			}
		case token == "]":
			return errors.New("this ] closes nothing; remove it")
		case isNumber && afterNumber:
			return errors.New("these numbers stand outside the brackets; put them inside, or remove the brackets")
		case p.nextIs("=:") && strings.ContainsFunc(token, isWordy):
			if p.key = strings.Trim(token, `"'`); p.label == "" || !genericKey.MatchString(p.key) {
				p.label = p.key
			}
		case (previous == ":" || previous == "=") && (isNumber || token[0] == '"'):
			p.label = p.field(token)
		}
	}
	return nil
}

var genericKey = regexp.MustCompile(`^(data|grid|pixels|values|rows|pattern)$`)

// field notes a width or a height, and returns the value if it is a name.
func (p *listParser) field(value string) (name string) {
	switch header := &p.sheet.header; p.key {
	case "width":
		header.shape.Width, header.line = wholeNumber(value), p.line
	case "height":
		header.shape.Height, header.line = wholeNumber(value), p.line
	case "name", "label":
		return CleanName(strings.Trim(value, `"`))
	}
	return ""
}

func (p *listParser) outerList(previous string) error {
	_, isNumber := parseNumber(p.rest[:wordLength(p.rest)])
	if skipped := notValues.FindString(p.rest[:min(len(p.rest), 1024)]); skipped != "" && (!isNumber || strings.HasSuffix(skipped, "=")) {
		p.rest, p.line, p.label = p.rest[len(skipped):], p.line+strings.Count(skipped, string(p.newline)), ""
		return nil
	}
	p.sheet.addName(p.label)
	p.label, p.key = "", ""
	rank, err := p.list(1)
	if err == nil && rank == numberRank {
		err = p.endRow()
	}
	if err != nil {
		return err
	}
	// To transpose a flat list changes nothing.
	if after := operator.FindString(p.rest); previous == "-" || previous == "~" || after != "" && (rank > rowRank || strings.HasSuffix(after, "*")) {
		return errors.New("hopnet does no arithmetic on a list; write its values out")
	}
	if m := reshape.FindStringSubmatch(p.rest); m != nil {
		p.sheet.header = sizeHeader{shape: Shape{wholeNumber(m[2]), wholeNumber(m[1])}, line: p.line}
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
	s := p.sheet
	switch value, isNumber := parseNumber(token); {
	case token == "{":
		s.addName("")
		p.before, p.key = len(s.blocks), ""
	case previous == ":" && p.key != "" && token != "\n" && token != " ":
		if name := p.field(token); name != "" && len(s.blocks) > p.before {
			s.blocks[len(s.blocks)-1].name = name
		} else if name != "" {
			s.addName(name)
		}
	case isNumber:
		p.visit(value, p.line)
		p.pending++
		return numberRank, nil
	case token[0] == '"' && p.nextIs(":"):
		p.key = strings.Trim(token, `"`)
	case len(token) == 1 && strings.ContainsAny(token, " \n,()}:="), p.nextIs("(="), previous == "=", token == "..." && p.nextIs("\r\n"):
	case token == "...":
		return 0, errors.New("the list was shortened to ... when it was printed; save it with numpy.save")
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
