package view

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// Overlaps is the view of the Energy panel that graphs a run's overlap with some patterns against time.
type Overlaps struct {
	Progress RunProgress
	// Steps are those at which the overlaps are known, in rising order. The last is the present one.
	Steps []int
	// Curves is nil until they are ready.
	Curves []OverlapCurve
	// InLanes gives each curve a lane of its own, which suits a run that passes from pattern to pattern.
	InLanes bool
}

// An OverlapCurve has a pattern's overlap at each of the steps.
type OverlapCurve struct {
	Name   string
	Values []float64
}

func (c OverlapCurve) now() float64 { return c.Values[len(c.Values)-1] }

func (o Overlaps) drawIn(c Canvas, focused bool) {
	inner := c.framed(o.Progress.frame("Overlaps", c.width(), focused))
	switch {
	case o.Curves == nil:
	case o.InLanes:
		o.drawLanes(inner, c.footRow())
	default:
		o.drawCurves(inner, c.footRow())
	}
}

func (o Overlaps) nameWidth(c Canvas) int {
	width := 0
	for _, curve := range o.Curves {
		width = max(width, widthOf(curve.Name))
	}
	return min(width, c.width()/4)
}

func (o Overlaps) drawCurves(c, foot Canvas) {
	overlaps := axis{low: 0, high: 1, step: 0.5, unit: 0.5}
	for _, curve := range o.Curves {
		overlaps.low = min(overlaps.low, math.Floor(2*slices.Min(curve.Values)+0.2)/2)
	}
	names := o.nameWidth(c)
	p := newPlot(c.sub(0, 0, c.width()-names-1, c.height()), o.Progress.timeAxis(), overlaps)
	order := make([]int, len(o.Curves))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(o.Curves[b].now(), o.Curves[a].now()) })
	ink := func(k int) style { return style{fg: seriesColours[k%len(seriesColours)], bold: k == order[0]} }
	for _, k := range slices.Backward(order) {
		last := Point{X: float64(o.Steps[0]), Y: o.Curves[k].Values[0]}
		for i, value := range o.Curves[k].Values {
			next := Point{X: float64(o.Steps[i]), Y: value}
			p.join(last, next, ink(k), false)
			last = next
		}
	}
	// Each name follows the head of its curve, or stands as near to it as the names above allow.
	head, row := p.dotX(float64(o.Steps[len(o.Steps)-1]))/2, -1
	order = order[:min(len(order), c.height())]
	for rank, k := range order {
		own := p.dotY(o.Curves[k].now()) / 4
		row = min(max(own, row+1), c.height()-len(order)+rank)
		c.sub(p.area.X-c.area.X+head+2, row, names, 1).text(0, 0, o.Curves[k].Name, ink(k))
		if rank == 0 {
			p.set(head, own, '●', ink(k))
		}
	}
	p.labelX(foot, " steps")
}

// drawLanes shows each overlap as a row of bars, lit where it is the greatest.
func (o Overlaps) drawLanes(c, foot Canvas) {
	const leastSteps = 8
	names, count := o.nameWidth(c), len(o.Curves)
	o.Progress.PerSweep *= leastSteps
	p := plot{Canvas: c.sub(names+2, 0, c.width()-names-3, c.height()), x: o.Progress.timeAxis()}
	floor := 1.0
	for _, curve := range o.Curves {
		floor = min(floor, max(slices.Min(curve.Values), 0), 0.5)
	}
	rows, dots := c.height()/count, 4*c.height()/count
	for x := range p.width() {
		step := int(float64(x)*p.x.high/float64(max(p.width()-1, 1)) + 0.5)
		if step > o.Progress.Steps {
			break
		}
		at := max(sort.SearchInts(o.Steps, step+1)-1, 0)
		leader := o.leaderAt(at)
		for k, curve := range o.Curves {
			ink, share := Dim.style(), (curve.Values[at]-floor)/(1-floor)
			if k == leader {
				ink = style{fg: orange}
			}
			if rows > 0 {
				p.sub(0, k*rows, p.width(), rows).column(x, stepOf(share, 8*rows+1), func(int) style { return ink })
				continue
			}
			// Lanes that share a row of cells cannot differ in colour, so only the leader shows.
			for dot := 0; k == leader && dot < 2*stepOf(share, dots+1); dot++ {
				p.dot(2*x+dot%2, (k+1)*dots-1-dot/2, ink)
			}
		}
	}
	o.nameLanes(c.sub(1, 0, names, c.height()), rows, dots)
	p.labelX(foot, " steps")
}

func (o Overlaps) leaderAt(index int) int {
	leader := 0
	for k, curve := range o.Curves {
		if curve.Values[index] > o.Curves[leader].Values[index] {
			leader = k
		}
	}
	return leader
}

// nameLanes names the lanes, of so many rows or else dots each. The leader wins a row that lanes share.
func (o Overlaps) nameLanes(c Canvas, rows, dots int) {
	name := func(k int, s style) {
		y := (k*dots + dots/2) / 4
		if rows > 0 {
			y = (k+1)*rows - 1
		}
		c.sub(0, y, c.width(), 1).fill(' ', style{})
		c.text(0, y, o.Curves[k].Name, s)
	}
	for k := range slices.Backward(o.Curves) {
		name(k, Dim.style())
	}
	name(o.leaderAt(len(o.Steps)-1), style{fg: orange, bold: true})
}
