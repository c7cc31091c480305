// Package plaintext sorts users' text, and keeps it from being taken for commands by a terminal or a spreadsheet.
package plaintext

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Printable removes whatever could steer a terminal: control characters, and
// invisible ones that reorder text. Tabs and line breaks become spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200c' || r == '\u200d': // the joiners of Persian, Indic scripts and emoji
			return r
		case !unicode.IsGraphic(r):
			return -1
		}
		return r
	}, text)
}

// guarded lists the first characters of a formula or a comment, and the guard itself.
const guarded = "=+-@#%/'"

// GuardCell puts an apostrophe before text that a spreadsheet would run as a formula.
func GuardCell(text string) string {
	if text != "" && strings.Contains(guarded, text[:1]) {
		return "'" + text
	}
	return text
}

// UnguardCell undoes [GuardCell].
func UnguardCell(cell string) string {
	rest := strings.TrimPrefix(cell, "'")
	if GuardCell(rest) == cell {
		return rest
	}
	return cell
}

var digitRun = regexp.MustCompile(`\d+`)

// NaturalKey returns a key that sorts names without regard to case, and with 2 before 10.
func NaturalKey(name string) string {
	padded := func(digits string) string { return fmt.Sprintf("%020s", digits) }
	return digitRun.ReplaceAllStringFunc(strings.ToLower(name), padded)
}
