package text

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/hopnet/internal/plaintext"
)

// ParseNumber reads a finite number, with a decimal point or comma, or true or false.
func ParseNumber(cell string) (float64, bool) {
	// Nearly every cell is a short integer.
	value, length := LeadingInteger(cell)
	if length == len(cell) && length > 0 {
		return value, true
	}
	return parseFloat(cell)
}

// LeadingInteger reads an optional minus sign and up to nine digits. The length is 0 if there is no digit.
func LeadingInteger(text string) (value float64, length int) {
	const mostDigits = 9
	sign, first := 1, 0
	if text != "" && text[0] == '-' {
		sign, first = -1, 1
	}
	whole := 0
	for length = first; length < min(len(text), first+mostDigits) && IsDigit(text[length]); length++ {
		whole = 10*whole + int(text[length]-'0')
	}
	if length == first {
		return 0, 0
	}
	return float64(sign * whole), length
}

// IsDigit reports whether a byte is an ASCII digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

func parseFloat(cell string) (float64, bool) {
	const longest = 64
	cell = strings.TrimSpace(cell)
	switch {
	case cell == "" || len(cell) > longest:
		return 0, false
	case strings.EqualFold(cell, "true"):
		return 1, true
	case strings.EqualFold(cell, "false"):
		return 0, true
	case strings.Count(cell, ",") > 1 || !strings.ContainsAny(cell, "0123456789"):
		return 0, false
	case cell[len(cell)-1] == ',' || strings.ContainsAny(cell, "xX_"): // forms that Go reads, and no table means
		return 0, false
	}
	cell = strings.Replace(cell, ",", ".", 1)
	if cell[0] >= utf8.RuneSelf || strings.Contains(cell, "−") {
		cell = strings.Map(plainDash, cell)
	}
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// dashes are what typesetting and word processors make of a minus sign.
const dashes = "−–—‐‑‒―﹣－"

func plainDash(r rune) rune {
	if r >= utf8.RuneSelf && strings.ContainsRune(dashes, r) {
		return '-'
	}
	return r
}

// dashBeforeNumber matches a minus sign in a list, but not the dash in a name such as "1990–95".
var dashBeforeNumber = regexp.MustCompile(`([\s\[({,;=*])[` + dashes + `]([\d.])`)

// withPlainMinus writes the negative numbers in source code with a hyphen.
func withPlainMinus(code string) string {
	if !strings.ContainsFunc(dashes, func(dash rune) bool { return strings.ContainsRune(code, dash) }) {
		return code
	}
	return dashBeforeNumber.ReplaceAllString(code, "$1-$2")
}

// fraction matches one such as 2/3, without its sign.
var fraction = regexp.MustCompile(`[\d.]+/[\d.]+`)

// withDecimals works out the fractions in a matrix. Among patterns, 1/2 is more likely a name.
func (t *Text) withDecimals(text string) string {
	if !t.ReadsMatrix || !strings.Contains(text, "/") {
		return text
	}
	return fraction.ReplaceAllStringFunc(text, func(written string) string {
		above, below, _ := strings.Cut(written, "/")
		numerator, isNumber := ParseNumber(above)
		denominator, _ := ParseNumber(below)
		if !isNumber || denominator == 0 {
			return written
		}
		return strconv.FormatFloat(numerator/denominator, 'g', -1, 64)
	})
}

// IsNumber reports whether a table's cell is a number.
func IsNumber(cell string) bool {
	_, isNumber := ParseNumber(cell)
	return isNumber
}

// errorCell matches what a spreadsheet shows for a formula that failed, in any language: #REF!, #¡DIV/0!, #NOM?.
var errorCell = regexp.MustCompile(`^(#[¡¿]?\p{Lu}[\p{Lu}/0_]+[!?]|#(N/[ABD]|NV|Н/Д)|Err:5\d\d)$`)

// urgentComment matches the comments that look like error cells.
var urgentComment = regexp.MustCompile(`^#(TODO|FIXME|NOTE|NB|WARNING|IMPORTANT)\b`)

// checkErrorCells refuses a line with an error cell, which could pass for a comment, a heading or a name.
func checkErrorCells(text string) error {
	if !strings.Contains(text, "#") && !strings.Contains(text, "Err:") || urgentComment.MatchString(text) {
		return nil
	}
	for cell := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;|\" \t", r) }) {
		if errorCell.MatchString(cell) {
			return fmt.Errorf("%.20q is a spreadsheet's error; correct the formula, and save the file again", cell)
		}
		if cell == "#" || cell == "%" || cell == "//" { // The rest is a comment.
			break
		}
	}
	return nil
}

// IsMissing knows the ways in which programs and people write that a value is not known.
func IsMissing(cell string) bool {
	switch strings.TrimSpace(cell) {
	case "", "?", "nan", "NaN", "NAN", "NA", "N/A", "n/a", "None", "null":
		return true
	}
	return false
}

// floatLabel matches a label that a program wrote as a float: 7.0, 7,00 or 7.000e+00, but not 007, 1e5 or 1.10.
var floatLabel = regexp.MustCompile(`^[-+]?(0|[1-9]\d*)([.,]0*|[.,]\d+[eE][-+]?\d+|[eE][-+]\d\d)$|^-0$`)

// PlainLabels rewrites labels as programs export them: 7.000e+00 as 7, and a NaN or an NA among numbers as "".
// It leaves any other text, and changes the slice.
func PlainLabels(labels []string) []string {
	isWord := func(label string) bool { return !IsNumber(label) && !IsMissing(label) }
	areNumbers := !slices.ContainsFunc(labels, isWord) && slices.ContainsFunc(labels, IsNumber)
	for k, label := range labels {
		switch value, isNumber := ParseNumber(label); {
		case isNumber && (label == "-0" || strings.ContainsAny(label, ".,eE")) && floatLabel.MatchString(label):
			labels[k] = strconv.FormatFloat(value+0, 'f', -1, 64) // The sum makes 0 of -0.
		case !isNumber && areNumbers && label != "?": // A font has a "?" beside its digits.
			labels[k] = ""
		}
	}
	return labels
}

// CellLabels returns a table's cells as labels, without the guard that [WriteCSV] puts before a formula.
// Unless they are names, which stay as they are, they also lose a final colon and go through [PlainLabels].
func CellLabels(cells []string, areNames bool) []string {
	labels := make([]string, len(cells))
	for row, cell := range cells {
		labels[row] = plaintext.UnguardCell(strings.TrimSpace(cell))
	}
	if areNames {
		return labels
	}
	for row, label := range labels {
		labels[row] = strings.TrimSuffix(label, ":")
	}
	return PlainLabels(labels)
}
