package view

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Tick is a label at a place on an axis.
type Tick struct {
	At    float64
	Label string
}

// An axis is a range with ticks, which are at the multiples of its step.
type axis struct{ low, high, step float64 }

// newAxis covers a range with about so many round ticks, and begins and ends on one.
func newAxis(low, high float64, ticks int) axis {
	if high-low <= 1e-9*math.Abs(high) {
		margin := max(math.Abs(high)/10, 1)
		low, high = low-margin, high+margin
	}
	rough := (high - low) / float64(max(ticks, 1))
	unit := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * unit
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*unit >= rough*(1-1e-9) {
			step = multiple * unit
		}
	}
	return axis{math.Floor(low/step+1e-9) * step, math.Ceil(high/step-1e-9) * step, step}
}

// fittedAxis is [newAxis], but it stops at the end of the range where the next tick is far beyond.
func fittedAxis(low, high float64, ticks int) axis {
	a := newAxis(low, high, ticks)
	if slack := (high - low) / 10; slack > 0 {
		if a.low < low-slack {
			a.low = low
		}
		if a.high > high+slack {
			a.high = high
		}
	}
	return a
}

// snugAxis keeps to a range, so as to waste none of a few rows. It has at least two round ticks.
func snugAxis(low, high float64, rows int) axis {
	a := newAxis(low, high, 1)
	if high-low > 1e-9*math.Abs(high) {
		a.low, a.high = low, high
	}
	for ticks := max(rows/3, 2); ; ticks++ {
		a.step = newAxis(a.low, a.high, ticks).step
		if len(a.ticks()) >= 2 || math.IsNaN(a.step) {
			return a
		}
	}
}

func (a axis) ticks() []Tick {
	const slack = 1e-6
	var ticks []Tick
	for multiple := math.Ceil(a.low/a.step - slack); multiple <= a.high/a.step+slack; multiple++ {
		ticks = append(ticks, Tick{multiple * a.step, a.label(multiple * a.step)})
	}
	return ticks
}

// label writes a tick with the digits that the step needs. All those of an axis take one form.
func (a axis) label(value float64) string {
	unit, suffix := 1.0, ""
	switch size := max(-a.low, a.high); {
	case math.Abs(value) < a.step/2:
		return "0"
	case size >= 1e12:
		return scientific(value)
	case size >= 1e9:
		unit, suffix = 1e9, "G"
	case size >= 1e6:
		unit, suffix = 1e6, "M"
	case size >= 1e5:
		unit, suffix = 1e3, "k"
	}
	decimals := max(int(math.Ceil(-math.Log10(a.step/unit)-1e-9)), 0)
	return strconv.FormatFloat(value/unit, 'f', decimals, 64) + suffix
}

// place maps a value to one of so many positions.
func (a axis) place(value float64, positions int) int {
	return int(math.Round(min(max((value-a.low)/(a.high-a.low), 0), 1) * float64(positions-1)))
}

// A plot is an area of braille dots between two axes.
type plot struct {
	Canvas
	x, y axis
}

// newPlot draws the y axis at the left of a canvas, and returns the rest.
func newPlot(c Canvas, x, y axis) plot {
	ticks, margin := y.ticks(), 0
	for _, tick := range ticks {
		margin = max(margin, len(tick.Label)+1)
	}
	p := plot{c.sub(margin+1, 0, c.width()-margin-2, c.height()), x, y}
	c.sub(margin, 0, 1, c.height()).fill('│', Dim.style())
	taken := -1
	for _, tick := range ticks {
		if row := p.dotY(tick.At) / 4; row != taken {
			c.right(margin, row, tick.Label, Dim.style())
			c.set(margin, row, '┤', Dim.style())
			taken = row
		}
	}
	return p
}

func (p plot) dotX(x float64) int { return p.x.place(x, 2*p.width()) }

func (p plot) dotY(y float64) int { return 4*p.height() - 1 - p.y.place(y, 4*p.height()) }

// join draws a straight line. With gaps set, it is dotted.
func (p plot) join(a, b Point, s style, gaps bool) {
	x, y := p.dotX(a.X), p.dotY(a.Y)
	dx, dy := float64(p.dotX(b.X)-x), float64(p.dotY(b.Y)-y)
	steps := max(math.Abs(dx), math.Abs(dy), 1)
	for i := 0.0; i <= steps; i++ {
		atX, atY := x+int(math.Round(dx*i/steps)), y+int(math.Round(dy*i/steps))
		along := atX
		if math.Abs(dy) > math.Abs(dx) {
			along = atY
		}
		if !gaps || along%2 == 0 {
			p.dot(atX, atY, s)
		}
	}
}

// labelSteps writes the x ticks on a row that is as wide as the plot's canvas, after their unit if that has room.
func (p plot) labelSteps(row Canvas) {
	const unit = " step "
	offset, free := p.area.X-row.area.X, 0
	if offset > len(unit) {
		row.text(offset-len(unit)-1, 0, unit, Dim.style())
	}
	for _, tick := range p.x.ticks() {
		label := " " + tick.Label + " "
		if x := min(offset+p.dotX(tick.At)/2-len(label)/2, row.width()-len(label)); x >= free {
			free = row.text(x, 0, label, Dim.style())
		}
	}
}

// Ticks returns about so many round values within a range.
func Ticks(low, high float64, count int) []Tick {
	a := newAxis(low, high, count)
	slack := a.step / 1e6
	return slices.DeleteFunc(a.ticks(), func(t Tick) bool { return t.At < low-slack || t.At > high+slack })
}

// RoundestOf picks evenly spaced ticks, at least a stride apart and less than
// twice that. Of the ways to do so it takes the one with the fewest digits, as 0.1 has beside 0.13.
func RoundestOf(ticks []Tick, leastStride int) (first, stride int) {
	fewest := math.Inf(1)
	stride = leastStride
	for apart := leastStride; apart < 2*leastStride; apart++ {
		for from := range min(apart, len(ticks)-apart) {
			digits, count := 0.0, 0.0
			for i := from; i < len(ticks); i += apart {
				digits, count = digits+float64(len(strings.Trim(ticks[i].Label, "0.%"))), count+1
			}
			if digits/count < fewest {
				fewest, first, stride = digits/count, from, apart
			}
		}
	}
	return first, stride
}

// NameTicks puts names at 0, 1, 2 and so on.
func NameTicks(names []string) []Tick {
	ticks := make([]Tick, len(names))
	for i, name := range names {
		ticks[i] = Tick{float64(i), name}
	}
	return ticks
}
