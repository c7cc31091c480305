package view

import (
	"image/color"
	"iter"
	"math"
	"slices"
)

// A HeatChart shows one measure over the values of two variables.
type HeatChart struct {
	XLabel, YLabel, ValueLabel string
	// Columns name the cells from left to right, and Rows from bottom to top.
	Columns, Rows []string
	// ColumnsAreNames is set if the columns are not numbers, so that none can be guessed from the others.
	ColumnsAreNames bool
	// Cells go row by row. One that is yet to be measured is NaN.
	Cells []float64
	// Low and High are the ends of the colour scale.
	Low, High float64
	// Boundary is a curve over the cells. Its X counts columns and its Y rows, from the middle of the first.
	Boundary      []Point
	BoundaryLabel string
}

var (
	// chartScale is evenly spaced colours, as 0xRRGGBB, of viridis (Smith and van der Walt, 2015),
	// which keeps its order in grey and for colour-blind readers.
	chartScale = []uint32{0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725}
	// chartScale256 stands in for it, as the nearest of 256 colours would jump about in hue.
	chartScale256 = []colour{53, 54, 55, 61, 25, 31, 30, 36, 35, 77, 113, 149, 185, 227}
)

// ScaleColour returns the colour at a share of a heat chart's scale, from 0 to 1.
func ScaleColour(share float64) color.RGBA {
	const shades = 128
	position := float64(stepOf(share, shades)*(len(chartScale)-1)) / (shades - 1)
	stop := min(int(position), len(chartScale)-2)
	channel := func(shift int) uint8 {
		from, to := float64(uint8(chartScale[stop]>>shift)), float64(uint8(chartScale[stop+1]>>shift))
		return uint8(from + (to-from)*(position-float64(stop)) + 0.5)
	}
	return color.RGBA{channel(16), channel(8), channel(0), math.MaxUint8}
}

// Share places a value on the colour scale, from 0 to 1.
func (h HeatChart) Share(value float64) float64 { return min(max((value-h.Low)/(h.High-h.Low), 0), 1) }

// Height returns the rows that the chart would like: enough for each row of cells to have the same height.
func (h HeatChart) Height() int {
	const about, most = 16, 40
	rows := max(len(h.Rows), 1)
	return min(max(about/rows, 1)*rows, most) + heatChartMargins
}

// heatChartMargins counts the rows above and below the cells.
const heatChartMargins = 4

// Draw implements [Drawer].
func (h HeatChart) Draw(c Canvas) {
	if len(h.Cells) == 0 {
		return
	}
	h.drawKey(c)
	margin := 0
	for _, name := range h.Rows {
		margin = max(margin, min(widthOf(c.theme.Fit(name)), c.width()/3)+2)
	}
	width := evenly(c.width()-margin-1, len(h.Columns))
	height := evenly(c.height()-heatChartMargins, len(h.Rows))
	if halves := evenly(2*(c.height()-heatChartMargins), len(h.Rows)); c.theme.hasShadedBlocks() && halves%2 == 0 {
		height = halves / 2
	}
	if width < 1 || height < 1 {
		return
	}
	c.text(0, 1, h.YLabel, Strong.style())
	body := c.below(2)
	cells := body.sub(margin, 0, width, height)
	h.drawCells(cells)
	h.drawBoundary(cells)
	h.drawRowNames(body.sub(0, 0, margin, height))
	columnOf := func(at float64) int { return (2*int(at) + 1) * width / (2 * len(h.Columns)) }
	drawXAxis(body.sub(0, height, body.width(), 2), margin, width, h.XLabel, NameTicks(h.Columns), columnOf)
	if len(h.Boundary) > 0 {
		key := "●● " + h.BoundaryLabel
		if c.theme.hasSmoothBlocks() {
			key = "⠶⠶ " + h.BoundaryLabel
		}
		c.text(max(margin+width-widthOf(c.theme.Fit(key)), widthOf(h.YLabel)+2), 1, key, style{})
	}
}

// evenly trims a length to a multiple of count, unless that would waste over a quarter of it.
func evenly(length, count int) int {
	if spare := length % count; 4*spare <= length {
		return length - spare
	}
	return length
}

// drawKey shows the colour scale on the first row.
func (h HeatChart) drawKey(c Canvas) {
	const steps = 20
	x := c.text(0, 0, h.ValueLabel, Strong.style())
	x = c.text(x, 0, "  "+Number(h.Low)+" ", style{})
	x = c.ramp(x, steps, h.Low, h.High, func(value float64) cell { return h.cell(c.theme, value, value) })
	c.text(x, 0, " "+Number(h.High), style{})
}

func (h HeatChart) drawRowNames(c Canvas) {
	edge, count := c.width()-1, len(h.Rows)
	c.sub(edge, 0, 1, c.height()).fill('│', Dim.style())
	first, stride := RoundestOf(NameTicks(h.Rows), (count+c.height()-1)/c.height())
	for row := first; row < count; row += stride {
		y := c.height() - 1 - (2*row+1)*c.height()/(2*count)
		c.sub(0, y, edge-1, 1).flushRight(h.Rows[row], Dim.style())
		c.set(edge, y, '┤', Dim.style())
	}
}

func (h HeatChart) drawCells(c Canvas) {
	columns, rows := len(h.Columns), len(h.Rows)
	// valueAt takes a height in half rows from the bottom.
	valueAt := func(x, half int) float64 {
		row, column := (2*half+1)*rows/(4*c.height()), (2*x+1)*columns/(2*c.width())
		return h.Cells[row*columns+column]
	}
	c.paint(func(x, y int) cell {
		lower := 2 * (c.height() - 1 - y)
		return h.cell(c.theme, valueAt(x, lower+1), valueAt(x, lower))
	})
}

// cell shows the values in the upper and lower half of one character.
func (h HeatChart) cell(theme Theme, upper, lower float64) cell {
	if math.IsNaN(upper) {
		upper = lower
	}
	if math.IsNaN(lower) {
		lower = upper
	}
	switch {
	case math.IsNaN(upper):
		return cell{}
	case theme.hasSmoothBlocks() && upper != lower:
		return halves(h.colour(upper), h.colour(lower))
	case theme.hasGradients():
		return cell{' ', style{bg: h.colour((upper + lower) / 2)}}
	}
	glyph := theme.shadeGlyph(h.Share((upper + lower) / 2))
	if glyph == ' ' { // A blank is a cell that is yet to be measured.
		glyph = '·'
	}
	return cell{glyph: glyph}
}

func (h HeatChart) colour(value float64) colour {
	share := h.Share(value)
	exact, index := ScaleColour(share), chartScale256[stepOf(share, len(chartScale256))]
	return index<<24 | colour(exact.R)<<16 | colour(exact.G)<<8 | colour(exact.B)
}

func (h HeatChart) drawBoundary(c Canvas) {
	markedColumns, markedRows := make([]bool, c.width()), make([]bool, c.height())
	for dotX, dotY := range h.boundaryDots(2*c.width(), 4*c.height()) {
		x, y := dotX/2, dotY/4
		s := style{bold: true}.on(c.at(x, y).style.bg)
		if c.theme.hasSmoothBlocks() {
			c.dot(dotX, dotY, s)
			c.dot(dotX, dotY^1, s) // Two dots thick, it stands out from the colours.
			continue
		}
		// A mark in every other column, and one in each row, make an even dotted line at any slope.
		hasNeighbour := slices.Contains(markedColumns[max(x-1, 0):min(x+2, c.width())], true)
		if !markedRows[y] || !hasNeighbour {
			markedColumns[x], markedRows[y] = true, true
			c.set(x, y, '●', s)
		}
	}
}

// boundaryDots yields the dots that the boundary passes through, in an area of so many across and down.
func (h HeatChart) boundaryDots(across, down int) iter.Seq2[int, int] {
	place := func(p Point) (x, y float64) {
		x = (p.X + 0.5) / float64(len(h.Columns)) * float64(across)
		return x, (1 - (p.Y+0.5)/float64(len(h.Rows))) * float64(down)
	}
	return func(yield func(x, y int) bool) {
		for i, point := range h.Boundary {
			fromX, fromY := place(h.Boundary[max(i-1, 0)])
			toX, toY := place(point)
			steps := 1 + int(max(math.Abs(toX-fromX), math.Abs(toY-fromY)))
			for step := range steps + 1 {
				along := float64(step) / float64(steps)
				x, y := int(math.Floor(fromX+(toX-fromX)*along)), int(math.Floor(fromY+(toY-fromY)*along))
				isInside := x >= 0 && x < across && y >= 0 && y < down
				if isInside && !yield(x, y) {
					return
				}
			}
		}
	}
}
