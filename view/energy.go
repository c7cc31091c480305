package view

import (
	"fmt"
	"math"
)

// Energy is the panel that graphs a run.
type Energy struct {
	// At gives the energy after a step, up to Steps. It is nil while there is no run.
	At              func(step int) float64
	Steps, PerSweep int
	Sweeps, Flips   int
	// Reference is the energy of the pattern called ReferenceName.
	Reference     float64
	ReferenceName string
	// Caveat says why the energy may rise, if it may.
	Caveat string
}

func (e Energy) drawIn(c Canvas, focused bool) {
	f := frame{title: "Energy", note: "step 0", focused: focused}
	if e.At == nil {
		c.framed(f)
		return
	}
	now := e.At(e.Steps)
	f.title = "Energy " + Number(now)
	if f.note = fmt.Sprintf("step %d  sweep %d  flips %d", e.Steps, e.Sweeps, e.Flips); len(f.title)+len(f.note)+8 > c.width() {
		f.note = fmt.Sprintf("step %d", e.Steps)
	}
	inner := c.framed(f)
	// The axis doubles when it is full, so that the curve grows in place and little is redrawn.
	span := max(e.PerSweep, 4)
	for span < e.Steps {
		span *= 2
	}
	points, low, high := []Point{}, e.Reference, e.Reference
	samples := min(span, 2*inner.width())
	for i := 0; len(points) == 0 || int(points[len(points)-1].X) < e.Steps; i++ {
		step := min(i*span/max(samples, 1), e.Steps)
		y := e.At(step)
		points, low, high = append(points, Point{X: float64(step), Y: y}), math.Min(low, y), math.Max(high, y)
	}
	x := axis{0, float64(span), float64(span), 1}
	for parts := 4; parts > 1 && x.step == x.high; parts /= 2 {
		if span%parts == 0 {
			x.step /= float64(parts)
		}
	}
	p := newPlot(inner, x, snugAxis(low, high, min(max(inner.height()/3, 1), 4)))
	row := p.dotY(e.Reference) / 4
	p.sub(0, row, p.width(), 1).fill('╌', style{fg: green})
	for i, point := range points {
		p.join(points[max(i-1, 0)], point, style{fg: blue, bold: true}, false)
	}
	p.set(p.dotX(float64(e.Steps))/2, p.dotY(now)/4, '●', Warn.style())
	p.labelFree(row, fmt.Sprintf(" %.12s %s ", e.ReferenceName, Number(e.Reference)), style{fg: green})
	if e.Caveat != "" {
		p.labelFree(0, " "+e.Caveat+" ", Warn.style())
	}
	p.labelX(c.sub(1, c.height()-1, c.width()-2, 1), " steps")
}

// labelFree writes at whichever end of a row hides nothing, the right if both do or neither does.
func (p plot) labelFree(row int, text string, s style) {
	isFree := func(from int) bool {
		for x := from; x < from+widthOf(text); x++ {
			if at := p.at(x, row); at != nil && at.glyph != 0 && at.glyph != '╌' {
				return false
			}
		}
		return true
	}
	if right := max(p.width()-widthOf(text), 0); isFree(right) || !isFree(2) {
		p.text(right, row, text, s)
	} else {
		p.text(2, row, text, s)
	}
}
