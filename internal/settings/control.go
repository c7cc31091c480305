package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/patterns"
)

// Own is the value of a setting that is left to the rule.
const Own = "own"

// A Kind is the sort of value that a setting has.
type Kind int

// The kinds of value.
const (
	// Number is any number, Whole a whole one, and Share one from 0 to 1.
	Number Kind = iota
	Whole
	Share
	// Switch is on or off.
	Switch
	// Choice is one of a few names.
	Choice
	// Span is two numbers, of which the first may be given alone.
	Span
	// List has something for each of the nodes, or of some. It cannot be stepped or swept.
	List
)

// A control reads, writes and steps one field of the settings.
type control struct {
	Kind Kind
	// Format writes the value so that Parse reads it back.
	Format func(Settings) string
	Parse  func(s *Settings, text string) error
	// Step moves to the next value, or with -1 to the one before.
	Step func(s *Settings, direction int)
	// Number gives the value of a number, the first of a span, and 0 or 1 for a switch. It is nil for other kinds.
	Number func(Settings) float64
	// IsOwn, if not nil, reports whether the value is left to the rule.
	IsOwn func(Settings) bool
	// Choices lists the names of a choice.
	Choices []string
}

// choice is one of some names. The empty name is written as [Own].
func choice[T ~string](field func(*Settings) *T, values []T) control {
	var names []string
	for _, v := range values {
		names = append(names, cmp.Or(string(v), Own))
	}
	return control{
		Kind:    Choice,
		Choices: names,
		Format:  func(s Settings) string { return cmp.Or(string(*field(&s)), Own) },
		IsOwn:   func(s Settings) bool { return *field(&s) == "" },
		Parse: func(s *Settings, text string) error {
			at := slices.Index(names, strings.ToLower(strings.TrimSpace(text)))
			if at < 0 {
				return fmt.Errorf("%q is not known; choose from %s", text, strings.Join(names, ", "))
			}
			*field(s) = values[at]
			return nil
		},
		Step: func(s *Settings, direction int) { *field(s) = Cycle(values, *field(s), direction) },
	}
}

// Cycle returns the value after the current one, or with -1 the one before, and wraps around.
func Cycle[T comparable](values []T, current T, direction int) T {
	return values[(slices.Index(values, current)+direction+len(values))%len(values)]
}

func toggle(field func(*Settings) *bool) control {
	return control{
		Kind: Switch,
		Format: func(s Settings) string {
			if *field(&s) {
				return "on"
			}
			return "off"
		},
		Number: func(s Settings) float64 {
			if *field(&s) {
				return 1
			}
			return 0
		},
		Parse: func(s *Settings, text string) error {
			on, err := strconv.ParseBool(strings.NewReplacer("on", "1", "off", "0").Replace(text))
			if err != nil {
				return fmt.Errorf("%q is neither on nor off; write true or false", text)
			}
			*field(s) = on
			return nil
		},
		Step: func(s *Settings, _ int) { *field(s) = !*field(s) },
	}
}

// parsing makes a Parse that puts a value in its field, unless it cannot be read.
func parsing[T any](field func(*Settings) *T, read func(text string) (T, error)) func(*Settings, string) error {
	return func(s *Settings, text string) error {
		value, err := read(text)
		if err == nil {
			*field(s) = value
		}
		return err
	}
}

func share(field func(*Settings) *float64) control {
	return control{
		Kind:   Share,
		Format: func(s Settings) string { return formatShare(*field(&s)) },
		Number: func(s Settings) float64 { return *field(&s) },
		Parse:  parsing(field, parseShare),
		Step:   func(s *Settings, direction int) { *field(s) = nextTwentieth(*field(s), direction, 0, 1) },
	}
}

// mask is a share with a side. A share given alone keeps the side, so that a sweep can vary it.
func mask(field func(*Settings) *patterns.Mask) control {
	c := share(func(s *Settings) *float64 { return &field(s).Share })
	parseAlone, parseWithSide := c.Parse, parsing(field, patterns.ParseMask)
	c.Format = func(s Settings) string { return field(&s).String() }
	c.Parse = func(s *Settings, text string) error {
		if parseAlone(s, text) == nil {
			return nil
		}
		return parseWithSide(s, text)
	}
	return c
}

// largestNumber keeps inputs and energies finite, and leaves room for the units of a given matrix.
const largestNumber = 1e12

// number steps through the stops, if it has any, or else by 0.05.
func number(field func(*Settings) *float64, least float64, stops ...float64) control {
	return control{
		Kind:   Number,
		Format: func(s Settings) string { return formatNumber(*field(&s)) },
		Number: func(s Settings) float64 { return *field(&s) },
		Parse:  parsing(field, func(text string) (float64, error) { return parseNumberFrom(text, least) }),
		Step: func(s *Settings, direction int) {
			if value := field(s); stops == nil {
				*value = nextTwentieth(*value, direction, least, largestNumber)
			} else {
				*value = nextStop(stops, *value, direction)
			}
		},
	}
}

// optionalNumber is a number that can be left to the rule, which it is where a step would reach 0.
func optionalNumber(field func(*Settings) **float64) control {
	isOwn := func(s Settings) bool { return *field(&s) == nil }
	value := func(s Settings) float64 { return *cmp.Or(*field(&s), new(0.0)) }
	return control{
		Kind:   Number,
		IsOwn:  isOwn,
		Number: value,
		Format: func(s Settings) string {
			if isOwn(s) {
				return Own
			}
			return formatNumber(value(s))
		},
		Parse: parsing(field, func(text string) (*float64, error) {
			if text == Own {
				return nil, nil
			}
			parsed, err := parseNumberFrom(text, -largestNumber)
			return &parsed, err
		}),
		Step: func(s *Settings, direction int) {
			next := nextTwentieth(value(*s), direction, -largestNumber, largestNumber)
			*field(s) = &next
			if next == 0 {
				*field(s) = nil
			}
		},
	}
}

// whole is an integer. It steps through the stops, if it has any, or else by 1.
func whole[T ~int | ~uint64](field func(*Settings) *T, least, most T, stops ...T) control {
	return control{
		Kind:   Whole,
		Format: func(s Settings) string { return strconv.FormatUint(uint64(*field(&s)), 10) },
		Number: func(s Settings) float64 { return float64(*field(&s)) },
		Parse: func(s *Settings, text string) error {
			value, err := strconv.ParseUint(strings.TrimSpace(text), 10, 63)
			if err != nil || T(value) < least || T(value) > most {
				return fmt.Errorf("%q is not a whole number from %d to %d; write one that is", text, least, most)
			}
			*field(s) = T(value)
			return nil
		},
		Step: func(s *Settings, direction int) {
			switch value := field(s); {
			case stops != nil:
				*value = nextStop(stops, *value, direction)
			case direction > 0 && *value < most:
				*value++
			case direction < 0 && *value > least:
				*value--
			}
		},
	}
}

// nextStop returns the nearest of the rising stops above or below a value, or the value if there is none.
func nextStop[T cmp.Ordered](stops []T, value T, direction int) T {
	at, isStop := slices.BinarySearch(stops, value)
	switch {
	case direction < 0:
		at--
	case isStop:
		at++
	}
	if at < 0 || at >= len(stops) {
		return value
	}
	return stops[at]
}
