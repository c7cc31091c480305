package sheet

// Crop returns the columns from one up to another. They share the sheet's cells.
func (s *Sheet) Crop(from, to int) *Sheet {
	cropped := *s
	cropped.Columns, cropped.offset = to-from, s.offset+from
	if s.Headings != nil {
		cropped.Headings = s.Headings[from:to]
	}
	cropped.Margins = map[int]*Margin{}
	for column, margin := range s.Margins {
		if column >= from && column < to {
			cropped.Margins[column-from] = margin
		}
	}
	return &cropped
}

// Rearranged returns a sheet of one block, each cell of which is the one of this sheet that source gives.
func (s *Sheet) Rearranged(columns, rows int, source func(row, column int) (int, int)) *Sheet {
	out := &Sheet{Columns: columns, Rows: rows, Marks: s.Marks, Size: s.Size, Blocks: []Block{{Rows: rows}}}
	out.Fill(s.cells.Gather(columns*rows, func(i int) int {
		row, column := source(i/columns, i%columns)
		return s.offset + row*s.stride + column
	}))
	return out
}

// Reordered returns the sheet with its columns in another order, and without their headings.
func (s *Sheet) Reordered(order []int) *Sheet {
	out := *s
	out.Headings, out.Margins = nil, nil
	out.Fill(s.Rearranged(s.Columns, s.Rows, func(row, column int) (int, int) { return row, order[column] }).cells)
	return &out
}

// Transposed returns the sheet with a row for each column.
func (s *Sheet) Transposed() *Sheet {
	return s.Rearranged(s.Rows, s.Columns, func(row, column int) (int, int) { return column, row })
}

// appendRuns appends the sheet's cells in as few pieces as they lie in.
func (s *Sheet) appendRuns(runs []Cells) []Cells {
	if s.stride == s.Columns {
		return append(runs, s.cells.Slice(s.offset, s.offset+s.Len()))
	}
	for row := range s.Rows {
		runs = append(runs, s.Row(row))
	}
	return runs
}

// Stack puts sheets one under another, keeping their blocks. All have the width
// of the narrowest, but for flat lists, which are folded to it.
func Stack(sheets []*Sheet) *Sheet {
	out := &Sheet{Columns: sheets[0].Columns, Marks: sheets[0].Marks}
	total, labelled := 0, true
	for _, s := range sheets {
		out.Columns = min(out.Columns, s.Columns)
		total += s.Len()
		labelled = labelled && s.Labels != nil
	}
	var runs []Cells
	for _, s := range sheets {
		for _, b := range s.Blocks {
			b.Rows = b.Rows * s.Columns / out.Columns
			out.Blocks = append(out.Blocks, b)
		}
		runs = s.appendRuns(runs)
		if labelled {
			out.Labels = append(out.Labels, s.Labels...)
		}
		if s.Size.Width > 0 {
			out.Size = s.Size
		}
	}
	out.Rows = total / out.Columns
	out.Fill(concat(runs, total))
	return out
}
