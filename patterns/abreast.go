package patterns

import (
	"fmt"
	"slices"
	"strings"
)

// groupWidth returns the number of cells between a row's widest gaps, or 0 unless those
// part it into equal groups. Gaps that differ by slack, as a minus sign makes them, are alike.
func groupWidth(row string, slack int, cells func(word string) int) int {
	const tab, narrowest = "    ", 3
	row = strings.ReplaceAll(strings.TrimSpace(row), "\t", tab)
	widest, gap := 0, 0
	for _, r := range row {
		if gap++; r != ' ' {
			gap = 0
		}
		widest = max(widest, gap)
	}
	if widest <= slack {
		return 0
	}
	width := 0
	for group := range strings.SplitSeq(row, strings.Repeat(" ", widest-slack)) {
		count := 0
		for word := range strings.FieldsSeq(group) {
			count += cells(word)
		}
		if count == 0 {
			continue
		}
		if count < narrowest || width != 0 && count != width {
			return 0
		}
		width = count
	}
	return width
}

// seeGroups keeps the width of the groups in the sheet's last row, if all rows so far share it.
func (s *sheet) seeGroups(row string, slack int, cells func(word string) int) {
	if s.rows == 1 {
		s.group = groupWidth(row, slack, cells)
	} else if s.group != 0 && s.group != groupWidth(row, slack, cells) {
		s.group = 0
	}
}

// separate handles a sheet with gaps down its whole height. If a stated shape shows that they part
// patterns side by side, it puts those one under another; if none settles the matter, it refuses.
func (in *reading) separate(s *sheet) error {
	one := Shape{s.group, s.blocks[0].rows}
	flatSquares := !s.drawn && s.columns == s.group*s.group // a pattern a row, a group for each of its rows
	if s.group == 0 || s.columns%s.group != 0 || flatSquares ||
		slices.ContainsFunc(s.blocks, func(b block) bool { return b.rows != one.Height || b.rows < 2 }) {
		return nil
	}
	for _, stated := range in.statedShapes(s) {
		if stated == one {
			s.stack(one)
			return nil
		}
		if s.divides(stated) {
			return nil
		}
	}
	other := fmt.Sprintf("wide ones (--shape %v)", Shape{s.columns, one.Height})
	if !s.drawn {
		other += fmt.Sprintf(", or one a row (--shape %v)", Shape{s.group, s.columns / s.group})
	}
	return fmt.Errorf("its rows come in groups of %d, and could be patterns side by side (--shape %v) or %s; %w",
		s.group, one, other, ErrAmbiguous)
}

// stack puts patterns that lie side by side one under another. A heading with a word for each names them.
func (s *sheet) stack(one Shape) {
	across := s.columns / one.Width
	stacked := sheet{columns: one.Width, rows: s.rows * across, header: s.header, exact: true}
	stacked.cells = Shape{stacked.columns, stacked.rows}.paint(func(x, y int) bool {
		k := y / one.Height
		return s.cells.On((k/across*one.Height+y%one.Height)*s.columns + k%across*one.Width + x)
	})
	for _, b := range s.blocks {
		names := strings.Fields(b.name)
		if len(names) != across {
			names = make([]string, across)
		}
		for _, name := range names {
			stacked.blocks = append(stacked.blocks, block{name: name, line: b.line, rows: b.rows})
		}
	}
	*s = stacked
}
