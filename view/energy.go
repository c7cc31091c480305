package view

import "fmt"

// RunProgress says how far a run has come.
type RunProgress struct {
	Steps, PerSweep int
	Sweeps, Flips   int
	Energy          float64
}

// frame heads a view of the Energy panel with as much of the progress as fits.
func (p RunProgress) frame(title string, width int, focused bool) frame {
	steps := fmt.Sprintf("step %d", p.Steps)
	counts := fmt.Sprintf("%s  sweep %d  flips %d", steps, p.Sweeps, p.Flips)
	return frame{title: title, note: longestThatFits([]string{counts, steps}, width-len(title)-8), focused: focused}
}

// timeAxis doubles when it is full, so that a curve grows in place and little is redrawn.
func (p RunProgress) timeAxis() axis {
	span := max(p.PerSweep, 4)
	for span < p.Steps {
		span *= 2
	}
	return newAxis(0, float64(span), min(span, 6))
}

// Energy is the view of the Energy panel that graphs a run's energy against time.
type Energy struct {
	Progress RunProgress
	// At gives the energy after a step, up to the present one. It is nil while there is no run.
	At func(step int) float64
	// Reference is the energy of the pattern called ReferenceName.
	Reference     float64
	ReferenceName string
	// Caveat says why the energy may rise, if it may.
	Caveat string
	// Temperature, if not nil, gives that of a step. It falls, and is drawn on a scale of its own.
	Temperature func(step int) float64
	// Unscaled counts the first steps, whose energies are too far from the rest to share their scale.
	Unscaled int
}

func (e Energy) drawIn(c Canvas, focused bool) {
	if e.At == nil {
		c.framed(frame{title: "Energy", note: "step 0", focused: focused})
		return
	}
	progress := e.Progress
	inner := c.framed(progress.frame("Energy "+Number(progress.Energy), c.width(), focused))
	time := progress.timeAxis()
	points := e.curve(int(time.high), 2*inner.width())
	low, high := e.Reference, e.Reference
	for _, point := range points {
		if point.X >= float64(e.Unscaled) || progress.Steps < 2*e.Unscaled {
			low, high = min(low, point.Y), max(high, point.Y)
		}
	}
	p := newPlot(inner, time, snugAxis(low, high, inner.height()))
	row := p.dotY(e.Reference) / 4
	p.sub(0, row, p.width(), 1).fill('╌', style{fg: green})
	if e.Temperature != nil {
		e.drawTemperature(p, points)
	}
	for i, point := range points {
		if point.Y <= high {
			p.join(points[max(i-1, 0)], point, style{fg: blue, bold: true}, false)
		}
	}
	p.set(p.dotX(float64(progress.Steps))/2, p.dotY(progress.Energy)/4, '●', Warn.style())
	p.labelFree(row, fmt.Sprintf(" %.12s %s ", e.ReferenceName, Number(e.Reference)), style{fg: green})
	if e.Temperature != nil {
		p.labelFree(0, fmt.Sprintf(" temperature %.3g ", e.Temperature(progress.Steps)), Warn.style())
	} else if e.Caveat != "" {
		p.labelFree(0, " "+e.Caveat+" ", Warn.style())
	}
	p.labelSteps(c.footRow())
}

// drawTemperature draws a dotted line from the first temperature, at the top, toward 0 at the bottom.
func (e Energy) drawTemperature(p plot, steps []Point) {
	p.y = axis{high: e.Temperature(0)}
	for _, step := range steps {
		if x := p.dotX(step.X); x%2 == 0 {
			p.dot(x, p.dotY(e.Temperature(int(step.X))), Warn.style())
		}
	}
}

// curve samples the energy so far, at about so many points to the whole span of steps.
func (e Energy) curve(span, samples int) []Point {
	samples = max(min(span, samples), 1)
	var points []Point
	for i := 0; ; i++ {
		step := min(i*span/samples, e.Progress.Steps)
		points = append(points, Point{X: float64(step), Y: e.At(step)})
		if step == e.Progress.Steps {
			return points
		}
	}
}

// labelFree writes at whichever end of a row hides nothing, the right if both do or neither does.
func (c Canvas) labelFree(row int, text string, s style) {
	const left = 2
	x := max(c.width()-widthOf(text), 0)
	if !c.isFree(x, row, widthOf(text), isGuide) && c.isFree(left, row, widthOf(text), isGuide) {
		x = left
	}
	c.text(x, row, text, s)
}
