package fit

import "math"

// This file measures how well a placement fits, and improves it.

// A template is a stored picture on one grid, blurred, with the scales on which errors are judged.
type template struct {
	grid
	// tolerance is the squared error at which a cell's weight falls to a half.
	tolerance float32
	// blankLoss is the loss of a scan that shows only the picture's ground.
	blankLoss float32
}

func newTemplate(sharp grid) template {
	r := refiner{template: template{grid: sharp.blurred()}, seen: newGrid(sharp.width, sharp.height)}
	r.weights = make([]float32, len(r.cells))
	r.resetWeights()
	ground, _ := r.moments(r.grid)
	// The contrast is that of the ink, however little of it there is: the mean square, weighted by itself.
	var squares, fourths float32
	for from, to := range r.innerRows {
		for _, cell := range r.cells[from:to] {
			square := cell.minus(ground).dot(cell.minus(ground))
			squares, fourths = squares+square, fourths+float32(square*square)
		}
	}
	contrast, saturation := fourths/(squares+1), ground.dot(tone{0, ground.u, ground.v})
	const shareOfContrast, shareOfSaturation, noise = 0.06, 0.02, 40
	r.tolerance = float32(shareOfContrast*contrast) + float32(shareOfSaturation*saturation) + noise
	for range 3 { // The ground is the tone that most cells agree with, which a few steps from the mean find.
		for i := range r.seen.cells {
			r.seen.cells[i] = ground
		}
		r.blankLoss = r.weigh(Exposure{Gain: 1})
		ground, _ = r.moments(r.grid)
	}
	// A picture of one tone is itself blank, and needs some other scale for its misfits.
	const leastLoss, lossIfFlat = 0.02, 0.3
	r.blankLoss += leastLoss + lossIfFlat*noise/(contrast+noise)
	return r.template
}

// rim is the cells on each side of a grid that are left out, as they may show the ground.
func (g grid) rim() int { return g.width / coarseSide }

// innerRows yields where each row starts and ends among the cells, without the rim.
func (g grid) innerRows(yield func(from, to int) bool) {
	for y := g.rim(); y < g.height-g.rim(); y++ {
		if !yield(y*g.width+g.rim(), (y+1)*g.width-g.rim()) {
			return
		}
	}
}

// An Exposure gives a scan the tones of a picture: each is multiplied by the gain, and then has an offset added.
type Exposure struct {
	Gain   float64
	offset tone
}

// Offset is what is added to the brightness, from −1 to 1.
func (e Exposure) Offset() float64 { return float64(e.offset.y) / 255 }

func (e Exposure) applyTo(t tone) tone { return t.times(float32(e.Gain)).plus(e.offset) }

// A refiner holds one template, turned as it lies in a scan, and the working storage for placing it.
type refiner struct {
	template
	// aspect is the scan's width over its height.
	aspect float64
	// seen is the scan under the placement, and weights tell how well each of its cells agrees, from 0 to 1.
	seen    grid
	weights []float32
}

func newRefiner(aspect float64) refiner {
	return refiner{aspect: aspect, seen: newGrid(fineSide, fineSide), weights: make([]float32, fineSide*fineSide)}
}

func (r *refiner) resetWeights() {
	for i := range r.cells {
		r.weights[i] = 1
	}
}

// refine takes up to so many steps from a match's placement, and returns the best that it met.
func (r *refiner) refine(m Match, scan grid, t template, steps int) Match {
	r.template, r.seen.width, r.seen.height = t, t.width, t.height
	r.grid = t.turned(m.Turns)
	best := Match{Misfit: math.Inf(1)}
	for step := 0; ; step++ {
		r.seen.read(scan, m.unturned(r.aspect))
		if m.Gain == 0 { // It has had no exposure yet.
			r.resetWeights()
			m.Exposure = r.expose()
		}
		if step == 0 {
			r.weigh(m.Exposure)
		}
		m.Exposure = r.expose()
		m.Misfit = float64(r.weigh(m.Exposure) / r.blankLoss)
		hasStalled := m.Misfit > 0.985*best.Misfit
		if m.Misfit < best.Misfit {
			best = m
		}
		if step == steps || hasStalled {
			break
		}
		m.Placement = r.step(m).limited()
	}
	if best.Turns != 0 { // Of a 6 and a 9 that fit alike, the one that is upright wins.
		const factor, handicap = 1.15, 0.01
		best.Misfit = float64(factor*best.Misfit) + handicap
	}
	return best
}

// trim widens each margin for as long as that helps. A picture's own gradients cannot show where a flat colour ends.
func (r *refiner) trim(m Match, scan grid, t template) Match {
	const stride, progress = 0.03, 0.97
	for side := range m.margins() {
		for {
			narrower := m
			*narrower.margins()[side] += stride
			narrower.Placement = narrower.limited()
			narrower = r.refine(narrower, scan, t, 0)
			if narrower.Misfit >= progress*m.Misfit {
				break
			}
			m = narrower
		}
	}
	return m
}

// moments returns the weighted mean of a grid's cells, and their mean square about the grey of that brightness.
func (r *refiner) moments(g grid) (mean tone, contrast float32) {
	var total, squares float32
	for from, to := range r.innerRows {
		weights := r.weights[from:to]
		for x, cell := range g.cells[from:to] {
			weighted := cell.times(weights[x])
			mean, squares, total = mean.plus(weighted), squares+weighted.dot(cell), total+weights[x]
		}
	}
	mean = mean.times(1 / total)
	return mean, max(squares/total-float32(mean.y*mean.y), 0)
}

// expose returns the exposure that gives what is seen the mean and the contrast of the template.
func (r *refiner) expose() Exposure {
	// A contrast that is no more than noise says nothing of the gain. A
	// scanner's tint is allowed for, but no more, as pictures may differ only in colour.
	const noise, tint = 4, 10
	const leastGain = 0.3 // Any scan would fit a flat picture, once it was flattened too.
	seen, seenContrast := r.moments(r.seen)
	wanted, wantedContrast := r.moments(r.grid)
	gain := max(math.Sqrt(float64((wantedContrast+noise)/(seenContrast+noise))), leastGain)
	offset := wanted.minus(seen.times(float32(gain)))
	return Exposure{gain, tone{offset.y, within(offset.u, -tint, tint), within(offset.v, -tint, tint)}}
}

// weigh sets the weights by the errors under an exposure, and returns the mean loss, from 0 to 1. A small error
// costs next to nothing, and a large one no more than 1. A cell that is too dark counts for less, as a postmark is.
func (r *refiner) weigh(e Exposure) float32 {
	const costOfInk = 0.35
	gain, tolerance := float32(e.Gain), r.tolerance
	var total float32
	for from, to := range r.innerRows {
		wanted, weights := r.cells[from:to], r.weights[from:to]
		for x, seen := range r.seen.cells[from:to] {
			difference := wanted[x].minus(seen.times(gain)).minus(e.offset)
			weight := tolerance / (tolerance + difference.dot(difference))
			loss := float32((1 - weight) * (1 - weight))
			if difference.y > 0 {
				weight, loss = weight*weight, float32(costOfInk*loss)
			}
			weights[x], total = weight, total+loss
		}
	}
	inner := r.width - 2*r.rim()
	return total / float32(inner*inner)
}
