package fit

// This file has one step of the method of Lucas and Kanade (1981), which is a
// Gauss-Newton step on the weighted differences between a template and a scan.

// The unknowns of a step are the four margins, and the slope.
const unknowns = 5

// A linear is the function a + b·x + c·y of a place in the template, where x and y run from 0 to 1.
type linear [3]float64

func (l linear) dot(o linear) float64 {
	return float64(l[0]*o[0]) + float64(l[1]*o[1]) + float64(l[2]*o[2])
}

// rowSums add up a value along a row: alone, times x, and times x².
type rowSums struct{ plain, byX, byXX float32 }

func (s rowSums) plus(value, x float32) rowSums {
	byX := float32(value * x)
	return rowSums{s.plain + value, s.byX + byX, s.byXX + float32(byX*x)}
}

// sums add up a value over the template, times each product of two of 1, x and y.
type sums [3]linear

func (s *sums) addRow(row rowSums, y float64) {
	plain, byX := float64(row.plain), float64(row.byX)
	byY, byXY, byYY := float64(plain*y), float64(byX*y), float64(plain*y*y)
	for i, terms := range (sums{{plain, byX, byY}, {byX, float64(row.byXX), byXY}, {byY, byXY, byYY}}) {
		for j, term := range terms {
			s[i][j] += term
		}
	}
}

// times returns the sum of the value times two functions.
func (s *sums) times(a, b linear) float64 {
	return a.dot(linear{s[0].dot(b), s[1].dot(b), s[2].dot(b)})
}

// gradientSums are of the weighted products of the template's gradient (x, y) and the error e.
type gradientSums struct{ xx, xy, yy, xe, ye sums }

// sumGradients takes each gradient over two cells.
func (r *refiner) sumGradients(e Exposure) (g gradientSums) {
	side, gain, pitch := r.width, float32(e.Gain), 1/float32(r.width)
	for from, to := range r.innerRows {
		var xx, xy, yy, xe, ye rowSums
		beside, above, below := r.cells[from-1:to+1], r.cells[from-side:to-side], r.cells[from+side:to+side]
		seen, x := r.seen.cells[from:to], float32((float32(r.rim())+0.5)*pitch)
		for i, weight := range r.weights[from:to] {
			across, down := beside[i+2].minus(beside[i]), below[i].minus(above[i])
			weightedAcross, weightedDown := across.times(weight), down.times(weight)
			difference := beside[i+1].minus(seen[i].times(gain)).minus(e.offset)
			xx = xx.plus(weightedAcross.dot(across), x)
			xy = xy.plus(weightedAcross.dot(down), x)
			yy = yy.plus(weightedDown.dot(down), x)
			xe = xe.plus(weightedAcross.dot(difference), x)
			ye = ye.plus(weightedDown.dot(difference), x)
			x += pitch
		}
		y := (float64(from/side) + 0.5) / float64(side)
		g.xx.addRow(xx, y)
		g.xy.addRow(xy, y)
		g.yy.addRow(yy, y)
		g.xe.addRow(xe, y)
		g.ye.addRow(ye, y)
	}
	return g
}

// A motion is how far across and down one unknown moves each place of the template.
type motion struct{ across, down linear }

// motionsAt gives the motions of the unknowns at a placement, in units of two cells.
func (r *refiner) motionsAt(p Placement) [unknowns]motion {
	unit, width, height := float64(r.width)/2, 1-p.Left-p.Right, 1-p.Top-p.Bottom
	wide, high := unit/width, unit/height
	lean, rise := float64(wide*height/r.aspect), float64(high*width*r.aspect)
	return [unknowns]motion{
		{across: linear{wide, -wide, 0}},
		{down: linear{high, 0, -high}},
		{across: linear{0, -wide, 0}},
		{down: linear{0, 0, -high}},
		{across: linear{lean / 2, 0, -lean}, down: linear{-rise / 2, rise, 0}},
	}
}

// step returns the placement that best takes away the errors of a match, by the normal equations.
func (r *refiner) step(m Match) Placement {
	g, motions := r.sumGradients(m.Exposure), r.motionsAt(m.Placement)
	var equations [unknowns][unknowns + 1]float64
	for i, a := range motions {
		for j, b := range motions {
			equations[i][j] = g.xx.times(a.across, b.across) + g.xy.times(a.across, b.down) +
				g.xy.times(a.down, b.across) + g.yy.times(a.down, b.down)
		}
		equations[i][unknowns] = g.xe[0].dot(a.across) + g.ye[0].dot(a.down)
	}
	// The cells that are furthest out weigh least, so a plain step falls short.
	const stretch, longest = 1.5, 0.05
	p, changes := m.Placement, solve(equations)
	for i, unknown := range [unknowns]*float64{&p.Left, &p.Top, &p.Right, &p.Bottom, &p.Slope} {
		*unknown += within(float64(stretch*changes[i]), -longest, longest)
	}
	return p
}

// solve does Gauss-Jordan elimination. A little is added to the diagonal (Levenberg, 1944), so
// that an unknown on which nothing depends, such as the length of a stripe, stays as it is.
func solve(equations [unknowns][unknowns + 1]float64) (solution [unknowns]float64) {
	const damping = 0.002
	trace := 1.0
	for i := range equations {
		trace += equations[i][i]
	}
	for i := range equations {
		equations[i][i] += float64(damping * trace)
	}
	for i := range equations {
		for other := range equations {
			if other == i {
				continue
			}
			ratio := equations[other][i] / equations[i][i]
			for j, term := range equations[i] {
				equations[other][j] -= float64(ratio * term)
			}
		}
	}
	for i := range solution {
		solution[i] = equations[i][unknowns] / equations[i][i]
	}
	return solution
}
