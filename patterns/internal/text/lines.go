package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/sheet"
)

// A role is what a line of art or of a table is for.
type role int

const (
	gap     role = iota // it only ends a pattern
	caption             // words: a name, a title or a setting
	header              // a heading for each column
	row
)

// A rule gives a role to the lines that it applies to or, if it has a fault, refuses them.
type rule[Line any] struct {
	name    string
	applies func(Line) bool
	role    role
	fault   func(Line) error
}

// firstRule returns the first rule that applies. The last must apply to every line.
func firstRule[Line any](rules []rule[Line], l Line) *rule[Line] {
	for i := range rules[:len(rules)-1] {
		if rules[i].applies(l) {
			return &rules[i]
		}
	}
	return &rules[len(rules)-1]
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// HasWords reports whether a text has a letter or a digit.
func HasWords(text string) bool { return strings.ContainsFunc(text, isWordy) }

func isComment(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "%") || strings.HasPrefix(text, "//")
}

// isRuled reports whether a line is drawn to part two patterns.
func isRuled(text string) bool {
	return !isBlank(text) && strings.Trim(text, "=-_~`─━═ \t") == ""
}

func isQuoted(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"'
}

// looseCells splits a line at any of the usual delimiters.
func looseCells(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;", r) })
}

// A builder makes a sheet of lines, given one by one with their roles.
type builder struct {
	*sheet.Sheet
	*input.Options
	// isDivided is set if anything says how the cells divide, so that a very long row or block may be within limits.
	isDivided bool
	// previous is the role of the last line.
	previous role
}

func newBuilder(t *Text, size sheet.Size) *builder {
	isDivided := size.Width > 0 || t.Wanted().IsGiven() || t.NamedShape().IsGiven() || t.Layout == input.Columns
	return &builder{Sheet: &sheet.Sheet{Size: size}, Options: &t.Options, isDivided: isDivided}
}

// namesColumns reports whether each column is a pattern, so that a line of names may stand above or below them.
func namesColumns(o *input.Options) bool { return o.Layout == input.Columns && !o.ReadsCues() }

func (b *builder) addGap() { b.previous = gap }

// endRows ends a pattern, but leaves a name with the pattern that follows it.
func (b *builder) endRows() {
	if b.previous == row {
		b.addGap()
	}
}

// addRow counts a row, and refuses it if no layout could bring the sheet within the limits.
func (b *builder) addRow(number int) error {
	if b.previous == caption {
		b.Captions[len(b.Captions)-1].TouchesBelow = true
	}
	if b.previous != row {
		b.Blocks = append(b.Blocks, sheet.Block{Line: number})
	}
	b.previous = row
	b.AddRow(number)

	tooTall := b.Blocks[len(b.Blocks)-1].Rows > sheet.MaxPatterns && b.Columns > 2
	switch {
	case len(b.Blocks) > sheet.MaxPatterns, tooTall && !b.isDivided:
		return sheet.ErrTooMany
	case b.Columns > sheet.MaxNodes+2*marginColumns && !b.isDivided:
		return fmt.Errorf("a row of %d is more than the limit of %d nodes; if it holds several patterns, pass --shape",
			b.Columns, sheet.MaxNodes)
	}
	return b.CheckCells(b.Len())
}

var (
	// wrappedColumns matches what MATLAB and Octave print over each part of a wide matrix.
	wrappedColumns = regexp.MustCompile(`^Columns \d+ (through|and) \d+$`)
	setting        = regexp.MustCompile(`^([^=]+?)\s*=\s*(\S.*)$`)
	digitRun       = regexp.MustCompile(`\d+`)
)

// IsStatement knows the commonest lines of code that are no assignment.
func IsStatement(text string) bool {
	text = strings.TrimSpace(text)
	startsWith := func(word string) bool { return strings.HasPrefix(text, word) }
	endsWith := func(sign string) bool { return strings.HasSuffix(text, sign) }
	return slices.ContainsFunc([]string{"import ", "#include"}, startsWith) ||
		slices.ContainsFunc([]string{"{", "(", "[", ");"}, endsWith) ||
		startsWith("def ") && endsWith(":") ||
		startsWith("from ") && strings.Contains(text, " import ")
}

// addCaption takes a line of words. It refuses one that looks like cells in another dialect, which would be lost.
func (b *builder) addCaption(number int, words string) error {
	words = strings.TrimSpace(words)
	c := sheet.Caption{Text: strings.Trim(words, ":= "), Line: number, Block: len(b.Blocks), Quoted: isQuoted(words)}
	const severalNumbers = 4
	onlyNumbers := !strings.ContainsFunc(words, unicode.IsLetter) &&
		len(digitRun.FindAllStringIndex(words, severalNumbers)) == severalNumbers
	onlySigns := !HasWords(words) && utf8.RuneCountInString(c.Text) > 2
	assignment := setting.FindStringSubmatch(c.Text)
	switch {
	case c.Quoted:
		c.Text = words[1 : len(words)-1]
	case wrappedColumns.MatchString(c.Text):
		return fmt.Errorf("%.30q shows that the rows were wrapped for display; save the matrix as CSV", c.Text)
	case onlyNumbers || onlySigns:
		return fmt.Errorf("%.20q is unlike the other rows; write it as they are, or put it in quotes if it is a name",
			c.Text)
	case assignment != nil && nameKey.MatchString(assignment[1]):
		c.Text = strings.Trim(assignment[2], `"';`)
	case assignment != nil, IsStatement(words), strings.HasPrefix(words, "```"), strings.Trim(words, ")]};") == "":
		b.addGap()
		return nil
	}
	if len(b.Captions) > 4*sheet.MaxPatterns {
		return sheet.ErrTooMany
	}
	c.TouchesAbove = b.previous == row
	b.Captions, b.previous = append(b.Captions, c), caption
	return nil
}

var nameKey = regexp.MustCompile(`(?i)^(name|label|class|digit|letter|char|character|symbol|target|output)$`)

// IsNameKey reports whether the value of a key or a heading names a pattern.
func IsNameKey(key string) bool { return nameKey.MatchString(key) }

// sizeLine matches "ROWS COLUMNS [COUNT]" and "WxH [COUNT]".
var sizeLine = regexp.MustCompile(`^\s*([1-9]\d*)(\s*[x×]\s*|[\s,;]+)([1-9]\d*)(?:[\s,;]+([1-9]\d*))?[\s,;]*$`)

// isSizeOfEach reports whether a count or a name is followed by a size that comes again.
func isSizeOfEach(head []line) bool {
	size := head[1].text
	return len(strings.Fields(head[0].text)) == 1 && !strings.ContainsAny(head[0].text+size, ",;") &&
		slices.ContainsFunc(head[2:], func(l line) bool { return l.text == size }) && sizeLine.MatchString(size)
}

// sizeLines returns the test for the line that gave a size, and for its repeats before later patterns.
func (t *Text) sizeLines(size sheet.Size) func(line) bool {
	at := slices.IndexFunc(t.head, func(l line) bool { return l.number == size.Line })
	mayRepeat := at >= 0 && size.Count == 0 && sizeLine.MatchString(t.head[at].text)
	return func(l line) bool {
		return l.number == size.Line || mayRepeat && strings.TrimSpace(l.text) == strings.TrimSpace(t.head[at].text)
	}
}

// sizeHeader reads a line at the top that gives the size, unless it could as well be a row.
func (t *Text) sizeHeader() sheet.Size {
	head := t.head
	for len(head) > 0 && isComment(head[0].text) && HasWords(head[0].text) {
		head = head[1:]
	}
	if len(head) > 2 && isSizeOfEach(head) {
		head = head[1:]
	}
	const longest = 200
	if len(head) < 2 || t.ReadsMatrix || len(head[0].text) > longest {
		return sheet.Size{}
	}
	first, second := head[0].text, clip(head[1].text, longest)
	m := sizeLine.FindStringSubmatch(first)
	if m == nil {
		return sheet.Size{}
	}
	isRowOfOnes := !strings.ContainsAny(first, "023456789")
	isRowOfDigits := len(first) == len(second) && strings.Trim(first+second, "01 ") == ""
	isRowOfGreys := m[1] == "255" || sizeLine.MatchString(second) && strings.ContainsAny(second, "23456789")
	isRowOfNames := namesColumns(&t.Options) && len(looseCells(first)) == len(looseCells(second))
	if isRowOfOnes || isRowOfDigits || isRowOfGreys || isRowOfNames {
		return sheet.Size{}
	}
	shape := sheet.Shape{Height: sheet.WholeNumber(m[1]), Width: sheet.WholeNumber(m[3])}
	if strings.ContainsAny(m[2], "x×") {
		shape = shape.Swapped()
	}
	return sheet.Size{Shape: shape, Count: sheet.WholeNumber(m[4]), Line: head[0].number}
}

// seeGroups sets Group to the width of the groups into which wide gaps part the latest row, if all rows so far
// share it. Gaps whose widths differ by slack, as a minus sign makes them do, count as alike.
func (b *builder) seeGroups(text string, slack int, cells func(word string) int) {
	if b.Rows == 1 {
		b.Group = groupWidth(text, slack, cells)
	} else if b.Group != 0 && b.Group != groupWidth(text, slack, cells) {
		b.Group = 0
	}
}

// narrowestGroup is the least width of patterns that stand side by side.
const narrowestGroup = 3

// groupWidth returns the number of cells between a row's widest gaps, or 0 unless those part it into equal groups.
func groupWidth(text string, slack int, cells func(word string) int) int {
	text = strings.ReplaceAll(strings.TrimSpace(text), "\t", "    ")
	widest := 0
	for blanks := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != ' ' }) {
		widest = max(widest, len(blanks))
	}
	if widest <= slack {
		return 0
	}
	width := 0
	for group := range strings.SplitSeq(text, strings.Repeat(" ", widest-slack)) {
		count := 0
		for word := range strings.FieldsSeq(group) {
			count += cells(word)
		}
		if count == 0 {
			continue
		}
		if count < narrowestGroup || width != 0 && count != width {
			return 0
		}
		width = count
	}
	return width
}
