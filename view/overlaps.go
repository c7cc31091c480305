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
	overlaps := axis{low: 0, high: 1, step: 0.5}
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
		point := func(i int) Point { return Point{X: float64(o.Steps[i]), Y: o.Curves[k].Values[i]} }
		for i := range o.Curves[k].Values {
			p.join(point(max(i-1, 0)), point(i), ink(k), false)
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
	p.labelSteps(foot)
}

// drawLanes shows each overlap as a row of bars, lit where it is the greatest. Without
// a row for each, it shows only which is the greatest, on an axis from the first to the last.
func (o Overlaps) drawLanes(c, foot Canvas) {
	const leastSteps = 8
	names, count := o.nameWidth(c), len(o.Curves)
	o.Progress.PerSweep *= leastSteps
	p := plot{Canvas: c.sub(names+2, 0, c.width()-names-3, c.height()), x: o.Progress.timeAxis()}
	floor := 0.5
	for _, curve := range o.Curves {
		floor = min(floor, max(slices.Min(curve.Values), 0))
	}
	rows, head := c.height()/count, 0
	for ; head < p.width(); head++ {
		step := int(float64(head)*p.x.high/float64(max(p.width()-1, 1)) + 0.5)
		if step > o.Progress.Steps {
			break
		}
		at := max(sort.SearchInts(o.Steps, step+1)-1, 0)
		if rows > 0 {
			o.drawBars(p.sub(head, 0, 1, rows*count), at, floor)
		} else {
			o.drawStair(p.sub(head, 0, 1, p.height()), at)
		}
	}
	if margin := c.sub(1, 0, names, c.height()); rows > 0 {
		leader := o.leaderAt(len(o.Steps) - 1)
		for k, curve := range o.Curves {
			margin.text(0, (k+1)*rows-1, curve.Name, laneStyle(k == leader))
		}
	} else {
		margin.text(0, 0, o.Curves[0].Name, Dim.style())
		margin.text(0, c.height()-1, o.Curves[count-1].Name, Dim.style())
		o.nameStair(p.Canvas, head)
	}
	p.labelSteps(foot)
}

var leaderStyle = style{fg: orange, bold: true}

func laneStyle(leads bool) style {
	if leads {
		return leaderStyle
	}
	return Dim.style()
}

// drawBars fills a column with the overlaps at one index, each measured from a floor.
func (o Overlaps) drawBars(c Canvas, at int, floor float64) {
	rows, leader := c.height()/len(o.Curves), o.leaderAt(at)
	for k, curve := range o.Curves {
		ink := laneStyle(k == leader)
		eighths := stepOf((curve.Values[at]-floor)/(1-floor), 8*rows+1)
		c.sub(0, k*rows, 1, rows).column(0, eighths, func(int) style { return ink })
	}
}

// drawStair marks, in a column, the place in the order of the greatest overlap at one index.
func (o Overlaps) drawStair(c Canvas, at int) {
	leader, dots := o.leaderAt(at), 4*c.height()
	top := leader * dots / len(o.Curves)
	for y := top; y < max((leader+1)*dots/len(o.Curves), top+1); y++ {
		c.dot(0, y, leaderStyle)
		c.dot(1, y, leaderStyle)
	}
}

// nameStair says which pattern is nearest now: at the head of the stair if there is room, else in a free corner.
func (o Overlaps) nameStair(c Canvas, head int) {
	leader := o.leaderAt(len(o.Steps) - 1)
	text := o.Curves[leader].Name + " " + overlapText(o.Curves[leader].now())
	text = longestThatFits([]string{"nearest: " + text, text}, c.width()-head-1)
	if head+1+widthOf(text) <= c.width() {
		c.text(head+1, leader*c.height()/len(o.Curves), text, leaderStyle)
		return
	}
	row := 0
	if leader < len(o.Curves)/2 {
		row = c.height() - 1
	}
	c.labelFree(row, " now: "+o.Curves[leader].Name, leaderStyle)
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
