package patterns

import (
	"cmp"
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

// fold is unicode.ToUpper for marks, and quicker.
func fold(r rune) rune {
	if r == 'x' || r == 'o' {
		return r - 'a' + 'A'
	}
	return r
}

func isMark(r rune) bool { return strings.ContainsRune(onMarks+offMarks, fold(r)) }

func onlyMarks(line string) bool { return art{on: '1', off: '0'}.tally(line).strangers == 0 }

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
				uses[fold(r)]++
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
	const enough = 1 << 20
	votes, width, shortest := map[int]int{}, 0, 0
	for _, line := range t.lines() {
		count := a.tally(line)
		if count.own == 0 || count.strangers > 0 || isRule(line) && a.off != '-' && a.off != '_' {
			continue
		}
		if a.off == ' ' {
			shortest = min(cmp.Or(shortest, count.length), count.length)
			width = max(width, utf8.RuneCountInString(strings.TrimRightFunc(line, unicode.IsSpace)))
		} else if votes[count.length] += count.length + 2; votes[count.length] > votes[width] {
			width = count.length
		} else if votes[width] > max(enough, 4*width) {
			break
		}
	}
	return max(width, shortest)
}

// A tally counts the characters of a line.
type tally struct {
	// own are dots and the file's two marks. Others are the rest that show, and strangers those that are no mark at all.
	own, others, strangers int
	// length is the cells that the line would have as a row.
	length int
}

func (a art) tally(line string) (t tally) {
	blanks := 0
	for _, r := range line {
		switch mark := fold(r); {
		case r != ' ' && (mark == a.on || mark == a.off || r == '.'):
			t.own++
		case r == ' ' || unicode.IsSpace(r):
			blanks++
		case isMark(r):
			t.others++
		default:
			t.others, t.strangers = t.others+1, t.strangers+1
		}
	}
	if t.length = t.own + t.others; a.off == ' ' {
		t.length += blanks
	}
	return t
}

type lineKind int

const (
	gapLine lineKind = iota
	nameLine
	rowLine
)

func (a art) classify(line string) (lineKind, error) {
	count := a.tally(line)
	own, others, length, marksOnly := count.own, count.others, count.length, count.strangers == 0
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
				if err := in.addRow(s, number); err != nil {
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
		if r = fold(r); r != a.off && r != ' ' && (r == a.on || strings.ContainsRune(onMarks, r)) {
			s.cells.Flip(cell)
		}
		if a.off == ' ' || r > ' ' && r <= '~' || !unicode.IsSpace(r) {
			cell++
		}
	}
}
