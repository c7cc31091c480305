package view

import "math"

// A Point is a measurement. Low and High bound its interval, unless they are NaN.
type Point struct{ X, Y, Low, High float64 }

// A Series is a curve of measurements, or of a theory.
type Series struct {
	Label    string
	Points   []Point
	IsTheory bool
}

// A Chart plots series against one variable.
type Chart struct {
	XLabel, YLabel string
	// XLow to XHigh, and YLow to YHigh, are in view even before any point is.
	XLow, XHigh, YLow, YHigh float64
	Series                   []Series
}

var seriesMarkers = []rune("●■◆▲▼×+s")

// Draw implements [Drawer].
func (ch Chart) Draw(c Canvas) {
	low, high := ch.YLow, ch.YHigh
	for _, s := range ch.Series {
		for _, point := range s.Points {
			if low, high = math.Min(low, point.Y), math.Max(high, point.Y); point.High > point.Low {
				low, high = math.Min(low, point.Low), math.Max(high, point.High)
			}
		}
	}
	if high == low {
		high++
	}
	top := ch.drawLegend(c)
	area := c.sub(0, top, c.width(), c.height()-top-2)
	p := newPlot(area, newAxis(ch.XLow, ch.XHigh, c.width()/10), newAxis(low, high, area.height()/2))
	floor := c.sub(p.area.X-c.area.X-1, c.height()-2, p.width()+1, 1)
	floor.fill('─', Dim.style())
	floor.set(0, 0, '└', Dim.style())
	for _, tick := range p.x.ticks() {
		floor.set(1+p.dotX(tick)/2, 0, '┬', Dim.style())
	}
	floor.right((floor.width()+widthOf(ch.XLabel))/2, 0, " "+ch.XLabel+" ", Strong.style())
	p.labelX(c.below(c.height()-1), "")
	for k := len(ch.Series) - 1; k >= 0; k-- {
		s := ch.Series[k]
		for i, point := range s.Points {
			p.join(s.Points[max(i-1, 0)], point, ch.style(k), s.IsTheory)
			if point.High > point.Low {
				p.join(Point{X: point.X, Y: point.Low}, Point{X: point.X, Y: point.High}, ch.style(k), false)
			}
		}
	}
	for k, s := range ch.Series {
		for _, point := range s.Points {
			if !s.IsTheory {
				p.set(p.dotX(point.X)/2, p.dotY(point.Y)/4, seriesMarkers[k%len(seriesMarkers)], ch.style(k))
			}
		}
	}
}

func (ch Chart) style(k int) style {
	if ch.Series[k].IsTheory {
		return style{}
	}
	return style{fg: seriesColours[k%len(seriesColours)]}
}

// drawLegend names the y axis and the series, and returns the rows that it took.
func (ch Chart) drawLegend(c Canvas) int {
	x, y := c.text(0, 0, ch.YLabel, Strong.style()), 0
	for k, s := range ch.Series {
		entry := string(seriesMarkers[k%len(seriesMarkers)]) + " " + s.Label
		if s.IsTheory {
			entry = "··· " + s.Label
		}
		if x += 2; x+widthOf(entry) > c.width() {
			x, y = widthOf(ch.YLabel)+2, y+1
		}
		x = c.text(x, y, entry, ch.style(k))
	}
	return y + 1
}

// A Histogram shows counts in bins from Low to High.
type Histogram struct {
	Low, High float64
	Counts    []int
}

// Draw implements [Drawer].
func (h Histogram) Draw(c Canvas) {
	most, rows := 1, c.height()-1
	for _, count := range h.Counts {
		most = max(most, count)
	}
	wide := max(min(c.width()/max(len(h.Counts), 1), 6), 1)
	c = c.centred(max(wide*len(h.Counts), 14), c.height())
	bars := c.centred(wide*len(h.Counts), c.height())
	for bin, count := range h.Counts {
		s := style{fg: orange}
		if h.Low+(h.High-h.Low)*float64(bin)/float64(max(len(h.Counts)-1, 1)) < 0 {
			s.fg = blue
		}
		for eighths, y := (8*rows*count+most-1)/most, rows-1; eighths > 0; eighths, y = eighths-8, y-1 {
			bars.sub(bin*wide, y, max(wide-1, min(wide, 2)), 1).fill([]rune("▁▂▃▄▅▆▇█")[min(eighths, 8)-1], s)
		}
	}
	c.text(0, rows, brief(h.Low), Dim.style())
	c.right(c.width(), rows, brief(h.High), Dim.style())
}
