package patterns

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hopnet/hopfield"
)

const (
	onMarks  = "#*XO1█@+■"
	offMarks = "._-0·□░"
)

// An art is the way that one file draws its patterns.
type art struct {
	// on and off are the marks that it uses most. Off is a space if it has no other.
	on, off rune
	width   int
	// spaced is set if blanks stand between marks, and ruled if lines are drawn between patterns.
	spaced, ruled bool
	// lines counts those that could be rows.
	lines int
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isMark(r rune) bool { return strings.ContainsRune(onMarks+offMarks, unicode.ToUpper(r)) }

func onlyMarks(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return r != '#' && r != '.' && !isMark(r) && !unicode.IsSpace(r) })
}

// surveyArt finds a file's marks and width.
func surveyArt(t text) art {
	a, uses := art{on: '#', off: ' '}, map[rune]int{}
	afterRow, afterRule, sample := false, false, 1<<20
	for _, line := range t.lines() {
		switch a.lines++; {
		case sample < 0:
		case isRule(line): // or a row that is all off, which tells nothing
			afterRule = afterRow
		case strings.TrimSpace(line) != "" && onlyMarks(line):
			a.ruled, afterRow = a.ruled || afterRule, true
			for _, r := range strings.TrimSpace(line[:min(len(line), sample)]) {
				uses[unicode.ToUpper(r)]++
			}
			sample -= len(line)
		}
	}
	commonest := func(marks string, most rune, least int) rune {
		for _, r := range marks {
			if uses[r] > least {
				most, least = r, uses[r]
			}
		}
		return most
	}
	a.on = commonest(onMarks, a.on, 0)
	// A name such as "0" must not pass for the off mark of art that has only spaces.
	a.off = commonest(offMarks, a.off, uses[' ']/50)
	if other := commonest("#*X█@+■", 0, uses['O']/20); a.off == ' ' && other != 0 && uses['O'] > max(uses[other]/5, 2) {
		a.on, a.off = other, 'O' // noughts and crosses
	}
	a.spaced = a.off != ' ' && uses[' ']+uses['\t'] > 0
	a.width = a.findWidth(t)
	return a
}

// findWidth returns the commonest length of a row or, where spaces are off and
// so may have been trimmed, the least that holds every row.
func (a art) findWidth(t text) int {
	votes, width, shortest := map[int]int{}, 0, 0
	for _, line := range t.lines() {
		if own, _ := a.tally(line); own == 0 || !onlyMarks(line) || isRule(line) && a.off != '-' && a.off != '_' {
			continue
		}
		length := a.length(line)
		if a.off == ' ' {
			if shortest == 0 || length < shortest {
				shortest = length
			}
			width = max(width, a.length(strings.TrimRightFunc(line, unicode.IsSpace)))
		} else if votes[length] += length + 2; votes[length] > votes[width] {
			width = length
		}
	}
	return max(width, shortest)
}

// tally counts a line's dots and own marks, and its other visible characters.
func (a art) tally(line string) (own, others int) {
	for _, r := range line {
		switch upper := unicode.ToUpper(r); {
		case unicode.IsSpace(r):
		case upper == a.on || upper == a.off || r == '.':
			own++
		default:
			others++
		}
	}
	return own, others
}

// length counts the cells that a line would have as a row.
func (a art) length(line string) int {
	if a.off == ' ' {
		return utf8.RuneCountInString(line)
	}
	own, others := a.tally(line)
	return own + others
}

type lineKind int

const (
	gapLine lineKind = iota
	nameLine
	rowLine
)

func (a art) classify(line string) (lineKind, error) {
	own, others := a.tally(line)
	length, marksOnly := a.length(line), onlyMarks(line)
	fits := length == a.width || a.off == ' ' && own > others
	switch {
	case own+others == 0 && a.off == ' ' && length >= a.width && a.width > 1:
		return rowLine, nil
	case own+others == 0 || isRule(line) && (own == 0 || !fits):
		return gapLine, nil
	case isQuoted(strings.TrimSpace(line)):
		return nameLine, nil
	case marksOnly && a.off == ' ' && fits && strings.Contains(strings.TrimRight(line, " \t"), "\t"):
		return 0, fmt.Errorf("a tab has no fixed width; use spaces, or %q for off", ".")
	case marksOnly && fits:
		return rowLine, nil
	case fits && own > others && length <= a.width:
		stray := strings.TrimFunc(line, func(r rune) bool { return isMark(r) || unicode.IsSpace(r) })
		return 0, fmt.Errorf("%.1q is neither on nor off; write %c or %q", stray, a.on, string(a.off))
	case !strings.ContainsFunc(line, isWordy) && marksOnly && own > others && strings.TrimSpace(line) != "#",
		others == 0 && length > min(3, a.width/2):
		return 0, ragged(length, a.width)
	case isComment(line):
		return gapLine, nil
	}
	return nameLine, nil
}

// readArt reads rows of marks.
func (in *reading) readArt(t text, s *sheet) error {
	a := surveyArt(t)
	if a.off == 'O' {
		in.notef("read %c as on and O as off; --invert swaps them", a.on)
	}
	s.columns = a.width
	if a.off == ' ' { // Trimming may have taken whole columns.
		for _, stated := range []Shape{in.onFile(in.Shape), s.header.shape, in.onFile(in.Memory)} {
			if stated.given() {
				s.columns = max(s.columns, min(stated.Width, MaxNodes))
				break
			}
		}
	}
	s.cells = hopfield.NewState(min(a.lines*s.columns, MaxCells))
	emptied := 0 // empty lines that may be trimmed rows, as they are between ruled lines
	for number, line := range t.lines() {
		if line == "" && s.open && a.ruled && a.off == ' ' {
			emptied++
			continue
		}
		switch kind, err := a.classify(line); {
		case err != nil:
			return fmt.Errorf("line %d: %w", number, err)
		case kind == gapLine:
			s.addGap()
		case kind == nameLine:
			s.addName(asName(line))
		default:
			for range emptied + 1 {
				if err := s.addRow(number); err != nil {
					return err
				}
			}
			a.draw(line, s)
		}
		emptied = 0
	}
	// Digits are often a flat pattern a line, as in a table.
	s.drawn = a.off != '0' && (a.on != '1' || a.off != ' ' || s.cells.Active() < s.rows*s.columns) ||
		!a.spaced && len(s.blocks) > 0 && s.columns < 2*s.blocks[0].rows
	return nil
}

// draw sets the cells of the sheet's last row.
func (a art) draw(line string, s *sheet) {
	cell := (s.rows - 1) * s.columns
	for _, r := range line {
		if r = unicode.ToUpper(r); r != a.off && (r == a.on || strings.ContainsRune(onMarks, r)) && cell < s.rows*s.columns {
			s.cells.Flip(cell)
		}
		if a.off == ' ' || !unicode.IsSpace(r) {
			cell++
		}
	}
}
