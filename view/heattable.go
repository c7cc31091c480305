package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A heatTable is a [Heat] that has room for a box of whole cells around each value.
type heatTable struct {
	boxWidth, boxHeight int
	// numbers has the text of each value, or is nil if they are not written. The widest takes numberWidth.
	numbers     []string
	numberWidth int
	// margin is the columns that the rows' names take.
	margin                int
	rowNames, columnNames []string
}

func widest(texts []string) int {
	width := 0
	for _, text := range texts {
		width = max(width, widthOf(text))
	}
	return width
}

// nameMargin is the columns that the rows' names may take.
func (h Heat) nameMargin(c Canvas) int { return min(widest(h.RowNames), c.width()/3) }

// asTable lays the values out in boxes. It reports false if there is no room, or nothing to write in or beside them.
func (h Heat) asTable(c Canvas) (heatTable, bool) {
	const tallestBox = 5
	t := heatTable{margin: h.nameMargin(c), columnNames: h.ColumnNames}
	isNamed, rows := h.RowNames != nil, c.height()
	if isNamed {
		rows--
	}
	boxRoom := func() int { return (c.width() - t.margin - 1) / h.Width }
	if h.Height > rows || boxRoom() < 1 {
		return t, false
	}
	t.rowNames = Abbreviate(h.RowNames, t.margin)
	if isNamed && widest(h.ColumnNames) >= boxRoom() {
		const leastBox = 3
		t.numberColumns(h, min(max(c.width()/3, c.width()-1-leastBox*h.Width), c.width()-1-h.Width))
	}
	if h.Exact && boxRoom() >= 2 {
		t.numbers = h.numbers()
		t.numberWidth = widest(t.numbers) + 1
	}
	if t.numberWidth > boxRoom() {
		t.numbers, t.numberWidth = nil, 0
	}
	t.boxHeight = max(min(rows/h.Height, boxRoom()/2, tallestBox), 1)
	t.boxWidth = min(max(t.numberWidth, 2*t.boxHeight, widest(t.columnNames)+1), boxRoom())
	return t, isNamed || t.numbers != nil
}

// numberColumns heads each column that has a row with a number, which that row's name explains within a margin.
func (t *heatTable) numberColumns(h Heat, mostMargin int) {
	digits := len(strconv.Itoa(h.Height))
	t.columnNames = slices.Clone(h.ColumnNames)
	unnumbered := slices.Clone(h.ColumnNames)
	t.rowNames = slices.Clone(Abbreviate(h.RowNames, mostMargin-digits-1))
	for row, name := range h.RowNames {
		number := strconv.Itoa(row + 1)
		if column := slices.Index(unnumbered, name); column >= 0 {
			t.columnNames[column], unnumbered[column] = number, ""
		}
		if name != number {
			t.rowNames[row] = fmt.Sprintf("%*s %s", digits, number, t.rowNames[row])
		}
	}
	t.margin = min(widest(t.rowNames), mostMargin)
}

func (h Heat) numbers() []string {
	texts := make([]string, h.Width*h.Height)
	for i := range texts {
		texts[i] = withoutLeadingZero(h.format(h.Value(i)))
	}
	return texts
}

func (h Heat) drawTable(c Canvas, t heatTable) {
	left, top := t.margin+1, min(len(t.columnNames), 1)
	c = c.centred(left+t.boxWidth*h.Width, top+t.boxHeight*h.Height)
	t.drawHead(c.sub(left, 0, c.width(), 1))
	c = c.below(top)
	middleOf := func(row int) int { return row*t.boxHeight + t.boxHeight/2 }
	for row, name := range t.rowNames {
		c.sub(0, middleOf(row), t.margin, 1).text(0, 0, name, style{})
	}
	if h.Marker > 0 {
		c.set(t.margin, middleOf(h.Marker-1), '▶', Warn.style())
	}
	for i := range h.Width * h.Height {
		box := c.sub(left+i%h.Width*t.boxWidth, i/h.Width*t.boxHeight, t.boxWidth, t.boxHeight)
		if t.numbers == nil {
			ground := h.cell(c.theme, h.Value(i))
			box.fill(ground.glyph, ground.style)
			continue
		}
		s := h.numberStyle(h.Value(i))
		box.fill(' ', s)
		box.right(t.numberEnd(), t.boxHeight/2, t.numbers[i], s)
	}
}

// numberEnd is the column of a box before which its number ends.
func (t heatTable) numberEnd() int { return (t.boxWidth + t.numberWidth) / 2 }

// drawHead names the columns. Where the boxes are too narrow for that, it names every few.
func (t heatTable) drawHead(c Canvas) {
	const leastName = 3
	every := (min(widest(t.columnNames), leastName) + t.boxWidth) / t.boxWidth
	if widest(t.columnNames) == 1 {
		every = 1
	}
	room := max(every*t.boxWidth-1, 1)
	for column := 0; column < len(t.columnNames); column += every {
		name := t.columnNames[column]
		indent := (t.boxWidth - widthOf(name) + 1) / 2
		if t.numbers != nil {
			indent = max(indent, t.numberEnd()-widthOf(name))
		}
		c.sub(column*t.boxWidth+max(indent, 0), 0, room, 1).text(0, 0, name, style{})
	}
}

func (h Heat) numberStyle(value float64) style {
	s := style{fg: white, bg: h.shade(value), bold: true}
	switch isStrong := max(value, -value) > 0.55*h.Limit; {
	case isStrong:
		s.fg = black
	case h.OneSided && value == 0:
		s.fg, s.bold = grey, false
	}
	return s
}

// withoutLeadingZero writes 0.5 as .5, after any sign.
func withoutLeadingZero(number string) string {
	if strings.HasPrefix(strings.TrimLeft(number, "+-"), "0.") {
		return strings.Replace(number, "0.", ".", 1)
	}
	return number
}
