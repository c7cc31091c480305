package workspace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A control reads, writes and steps one field of the settings.
type control struct {
	// Format writes the value so that Parse reads it back.
	Format func(Settings) string
	Parse  func(s *Settings, text string) error
	// Step moves to the next value, or with -1 to the one before.
	Step func(s *Settings, direction int)
	// Share, if not nil, gives the position of a slider.
	Share func(Settings) float64
	// Choices lists the values, if there are few.
	Choices []string
	// IsSwitch is set for a setting that is on or off.
	IsSwitch bool
}

func choice[T ~string](field func(*Settings) *T, values []T) control {
	var names []string
	for _, v := range values {
		names = append(names, cmp.Or(string(v), Own))
	}
	return control{
		Choices: names,
		Format:  func(s Settings) string { return cmp.Or(string(*field(&s)), Own) },
		Parse: func(s *Settings, text string) error {
			at := slices.Index(names, strings.ToLower(strings.TrimSpace(text)))
			if at < 0 {
				return fmt.Errorf("%q is not known; choose from %s", text, strings.Join(names, ", "))
			}
			*field(s) = values[at]
			return nil
		},
		Step: func(s *Settings, direction int) {
			*field(s) = values[(slices.Index(values, *field(s))+direction+len(values))%len(values)]
		},
	}
}

func toggle(field func(*Settings) *bool) control {
	return control{
		IsSwitch: true,
		Format:   func(s Settings) string { return map[bool]string{true: "on", false: "off"}[*field(&s)] },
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

// ParseNumber reads a finite number of 15 digits. It may be a percentage, or have a decimal comma.
func ParseNumber(text string) (float64, error) {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a number; write one such as 0.2", text)
	}
	if isPercent {
		value /= 100
	}
	return tidy(value, 15), nil
}

// tidy rounds to so many digits, so that 3 × 0.1 is 0.3.
func tidy(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return value + 0 // never -0
}

// notch moves to the next multiple of 0.05.
func notch(value float64, direction int) float64 {
	return float64(direction)*(math.Floor(float64(direction)*value*20+1e-9)+1)/20 + 0
}

func share(field func(*Settings) *float64) control {
	return control{
		Format: func(s Settings) string { return Percent(*field(&s)) },
		Share:  func(s Settings) float64 { return *field(&s) },
		Parse: func(s *Settings, text string) error {
			value, err := ParseNumber(text)
			if err != nil || value < 0 || value > 1 {
				return fmt.Errorf("%q is not from 0 to 1, or 0%% to 100%%; write it as 0.2 or 20%%", text)
			}
			*field(s) = value
			return nil
		},
		Step: func(s *Settings, direction int) { *field(s) = min(max(notch(*field(s), direction), 0), 1) },
	}
}

// largestNumber keeps inputs and energies finite and readable.
const largestNumber = 1e6

func number(field func(*Settings) *float64, least float64) control {
	return control{
		Format: func(s Settings) string { return strconv.FormatFloat(*field(&s), 'g', -1, 64) },
		Parse: func(s *Settings, text string) error {
			value, err := ParseNumber(text)
			if err != nil || value < least || value > largestNumber {
				return fmt.Errorf("%q is not a number from %.0f to %.0f; write one such as 0.2", text, least, largestNumber)
			}
			*field(s) = value
			return nil
		},
		Step: func(s *Settings, direction int) {
			*field(s) = min(max(notch(*field(s), direction), least), largestNumber)
		},
	}
}

// threshold is a number that can be left to the rule, which it is where 0 would be.
func threshold() control {
	c := number(func(s *Settings) *float64 { return &s.Threshold }, -largestNumber)
	return control{
		Format: func(s Settings) string {
			if !s.HasThreshold {
				return Own
			}
			return c.Format(s)
		},
		Parse: func(s *Settings, text string) error {
			if s.HasThreshold = text != Own; !s.HasThreshold {
				text = "0"
			}
			return c.Parse(s, text)
		},
		Step: func(s *Settings, direction int) {
			c.Step(s, direction)
			s.HasThreshold = s.Threshold != 0
		},
	}
}

// whole is an integer. It steps through the ladder, if it has one, or else by 1.
func whole[T ~int | ~uint64](field func(*Settings) *T, least, most T, ladder []T) control {
	return control{
		Format: func(s Settings) string { return fmt.Sprint(*field(&s)) },
		Parse: func(s *Settings, text string) error {
			value, err := strconv.ParseUint(strings.TrimSpace(text), 10, 63)
			if err != nil || T(value) < least || T(value) > most {
				return fmt.Errorf("%q is not a whole number from %d to %d; write one that is", text, least, most)
			}
			*field(s) = T(value)
			return nil
		},
		Step: func(s *Settings, direction int) {
			value := field(s)
			below, _ := slices.BinarySearch(ladder, *value)
			above, _ := slices.BinarySearch(ladder, *value+1)
			switch {
			case direction > 0 && above < len(ladder):
				*value = ladder[above]
			case direction < 0 && below > 0:
				*value = ladder[below-1]
			case direction > 0 && ladder == nil && *value < most:
				*value++
			case direction < 0 && *value > least:
				*value--
			}
		},
	}
}
