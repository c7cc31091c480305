package patterns

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
)

// A writing is one way to put a set into text.
type writing struct {
	layout Layout
	labels Labels
	// on and off are the cells, and between parts them.
	on, off, between string
	// opener and closer are the brackets, if any.
	opener, closer string
	// stacked leaves out the empty lines between grids.
	stacked bool
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

func randomWriting(random *rand.Rand) writing {
	w := writing{layout: pick(random, Rows, Columns, Grids), labels: pick(random, NoLabels, LabelsFirst, LabelsLast)}
	cells := pick(random, [2]string{"1", "-1"}, [2]string{"1", "0"}, [2]string{"1.0", "-1.0"}, [2]string{"255", "0"})
	w.on, w.off, w.between = cells[0], cells[1], pick(random, ",", ", ", " ", ";", "\t")
	switch random.IntN(4) {
	case 0:
		brackets := pick(random, "[]", "()", "{}")
		w.opener, w.closer, w.between = brackets[:1], brackets[1:], pick(random, ",", ", ")
		if w.layout == Columns || w.labels == LabelsLast {
			w.labels = NoLabels
		}
	case 1:
		marks := pick(random, "#.", "X_", "*-", "10")
		w.layout, w.on, w.off, w.between = Grids, marks[:1], marks[1:], ""
	}
	w.stacked = w.opener == "" && random.IntN(3) == 0
	return w
}

func (w writing) labelled(label string, parts []string) []string {
	switch w.labels {
	case LabelsFirst:
		return append([]string{label}, parts...)
	case LabelsLast:
		return append(slices.Clip(parts), label)
	}
	return parts
}

func (w writing) list(items []string, between string) string {
	return w.opener + strings.Join(items, between) + w.closer
}

func (w writing) write(set Set) string {
	var rows [][]string
	var blocks []string
	for _, p := range set.Patterns {
		cells := strings.Split(strings.NewReplacer("#", w.on+"|", ".", w.off+"|").Replace(p.State.String()), "|")
		cells = cells[:set.Shape.Nodes()]
		var grid []string
		for row := range slices.Chunk(cells, set.Shape.Width) {
			grid = append(grid, w.list(row, w.between))
		}
		rows = append(rows, w.labelled(p.Name, cells))
		switch {
		case w.opener == "":
			blocks = append(blocks, strings.Join(w.labelled(p.Name, grid), "\n"))
		case w.layout == Rows:
			blocks = append(blocks, w.list(cells, w.between))
		default:
			blocks = append(blocks, w.list(grid, ",\n  "))
		}
	}
	switch {
	case w.layout == Columns:
		return w.table(transpose(rows))
	case w.opener != "" && w.labels == LabelsFirst:
		for k, p := range set.Patterns {
			blocks[k] = fmt.Sprintf("%s = %s;", p.Name, blocks[k])
		}
		return strings.Join(blocks, "\n")
	case w.opener != "":
		return "patterns = " + w.list(blocks, ",\n")
	case w.layout == Rows:
		return w.table(rows)
	case w.stacked:
		return strings.Join(blocks, "\n")
	}
	return strings.Join(blocks, "\n\n")
}

func (w writing) table(rows [][]string) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, w.list(row, w.between))
	}
	if w.opener == "" {
		return strings.Join(lines, "\n")
	}
	return w.list(lines, ",\n")
}

func transpose(rows [][]string) [][]string {
	columns := make([][]string, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			columns[i] = append(columns[i], cell)
		}
	}
	return columns
}

func randomSet(random *rand.Rand, w writing) Set {
	shape := Shape{3 + random.IntN(6), 3 + random.IntN(6)}
	count := pick(random, 2+random.IntN(6), 2+random.IntN(40), shape.Width, shape.Nodes())
	set := Random(shape, count, 0.5, hopfield.Seed(random.Uint64()))
	areDigits := random.IntN(2) == 0 && w.opener == ""
	if w.layout == Columns && count == shape.Nodes() { // A row of digits would then be one more grey pattern.
		areDigits = false
	}
	for k := range set.Patterns {
		switch {
		case w.labels == NoLabels:
		case areDigits:
			set.Patterns[k].Name = fmt.Sprint(pick(random, 9, 7, random.IntN(10)))
		default:
			set.Patterns[k].Name = pick(random, "kite", "gate", "A", "é") + string(rune('a'+k%26))
		}
	}
	return set
}

// sameNodes reports whether two sets have the same names and nodes, whatever their shapes.
func sameNodes(a, b Set) bool {
	a.Shape = b.Shape
	return a.Equal(b)
}

// isAnnouncedGuess knows the layouts that the manual says are misread without a flag, and then with a notice:
// any block that is wide, or has rows of a square length, is a pattern a row.
func isAnnouncedGuess(w writing, set Set, notices []string) bool {
	isNumberAmongNodes := w.labels != NoLabels && len(set.Patterns[0].Name) == 1 && w.layout == Rows
	return len(notices) > 0 && (w.layout == Columns || isNumberAmongNodes)
}

func TestASetReadsBackOrIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 1))
	for trial := range 1000 {
		w := randomWriting(random)
		set := randomSet(random, w)
		content := w.write(set)
		fail := func(options Options, got Set, err error) {
			t.Helper()
			t.Fatalf("trial %d, %d of %v as %+v, with %+v:\n%.400s\ngot %d of %v, %.80s, %v",
				trial, len(set.Patterns), set.Shape, w, options, content, len(got.Patterns), got.Shape, describe(got),
				err)
		}
		told := Options{Shape: set.Shape, Layout: w.layout, Labels: w.labels}
		if got, _, err := readString(t, content, told); err != nil || !got.Equal(set) {
			fail(told, got, err)
		}
		for _, options := range []Options{{Shape: set.Shape}, {Memory: set.Shape}, {}} {
			got, notices, err := readString(t, content, options)
			isDocumented := sameNodes(got, set) || isAnnouncedGuess(w, set, notices) || isTallPicture(w, set)
			isGuess := options == Options{} && isDocumented
			if err == nil && !got.Equal(set) && !isGuess {
				fail(options, got, err)
			}
			checkReadings(t, content, err)
		}
	}
}

// isTallPicture reports whether art is stacked so low that it is one picture, as the manual says.
func isTallPicture(w writing, set Set) bool {
	rows := len(set.Patterns) * set.Shape.Height
	return w.stacked && w.labels == NoLabels && w.layout == Grids && (w.between == "" || rows < set.Shape.Width) &&
		rows < 3*set.Shape.Width
}

// checkReadings holds a refusal to its promise that each reading it offers works.
func checkReadings(t *testing.T, content string, err error) {
	t.Helper()
	ambiguous, isAmbiguous := errors.AsType[*AmbiguousError](err)
	if !isAmbiguous {
		return
	}
	for _, reading := range ambiguous.Readings {
		got, _, err := readString(t, content, reading.Options)
		if err != nil || !strings.HasPrefix(reading.Meaning, fmt.Sprint(len(got.Patterns), " ")) {
			t.Fatalf("%.200q: %+v gives %d patterns, %v", content, reading, len(got.Patterns), err)
		}
	}
}

func TestASlipInOneCellIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 2))
	for trial := range 1500 {
		w := randomWriting(random)
		set := randomSet(random, w)
		// A placeholder for on shows where the cells are.
		marked := w
		marked.on = "\x00"
		parts := strings.Split(marked.write(set), marked.on)
		at, slip := 1+random.IntN(len(parts)-1), pick(random, "q", "", w.on+w.between+w.on)
		content := strings.Join(parts[:at], w.on) + slip + strings.Join(parts[at:], w.on)
		for _, options := range []Options{{Shape: set.Shape}, {}} {
			got, notices, err := readString(t, content, options)
			if err == nil {
				t.Fatalf("trial %d, %d of %v as %+v, with %+v:\n%.300s\ngot %d of %v, %q, %q",
					trial, len(set.Patterns), set.Shape, w, options, content,
					len(got.Patterns), got.Shape, slip, notices)
			}
		}
	}
}

func TestAnotherRowNeverTurnsATableIntoAPicture(t *testing.T) {
	w := writing{layout: Rows, labels: NoLabels, on: "1", off: "-1", between: " "}
	for _, nodes := range []int{7, 10, 16, 25, 35} {
		for count := 2; count <= 2*nodes; count++ {
			got, _, err := readString(t, w.write(Random(Shape{nodes, 1}, count, 0.5, 1)), Options{})
			if len(got.Patterns) != count && !errors.Is(err, ErrAmbiguous) {
				t.Errorf("%d rows of %d gave %d patterns, %v", count, nodes, len(got.Patterns), err)
			}
		}
	}
}
