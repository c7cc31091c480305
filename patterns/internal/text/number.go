package text

import (
	"math"
	"strconv"
	"strings"
)

// parseNumber reads a finite number, with a decimal point or comma, or true or false.
func parseNumber(cell string) (float64, bool) {
	// Nearly every cell is a short integer.
	value, length := leadingInteger(cell)
	if length == len(cell) && length > 0 {
		return value, true
	}
	return parseFloat(cell)
}

// leadingInteger reads a minus sign and up to nine digits. The length is 0 if there is no digit.
func leadingInteger(text string) (value float64, length int) {
	const mostDigits = 9
	sign, first := 1, 0
	if text != "" && text[0] == '-' {
		sign, first = -1, 1
	}
	whole := 0
	for length = first; length < min(len(text), first+mostDigits) && isDigit(text[length]); length++ {
		whole = 10*whole + int(text[length]-'0')
	}
	if length == first {
		return 0, 0
	}
	return float64(sign * whole), length
}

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
	cell = strings.Replace(cell, "−", "-", 1)
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// IsNumber reports whether a table's cell is a number.
func IsNumber(cell string) bool {
	_, isNumber := parseNumber(cell)
	return isNumber
}

// ShortenWhole turns a whole number such as 7.000e+00, as numpy.savetxt writes it, into 7. It leaves any other text.
func ShortenWhole(cell string) string {
	value, isNumber := parseNumber(cell)
	if !isNumber || !strings.Contains(cell, ".") || value != math.Trunc(value) {
		return cell
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// isMissing knows the ways in which programs and people write that a value is not known.
func isMissing(cell string) bool {
	switch strings.TrimSpace(cell) {
	case "", "?", "nan", "NaN", "NAN", "NA", "N/A", "n/a", "None", "null":
		return true
	}
	return false
}

// WholeNumber reads digits, or gives 0. Too many of them give a number past every limit.
func WholeNumber(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}
