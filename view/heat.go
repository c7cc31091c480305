package view

import (
	"math"
	"slices"
	"strconv"
)

// A Heat is a grid of values, drawn on a scale from blue through zero to orange.
type Heat struct {
	Width, Height int
	Value         func(index int) float64
	// Limit is the size of value that takes the end of the scale, unless a larger one is shown.
	Limit float64
	// Marker, if not 0, is the row to point at, from 1.
	Marker int
	// Exact is set if the values may be written out, given room.
	Exact bool
	// OneSided is for counts and shares: the scale runs from zero up, and numbers have no sign.
	OneSided bool
	// RowNames and ColumnNames are both nil, or have a name for each row and column.
	RowNames, ColumnNames []string
}

// countScale runs from zero to the greatest value of a one-sided [Heat].
var countScale = []colour{236, 24, 25, 32, 39, 81, 159}

// heatRoom returns how many values fit across and down an area.
func heatRoom(theme Theme, columns, rows int) (across, down int) {
	columns-- // for the marker
	if theme.hasShadedBlocks() {
		return max(columns, 1), max(2*rows, 1)
	}
	return max(columns/2, 1), max(rows, 1)
}

// drawIn draws the values inside a frame, with their key as its foot. Without any, it writes a note instead.
func (h Heat) drawIn(c Canvas, f frame, whyEmpty string) {
	if inner := c.framed(f); h.Value == nil {
		inner.note(whyEmpty)
	} else {
		h.draw(inner, c.footRow())
	}
}

// footRow is the bottom border of a framed canvas, without its corners.
func (c Canvas) footRow() Canvas { return c.sub(1, c.height()-1, c.width()-2, 1) }

func (h Heat) draw(c, key Canvas) {
	table, isTable := h.asTable(c)
	blocks := reducedHeat{across: h.Width, down: h.Height}
	if !isTable {
		blocks = h.fitBlocks(c.theme, c.width()-h.nameMargin(c), c.height())
	}
	blocks.values = make([]float64, blocks.across*blocks.down)
	for i := range blocks.values {
		x, y := i%blocks.across, i/blocks.across
		blocks.values[i] = blockMean(h.Width, h.Height, x, y, blocks.across, blocks.down, h.Value)
	}
	low, high := slices.Min(blocks.values), slices.Max(blocks.values)
	h.Limit = max(h.Limit, -low, high, 1e-12)
	h.drawKey(key, low, high)
	if isTable {
		h.drawTable(c, table)
	} else {
		h.drawBlocks(c, blocks)
	}
}

// A reducedHeat is the values at the size at which they are drawn.
type reducedHeat struct {
	across, down int
	values       []float64
}

// fitBlocks finds the largest size that fits an area and keeps the grid's proportions.
func (h Heat) fitBlocks(theme Theme, columns, rows int) reducedHeat {
	across, down := heatRoom(theme, columns, rows)
	zoom := min(float64(across)/float64(h.Width), float64(down)/float64(h.Height))
	if zoom > 1 {
		zoom = math.Floor(zoom)
	}
	scaled := func(size int) int { return max(int(float64(size)*zoom+1e-9), 1) }
	return reducedHeat{across: scaled(h.Width), down: scaled(h.Height)}
}

func (h Heat) drawBlocks(c Canvas, blocks reducedHeat) {
	columns, rows := 2*blocks.across, blocks.down
	if c.theme.hasShadedBlocks() {
		columns, rows = blocks.across, (blocks.down+1)/2
	}
	margin := h.nameMargin(c) + 1
	c = c.centred(margin+columns, rows)
	if h.Marker > 0 {
		c.set(margin-1, (2*h.Marker-1)*rows/(2*h.Height), '▶', Warn.style())
	}
	names := Abbreviate(h.RowNames, margin-1)
	for y := 0; y < rows && names != nil; y++ { // As on an axis, only some rows are named.
		c.sub(0, y, margin-1, 1).text(0, 0, names[y*h.Height/rows], Dim.style())
	}
	c.sub(margin, 0, columns, rows).paint(func(x, y int) cell {
		if !c.theme.hasShadedBlocks() {
			return h.cell(c.theme, blocks.values[y*blocks.across+x/2])
		}
		lower := colour(0)
		if 2*y+1 < blocks.down {
			lower = h.shade(blocks.values[(2*y+1)*blocks.across+x])
		}
		return halves(h.shade(blocks.values[2*y*blocks.across+x]), lower)
	})
}

// cell shows a value by its colour alone where the terminal allows, else by a glyph too.
func (h Heat) cell(theme Theme, value float64) cell {
	glyphs := "=-- ++#"
	switch {
	case theme.hasShadedBlocks():
		glyphs = " "
	case h.OneSided:
		glyphs = " .:+*#"
	}
	return cell{rune(glyphs[h.level(value, len(glyphs))]), style{fg: black, bg: h.shade(value)}}
}

// level places a value on a scale that is finer near zero, so that a few strong values do not blank the rest.
func (h Heat) level(value float64, levels int) int {
	strength := min(math.Abs(value)/h.Limit, 1)
	strength *= 1.6 - 0.6*strength
	if h.OneSided { // Only zero takes the first level.
		return min(int(math.Ceil(strength*float64(levels-1))), levels-1)
	}
	return levels/2 + int(math.Round(math.Copysign(strength, value)*float64(levels/2)))
}

func (h Heat) shade(value float64) colour {
	scale := heatScale
	if h.OneSided {
		scale = countScale
	}
	return scale[h.level(value, len(scale))]
}

// drawKey shows the scale from the lowest value to the greatest.
func (h Heat) drawKey(c Canvas, low, high float64) {
	const longest = 22
	left, right := " "+h.format(low)+" ", " "+h.format(high)+" "
	steps := min(c.width()-len(left)-len(right)-2, longest)
	c = c.centred(len(left)+steps+len(right), 1)
	end := c.ramp(c.text(0, 0, left, style{}), steps, low, high, func(value float64) cell {
		if c.theme.hasShadedBlocks() {
			return cell{'▆', style{fg: h.shade(value)}}
		}
		return h.cell(c.theme, value)
	})
	c.text(end, 0, right, style{})
}

func (h Heat) format(value float64) string {
	if h.OneSided {
		return Number(roundBriefly(value))
	}
	return brief(value)
}

// brief writes a signed value in two digits, or more if it is large.
func brief(value float64) string { return Signed(roundBriefly(value)) }

func roundBriefly(value float64) float64 {
	size := math.Abs(value)
	if size >= 10 || size <= 1e-9 {
		return math.Round(value)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 2, 64), 64)
	return rounded
}
