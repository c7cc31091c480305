package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// These can be varied beside the settings.
const (
	// Load is the number of patterns for each node.
	Load = "load"
	// Pattern is the stored pattern that is cued.
	Pattern = "pattern"
)

// MaxValues bounds the values of an axis.
const MaxValues = 1000

// Variables lists what a sweep can vary.
func Variables() []string {
	names := []string{Load, Pattern}
	for _, setting := range settings.All() {
		if setting.Kind != settings.List {
			names = append(names, setting.Name)
		}
	}
	return names
}

// An Axis is something that a sweep varies, with its values.
type Axis struct {
	Name string
	// Setting is nil for [Load] and [Pattern].
	Setting *settings.Setting
	Values  []Value
	// Numeric is set if the values are quantities, and not names.
	Numeric bool
}

// A Value is one place on an axis.
type Value struct {
	Text string
	// Number is the quantity, or 0 or 1 for a switch, or a pattern's position from 1. Other names have NaN.
	Number float64
}

func numberValue(number float64) Value {
	if math.Abs(number) >= 1e15 {
		return Value{strconv.FormatFloat(number, 'g', -1, 64), number}
	}
	return Value{strconv.FormatFloat(number, 'f', -1, 64), number}
}

// Range returns the least and the greatest number of a numeric axis.
func (a Axis) Range() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, value := range a.Values {
		low, high = min(low, value.Number), max(high, value.Number)
	}
	return low, high
}

// setsCount reports whether the axis decides how many patterns are stored.
func (a Axis) setsCount() bool { return a.Name == Load || a.Setting == settings.Count }

// parseAxis reads an entry of [Plan.Vary].
func parseAxis(ws workspace.Workspace, vary string) (axis Axis, notice string, err error) {
	axis.Name = variedName(vary)
	if !slices.Contains(Variables(), axis.Name) {
		return axis, "", fmt.Errorf("cannot vary %q; choose from %s", axis.Name, strings.Join(Variables(), ", "))
	}
	axis.Setting, _ = settings.Lookup(axis.Name)
	_, list, hasValues := strings.Cut(vary, "=")
	if !hasValues || axis.Name == Pattern && list == all {
		list = UsualValues(ws, axis.Name)
	}
	if axis.Name == Pattern {
		axis.Values, notice, err = parsePatterns(ws, list)
	} else {
		axis.Values, err = parseValues(list, axis.Setting)
		axis.Numeric = !slices.ContainsFunc(axis.Values, func(v Value) bool { return math.IsNaN(v.Number) })
	}
	if err == nil && len(axis.Values) > MaxValues {
		err = fmt.Errorf("that is %d values, and the limit is %d; list fewer", len(axis.Values), MaxValues)
	}
	if err == nil && axis.Name != Pattern {
		err = axis.normalise(ws.Settings)
	}
	return axis, notice, err
}

// normalise checks each value, and writes names as the settings do.
func (a *Axis) normalise(s settings.Settings) error {
	if a.Setting == nil {
		if !a.Numeric {
			return errors.New("a load is a number; write load=A,B,C or load=FROM:TO:STEP")
		}
		return nil
	}
	for i, value := range a.Values {
		if err := a.Setting.Parse(&s, value.Text); err != nil {
			return err
		}
		if a.Setting.Kind == settings.Switch {
			a.Values[i], a.Numeric = Value{a.Setting.Format(s), a.Setting.Number(s)}, false
		} else if math.IsNaN(value.Number) {
			a.Values[i].Text = a.Setting.Format(s)
		}
	}
	return nil
}

// isRange tells FROM:TO:STEP from a list, in which a mask's side may also bring a colon.
func isRange(list string) bool {
	from, _, hasColon := strings.Cut(list, ":")
	_, err := settings.ParseNumber(from)
	return hasColon && err == nil
}

func parseValues(list string, setting *settings.Setting) ([]Value, error) {
	hasSpans := setting == settings.Anneal && (strings.Contains(list, ",") || strings.Count(list, ":") == 1)
	if isRange(list) && !hasSpans {
		return parseRange(list)
	}
	var values []Value
	for text := range strings.SplitSeq(list, ",") {
		value := Value{strings.TrimSpace(text), math.NaN()}
		if whole, err := strconv.ParseInt(value.Text, 10, 64); err == nil { // A seed may be too long for a float.
			value = Value{strconv.FormatInt(whole, 10), float64(whole)}
		} else if number, err := settings.ParseNumber(text); err == nil {
			value = numberValue(number)
		}
		values = append(values, value)
	}
	return values, nil
}

func parseRange(text string) ([]Value, error) {
	var parts []float64
	for field := range strings.SplitSeq(text, ":") {
		part, err := settings.ParseNumber(field)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number; write NAME=A,B,C or NAME=FROM:TO:STEP", field)
		}
		parts = append(parts, part)
	}
	if len(parts) != 3 {
		return nil, errors.New("a range has three parts; write NAME=FROM:TO:STEP")
	}
	from, to, step := parts[0], parts[1], parts[2]
	steps := math.Floor((to-from)/step + 1e-9)
	switch {
	case step == 0 || steps < 0:
		return nil, fmt.Errorf("steps of %g never lead from %g to %g; correct the range", step, from, to)
	case steps >= MaxValues:
		return nil, fmt.Errorf("that is %.0f values, and the limit is %d; take larger steps", steps+1, MaxValues)
	}
	values := make([]Value, int(steps)+1)
	for i := range values {
		number := settings.Round(from+float64(float64(i)*step), 12)
		if math.Abs(number) < 1e-9*math.Abs(step) {
			number = 0
		}
		values[i] = numberValue(number)
	}
	return values, nil
}

// parsePatterns reads a range of positions, or a list as --take does.
func parsePatterns(ws workspace.Workspace, list string) (values []Value, notice string, err error) {
	stored := ws.Set.Patterns
	var indices []int
	if isRange(list) {
		indices, err = parsePositions(list, len(stored))
	} else {
		indices, notice, err = ws.Set.Choose(list)
	}
	namesakes := map[string]int{}
	for _, pattern := range stored {
		namesakes[pattern.Name]++
	}
	for _, k := range indices {
		name := stored[k].Name
		if namesakes[name] > 1 {
			name += " (#" + strconv.Itoa(k+1) + ")"
		}
		values = append(values, Value{name, float64(k + 1)})
	}
	return values, notice, err
}

func parsePositions(text string, count int) (indices []int, err error) {
	positions, err := parseRange(text)
	for _, position := range positions {
		k := int(position.Number) - 1
		if float64(k+1) != position.Number || k < 0 || k >= count {
			return nil, fmt.Errorf("there is no pattern %s; count from 1 to %d", position.Text, count)
		}
		indices = append(indices, k)
	}
	return indices, err
}

// UsualValues returns the values that a variable takes if it is given none.
func UsualValues(ws workspace.Workspace, name string) string {
	const aboutSteps = 10
	stored, shape := len(ws.Set.Patterns), ws.Set.Shape
	upTo := func(from, to int) string { return fmt.Sprintf("%d:%d:%d", from, to, max(to/aboutSteps, 1)) }
	setting, _ := settings.Lookup(name)
	switch {
	case name == Pattern:
		return fmt.Sprintf("1:%d:1", min(stored, MaxValues))
	case name == Load && ws.Random:
		step := math.Ceil(100/float64(shape.Nodes())) / 100 // at least one pattern
		return fmt.Sprintf("%g:%g:%[1]g", step, max(0.2, settings.Round(2*step, 3)))
	case name == Load:
		step := settings.Round(float64(stored/aboutSteps+1)/float64(shape.Nodes()), 3)
		return fmt.Sprintf("%g:%g:%[1]g", step, settings.Round((float64(stored)+0.4)/float64(shape.Nodes()), 4))
	case setting == settings.Count && ws.Random:
		return upTo(max(shape.Nodes()/40, 1), max(shape.Nodes()/4, 2))
	case setting == settings.Count:
		step := stored/(3*aboutSteps) + 1
		return fmt.Sprintf("%d:%d:%d", 1+(stored-1)%step, stored, step)
	case setting == settings.Flips:
		return upTo(0, shape.Nodes()/2)
	case setting == settings.Shift:
		return upTo(0, max(shape.Width, shape.Height)/2)
	case setting.Usual != "":
		return setting.Usual
	case setting.Kind == settings.Share:
		return "0:1:0.1"
	case setting.Kind == settings.Switch:
		return "off,on"
	case setting.Kind == settings.Choice:
		return strings.Join(slices.DeleteFunc(slices.Clone(setting.Choices), func(choice string) bool {
			return choice == settings.Own || choice == string(hopfield.Auto)
		}), ",")
	}
	// Any other number goes up from where it is, by the steps of the Settings panel.
	var values []string
	for s := ws.Settings; len(values) < aboutSteps/2; setting.Step(&s, 1) {
		values = append(values, setting.Format(s))
	}
	return strings.Join(slices.Compact(values), ",")
}
