package text

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/hopnet/patterns/internal/sheet"
)

// marginColumns is how many columns at either side may hold names, indices or remarks.
const marginColumns = 3

// A tableReader reads rows of numbers.
type tableReader struct {
	*builder
	tableStyle
	cells sheet.Cells
	// margins has an entry, or nil, for each column that is not a spacer.
	margins []*sheet.Margin
	// skipsNumbers marks the margins whose heading shows that they hold no nodes.
	skipsNumbers []bool
	headerText   string
	footerLine   int
	fileSize     int
}

// A tableLine is a record, with what the rules ask about it.
type tableLine struct {
	record
	census
	table *tableReader
}

var tableRules = []rule[*tableLine]{
	{name: "unknown row of a cue", applies: (*tableLine).isUnknownRow, role: row},
	{name: "empty line", applies: func(l *tableLine) bool { return l.width == 0 }, role: gap},
	{name: "ruled line", applies: func(l *tableLine) bool { return isRuledTable(l.text) }, role: gap},
	{name: "comment", applies: (*tableLine).isComment, role: gap},
	{name: "repeated header", applies: func(l *tableLine) bool { return l.text == l.table.headerText }, role: gap},
	{name: "header", applies: (*tableLine).isHeader, role: header},
	{name: "footer", applies: (*tableLine).isFooter, role: header},
	{name: "heading without a column", applies: (*tableLine).hasExtraHeading, fault: func(l *tableLine) error {
		return fmt.Errorf("there are %d headings over %d columns; fill in the last column, or remove its heading",
			l.width, l.table.columns)
	}},
	{name: "row", applies: (*tableLine).isRow, role: row},
	{name: "words", role: caption},
}

// isRuledTable reports whether a line is drawn across a table, perhaps cell by cell.
func isRuledTable(text string) bool { return strings.Trim(text, "|:,;=-_~`─━═+ \t") == "" }

// isUnknownRow tells a row of a cue that has no numbers from a gap or a name.
func (l *tableLine) isUnknownRow() bool {
	t := l.table
	if !t.Cues || l.numbers > 0 || len(l.cells) < max(t.columns, 2) || l.words > 2 {
		return false
	}
	hasMarks := l.missing > 0 && l.words == 0
	isNamed := t.Headings != nil && l.words > 0 && l.text != t.headerText
	endsPattern := t.previous == row && t.Blocks[len(t.Blocks)-1].Rows%t.Height == 0
	isInGrid := l.words == 0 && t.Columns == t.Width && t.Height > 1 && !endsPattern
	return hasMarks || isNamed || isInGrid
}

// isComment lets a row's label begin with a comment sign, as "#1" does.
func (l *tableLine) isComment() bool {
	if !isComment(l.text) {
		return false
	}
	label := strings.TrimLeft(l.cells[0], "#%/")
	isLabelled := l.isNumbers() && l.width == l.table.columns && label != "" && label[0] != ' '
	return !isLabelled && !(l.cells[0] == "#" && l.table.delimiter != ' ' && l.isHeader())
}

func (l *tableLine) isNumbers() bool { return l.table.delimiter.isNumbers(l.census) }

// isHeader allows one heading too few, since R writes none over the names of rows.
func (l *tableLine) isHeader() bool {
	t := l.table
	fits := l.width > 1 && (l.width == t.columns || l.width == t.columns-1)
	if t.Rows > 0 || !fits {
		return false
	}
	mayCount := t.Headings == nil && (!t.Matrix || isBlank(l.cells[0]))
	isCounting := mayCount && Counts(l.cells[min(t.indent(), l.width):l.width])
	namesGroups := t.group > 0 || t.delimiter == ' ' && l.width < t.columns && t.columns < 8
	return isCounting || !l.isNumbers() && !namesGroups
}

// isFooter knows names that stand under their columns.
func (l *tableLine) isFooter() bool {
	t := l.table
	isFirstWords := len(t.Blocks) == 1 && t.Headings == nil && l.numbers == 0 && l.missing == 0
	return isFirstWords && l.width == t.columns && t.Columns > 1 && t.group == 0 && (t.InColumns || t.delimiter != ' ')
}

func (l *tableLine) hasExtraHeading() bool {
	t := l.table
	isOneTooWide := l.width == t.columns+1 && t.columns > marginColumns && t.delimiter != ' '
	return t.Rows == 0 && !l.isNumbers() && isOneTooWide
}

// isRow takes any line as wide as the rows above for one, so that a mistake in it is reported.
func (l *tableLine) isRow() bool {
	t := l.table
	isLoneNumber := l.numbers+l.words == 1 && t.Columns > 1 && (!t.Cues || len(l.cells) < t.columns)
	isAsWide := t.Rows > 0 && l.width == t.columns && l.words+l.numbers >= 3 && t.group == 0
	hasLabel := t.Headings != nil && l.width == t.columns && l.numbers > 0
	return l.isNumbers() && !isLoneNumber || isAsWide || hasLabel
}

func (s tableStyle) indent() int { return max(slices.Index(s.spacers, false), 0) }

func newTableReader(t *text) *tableReader {
	r := &tableReader{builder: newBuilder(t), tableStyle: t.findTableStyle(), fileSize: t.size}
	for _, isSpacer := range r.spacers {
		if !isSpacer {
			r.Columns++
		}
	}
	r.makeMargins()
	return r
}

func readTable(t *text) (Document, error) {
	r := newTableReader(t)
	if r.Columns == 0 {
		return Document{}, sheet.ErrEmpty
	}
	sizeLine := r.Size.Line
	for record := range t.records(r.delimiter) {
		if record.number == sizeLine {
			continue
		}
		if err := r.take(record); err != nil {
			return Document{}, err
		}
	}
	if r.group > 0 {
		r.Group = r.group
	}
	r.Fill(r.cells)
	return Document{Sheets: []*sheet.Sheet{r.Sheet}}, nil
}

func (r *tableReader) makeMargins() {
	r.Margins = map[int]*sheet.Margin{}
	r.margins, r.skipsNumbers = make([]*sheet.Margin, r.Columns), make([]bool, r.Columns)
	for column := range r.margins {
		if column < marginColumns || column >= r.Columns-marginColumns {
			r.margins[column] = new(sheet.Margin)
			r.Margins[column] = r.margins[column]
		}
	}
}

// take reads one record.
func (r *tableReader) take(record record) error {
	l := &tableLine{record, record.census(), r}
	rule := firstRule(tableRules, l)
	switch {
	case rule.fault != nil:
		return sheet.AtLine(l.number, rule.fault(l))
	case rule.role == row && r.footerLine != 0:
		return sheet.AtLine(r.footerLine, errors.New("these words stand among the rows; put a header first, or remove them"))
	case rule.role == row:
		if err := r.addRow(l.number); err != nil {
			return err
		}
		return sheet.AtLine(l.number, r.addCells(record))
	case rule.role == header:
		r.addHeader(record)
	case rule.role == caption && r.delimiter == ' ':
		return sheet.AtLine(l.number, r.addCaption(l.number, l.text))
	case rule.role == caption:
		words := slices.DeleteFunc(l.trimmedCells(), isBlank)
		if len(words) == 1 && strings.Contains(l.text, `"`) {
			words[0] = `"` + words[0] + `"`
		}
		return sheet.AtLine(l.number, r.addCaption(l.number, strings.Join(words, " ")))
	}
	r.addGap()
	return nil
}

// ParsePlace reads the heading of a picture's pixel, such as r16c10 or 16x10.
func ParsePlace(heading string) (row, column int, ok bool) {
	separator := "x"
	digits, isLettered := strings.CutPrefix(heading, "r")
	if isLettered {
		separator = "c"
	}
	above, left, _ := strings.Cut(digits, separator)
	isDigits := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	return wholeNumber(above), wholeNumber(left), isDigits(above) && isDigits(left)
}

func (r *tableReader) addHeader(record record) {
	cells := append(make([]string, r.columns-record.width), record.trimmedCells()...)
	r.Headings, r.headerText = nil, record.text
	if r.Rows > 0 {
		r.footerLine = record.number
	}
	for column, cell := range cells {
		if !r.spacers[column] {
			r.Headings = append(r.Headings, cell)
		}
	}
	for column, heading := range r.Headings {
		r.skipsNumbers[column] = column == 0 && heading == "" && r.Columns > 1
	}
	// Headings such as r16c10 or 28x28 give the shape.
	size := sheet.Size{Line: record.number}
	for _, heading := range cells {
		row, column, isPlace := ParsePlace(heading)
		if isPlace {
			size.Width, size.Height = max(size.Width, column), max(size.Height, row)
		}
	}
	isFromZero := slices.Contains(cells, "r0c0") || slices.Contains(cells, "0x0")
	if isFromZero {
		size.Width, size.Height = size.Width+1, size.Height+1
	}
	if size.Width > 0 {
		r.Size = size
	}
}

func (r *tableReader) addCells(record record) error {
	if record.width > r.columns || len(record.cells) < r.columns {
		return sheet.Ragged(record.width, r.columns)
	}
	r.reserve(record)
	if r.delimiter == ' ' {
		r.seeGroups(record.text, r.slack, func(string) int { return 1 })
	}
	column := 0
	for position, cell := range record.cells[:r.columns] {
		if r.spacers[position] {
			if !isBlank(cell) {
				return fmt.Errorf("%.20q stands in column %d, which is empty above; remove it", cell, position+1)
			}
			continue
		}
		value, isNumber := parseNumber(cell)
		if !isNumber && r.Cues && isMissing(cell) {
			value, isNumber = math.NaN(), true
		}
		switch {
		case r.margins[column] != nil:
			if err := r.addToMargin(column, cell, isNumber, record.number, position); err != nil {
				return err
			}
			if !isNumber || r.skipsNumbers[column] {
				value = 0
			}
		case !isNumber:
			return notANumber(position, cell)
		}
		r.cells.Append(value)
		column++
	}
	return nil
}

// reserve makes room for the whole table, once enough rows have shown how long one is.
func (r *tableReader) reserve(record record) {
	const sampleRows = 2
	if r.Rows == sampleRows {
		rows := r.fileSize / (len(record.text) + 1)
		r.cells.Grow(min((rows+rows/4)*r.Columns, r.fileSize))
	}
}

func (r *tableReader) addToMargin(column int, cell string, isNumber bool, number, position int) error {
	if strings.Contains(cell, "\n") && strings.Count(cell, string(r.delimiter)) >= r.columns-1 {
		return errors.New(`a " here takes the next row into a name; close it, or remove it`)
	}
	if !isNumber && r.isBrokenNumber(column, cell) {
		return notANumber(position, cell)
	}
	margin := r.margins[column]
	if len(margin.Text) < sheet.MaxPatterns {
		margin.Text = append(margin.Text, strings.Clone(cell))
	}
	switch {
	case isNumber:
		return nil
	case isBlank(cell):
		margin.Blanks++
	default:
		margin.Words++
	}
	if margin.Fault == nil {
		margin.Fault = sheet.AtLine(number, notANumber(position, cell))
	}
	return nil
}

var (
	// bracketed matches a number with a bracket that it does not close or open, as in "{-1" or "1];".
	bracketed = regexp.MustCompile(`^(.*=)?\s*[\[({]+\s*[-+]?[\d.]+\s*$|^\s*[-+]?[\d.]+\s*[\])}]+[;,\s]*$`)
	// glued matches a number that another delimiter joins to a word.
	glued = regexp.MustCompile(`^[-+]?[\d.]+[,;]|[,;][-+]?[\d.]+$`)
)

// isBrokenNumber reports whether a cell holds a node, which would be lost if the cell were taken for a name.
func (r *tableReader) isBrokenNumber(column int, cell string) bool {
	isHeaded := r.Headings != nil && nameKey.MatchString(r.Headings[column])
	return !isHeaded && (bracketed.MatchString(cell) || r.delimiter == ' ' && glued.MatchString(cell))
}

func notANumber(position int, cell string) error {
	if isBlank(cell) {
		return fmt.Errorf("column %d is empty; fill it in", position+1)
	}
	return fmt.Errorf("%.20q in column %d is not a number; correct it", cell, position+1)
}
