package patterns

import (
	"fmt"
	"strings"

	"example.com/hopnet/patterns/internal/sheet"
)

// separate handles a sheet with gaps down its whole height. If a stated shape shows that they part
// patterns side by side, it puts those one under another; if none settles the matter, it refuses.
func (r shapeFinder) separate(s *sheet.Sheet) (*sheet.Sheet, error) {
	one := Shape{s.Group, s.Blocks[0].Rows}
	isDrawn := s.Form == sheet.Picture
	isFlatSquare := s.Columns == s.Group*s.Group && one.Height != s.Group && r.wantedShape() != one
	isGroupARow := !isDrawn && (isFlatSquare || r.Layout == Rows)
	areEven := one.Height > 1 && every(s.Blocks, func(b sheet.Block) bool { return b.Rows == one.Height })
	if s.Group == 0 || s.Columns%s.Group != 0 || s.Columns == s.Group || isGroupARow || !areEven {
		return s, nil
	}
	for _, stated := range r.statedShapes(s) {
		switch {
		case stated == one && isRows(s, one) && !isDrawn && r.Layout == "":
			return nil, &doubt{subject: blockSubject(s), choices: []choice{layoutChoice(Rows), layoutChoice(Grids)}}
		case stated == one:
			return stackUp(s, one), nil
		case r.divides(s, stated):
			return s, nil
		}
	}
	d := &doubt{subject: fmt.Sprintf("its rows in groups of %d", s.Group), choices: []choice{
		r.shapeChoice("side by side", one), r.shapeChoice("", Shape{s.Columns, one.Height}),
	}}
	if flat := (Shape{s.Group, s.Columns / s.Group}); !isDrawn && flat != one {
		d.choices = append(d.choices, r.shapeChoice("in rows", flat))
	}
	return nil, d
}

// stackUp puts patterns that lie side by side one under another. A heading with a word for each names them.
func stackUp(s *sheet.Sheet, one Shape) *sheet.Sheet {
	across := s.Columns / one.Width
	stack := s.Rearranged(one.Width, s.Rows*across, func(row, column int) (int, int) {
		k := row / one.Height
		return k/across*one.Height + row%one.Height, k%across*one.Width + column
	})
	stack.Form, stack.Literal, stack.Blocks = sheet.Grids, true, nil
	for _, b := range s.Blocks {
		names := strings.Fields(b.Name)
		if len(names) != across {
			names = make([]string, across)
		}
		for _, name := range names {
			stack.Blocks = append(stack.Blocks, sheet.Block{Name: name, Line: b.Line, Rows: b.Rows})
		}
	}
	return stack
}
