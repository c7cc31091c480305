package text

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

// The codes of drawn cells.
const (
	offCode = iota
	onCode
	unknownCode
)

var markValues = []float64{offCode: 0, onCode: 1, unknownCode: math.NaN()}

// An artReader reads rows of marks.
type artReader struct {
	*builder
	style style
	codes []uint8
	// height is the stated height of a pattern, or 0.
	height int
	// passage holds the rows and empty lines since the last line of another kind. It is used
	// where a space is off, since an empty line may then be a row that was trimmed away.
	passage []line
	// empties counts the empty lines at its end.
	empties int
	// brokenAt is a line at which a named pattern is broken by an empty line, or 0.
	brokenAt int
}

func readArt(t *Text) (*sheet.Sheet, error) {
	s := t.findStyle()
	if s.width == 0 {
		return nil, sheet.ErrEmpty
	}
	if squares, err := t.readSquares(s); squares != nil || err != nil {
		return squares, err
	}
	return t.readArtIn(s, t.sizeHeader())
}

// readSquares reads trimmed art under a first line that gives the side of a square. It returns nil for other art.
func (t *Text) readSquares(s style) (*sheet.Sheet, error) {
	side := sheet.WholeNumber(strings.TrimSpace(t.head[0].text))
	if !s.spaceIsOff() || side < max(s.width, 2) || len(t.head) < 2 {
		return nil, nil
	}
	isCaption := func(l line) bool { return firstRule(artRules, &artLine{l, s.tally(l.text), &s}).role == caption }
	if isName := !isCaption(t.head[1]) && slices.ContainsFunc(t.head[1:], isCaption); isName {
		return nil, nil
	}
	notices := t.Notices
	squares, err := t.readArtIn(s, sheet.Size{Shape: sheet.Shape{Width: side, Height: side}, Line: t.head[0].number})
	switch isSquares := err == nil && lists.All(squares.Blocks, func(b sheet.Block) bool { return b.Rows == side }); {
	case !isSquares:
		t.Notices = notices
		return nil, nil
	case t.Wanted().IsGiven() || side == s.width:
	case len(squares.Blocks) == side:
		return nil, sheet.AtLine(t.head[0].number, fmt.Errorf(
			"%d could be the patterns' number (--shape %dx%[1]d) or their side (--shape %[1]dx%[1]d); say which",
			side, s.width))
	default:
		t.Notef("took the %d at the top for the side of a square; --shape WxH says otherwise", side)
	}
	return squares, nil
}

func (t *Text) readArtIn(s style, size sheet.Size) (*sheet.Sheet, error) {
	a := artReader{builder: newBuilder(t, size), style: s, height: cmp.Or(t.Wanted().Height, size.Height)}
	a.Marks, a.Columns = true, s.width
	statedWidth := cmp.Or(t.Wanted().Width, size.Width)
	isFlat := s.width > statedWidth
	if s.spaceIsOff() && !isFlat { // Trimming may have taken whole columns.
		a.Columns = min(statedWidth, sheet.MaxNodes)
	}
	if err := t.CheckCells(s.rows * a.Columns); err != nil {
		return nil, err
	}
	a.codes = make([]uint8, 0, min(max(t.size, s.rows*a.Columns), sheet.MaxCells))
	isSize := t.sizeLines(size)
	for l := range t.lines() {
		if err := a.take(l, isSize(l)); err != nil {
			return nil, err
		}
	}
	if err := a.endPassage(); err != nil {
		return nil, err
	}
	if a.brokenAt != 0 && len(a.Captions) > 1 && a.Captions[len(a.Captions)-1].Block > 0 {
		return nil, sheet.AtLine(a.brokenAt, fmt.Errorf(
			"this empty line could be a row of spaces, or the end of a pattern; pass --shape %dxHEIGHT", a.Columns))
	}
	mayBeSpaced := s.spaceIsOff() && s.spaced && statedWidth < a.Columns && a.Columns >= narrowestGroup
	if mayBeSpaced && a.dropSpacerColumns() {
		t.Notef("read the marks as spaced, with every other column a gap; --shape %dxHEIGHT keeps the gaps", s.width)
	}
	a.Fill(sheet.FromCodes(a.codes, markValues))
	if !a.mayBeFlat() {
		a.Form = sheet.Picture
	}
	return a.Sheet, nil
}

// mayBeFlat reports whether the marks are digits, which are often a pattern a line, as in a table.
func (a *artReader) mayBeFlat() bool {
	isAllOnes := a.style.on == '1' && a.style.spaceIsOff() && !slices.Contains(a.codes, offCode)
	return a.style.off == '0' || isAllOnes
}

// take reads one line.
func (a *artReader) take(l line, isSize bool) error {
	if isSize {
		err := a.endPassage()
		a.endRows()
		return err
	}
	seen := &artLine{l, a.style.tally(l.text), &a.style}
	rule := firstRule(artRules, seen)
	if rule.fault != nil {
		return sheet.AtLine(l.number, rule.fault(seen))
	}
	role := rule.role
	if role == row && a.isLoneLetterName(l.text) {
		role = caption
	}
	switch {
	case a.style.spaceIsOff() && (role == row || l.text == ""):
		a.hold(l)
		return nil
	case role == row:
		return a.draw(l)
	}
	if err := a.endPassage(); err != nil {
		return err
	}
	if role == caption {
		return sheet.AtLine(l.number, a.addCaption(l.number, l.text))
	}
	a.addGap()
	return nil
}

// isLoneLetterName reports whether a letter that is also the mark is a name, as it is where other patterns have names.
func (a *artReader) isLoneLetterName(text string) bool {
	if !a.style.spaceIsOff() || len(text) != 1 || !HasWords(text) {
		return false
	}
	hasRows := slices.ContainsFunc(a.passage, func(l line) bool { return l.text != "" })
	continuesPattern := hasRows && a.passage[len(a.passage)-1].text != ""
	followsName := a.previous == caption && !hasRows
	marksAreNames := len(a.style.alsoOn) > 1 && a.style.on < utf8.RuneSelf
	return !continuesPattern && !followsName && (marksAreNames || a.previous == caption)
}

// draw adds a row.
func (a *artReader) draw(l line) error {
	if err := a.addRow(l.number); err != nil {
		return err
	}
	first := len(a.codes)
	a.codes = append(a.codes, make([]uint8, a.Columns)...)
	cells, column := a.codes[first:], 0
	for _, r := range l.text {
		switch mark := fold(r); {
		case mark == a.style.off:
		case mark == a.style.on || strings.ContainsRune(onMarks, mark):
			cells[column] = onCode
		case mark == unknownMark:
			cells[column] = unknownCode
		case unicode.IsSpace(r) && !a.style.spaceIsOff():
			continue
		}
		column++
		if column == len(cells) {
			break
		}
	}
	if !a.style.spaceIsOff() {
		a.seeGroups(l.text, 0, utf8.RuneCountInString)
	}
	return nil
}

// dropSpacerColumns removes every second column if all of those are empty, and reports whether it did.
func (a *artReader) dropSpacerColumns() bool {
	var kept []uint8
	for cell, code := range a.codes {
		switch {
		case cell%a.Columns%2 == 0:
			kept = append(kept, code)
		case code != offCode:
			return false
		}
	}
	a.codes, a.Columns = kept, (a.Columns+1)/2
	return true
}
