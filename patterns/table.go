package patterns

import (
	"fmt"
	"regexp"
	"strings"
)

// A table is a text of numbers in columns.
type table struct {
	text
	delimiter delimiter
	columns   int
	// headless keeps a first row of 0, 1, 2… from being taken for a header.
	headless bool
}

// A census counts the cells of a line.
type census struct {
	cells, numbers int
	// counting is set if its numbers go 0, 1, 2… or 1, 2, 3…, as in a header.
	counting bool
}

func (d delimiter) census(line string) census {
	c, previous := census{counting: true}, 0.0
	c.cells = d.each(line, func(column int, cell string) {
		const enough = 4096 // The rest of a line is taken to be like these.
		if column >= enough && !c.counting {
			if 2*c.numbers > column {
				c.numbers++
			}
		} else if value, ok := parseNumber(cell); ok {
			c.counting = c.counting && (value == previous+1 || c.numbers == 0 && value == 0)
			c.numbers, previous = c.numbers+1, value
		}
	})
	c.counting = c.counting && c.numbers > 2
	return c
}

// isRow tells a row of numbers, perhaps labelled or mistyped, from a name such as "digit 2".
func (d delimiter) isRow(c census) bool {
	return 2*c.numbers > c.cells || d != ' ' && c.numbers > 0 && 2*c.numbers == c.cells
}

// sniffTable finds the delimiter that yields most numbers, and reports whether
// the text is more a table than art. Spaces among 0 and 1 alone are left to art.
func sniffTable(t text) (best table, isTable bool) {
	const sample = 1 << 14
	head, most := t.head(), -1
	for _, d := range []delimiter{';', '\t', ' ', ','} {
		numbers := 0
		for _, line := range head {
			numbers += d.census(line[:min(len(line), sample)]).numbers
		}
		if numbers > most {
			best, most = table{text: t, delimiter: d}, numbers
		}
	}
	votes, lead := map[int]int{}, 0
	for _, line := range head {
		c := best.delimiter.census(line)
		isRow, binary := best.delimiter.isRow(c), strings.Trim(line, "01 ") == ""
		switch size := len(strings.TrimSpace(line)); {
		case isRow && !binary && (c.cells > 1 || size < 3 || !onlyMarks(line)):
			lead += size
		case onlyMarks(line) && !isRule(line) && (!binary || c.cells < len(line)-strings.Count(line, " ")):
			lead -= 2 * size
		}
		if isRow {
			if votes[c.cells] += c.cells + 2; votes[c.cells] > votes[best.columns] {
				best.columns = c.cells
			}
		}
	}
	// In one column, numbers may be the names of art that is all on or one row high.
	return best, lead > 0 && (best.columns > 1 || !strings.ContainsAny(strings.Join(head, ""), "#*") && votes[1] > 2*len(head))
}

// A tableReader hears what each line of a table is.
type tableReader struct {
	row func(line int, row string) error
	// other gets a line that is no row: its name, or "" for a gap.
	other  func(name string)
	header func(line int, cells []string)
}

// scan takes a table line by line.
func (t table) scan(r tableReader) error {
	first := true
	for number, line := range t.lines() {
		// A line's start shows whether it is a row, unless it may be a header or a name.
		c := t.delimiter.census(line[:min(len(line), 48)])
		if first || len(line) > 48 && (c.numbers < 8 || !t.delimiter.isRow(c)) {
			c = t.delimiter.census(line)
		}
		isRow := t.delimiter.isRow(c) && (c.cells > 1 || t.columns == 1)
		switch {
		case c.cells == 0 || isRule(line) || isComment(line) && (!isRow || t.delimiter.census(line).cells != t.columns):
			r.other("")
		case first && t.columns > 1 && c.cells >= t.columns-1 && c.cells <= t.columns && c.cells > 1 && (c.counting && !t.headless || !isRow):
			var cells []string
			t.delimiter.each(line, func(_ int, cell string) { cells = append(cells, strings.TrimSpace(cell)) })
			r.header(number, append(make([]string, t.columns-len(cells)), cells...))
		case first && !isRow && c.cells == t.columns+1 && t.columns > 3 && t.delimiter != ' ':
			return fmt.Errorf("line %d: there are %d headings over %d columns; fill in the last column, or remove its heading", number, c.cells, t.columns)
		case !isRow && (first || c.cells != t.columns || c.cells < 3):
			name, err := asName(strings.Trim(line, string(t.delimiter)))
			if err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			r.other(name)
		default:
			first = false
			if err := r.row(number, line); err != nil {
				return err
			}
		}
	}
	return nil
}

// cells visits the cells of every row. One that is not accepted is reported as no number.
func (t table) cells(accept func(line, column int, cell string) bool) error {
	return t.scan(tableReader{
		row: func(line int, row string) (err error) {
			width := t.delimiter.each(row, func(column int, cell string) {
				if column < t.columns && !accept(line, column, cell) && err == nil {
					err = notANumber(line, column, cell)
				}
			})
			if width < t.columns && strings.Count(row, string(t.delimiter)) >= t.columns-1 && t.delimiter != ' ' {
				return notANumber(line, width, "")
			} else if width != t.columns {
				return fmt.Errorf("line %d: %w", line, ragged(width, t.columns))
			}
			return err
		},
		other: func(string) {}, header: func(int, []string) {},
	})
}

// numbers visits the values of the columns from one up to another.
func (t table) numbers(from, to int, visit func(value float64, line int)) error {
	return t.cells(func(line, column int, cell string) bool {
		if column < from || column >= to {
			return true
		}
		value, ok := parseNumber(cell)
		visit(value, line)
		return ok
	})
}

func notANumber(line, column int, cell string) error {
	if strings.TrimSpace(cell) == "" {
		return fmt.Errorf("line %d: column %d is empty; fill it in", line, column+1)
	}
	return fmt.Errorf("line %d: %.20q in column %d is not a number; correct it", line, cell, column+1)
}

// lastCell matches the heading of a picture's last pixel, such as r16c10 or 28x28.
var lastCell = regexp.MustCompile(`^(?:r(\d+)c(\d+)|(\d+)x(\d+))$`)

// outline finds a table's blocks and headings without reading its cells, so that too many rows are refused at once.
func (in *reading) outline(t table, s *sheet) (headings []string, err error) {
	s.columns = t.columns
	err = t.scan(tableReader{
		row: func(line int, row string) error {
			err := in.addRow(s, line)
			if err == nil && t.delimiter == ' ' {
				s.seeGroups(row, 1, func(string) int { return 1 })
			}
			return err
		},
		other: func(name string) {
			if name == "" {
				s.addGap()
			} else {
				s.addName(name)
			}
		},
		header: func(line int, cells []string) {
			headings = cells
			if m := lastCell.FindStringSubmatch(cells[len(cells)-1]); m != nil && !s.header.shape.given() {
				s.header = sizeHeader{shape: Shape{wholeNumber(m[2] + m[4]), wholeNumber(m[1] + m[3])}, line: line}
			}
		},
	})
	return headings, err
}

// readTable reads the cells twice: for the labels and the range, and for the nodes.
func (in *reading) readTable(t table, s *sheet) error {
	headings, err := in.outline(t, s)
	if err != nil {
		return err
	}
	var inner levels
	edges := newEdges(t.columns)
	err = t.cells(func(line, column int, cell string) bool {
		value, ok := parseNumber(cell)
		if e := edges.at(column); e != nil {
			e.see(line, cell, value, ok)
			return true
		}
		inner.see(value, line)
		return ok
	})
	if err != nil {
		return err
	}
	from, to := in.findLabels(s, edges, inner, headings)
	for _, e := range edges {
		if e.column >= from && e.column < to {
			if e.firstWord != nil {
				return e.firstWord
			}
			inner.merge(e.levels)
		}
	}
	if s.columns = to - from; s.columns == 1 && s.labels != nil && inner.beyond > 0 {
		return fmt.Errorf("line %d: each label has one number; part its digits with commas, or put the label on a line above", inner.lines.first)
	}
	s.cells, err = inner.cells(func(visit func(float64, int)) error { return t.numbers(from, to, visit) })
	return err
}
