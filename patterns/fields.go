package patterns

import (
	"encoding/csv"
	"math"
	"strconv"
	"strings"
)

// A delimiter parts the cells of a line. A space stands for any run of blanks.
type delimiter byte

// each visits a line's cells, but not the empty ones that pad its end, and counts them.
func (d delimiter) each(line string, visit func(column int, cell string)) int {
	line = strings.TrimRight(line, string(d)+" \t")
	if line == "" {
		return 0
	}
	if strings.Contains(line, `"`) {
		return d.eachQuoted(line, visit)
	}
	column, start := 0, 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && line[i] != byte(d) && (d != ' ' || line[i] != '\t') {
			continue
		}
		if i > start || d != ' ' {
			visit(column, line[start:i])
			column++
		}
		start = i + 1
	}
	return column
}

func (d delimiter) eachQuoted(line string, visit func(column int, cell string)) int {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = rune(d), true, d != '\t'
	cells, _ := r.Read() // With lazy quotes, every line parses.
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	for column, cell := range cells {
		visit(column, cell)
	}
	return len(cells)
}

// parseNumber reads a finite number, with a decimal point or comma, or true or false.
func parseNumber(cell string) (float64, bool) {
	// Nearly every cell is a short integer.
	digits, whole := strings.TrimPrefix(cell, "-"), 0
	if len(digits) == 0 || len(digits) > 9 {
		return parseFloat(cell)
	}
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return parseFloat(cell)
		}
		whole = 10*whole + int(digit)
	}
	if len(digits) < len(cell) {
		whole = -whole
	}
	return float64(whole), true
}

func parseFloat(cell string) (float64, bool) {
	switch cell = strings.TrimSpace(cell); {
	case strings.EqualFold(cell, "true"):
		return 1, true
	case strings.EqualFold(cell, "false"):
		return 0, true
	case cell == "" || len(cell) > 64 || cell[len(cell)-1] == ',' || strings.ContainsAny(cell, "xX_"):
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(strings.Replace(cell, ",", ".", 1), "−", "-", 1), 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}
