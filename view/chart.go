package view

import (
	"math"
	"slices"
)

// A Point is a measurement. Low and High bound its interval, unless they are NaN.
type Point struct{ X, Y, Low, High float64 }

// HasInterval reports whether there is an interval to draw.
func (p Point) HasInterval() bool { return p.High > p.Low }

// A Series is a curve of measurements, or of a theory.
type Series struct {
	// Label is the series' entry in the legend. A theory without one has no entry.
	Label    string
	Points   []Point
	IsTheory bool
	// Predicts is the position, from 1, of the series whose colour a theory takes. It is 0 if it has none.
	Predicts int
}

// A Chart plots series against one variable.
type Chart struct {
	XLabel, YLabel string
	// XLow to XHigh, and YLow to YHigh, are in view even before any point is.
	XLow, XHigh, YLow, YHigh float64
	// XTicks, if there are any, label the x axis in place of round numbers.
	XTicks []Tick
	// Unjoined is set if x has no order, so that no line is to join the points.
	Unjoined bool
	Series   []Series
}

var seriesMarkers = []rune("●■◆▲▼×+s")

// YRange returns the range that holds YLow to YHigh and every point, with its interval.
func (ch Chart) YRange() (low, high float64) { return ch.yRange(true) }

func (ch Chart) yRange(withIntervals bool) (low, high float64) {
	low, high = ch.YLow, ch.YHigh
	for _, series := range ch.Series {
		for _, point := range series.Points {
			low, high = min(low, point.Y), max(high, point.Y)
			if withIntervals && point.HasInterval() {
				low, high = min(low, point.Low), max(high, point.High)
			}
		}
	}
	if high == low {
		high++
	}
	return low, high
}

// Draw implements [Drawer].
func (ch Chart) Draw(c Canvas) {
	axisRows := 2
	if ch.Unjoined { // Names are long, and none can be guessed from the others.
		axisRows++
	}
	withIntervals := ch.hasRoomForIntervals(c.height())
	top := ch.drawLegend(c)
	area := c.sub(0, top, c.width(), c.height()-top-axisRows)
	low, high := ch.yRange(withIntervals)
	x := fittedAxis(ch.XLow, ch.XHigh, c.width()/9)
	p := newPlot(area, x, fittedAxis(low, high, area.height()/2))
	ticks := ch.XTicks
	if ticks == nil {
		ticks = x.ticks()
	}
	columnOf := func(at float64) int { return p.dotX(at) / 2 }
	drawXAxis(c.below(c.height()-axisRows), p.area.X-c.area.X, p.width(), ch.XLabel, ticks, columnOf)
	for k := range slices.Backward(ch.Series) {
		ch.drawLines(p, k, withIntervals)
	}
	for k, series := range ch.Series {
		if series.IsTheory {
			continue
		}
		for _, point := range series.Points {
			p.set(p.dotX(point.X)/2, p.dotY(point.Y)/4, seriesMarkers[k%len(seriesMarkers)], ch.style(k))
		}
	}
}

// hasRoomForIntervals is false for a chart that has too many series for its height.
func (ch Chart) hasRoomForIntervals(height int) bool {
	const mostWithIntervals, rowsForAllIntervals = 2, 30
	measured := 0
	for _, series := range ch.Series {
		if !series.IsTheory {
			measured++
		}
	}
	return measured <= mostWithIntervals || height >= rowsForAllIntervals || ch.Unjoined
}

// drawLines joins the points of a series, and draws their intervals.
func (ch Chart) drawLines(p plot, k int, withIntervals bool) {
	series := ch.Series[k]
	for i, point := range series.Points {
		if !ch.Unjoined {
			p.join(series.Points[max(i-1, 0)], point, ch.style(k), series.IsTheory)
		}
		if withIntervals && point.HasInterval() {
			p.join(Point{X: point.X, Y: point.Low}, Point{X: point.X, Y: point.High}, ch.style(k), false)
		}
	}
}

func (ch Chart) style(k int) style {
	if series := ch.Series[k]; series.IsTheory {
		if series.Predicts == 0 {
			return style{}
		}
		k = series.Predicts - 1
	}
	return style{fg: seriesColours[k%len(seriesColours)]}
}

// drawLegend names the y axis and the series, and returns the rows that it took.
func (ch Chart) drawLegend(c Canvas) int {
	const gap = 2
	x, y := c.text(0, 0, ch.YLabel, Strong.style()), 0
	indent := x + gap
	for k, series := range ch.Series {
		entry, s := string(seriesMarkers[k%len(seriesMarkers)])+" "+series.Label, ch.style(k)
		if series.IsTheory {
			if series.Label == "" {
				continue
			}
			entry, s = "··· "+series.Label, style{}
		}
		x += gap
		if x > indent && x+widthOf(c.theme.Fit(entry)) > c.width() {
			x, y = indent, y+1
		}
		x = c.text(x, y, entry, s)
	}
	return y + 1
}

// drawXAxis draws a line that carries the axis's name, and the labels that fit in the rows under it.
// The axis begins at a margin, and its ticks come from left to right.
func drawXAxis(c Canvas, margin, width int, name string, ticks []Tick, columnOf func(at float64) int) {
	line := c.sub(margin-1, 0, width+1, 1)
	line.fill('─', Dim.style())
	line.set(0, 0, '└', Dim.style())
	type label struct {
		tick, left int
		text       string
	}
	var labels []label
	for _, tick := range ticks {
		column, text := columnOf(tick.At), c.theme.Fit(tick.Label)
		left := min(margin+column-widthOf(text)/2, c.width()-widthOf(text))
		labels = append(labels, label{column, max(left, 0), text})
	}
	// Every so many labels are kept, so that what remains is evenly spaced. They take the rows in turn.
	rows := max(c.height()-1, 1)
	collide := func(apart int) bool {
		for i := apart; i < len(labels); i++ {
			if before := labels[i-apart]; before.left+widthOf(before.text) >= labels[i].left {
				return true
			}
		}
		return false
	}
	if !collide(1) {
		rows = 1
	}
	stride := 1
	for collide(stride * rows) {
		stride++
	}
	first, stride := RoundestOf(ticks, stride)
	for i := first; i < len(labels); i += stride {
		line.set(1+labels[i].tick, 0, '┬', Dim.style())
		c.text(labels[i].left, 1+i/stride%rows, labels[i].text, Dim.style())
	}
	line.right((line.width()+widthOf(name))/2+1, 0, " "+name+" ", Strong.style())
}

// A Histogram shows counts in bins from Low to High.
type Histogram struct {
	Low, High float64
	Counts    []int
}

// Draw implements [Drawer].
func (h Histogram) Draw(c Canvas) {
	most, rows := slices.Max(append([]int{1}, h.Counts...)), c.height()-1
	binWidth := max(min(c.width()/max(len(h.Counts), 1), 6), 1)
	barWidth := max(binWidth-1, min(binWidth, 2))
	c = c.centred(max(binWidth*len(h.Counts), 14), c.height())
	bars := c.centred(binWidth*len(h.Counts), c.height())
	for bin, count := range h.Counts {
		s := style{fg: orange}
		if h.Low+(h.High-h.Low)*float64(bin)/float64(max(len(h.Counts)-1, 1)) < 0 {
			s.fg = blue
		}
		eighths := int(math.Ceil(float64(8*rows*count) / float64(most)))
		for y := rows - 1; eighths > 0; y-- {
			bars.sub(bin*binWidth, y, barWidth, 1).fill(eighthBlocks[min(eighths, 8)-1], s)
			eighths -= 8
		}
	}
	c.text(0, rows, brief(h.Low), Dim.style())
	c.right(c.width(), rows, brief(h.High), Dim.style())
}
