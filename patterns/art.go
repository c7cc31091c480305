package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hopnet/hopfield"
)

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
	case own+others == 0 || isHeading(line) || isRule(line) && (own == 0 || !fits):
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
	case a.beginsWithRow(line):
		return 0, errors.New("this row has words beside it; put them on a line of their own")
	case isComment(line):
		return gapLine, nil
	}
	return nameLine, nil
}

// beginsWithRow reports whether a line's first words make a whole row.
func (a art) beginsWithRow(line string) bool {
	cells := 0
	for word := range strings.FieldsSeq(line) {
		count := a.tally(word)
		if cells += count.own; count.others > 0 || cells >= a.width {
			return count.others == 0 && cells == a.width && a.width > 1
		}
	}
	return false
}

// readArt reads rows of marks.
func (in *reading) readArt(t text, s *sheet) error {
	a := surveyArt(t)
	if a.off == 'O' || a.on == '0' {
		in.notef("read %c as on and %c as off; --invert swaps them", a.on, a.off)
	}
	stated := cmp.Or(in.beforeTranspose(in.Shape), s.header.shape, in.beforeTranspose(in.Memory))
	if s.columns = a.width; a.off == ' ' { // Trimming may have taken whole columns.
		s.columns = max(s.columns, min(stated.Width, MaxNodes))
	}
	s.cells = hopfield.NewState(min((strings.Count(t.all, t.newline)+1)*s.columns, MaxCells))
	emptied := 0 // empty lines that may be trimmed rows, as they are between ruled lines
	for number, line := range t.lines() {
		if line == "" && s.open && a.ruled && a.off == ' ' {
			emptied++
			continue
		}
		name := ""
		kind, err := a.classify(line)
		// A lone letter that is also the mark is a name where the other patterns have names.
		if kind == rowLine && a.off == ' ' && len(line) == 1 && isWordy(rune(line[0])) && !s.open && s.nextName == "" &&
			(len(a.alsoOn) > 1 && a.on < utf8.RuneSelf || len(s.blocks) > 0 && s.blocks[len(s.blocks)-1].name != "") {
			kind = nameLine
		}
		if kind == nameLine {
			name, err = asName(line)
		}
		switch {
		case err != nil:
			return fmt.Errorf("line %d: %w", number, err)
		case kind == gapLine:
			s.addGap()
		case kind == nameLine:
			s.addName(name)
		default:
			for range emptied + 1 {
				if err := in.addRow(s, number); err != nil {
					return err
				}
			}
			a.draw(line, s)
			if a.off != ' ' {
				s.seeGroups(line, 0, utf8.RuneCountInString)
			}
		}
		emptied = 0
	}
	if a.off == ' ' && a.spaced && stated.Width < s.columns && s.closeUp() {
		in.notef("read the marks as spaced, with every other column a gap; --shape %dxHEIGHT keeps the gaps", a.width)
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

// closeUp drops every second column if all of those are empty, and reports whether it did.
func (s *sheet) closeUp() bool {
	for cell := range s.rows * s.columns {
		if cell%s.columns%2 == 1 && s.cells.On(cell) {
			return false
		}
	}
	if s.columns < 3 {
		return false
	}
	closed := Shape{(s.columns + 1) / 2, s.rows}
	s.cells, s.columns = closed.paint(func(x, y int) bool { return s.cells.On(y*s.columns + 2*x) }), closed.Width
	return true
}
