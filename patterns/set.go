package patterns

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/hopnet/hopfield"
)

// MaxName is the length in characters at which a name is cut.
const MaxName = 80

// A Pattern is a named grid, its nodes in row order.
type Pattern struct {
	Name  string
	State hopfield.State
}

// A Set is a list of patterns of one shape. Functions of this package return
// new sets and never change the states of the ones they are given.
type Set struct {
	Shape    Shape
	Patterns []Pattern
}

// States returns the patterns without their names.
func (s Set) States() []hopfield.State {
	states := make([]hopfield.State, len(s.Patterns))
	for k, p := range s.Patterns {
		states[k] = p.State
	}
	return states
}

// Printable removes whatever could steer a terminal: control characters, and
// invisible ones that reorder text. Tabs and line breaks become spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r):
			return -1
		}
		return r
	}, text)
}

// CleanName makes any text fit to be a pattern's name.
func CleanName(text string) string {
	runes := []rune(norm.NFC.String(strings.TrimSpace(Printable(text[:min(len(text), 16*MaxName)]))))
	return strings.TrimSpace(string(runes[:min(len(runes), MaxName)]))
}

// nameByNumber calls each pattern that has no name by its number.
func (s Set) nameByNumber() {
	for k := range s.Patterns {
		if s.Patterns[k].Name == "" {
			s.Patterns[k].Name = strconv.Itoa(k + 1)
		}
	}
}
