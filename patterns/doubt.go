package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hopnet/patterns/internal/sheet"
)

// A doubt is the error of a step that cannot choose. It becomes an [AmbiguousError] once its choices have been tried.
type doubt struct {
	subject     string
	choices     []choice
	otherShapes bool
}

func (d *doubt) Error() string { return d.subject + " cannot be read in any way that hopnet knows" }

// A choice is a change of options that would settle a doubt.
type choice struct {
	// how ends the description of the patterns, as "in rows" does.
	how   string
	apply func(*Options)
}

// stacked is the one way that is told before the shape.
const stacked = "stacked grids"

func (r *reading) shapeChoice(how string, onFile Shape) choice {
	return choice{how, func(o *Options) { o.Shape = r.beforeTranspose(onFile) }}
}

func layoutChoice(layout Layout) choice {
	return choice{"in " + string(layout), func(o *Options) { o.Layout = layout }}
}

func labelsChoice(how string, labels Labels) choice {
	return choice{how, func(o *Options) { o.Labels = labels }}
}

// resolve arranges the sheets, or refuses with every reading that works.
func (r *reading) resolve(sheets []*sheet.Sheet) (arrangement, error) {
	before := r.trial(r.Options)
	a, err := r.arrange(sheets)
	d, isDoubt := errors.AsType[*doubt](err)
	if !isDoubt {
		return a, err
	}
	search := readingSearch{given: before, sheets: sheets}
	search.try(d, r.Options, nil)
	if search.readings == nil && !search.otherShapes {
		return a, search.failure
	}
	return a, &AmbiguousError{Subject: d.subject, Readings: search.readings, OtherShapes: search.otherShapes}
}

// A readingSearch tries the choices of a doubt, and of any further doubts that those lead to.
type readingSearch struct {
	given       *reading
	sheets      []*sheet.Sheet
	readings    []Reading
	otherShapes bool
	// failure is why the first choice that failed did.
	failure error
}

func (s *readingSearch) try(d *doubt, options Options, hows []string) {
	const mostReadings, mostDoubts = 8, 4
	s.otherShapes = s.otherShapes || d.otherShapes && (hows == nil || s.readings == nil)
	for _, c := range d.choices {
		changed := options
		c.apply(&changed)
		if changed == options || len(s.readings) == mostReadings || len(hows) == mostDoubts {
			continue
		}
		how := append(slices.Clip(hows), c.how)
		a, err := s.given.trial(changed).arrange(s.sheets)
		further, isDoubt := errors.AsType[*doubt](err)
		isWrongForCues := err == nil && changed.readsCues() && changed.beforeTranspose(a.shape) != changed.Memory
		switch {
		case isDoubt:
			s.try(further, changed, how)
		case err != nil && s.failure == nil:
			s.failure = err
		case err == nil && !isWrongForCues:
			flags := changed.flagsBeyond(s.given.Options)
			s.readings = append(s.readings, Reading{Meaning: a.describe(changed, how), Flags: flags, Options: changed})
		}
	}
	if s.failure == nil && hows == nil {
		s.failure = errors.New(d.Error())
	}
}

func (a arrangement) describe(options Options, how []string) string {
	noun := "patterns"
	switch {
	case slices.Contains(how, stacked):
		noun = stacked
	case a.count() == 1:
		noun = "pattern"
	}
	description := fmt.Sprintf("%d %s of %v", a.count(), noun, options.beforeTranspose(a.shape))
	for _, words := range how {
		if words != "" && words != stacked {
			description += " " + words
		}
	}
	return description
}

// flagsBeyond returns the flags that turn other options into these.
func (o Options) flagsBeyond(other Options) string {
	var flags []string
	if o.Array != other.Array {
		flags = append(flags, "--array", shellWord(o.Array))
	}
	if o.Layout != other.Layout {
		flags = append(flags, "--layout", string(o.Layout))
	}
	if o.Shape != other.Shape {
		flags = append(flags, "--shape", o.Shape.String())
	}
	if o.Labels != other.Labels {
		flags = append(flags, o.labelsFlag(), string(o.Labels))
	}
	return strings.Join(flags, " ")
}

func (o Options) labelsFlag() string {
	if o.readsCues() {
		return "--cue-labels"
	}
	return "--labels"
}

func shellWord(text string) string {
	if strings.ContainsAny(text, " '\"()[]&;|<>*?$#") {
		return fmt.Sprintf("%q", text)
	}
	return text
}
