package fit

import "example.com/hopnet/hopfield"

// A tone is a colour as its brightness y, and its blue and red differences u and v. All are in levels.
type tone struct{ y, u, v float32 }

// chromaWeight scales the colour differences, so that distances between tones are about those between colours.
const chromaWeight = 0.7

func toneOf(red, green, blue float32) tone {
	y := tone{0.299, 0.587, 0.114}.dot(tone{red, green, blue})
	return tone{y, float32(chromaWeight * (blue - y)), float32(chromaWeight * (red - y))}
}

// colour returns the red, green and blue of a tone.
func (t tone) colour() [hopfield.Channels]uint8 {
	green := t.dot(tone{1, -0.114 / 0.587 / chromaWeight, -0.299 / 0.587 / chromaWeight})
	red, blue := t.y+float32(t.v*(1/chromaWeight)), t.y+float32(t.u*(1/chromaWeight))
	return [hopfield.Channels]uint8{levelOf(red), levelOf(green), levelOf(blue)}
}

func levelOf(value float32) uint8 { return uint8(within(value+0.5, 0, hopfield.MaxLevel)) }

// Each product is converted before it is added, so that it rounds alike on every processor.

func (t tone) plus(o tone) tone  { return tone{t.y + o.y, t.u + o.u, t.v + o.v} }
func (t tone) minus(o tone) tone { return tone{t.y - o.y, t.u - o.u, t.v - o.v} }

func (t tone) times(k float32) tone {
	return tone{float32(k * t.y), float32(k * t.u), float32(k * t.v)}
}

func (t tone) dot(o tone) float32 { return float32(t.y*o.y) + float32(t.u*o.u) + float32(t.v*o.v) }

// A grid is the tones of a picture, row by row. All but those that are only read from are square.
type grid struct {
	width, height int
	cells         []tone
}

func newGrid(width, height int) grid { return grid{width, height, make([]tone, width*height)} }

// An overlap is the old pixels that a new one covers: so much of the first, and of each that follows.
type overlap struct {
	first  int
	shares []float32
}

func overlaps(newLength, oldLength int) []overlap {
	all, shares := make([]overlap, newLength), make([]float32, 0, newLength+oldLength)
	for k := range all {
		from, to := k*oldLength, (k+1)*oldLength // An old pixel is newLength long on this scale.
		start := len(shares)
		for old := from / newLength; old*newLength < to; old++ {
			covered := min(to, (old+1)*newLength) - max(from, old*newLength)
			shares = append(shares, float32(covered)/float32(oldLength))
		}
		all[k] = overlap{from / newLength, shares[start:]}
	}
	return all
}

// shrink scales a picture to a grid by the mean of each area. Without colour it takes only the brightness.
func shrink(p Picture, width, height int, inColour bool) grid {
	levels := p.Colours
	inColour = inColour && levels != nil
	if !inColour {
		levels = p.AllLevels()
	}
	g, columns, line := newGrid(width, height), overlaps(width, p.Width), make([]float32, len(levels)/p.Height)
	for y, rows := range overlaps(height, p.Height) {
		clear(line)
		for r, share := range rows.shares {
			for i, level := range levels[(rows.first+r)*len(line):][:len(line)] {
				line[i] += float32(share * float32(level))
			}
		}
		for x, column := range columns {
			if inColour {
				g.cells[y*width+x] = column.meanColour(line)
			} else {
				g.cells[y*width+x] = column.meanGrey(line)
			}
		}
	}
	return g
}

func (o overlap) meanGrey(line []float32) (mean tone) {
	for i, share := range o.shares {
		mean.y += float32(share * line[o.first+i])
	}
	return mean
}

func (o overlap) meanColour(line []float32) tone {
	var red, green, blue float32
	for i, share := range o.shares {
		pixel := line[hopfield.Channels*(o.first+i):][:hopfield.Channels]
		red, green, blue = red+float32(share*pixel[0]), green+float32(share*pixel[1]), blue+float32(share*pixel[2])
	}
	return toneOf(red, green, blue)
}

// halved returns the grid with one cell for every four. Its side must be even.
func (g grid) halved() grid {
	half := newGrid(g.width/2, g.height/2)
	for i := range half.cells {
		upper := g.cells[2*(i/half.width*g.width+i%half.width):]
		lower := upper[g.width:]
		half.cells[i] = upper[0].plus(upper[1]).plus(lower[0]).plus(lower[1]).times(0.25)
	}
	return half
}

// blurred returns the grid under a binomial filter of three by three.
func (g grid) blurred() grid {
	for range 2 { // Each pass blurs the rows, and makes them columns.
		next := newGrid(g.height, g.width)
		for y := range g.height {
			row := g.cells[y*g.width:][:g.width]
			for x, middle := range row {
				sides := row[max(x-1, 0)].plus(row[min(x+1, g.width-1)])
				next.cells[x*g.height+y] = sides.times(0.25).plus(middle.times(0.5))
			}
		}
		g = next
	}
	return g
}

// turned returns the grid after so many quarter turns, clockwise.
func (g grid) turned(turns int) grid {
	for range turns {
		next := newGrid(g.height, g.width)
		for y := range g.height {
			for x, cell := range g.cells[y*g.width:][:g.width] {
				next.cells[x*g.height+g.height-1-y] = cell
			}
		}
		g = next
	}
	return g
}

// read fills the grid with the part of another that is in a frame.
func (g grid) read(from grid, f frame) {
	for y := range g.height {
		first, step := f.row(y, g.width, g.height)
		from.readAlong(g.cells[y*g.width:][:g.width], first, step)
	}
}

// readAlong fills a row by bilinear interpolation, from a point on and a step at a time.
// Beyond its edges the grid carries on as it is there.
func (g grid) readAlong(row []tone, first, step Point) {
	width, height := float64(g.width), float64(g.height)
	x, y := float32(float64(first.X*width)-0.5), float32(float64(first.Y*height)-0.5)
	stepX, stepY := float32(step.X*width), float32(step.Y*height)
	const short = 0.9999 // so that a cell always has one to its right, and one below
	lastX, lastY := float32((width-1)*short), float32((height-1)*short)
	for i := range row {
		inX, inY := within(x, 0, lastX), within(y, 0, lastY)
		left, top := int(inX), int(inY)
		across, down := inX-float32(left), inY-float32(top)
		cells := g.cells[top*g.width+left:][:g.width+2]
		upper := cells[0].plus(cells[1].minus(cells[0]).times(across))
		lower := cells[g.width].plus(cells[g.width+1].minus(cells[g.width]).times(across))
		row[i] = upper.plus(lower.minus(upper).times(down))
		x, y = x+stepX, y+stepY
	}
}

// within is quicker than min and max, which must allow for NaN.
func within[F float32 | float64](value, low, high F) F {
	switch {
	case value < low:
		return low
	case value > high:
		return high
	}
	return value
}
