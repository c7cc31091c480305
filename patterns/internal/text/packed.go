package text

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hopnet/patterns/internal/sheet"
)

// This file reads two kinds of table by writing them out again in a plainer dialect, line for line.

// fewestPacked is the least number of nodes in a cell that holds a whole pattern.
const fewestPacked = 9

// unpack returns the values in a cell such as "0110…", "0 12 255…" or "[1, -1, …]", or nil if it is no such cell.
func unpack(cell string) []string {
	if len(cell) < fewestPacked {
		return nil
	}
	values := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" \n,[]()", r) })
	if len(values) == 1 && strings.Trim(values[0], "01?") == "" {
		values = strings.Split(values[0], "")
	}
	if len(values) < fewestPacked || takeCensus(values).words > 0 {
		return nil
	}
	return values
}

// packedColumn returns the column of a short record that holds a pattern, if exactly one does, or else -1.
func packedColumn(r record) int {
	found := -1
	if r.width < 2 || r.width > 1+2*marginColumns {
		return found
	}
	for column, cell := range r.cells[:r.width] {
		if unpack(cell) == nil {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = column
	}
	return found
}

// packedDelimiter returns the delimiter under which most lines have a label and a cell with a pattern, or 0.
func (t *text) packedDelimiter() delimiter {
	if t.hasOwnHeader() || t.Matrix {
		return 0
	}
	for _, d := range slices.Backward(t.delimiters) {
		packed, others := 0, 0
		for _, r := range t.sampleRecords(d) {
			isSideBySide := d == ' ' && r.width > 2
			switch {
			case packedColumn(r) >= 0 && !isSideBySide:
				packed++
			case isFiller(r):
			case packed > 0 || d.isNumbers(r.census()):
				others++
			}
		}
		const mostTitles = 8
		if packed > others && len(t.head)-packed-others <= packed+mostTitles {
			return d
		}
	}
	return 0
}

func isFiller(r record) bool { return r.width == 0 || isComment(r.text) || isRuledTable(r.text) }

func isPacked(t *text) bool { return t.packedDelimiter() != 0 }

// readPacked gives each value a column, under a header that marks the other columns as labels.
func readPacked(t *text) (Document, error) {
	var out strings.Builder
	w := csv.NewWriter(&out)
	var headings []string
	firstLine, nextLine := 0, 0
	d := t.packedDelimiter()
	for r := range t.records(d) {
		column := packedColumn(r)
		switch {
		case isFiller(r):
			continue
		case column < 0 && firstLine == 0 && !d.isNumbers(r.census()):
			headings = r.trimmedCells()
			continue
		case column < 0:
			return Document{}, sheet.AtLine(r.number, errors.New("this row is unlike the others; write it as they are"))
		}
		cells, values := r.trimmedCells(), unpack(r.cells[column])
		if firstLine == 0 {
			firstLine, nextLine = r.number-1, r.number
			_ = w.Write(packedHeader(headings, r.width, column, len(values))) // A strings.Builder cannot fail.
		}
		for ; nextLine < r.number; nextLine++ {
			_ = w.Write(nil)
		}
		nextLine++
		_ = w.Write(slices.Replace(cells, column, column+1, values...))
	}
	w.Flush()
	inner := t.within(out.String(), firstLine)
	inner.delimiters = []delimiter{','}
	return readTable(inner)
}

// packedHeader calls one of the other columns the label, and the rest remarks.
func packedHeader(headings []string, width, packed, nodes int) []string {
	label := slices.IndexFunc(headings, nameKey.MatchString)
	if len(headings) != width || label < 0 || label == packed {
		label = 0
		if packed == 0 {
			label = 1
		}
	}
	header := slices.Repeat([]string{"remark"}, width)
	isIndex := len(headings) == width && headings[label] == ""
	if !isIndex {
		header[label] = "label"
	}
	return slices.Replace(header, packed, packed+1, slices.Repeat([]string{"node"}, nodes)...)
}

// isRowOfMarks reports whether each of a record's cells is empty or one mark.
func isRowOfMarks(r record) bool {
	return len(r.cells) > 1 && !slices.ContainsFunc(r.cells, func(cell string) bool {
		cell = strings.TrimSpace(cell)
		return utf8.RuneCountInString(cell) > 1 || !OnlyMarks(cell)
	})
}

// markDelimiter returns the delimiter under which most lines are marks that are no table of numbers, or 0.
func (t *text) markDelimiter() delimiter {
	for _, d := range t.delimiters {
		rows, drawn, hasOnes := 0, false, false
		var marks []string
		for _, r := range t.sampleRecords(d) {
			isFramed := d == '|' && strings.Count(r.text, "|") <= 2
			if isRowOfMarks(r) && !isFramed {
				rows++
				marks = append(marks, r.trimmedCells()...)
				drawn = drawn || takeCensus(r.cells).words > 0
				hasOnes = hasOnes || slices.Contains(r.trimmedCells(), "1")
			}
		}
		// Beside ones, a mark such as X is a name.
		isArt := drawn && !hasOnes || !t.Cues && areOnesAndBlanks(marks)
		if d != ' ' && isArt && 2*rows > len(t.head) {
			return d
		}
	}
	return 0
}

// areOnesAndBlanks reports whether cells are drawn in ones, with too many empty to be slips.
func areOnesAndBlanks(cells []string) bool {
	isOneOrBlank := func(cell string) bool { return cell == "1" || cell == "" }
	return all(cells, isOneOrBlank) && 8*takeCensus(cells).missing > len(cells)
}

func isMarkTable(t *text) bool { return !t.Matrix && t.markDelimiter() != 0 }

// readMarkTable reads art that was drawn in a spreadsheet, where an empty cell is a space.
func readMarkTable(t *text) (Document, error) {
	var art strings.Builder
	for r := range t.records(t.markDelimiter()) {
		cells := r.trimmedCells()
		switch {
		case !isRowOfMarks(r):
			art.WriteString(strings.TrimSpace(strings.Join(cells, " ")))
		case r.width > 0:
			for _, cell := range r.cells {
				art.WriteString(strings.TrimSpace(cell))
				if isBlank(cell) {
					art.WriteByte(' ')
				}
			}
		}
		art.WriteByte('\n')
	}
	return readArt(t.within(art.String(), t.firstLine))
}
