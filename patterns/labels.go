package patterns

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// An edge is a column that might hold labels: the first, the second or the last.
type edge struct {
	levels
	column int
	cells  []string
	// words counts the cells that are not numbers, and firstWord reports the first.
	words     int
	firstWord error
	// skips is set unless each number is one more than the one above.
	skips    bool
	previous float64
}

type edges []*edge

func newEdges(columns int) edges {
	var all edges
	for _, column := range slices.Compact([]int{0, min(1, columns-1), columns - 1}) {
		all = append(all, &edge{column: column})
	}
	return all
}

func (all edges) at(column int) *edge {
	if column < 2 {
		return all[column]
	}
	if last := all[len(all)-1]; column == last.column {
		return last
	}
	return nil
}

func (e *edge) see(line int, cell string, value float64, isNumber bool) {
	if len(e.cells) <= MaxPatterns {
		e.cells = append(e.cells, cell)
	}
	if !isNumber {
		if e.words++; e.words == 1 {
			e.firstWord = notANumber(line, e.column, cell)
		}
		return
	}
	e.skips, e.previous = e.skips || e.count > 0 && value != e.previous+1, value
	e.levels.see(value, line)
}

// isIndex reports whether the column counts the rows.
func (e *edge) isIndex() bool { return !e.skips && e.words == 0 && e.count > 1 && e.high > 1 }

// standsOut reports whether at least half of the column is unlike the inner cells.
func (e *edge) standsOut(inner levels) bool {
	unlike := e.words
	if inner.count > 0 && inner.beyond == 0 {
		unlike += e.beyond
	}
	if inner.count > 0 && inner.units == inner.count && inner.low < 0 && !e.skips {
		unlike = e.words + e.count - e.units // 0 and 1, counting two rows of ±1
	}
	// A lone odd cell is a slip, unless the column has no other.
	return 2*unlike >= e.words+e.count && (unlike > 1 || unlike == 1 && (e.count == 0 || !e.skips && e.count == 2))
}

var (
	nameHeading  = regexp.MustCompile(`(?i)^(labels?|names?|class|digit|letter|target|pattern)$`)
	indexHeading = regexp.MustCompile(`(?i)^(|#|id|index|no\.?|row|unnamed: 0)$`)
)

// findLabels returns the columns that hold nodes, and names the sheet's rows by another if it can.
func (in *reading) findLabels(s *sheet, all edges, inner levels, headings []string) (from, to int) {
	headed := func(e *edge, heading *regexp.Regexp) bool {
		return headings != nil && heading.MatchString(headings[e.column])
	}
	var names *edge
	isLabel := func(e *edge) bool {
		if to-from < 2 {
			return false
		}
		if headed(e, nameHeading) || !e.isIndex() && !headed(e, indexHeading) && e.standsOut(inner) && (e.skips || e.words > 0) {
			names = cmp.Or(names, e)
			return true
		}
		return headed(e, indexHeading) || e.isIndex() && (inner.beyond == 0 || e.count > 4) || e.standsOut(inner)
	}
	to = s.columns
	first, last := all[0], all[len(all)-1]
	if len(all) > 2 && all[1].count == 0 && first.isIndex() {
		from++ // It stands before a column of words.
	}
	for from < 2 && isLabel(all[from]) {
		from++
	}
	if from == 1 && names == nil && first.words > 0 {
		names = first
	}
	if !headed(last, indexHeading) && isLabel(last) {
		to--
	}
	// A label that is a number like the cells shows only as one column too many.
	if to-from == s.columns && in.oneTooMany(s) {
		switch isSign := func(l levels) bool { return l.units == l.count }; {
		case inner.beyond+first.beyond+last.beyond > 0:
			if names = first; last.high > inner.low && (first.high <= inner.low || last.high < first.high) {
				names = last
			}
		case isSign(inner) && isSign(first.levels) != isSign(last.levels):
			if names = first; isSign(first.levels) {
				names = last
			}
		default:
			return from, to
		}
		if names == first {
			from++
		} else {
			to--
		}
		in.notef("took column %d for labels", names.column+1)
	}
	if names != nil && s.rows <= MaxPatterns && strings.Join(names.cells, "") != "" {
		for _, cell := range names.cells {
			s.labels = append(s.labels, CleanName(unguardCell(cell)))
		}
	}
	return from, to
}

// oneTooMany reports whether the rows would be whole patterns with a column less.
func (in *reading) oneTooMany(s *sheet) bool {
	for _, shape := range in.statedShapes(s) {
		if shape.given() {
			return shape.Nodes() == s.columns-1
		}
	}
	grid, _ := s.grid()
	return s.columns > 25 && !grid.given() && s.rows != s.columns && Squarest(s.columns-1).square()
}
