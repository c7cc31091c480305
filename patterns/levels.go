package patterns

import (
	"fmt"
	"math"

	"example.com/hopnet/hopfield"
)

// levels finds the value that divides a file's numbers into on and off.
type levels struct {
	low, high float64
	// units counts the values that are ±1, and beyond those that are larger.
	count, units, beyond int
	// lines spans the lines of all values, and linesBeyond those of the larger ones.
	lines, linesBeyond span
	firstBeyond        float64
}

// A span is a first and a last line. Lines count from 1, so the zero value is empty.
type span struct{ first, last int }

func (s span) with(t span) span {
	if s.first == 0 || t.first == 0 {
		return span{max(s.first, t.first), max(s.last, t.last)}
	}
	return span{min(s.first, t.first), max(s.last, t.last)}
}

func (l *levels) see(value float64, line int) {
	if l.count == 0 {
		l.low, l.high, l.lines.first = value, value, line
	}
	if value < l.low {
		l.low = value
	} else if value > l.high {
		l.high = value
	}
	l.count, l.lines.last = l.count+1, line
	switch size := math.Abs(value); {
	case size == 1:
		l.units++
	case size > 1:
		if l.beyond, l.linesBeyond.last = l.beyond+1, line; l.beyond == 1 {
			l.firstBeyond, l.linesBeyond.first = value, line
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
	if l.beyond == 0 || m.beyond > 0 && m.linesBeyond.first < l.linesBeyond.first {
		l.firstBeyond = m.firstBeyond
	}
	l.low, l.high = min(l.low, m.low), max(l.high, m.high)
	l.lines, l.linesBeyond = l.lines.with(m.lines), l.linesBeyond.with(m.linesBeyond)
	l.count, l.units, l.beyond = l.count+m.count, l.units+m.units, l.beyond+m.beyond
}

// cut returns the value above which a cell is on: the middle of the range. Among
// ±1 or 0/1, a few large values, or a line of them such as totals, would turn all else off.
func (l *levels) cut() (float64, error) {
	oneLine := l.linesBeyond.first == l.linesBeyond.last && l.lines != l.linesBeyond && l.units > 1
	switch {
	case l.linesBeyond.first > 0 && (2*l.beyond < l.units || oneLine):
		return 0, fmt.Errorf("line %d: %g stands among values of ±1 or 0/1; correct it, or remove the line", l.linesBeyond.first, l.firstBeyond)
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
