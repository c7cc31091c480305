package patterns

import "strings"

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
