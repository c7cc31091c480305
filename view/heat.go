package view

import (
	"math"
	"slices"
	"strconv"
	"strings"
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
}

// heatRoom returns how many values fit across and down an area.
func heatRoom(theme Theme, columns, rows int) (across, down int) {
	if columns--; theme.hasShadedBlocks() { // The marker takes a column.
		return max(columns, 1), max(2*rows, 1)
	}
	return max(columns/2, 1), max(rows, 1)
}

// drawIn draws the values inside a frame, with their key as its foot.
func (h Heat) drawIn(c Canvas, f frame) {
	inner := c.framed(f)
	across, down := heatRoom(c.theme, inner.width(), inner.height())
	zoom := math.Min(float64(across)/float64(h.Width), float64(down)/float64(h.Height))
	if zoom > 1 {
		zoom = math.Floor(zoom)
	}
	across, down = max(int(float64(h.Width)*zoom+1e-9), 1), max(int(float64(h.Height)*zoom+1e-9), 1)
	values := make([]float64, across*down)
	for i := range values {
		values[i] = blockMean(h.Width, h.Height, i%across, i/across, across, down, h.Value)
	}
	low, high := slices.Min(values), slices.Max(values)
	h.Limit = max(h.Limit, -low, high, 1e-12)
	h.drawKey(c.sub(1, c.height()-1, c.width()-2, 1), low, high)
	if h.Exact && h.drawNumbers(inner) {
		return
	}
	columns, rows := 2*across, down
	if c.theme.hasShadedBlocks() {
		columns, rows = across, (down+1)/2
	}
	inner = inner.sub((inner.width()-columns-1)/2, (inner.height()-rows)/2, columns+1, rows)
	if h.Marker > 0 {
		inner.set(0, (2*h.Marker-1)*rows/(2*h.Height), '▶', Warn.style())
	}
	for y := range rows {
		for x := range columns {
			if columns > across {
				inner.set(x+1, y, h.glyph(values[y*across+x/2]), style{black, h.shade(values[y*across+x/2]), false})
				continue
			}
			lower := colour(0)
			if 2*y+1 < down {
				lower = h.shade(values[(2*y+1)*across+x])
			}
			inner.halves(x+1, y, h.shade(values[2*y*across+x]), lower)
		}
	}
}

// level places a value on a scale that is finer near zero, so that a few strong values do not blank the rest.
func (h Heat) level(value float64, levels int) int {
	strength := min(math.Abs(value)/h.Limit, 1)
	return levels/2 + int(math.Round(math.Copysign(strength*(1.6-0.6*strength), value)*float64(levels/2)))
}

func (h Heat) shade(value float64) colour { return heatScale[h.level(value, len(heatScale))] }

func (h Heat) glyph(value float64) rune { return rune("=-- ++#"[h.level(value, 7)]) }

// drawKey shows the scale from the lowest value to the greatest.
func (h Heat) drawKey(c Canvas, low, high float64) {
	left, right := " "+brief(low)+" ", " "+brief(high)+" "
	steps := min(c.width()-len(left)-len(right)-2, 22)
	c = c.centred(len(left)+steps+len(right), 1)
	x := c.text(0, 0, left, style{})
	for i := range steps {
		value := low + (high-low)*float64(i)/float64(max(steps-1, 1))
		if c.theme.hasShadedBlocks() {
			c.set(x+i, 0, '▆', style{fg: h.shade(value)})
		} else {
			c.set(x+i, 0, h.glyph(value), style{black, h.shade(value), false})
		}
	}
	c.text(x+steps, 0, right, style{})
}

// brief writes a signed value in two digits, or more if it is large.
func brief(value float64) string {
	if size := math.Abs(value); size < 10 && size > 1e-9 {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 2, 64), 64)
		return Signed(value)
	}
	return Signed(math.Round(value))
}

// drawNumbers writes the values out, and reports whether they fit.
func (h Heat) drawNumbers(c Canvas) bool {
	if 3*h.Width >= c.width() || h.Height > c.height() {
		return false
	}
	texts, width := make([]string, h.Width*h.Height), 0
	for i := range texts {
		texts[i] = strings.Replace(brief(h.Value(i)), "0.", ".", 1)
		width = max(width, len(texts[i])+1)
	}
	if width*h.Width >= c.width() {
		return false
	}
	tall := min(c.height()/h.Height, (c.width()-1)/h.Width/2, 5)
	end := (max(width, 2*tall) + width) / 2
	width = max(width, 2*tall)
	c = c.centred(width*h.Width+1, tall*h.Height)
	for i, text := range texts {
		s := style{white, h.shade(h.Value(i)), true}
		if math.Abs(h.Value(i)) > 0.55*h.Limit {
			s.fg = black
		}
		box := c.sub(1+i%h.Width*width, i/h.Width*tall, width, tall)
		box.fill(' ', s)
		box.right(end, tall/2, text, s)
	}
	if h.Marker > 0 {
		c.set(0, (h.Marker-1)*tall+tall/2, '▶', Warn.style())
	}
	return true
}
