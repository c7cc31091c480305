package patterns

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	onMarks  = "#*XO1█@+■●"
	offMarks = "._-0·□░○"
)

// An art is the way that one file draws its patterns.
type art struct {
	// on and off are the marks that it uses most. Off is a space if it has no other.
	on, off rune
	// alsoOn are other marks that its rows use for on, where a space is off.
	alsoOn string
	width  int
	// spaced is set if blanks stand between marks, and ruled if lines are drawn between patterns.
	spaced, ruled bool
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

// isHeading knows a comment such as "# X" from a row, though both are all marks.
func isHeading(line string) bool {
	words, hashed := strings.CutPrefix(strings.TrimLeft(line, "#"), " ")
	return hashed && line[0] == '#' && words != "" && !strings.ContainsFunc(words, func(r rune) bool { return !isWordy(r) })
}

// countMarks counts the marks at the start of a text, and reports whether lines are drawn between its rows.
func countMarks(t text) (uses map[rune]int, noughtsAndCrosses, ruled bool) {
	const shortest = 3 // A shorter word may well be a name, and counts only if there is no other.
	long, short := map[rune]int{}, map[rune]int{}
	afterRow, afterRule, sample := false, false, 1<<20
	for _, line := range t.lines() {
		switch line = strings.TrimSpace(line[:min(len(line), sample)]); {
		case isRule(line): // or a row that is all off, which tells nothing
			afterRule = afterRow
		case line != "" && onlyMarks(line) && !isHeading(line):
			ruled, afterRow = ruled || afterRule, true
			if uses = long; len(line) < shortest && strings.ContainsFunc(line, isWordy) {
				uses = short
			}
			for _, r := range line {
				uses[fold(r)]++
			}
			noughtsAndCrosses = noughtsAndCrosses || strings.ContainsAny(line, "Oo") && strings.ContainsAny(line, "#*Xx█@+■●")
		}
		if sample -= len(line); sample <= 0 {
			break
		}
	}
	if len(long) == 0 {
		return short, noughtsAndCrosses, ruled
	}
	return long, noughtsAndCrosses, ruled
}

// surveyArt finds a file's marks and width.
func surveyArt(t text) art {
	uses, noughtsAndCrosses, ruled := countMarks(t)
	commonest := func(marks string, most rune, least int) rune {
		for _, r := range marks {
			if uses[r] > least {
				most, least = r, uses[r]
			}
		}
		return most
	}
	// A name such as "100" must not pass for the off mark of art that has only spaces.
	a := art{on: commonest(onMarks, 0, 0), off: commonest(offMarks, ' ', uses[' ']/50), ruled: ruled}
	switch dots := commonest("._-·", 0, 0); {
	case a.on == 0 && dots != 0 && uses['0'] > 0:
		a.on, a.off = '0', dots
	case a.on == 0:
		a.on = '#'
	case a.off == ' ' && noughtsAndCrosses:
		a.on, a.off = commonest(strings.Replace(onMarks, "O", "", 1), 'X', 0), 'O'
	case a.off == ' ':
		a.alsoOn = strings.Map(func(r rune) rune {
			if uses[r] == 0 {
				return -1
			}
			return r
		}, onMarks)
	}
	a.spaced = uses[' ']+uses['\t'] > 0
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
		if count.own == 0 || count.strangers > 0 || isHeading(line) || isRule(line) && a.off != '-' && a.off != '_' {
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
		case strings.ContainsRune(a.alsoOn, mark):
			t.own++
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
