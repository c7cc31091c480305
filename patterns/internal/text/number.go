package text

import (
	"math"
	"strconv"
	"strings"
)

// parseNumber reads a finite number, with a decimal point or comma, or true or false.
func parseNumber(cell string) (float64, bool) {
	// Nearly every cell is a short integer.
	const longestShort = 9
	digits := strings.TrimPrefix(cell, "-")
	if digits == "" || len(digits) > longestShort {
		return parseFloat(cell)
	}
	whole := 0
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
	const longest = 64
	cell = strings.TrimSpace(cell)
	switch {
	case cell == "" || len(cell) > longest:
		return 0, false
	case strings.EqualFold(cell, "true"):
		return 1, true
	case strings.EqualFold(cell, "false"):
		return 0, true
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

// isMissing knows the ways in which programs and people write that a value is not known.
func isMissing(cell string) bool {
	switch strings.TrimSpace(cell) {
	case "", "?", "nan", "NaN", "NAN", "NA", "None", "null":
		return true
	}
	return false
}

// wholeNumber reads digits, or gives 0. Too many of them give a number past every limit.
func wholeNumber(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}
