package settings

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// This file has the controls of values that are several numbers.

// Off is the value of such a setting while it has none.
const Off = "off"

// list is items between commas, semicolons or spaces, in any brackets. It keeps its text, which is slow to make.
func list[T any](field func(*Settings) (*[]T, *string), read func(item string) ([]T, error)) control {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()[]{}", r) }
	return control{
		Kind: List,
		Step: func(*Settings, int) {},
		Format: func(s Settings) string {
			_, text := field(&s)
			return cmp.Or(*text, Off)
		},
		Parse: func(s *Settings, text string) error {
			var values []T
			items := strings.FieldsFunc(text, isSeparator)
			if text == Off {
				items = nil
			} else if len(items) == 0 {
				return fmt.Errorf("%q lists nothing; write numbers with commas between them, or off", text)
			}
			for _, item := range items {
				more, err := read(item)
				if err != nil {
					return err
				}
				if values = append(values, more...); len(values) > patterns.MaxNodes {
					return fmt.Errorf("a list has at most %d numbers", patterns.MaxNodes)
				}
			}
			own, ownText := field(s)
			*own, *ownText = values, strings.Join(items, ",")
			return nil
		},
	}
}

func readThreshold(item string) ([]float64, error) {
	threshold, err := parseNumberFrom(item, -largestNumber)
	return []float64{threshold}, err
}

// readNodes reads a node's number, from 1, or a range such as 4-9 or 9-4. It returns indices.
func readNodes(item string) (nodes []int, err error) {
	from, to, isRange := strings.Cut(item, "-")
	if !isRange {
		to = from
	}
	first, _ := strconv.Atoi(from) // If that fails it is out of range.
	last, _ := strconv.Atoi(to)
	if min(first, last) < 1 || max(first, last) > patterns.MaxNodes {
		return nil, fmt.Errorf("%q is no node; count them from 1, as in 3,1,2 or 5-9", item)
	}
	for node := first; node != last; node += cmp.Compare(last, first) {
		nodes = append(nodes, node-1)
	}
	return append(nodes, last-1), nil
}

// annealing is HOT:COLD. HOT alone keeps the ratio between them, so that a sweep can vary it.
func annealing(field func(*Settings) *hopfield.Annealing) control {
	usual := hopfield.Annealing{Hot: 1, Cold: 0.1}
	withHot := func(a hopfield.Annealing, hot float64) hopfield.Annealing {
		a = cmp.Or(a, usual)
		return hopfield.Annealing{Hot: hot, Cold: min(Round(hot*a.Cold/a.Hot, 6), hot)}
	}
	return control{
		Kind:   Span,
		Number: func(s Settings) float64 { return field(&s).Hot },
		Format: func(s Settings) string {
			if a := *field(&s); a.Hot > 0 {
				return formatNumber(a.Hot) + ":" + formatNumber(a.Cold)
			}
			return Off
		},
		Step: func(s *Settings, direction int) {
			*field(s) = withHot(*field(s), nextTwentieth(field(s).Hot, direction, 0, largestNumber))
		},
		Parse: func(s *Settings, text string) error {
			if text == Off {
				text = "0"
			}
			first, second, hasCold := strings.Cut(text, ":")
			hot, err := parseNumberFrom(first, 0)
			a := withHot(*field(s), hot)
			if hasCold && err == nil {
				a.Cold, err = ParseNumber(second)
			}
			if err != nil || hasCold && (a.Cold <= 0 || a.Cold > a.Hot) {
				return fmt.Errorf("%q is not a temperature and a lower one above 0; write HOT:COLD, as in 1:0.1", text)
			}
			*field(s) = a
			return nil
		},
	}
}
