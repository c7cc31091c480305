package text

import (
	"slices"

	"example.com/hopnet/patterns/internal/sheet"
)

// Where a space is off, an editor that trims lines leaves nothing of a row that is
// all off. This file tells those rows from the empty lines between patterns.

// hold keeps a line back. Empty lines beyond the height of any pattern make no difference, and are dropped.
func (a *artReader) hold(l line) {
	a.empties++
	if l.text != "" || len(a.passage) == 0 {
		a.empties = 0
	}
	if a.empties <= sheet.MaxNodes {
		a.passage = append(a.passage, l)
	}
}

// endPassage adds the lines that have been held back.
func (a *artReader) endPassage() error {
	passage := a.passage
	a.passage = a.passage[:0]
	first := slices.IndexFunc(passage, func(l line) bool { return l.text != "" })
	isBlankPattern := a.height > 0 && len(passage) >= a.height && a.previous == caption
	if first < 0 && !isBlankPattern {
		if len(passage) > 0 {
			a.addGap()
		}
		return nil
	}
	isRow := a.emptyRowRule(passage, first)
	for i, l := range passage {
		if l.text == "" && !isRow(i) {
			a.addGap()
			continue
		}
		if err := a.draw(l); err != nil {
			return err
		}
	}
	return nil
}

// emptyRowRule returns the test of whether the empty line at an index is a row.
// First is the index of the first line that is not empty, or -1.
func (a *artReader) emptyRowRule(passage []line, first int) func(i int) bool {
	last := len(passage) - 1
	for last >= 0 && passage[last].text == "" {
		last--
	}
	isInner := func(i int) bool { return i > first && i < last }
	never := func(int) bool { return false }
	switch {
	case a.height == 0 && a.style.ruled:
		return isInner
	case a.height == 0:
		for i := first; i < last && a.previous == caption && a.brokenAt == 0; i++ {
			if passage[i].text == "" {
				a.brokenAt = passage[i].number
			}
		}
		return never
	case first >= 0 && hasWholePatterns(passage, a.height):
		return never
	case last-first+1 == a.height:
		return isInner
	case isPeriodic(passage[:last+1], a.height):
		return func(i int) bool { return i%(a.height+1) != a.height && i/(a.height+1) <= last/(a.height+1) }
	}
	return never
}

// hasWholePatterns reports whether every run of lines that are not empty is a multiple of the height.
func hasWholePatterns(passage []line, height int) bool {
	rows := 0
	for _, l := range passage {
		switch {
		case l.text != "":
			rows++
		case rows%height != 0:
			return false
		}
	}
	return rows%height == 0
}

// isPeriodic reports whether the lines are patterns of a height from the very first, with one empty line after each.
func isPeriodic(passage []line, height int) bool {
	for i := height; i < len(passage); i += height + 1 {
		if passage[i].text != "" {
			return false
		}
	}
	return true
}
