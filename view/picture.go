package view

import "math"

// A Picture is a grid of nodes. It is drawn as large as fits: in blocks, half
// blocks or braille, or else reduced.
type Picture struct {
	Width, Height int
	On            func(node int) bool
	// Wrong, if not nil, picks out the nodes to tint.
	Wrong func(node int) bool
	Marks []Mark
}

// A Mark points at one node: the cursor, or else the node being updated.
type Mark struct {
	Node     int
	IsCursor bool
}

func (m Mark) look() (glyphs string, tint colour) {
	if m.IsCursor {
		return "[]", nodeCursor
	}
	return "<>", nodeVisited
}

// A fitting is a way to draw a grid, and the cells that it takes.
type fitting struct {
	// scale is the columns a node: even for blocks, 1 for half blocks, or one of the two below.
	scale         int
	width, height int
}

const (
	inBraille = 0
	reduced   = -1
)

func fit(gridWidth, gridHeight, columns, rows int) fitting {
	const largest = 10
	switch scale := min(columns/gridWidth, 2*rows/gridHeight, largest); {
	case scale >= 1:
		scale = max(scale&^1, 1)
		return fitting{scale, gridWidth * scale, (gridHeight*scale + 1) / 2}
	case gridWidth <= 2*columns && gridHeight <= 4*rows:
		return fitting{inBraille, (gridWidth + 1) / 2, (gridHeight + 3) / 4}
	}
	shrink := math.Min(float64(columns)/float64(gridWidth), float64(2*rows)/float64(gridHeight))
	return fitting{reduced, max(int(float64(gridWidth)*shrink), 1), max(int(float64(gridHeight)*shrink/2), 1)}
}

// Draw implements [Drawer].
func (p Picture) Draw(c Canvas) {
	f := fit(p.Width, p.Height, c.width(), c.height())
	c = c.centred(f.width, f.height)
	switch f.scale {
	case reduced:
		p.drawReduced(c)
	case inBraille:
		p.drawBraille(c)
	case 1:
		p.drawHalves(c)
	default:
		p.drawBlocks(c, f.scale)
		return
	}
	for _, m := range p.Marks {
		if f.scale < 1 || !c.theme.HasColour() {
			glyphs, tint := m.look()
			c.set(m.Node%p.Width*f.width/p.Width, m.Node/p.Width*f.height/p.Height, rune(glyphs[0]), style{black, tint, true})
		}
	}
}

func (p Picture) isWrong(node int) bool { return p.Wrong != nil && p.Wrong(node) }

func (p Picture) drawBlocks(c Canvas, scale int) {
	pitch := scale
	if scale >= 8 { // A few large nodes are easier to count with gaps between them.
		scale, c = scale-2, c.sub(1, 0, c.width(), c.height())
	}
	block := func(node int) Canvas { return c.sub(node%p.Width*pitch, node/p.Width*pitch/2, scale, scale/2) }
	for node := range p.Width * p.Height {
		b := block(node)
		switch on, wrong := p.On(node), p.isWrong(node); {
		case on && wrong:
			b.fill('▒', style{fg: nodeWrongOn, bg: nodeWrongOn})
		case on:
			b.fill('█', style{fg: nodeOn, bg: nodeOn})
		case wrong:
			b.fill(' ', style{bg: nodeWrongOff})
			b.set(scale/2, scale/4, '×', style{fg: nodeWrongOn, bg: nodeWrongOff})
		default:
			b.fill(' ', style{fg: nodeDot, bg: nodeOff})
			b.set(scale/2, scale/4, '·', style{fg: nodeDot, bg: nodeOff})
		}
	}
	for _, m := range p.Marks {
		glyphs, tint := m.look()
		b, s := block(m.Node), style{tint, nodeOff, true}
		if p.On(m.Node) {
			if s = (style{black, tint, true}); !c.theme.HasColour() && scale == 2 {
				glyphs = glyphs[:1] + "#"
			}
		}
		if c.theme.HasColour() {
			b.fill(' ', s)
		}
		b.sub(0, 0, 1, scale).fill(rune(glyphs[0]), s)
		b.sub(scale-1, 0, 1, scale).fill(rune(glyphs[1]), s)
	}
}

// shade is a node's colour where it is too small for a glyph.
func (p Picture) shade(node int) colour {
	on := p.On(node)
	for _, m := range p.Marks {
		switch _, tint := m.look(); {
		case m.Node != node:
		case m.IsCursor && !on:
			return blue
		default:
			return tint
		}
	}
	switch wrong := p.isWrong(node); {
	case on && wrong:
		return nodeWrongOn
	case on:
		return nodeOn
	case wrong:
		return nodeWrongOff
	}
	return nodeOff
}

func (p Picture) drawHalves(c Canvas) {
	for y := range c.height() {
		for x := range c.width() {
			upper := 2*y*p.Width + x
			upperOn, lowerOn, upperShade, lowerShade := p.On(upper), false, p.shade(upper), colour(0)
			if 2*y+1 < p.Height {
				lowerOn, lowerShade = p.On(upper+p.Width), p.shade(upper+p.Width)
			}
			// The glyph shows what is on, so that the picture survives being copied as text.
			switch plain := !c.theme.HasColour() || upperShade == lowerShade; {
			case !c.theme.HasColour() && (p.isWrong(upper) || 2*y+1 < p.Height && p.isWrong(upper+p.Width)):
				c.set(x, y, '▒', style{})
			case plain && upperOn && lowerOn:
				c.set(x, y, '█', style{fg: upperShade, bg: upperShade})
			case plain && !upperOn && !lowerOn:
				c.set(x, y, ' ', style{bg: upperShade})
			case lowerOn && !upperOn:
				c.set(x, y, '▄', style{fg: lowerShade, bg: upperShade})
			default:
				c.halves(x, y, upperShade, lowerShade)
			}
		}
	}
}

func (p Picture) drawBraille(c Canvas) {
	c.fill(' ', style{bg: nodeOff})
	for node := range p.Width * p.Height {
		if p.On(node) {
			c.dot(node%p.Width, node/p.Width, style{fg: nodeOn, bg: nodeOff})
		}
	}
	for node := range p.Width * p.Height {
		if at := c.at(node%p.Width/2, node/p.Width/4); at != nil && p.isWrong(node) {
			at.style.bg = nodeWrongOff
		}
	}
}

// drawReduced shows the share of nodes that are on: as greys, or without colour as dots where it is over half.
func (p Picture) drawReduced(c Canvas) {
	share := func(x, y, across, down int) float64 {
		return blockMean(p.Width, p.Height, x, y, across, down, func(node int) float64 {
			if p.On(node) {
				return 1
			}
			return 0
		})
	}
	w, h := c.width(), c.height()
	if c.theme.HasColour() {
		greyAt := func(x, y int) colour { return nodeOff + colour(share(x, y, w, 2*h)*float64(nodeOn-nodeOff)+0.5) }
		for i := range w * h {
			c.halves(i%w, i/w, greyAt(i%w, i/w*2), greyAt(i%w, i/w*2+1))
		}
		return
	}
	for i := range 8 * w * h {
		if x, y := i%(2*w), i/(2*w); share(x, y, 2*w, 4*h) >= 0.5 {
			c.dot(x, y, style{})
		}
	}
}

// blockMean averages block x, y of a grid that is cut into across by down. It looks at no more than 6 by 6 values.
func blockMean(width, height, x, y, across, down int, value func(index int) float64) float64 {
	left, top := x*width/across, y*height/down
	right, bottom := max((x+1)*width/across, left+1), max((y+1)*height/down, top+1)
	sum, count := 0.0, 0.0
	for row := top; row < bottom; row += (bottom-top)/6 + 1 {
		for column := left; column < right; column += (right-left)/6 + 1 {
			sum, count = sum+value(row*width+column), count+1
		}
	}
	return sum / count
}

// around crops the picture to the nodes about one that can be told apart on a canvas.
func (p Picture) around(node int, c Canvas) Picture {
	if scale := fit(p.Width, p.Height, c.width(), c.height()).scale; scale > 1 || scale == 1 && c.theme.HasColour() || c.width() < 2 || c.height() < 1 {
		return p
	}
	width, height := min(p.Width, c.width()/2), min(p.Height, c.height())
	left, top := firstShown(node%p.Width, p.Width, width), firstShown(node/p.Width, p.Height, height)
	whole := func(i int) int { return (top+i/width)*p.Width + left + i%width }
	return Picture{
		width, height, func(i int) bool { return p.On(whole(i)) }, func(i int) bool { return p.isWrong(whole(i)) },
		[]Mark{{(node/p.Width-top)*width + node%p.Width - left, true}},
	}
}
