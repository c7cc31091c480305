package patterns

import (
	"fmt"
	"math"

	"example.com/hopnet/hopfield"
)

// A sheet is a file's cells as they lie in it, before they are divided into patterns.
type sheet struct {
	cells         hopfield.State // row after row
	columns, rows int
	// blocks are the runs of rows with nothing between them.
	blocks []block
	// labels, if not nil, name the rows.
	labels []string
	header sizeHeader
	// drawn is set when the format itself shows that each row is a row of a picture.
	drawn bool
	// exact is set when it also shows that each block is one pattern.
	exact bool

	open     bool // the next row continues the last block
	nextName string
	detached bool // an empty line followed nextName
}

type block struct {
	name       string
	line, rows int
	// titled is set if the name stood apart, and so may be the file's title.
	titled bool
}

// A sizeHeader is what a file says of its own size. Any field may be zero.
type sizeHeader struct {
	shape       Shape
	count, line int
}

// addRow counts a row, which starts a block unless one is open.
func (s *sheet) addRow(line int) error {
	if !s.open {
		s.blocks = append(s.blocks, block{name: s.nextName, line: line, titled: s.detached})
		s.open, s.nextName, s.detached = true, "", false
	}
	s.blocks[len(s.blocks)-1].rows++
	switch s.rows++; {
	case len(s.blocks) > MaxPatterns:
		return errTooMany
	case s.rows*s.columns > MaxCells:
		return errCells
	}
	return nil
}

func ragged(width, want int) error {
	return fmt.Errorf("this row's width is %d, and the others' is %d; make them equal", width, want)
}

// addGap ends the open block.
func (s *sheet) addGap() { s.open, s.detached = false, true }

// addName ends the open block and names the next.
func (s *sheet) addName(name string) { s.open, s.nextName, s.detached = false, CleanName(name), false }

// levels finds the value that divides a file's numbers into on and off.
type levels struct {
	low, high float64
	// units counts the values that are ±1, and beyond those that are larger.
	count, units, beyond int
	// firstBeyond is the first of those, on line lineBeyond.
	firstBeyond float64
	lineBeyond  int
}

func (l *levels) see(value float64, line int) {
	if l.count == 0 || value < l.low {
		l.low = value
	}
	if l.count == 0 || value > l.high {
		l.high = value
	}
	l.count++
	switch size := math.Abs(value); {
	case size == 1:
		l.units++
	case size > 1:
		if l.beyond++; l.beyond == 1 {
			l.firstBeyond, l.lineBeyond = value, line
		}
	}
}

func (l *levels) merge(m levels) {
	if l.count == 0 || m.count == 0 {
		if l.count == 0 {
			*l = m
		}
		return
	}
	if l.beyond == 0 {
		l.firstBeyond, l.lineBeyond = m.firstBeyond, m.lineBeyond
	}
	l.low, l.high = min(l.low, m.low), max(l.high, m.high)
	l.count, l.units, l.beyond = l.count+m.count, l.units+m.units, l.beyond+m.beyond
}

// cut returns the value above which a cell is on: the middle of the range. A
// few large values among ±1 or 0/1 are slips that would turn all else off.
func (l *levels) cut() (float64, error) {
	switch {
	case l.beyond > 0 && 2*l.beyond < l.units && l.lineBeyond > 0:
		return 0, fmt.Errorf("line %d: %g stands among values of ±1 or 0/1; correct it", l.lineBeyond, l.firstBeyond)
	case l.low == l.high:
		return 0, nil
	}
	return l.low/2 + l.high/2, nil
}

// threshold turns numbers into cells. So as to store none of them, it asks for
// them twice: for their range, and then for their values.
func threshold(numbers func(visit func(value float64, line int)) error) (hopfield.State, error) {
	var seen levels
	if err := numbers(seen.see); err != nil {
		return hopfield.State{}, err
	}
	return seen.cells(numbers)
}

// cells turns the numbers that have been seen into cells.
func (l *levels) cells(numbers func(visit func(value float64, line int)) error) (hopfield.State, error) {
	cut, err := l.cut()
	if err != nil {
		return hopfield.State{}, err
	}
	cells, next := hopfield.NewState(l.count), 0
	return cells, numbers(func(value float64, _ int) {
		if value > cut && next < l.count {
			cells.Flip(next)
		}
		next++
	})
}
