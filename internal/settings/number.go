package settings

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var plainDigits = strings.NewReplacer(",", ".", "−", "-", "–", "-")

// ParseNumber reads a finite number of 15 digits. It may be a percentage or a fraction, and have
// a decimal comma or a printed minus sign.
func ParseNumber(text string) (float64, error) {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	above, below, isFraction := strings.Cut(plainDigits.Replace(digits), "/")
	value, err := strconv.ParseFloat(strings.TrimSpace(above), 64)
	if isFraction {
		divisor, _ := strconv.ParseFloat(below, 64) // If that fails it is 0, and the quotient is refused.
		value /= divisor
	}
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a number; write one such as 0.2", text)
	}
	if isPercent {
		value /= 100
	}
	return Round(value, 15), nil
}

// Round keeps so many significant digits, so that 3 × 0.1 is 0.3.
func Round(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return value + 0 // never -0
}

// formatShare writes a share as a percentage, with the digits that it needs.
func formatShare(share float64) string { return strconv.FormatFloat(100*share, 'g', 15, 64) + "%" }

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) }

func parseShare(text string) (float64, error) {
	value, err := ParseNumber(text)
	if err != nil || value < 0 || value > 1 {
		return 0, fmt.Errorf("%q is not from 0 to 1, or 0%% to 100%%; write it as 0.2 or 20%%", text)
	}
	return value, nil
}

func parseNumberFrom(text string, least float64) (float64, error) {
	const most = largestNumber
	value, err := ParseNumber(text)
	if err != nil || value < least || value > most {
		return 0, fmt.Errorf("%q is not a number from %g to %g; write one such as 0.2", text, least, most)
	}
	return value, nil
}

// nextTwentieth moves up or down to the next multiple of 0.05, within a range.
func nextTwentieth(value float64, direction int, least, most float64) float64 {
	sign := float64(direction)
	next := sign*(math.Floor(sign*value*20+1e-9)+1)/20 + 0
	return min(max(next, least), most)
}
