package view

// A Picture is a grid of nodes. It is drawn as large as fits: in blocks, half blocks or braille, or else reduced.
type Picture struct {
	Width, Height int
	// On is needed unless there is a Level.
	On func(node int) bool
	// Level, if not nil, makes it a grey picture. Levels run from 0, which is dark, to 1.
	Level func(node int) float64
	// Colour, if not nil, gives a grey picture its red, green and blue where the terminal can show them.
	Colour func(node int) [3]uint8
	// ShownAs, if not zero, is the size to which a grey picture is stretched.
	ShownAs Size
	// Outline, if not nil, has the corners of a line to draw over a picture, as shares of its width and height.
	Outline []Point
	// Unknown, if not nil, picks out the nodes that have no value yet.
	Unknown func(node int) bool
	// Wrong, if not nil, picks out the nodes to cross or tint. A grey picture is left as it is.
	Wrong func(node int) bool
	Marks []Mark
	// IsGridded keeps a dot in each node that is off and a cross in each that is wrong, as a guide for drawing.
	IsGridded bool
}

// A Size is that of a picture, in nodes.
type Size struct{ Width, Height int }

// A Mark points at one node: the cursor, or else the node being updated.
type Mark struct {
	Node     int
	IsCursor bool
}

func (m Mark) look() (left, right rune, tint colour) {
	if m.IsCursor {
		return '[', ']', nodeCursor
	}
	return '<', '>', nodeVisited
}

// A fitting is a way to draw a grid, and the cells that it takes.
type fitting struct {
	// scale is the columns a node: even for blocks, or one of the three below.
	scale         int
	width, height int
}

const (
	inHalves  = 1
	inBraille = 0
	reduced   = -1
)

// enclosing returns the cells that hold either of two fittings.
func (f fitting) enclosing(other fitting) fitting {
	return fitting{other.scale, max(f.width, other.width), max(f.height, other.height)}
}

// fit finds the largest way to draw the grid in an area. Braille has no greys, so a grey grid is reduced instead.
func (g Grid) fit(columns, rows int) fitting {
	const largest = 10
	scale := min(columns/g.Width, 2*rows/g.Height, largest)
	switch {
	case scale >= inHalves:
		scale = max(scale&^1, inHalves)
		return fitting{scale, g.Width * scale, (g.Height*scale + 1) / 2}
	case !g.HasGreys && g.Width <= 2*columns && g.Height <= 4*rows:
		return fitting{inBraille, (g.Width + 1) / 2, (g.Height + 3) / 4}
	}
	shrink := min(float64(columns)/float64(g.Width), float64(2*rows)/float64(g.Height))
	return fitting{reduced, max(int(float64(g.Width)*shrink), 1), max(int(float64(g.Height)*shrink/2), 1)}
}

func (p Picture) fit(columns, rows int) fitting {
	size := p.shownSize()
	return Grid{size.Width, size.Height, p.isGrey()}.fit(columns, rows)
}

func (p *Picture) shownSize() Size {
	if p.isGrey() && p.ShownAs != (Size{}) {
		return p.ShownAs
	}
	return Size{p.Width, p.Height}
}

// stretched returns the picture at the size in which it is shown.
func (p Picture) stretched() Picture {
	size := p.shownSize()
	if size == (Size{p.Width, p.Height}) {
		return p
	}
	shown := p.part(size, func(i int) int {
		return i/size.Width*p.Height/size.Height*p.Width + i%size.Width*p.Width/size.Width
	})
	for _, m := range p.Marks {
		m.Node = m.Node/p.Width*size.Height/p.Height*size.Width + m.Node%p.Width*size.Width/p.Width
		shown.Marks = append(shown.Marks, m)
	}
	return shown
}

// part returns a picture of a size, each of whose nodes is the one of this picture that a function gives.
func (p Picture) part(size Size, inWhole func(node int) int) Picture {
	return Picture{
		Width:   size.Width,
		Height:  size.Height,
		On:      remapped(p.On, inWhole),
		Level:   remapped(p.Level, inWhole),
		Colour:  remapped(p.Colour, inWhole),
		Unknown: remapped(p.Unknown, inWhole),
		Wrong:   remapped(p.Wrong, inWhole),
	}
}

func (p *Picture) isGrey() bool            { return p.Level != nil }
func (p *Picture) isUnknown(node int) bool { return p.Unknown != nil && p.Unknown(node) }

func (p *Picture) isWrong(node int) bool {
	return p.Wrong != nil && !p.isGrey() && !p.isUnknown(node) && p.Wrong(node)
}

// isLit reports whether a node is known, and on or light.
func (p *Picture) isLit(node int) bool { return !p.isUnknown(node) && p.level(node) >= 0.5 }

func (p *Picture) level(node int) float64 {
	switch {
	case p.isGrey():
		return p.Level(node)
	case p.On(node):
		return 1
	}
	return 0
}

// Draw implements [Drawer].
func (p Picture) Draw(c Canvas) {
	f := p.fit(c.width(), c.height())
	c = c.centred(f.width, f.height)
	p.stretched().drawFitted(c, f)
	for i, corner := range p.Outline {
		c.drawEdge(corner, p.Outline[(i+1)%len(p.Outline)])
	}
}

func (p Picture) drawFitted(c Canvas, f fitting) {
	switch {
	case f.scale > inHalves:
		p.drawBlocks(c, f.scale)
		return
	case f.scale == inHalves && !p.isGrey():
		p.drawHalves(c)
		if c.theme.HasColour() { // The marked nodes are tinted.
			return
		}
	case f.scale == inBraille:
		c.paint(p.brailleCell)
	case f.scale == inHalves:
		p.drawGreys(c, p.Height)
	case p.isGrey() || c.theme.hasGradients(): // There are more nodes than pixels.
		p.drawGreys(c, 2*c.height())
	default:
		p.drawMajority(c)
	}
	for _, m := range p.Marks {
		left, _, tint := m.look()
		c.set(m.Node%p.Width*f.width/p.Width, m.Node/p.Width*f.height/p.Height, left, style{black, tint, true})
	}
}

// around crops the picture to the nodes about one, if they could not be told apart on a canvas.
func (p Picture) around(node int, c Canvas) Picture {
	p.ShownAs = Size{}
	scale := p.fit(c.width(), c.height()).scale
	showsEachNode := scale > inHalves || scale == inHalves && c.theme.HasColour() && !p.isGrey()
	if showsEachNode || c.width() < 2 || c.height() < 1 {
		return p
	}
	width, height := min(p.Width, c.width()/2), min(p.Height, c.height())
	column, row := node%p.Width, node/p.Width
	left, top := firstShown(column, p.Width, width), firstShown(row, p.Height, height)
	part := p.part(Size{width, height}, func(i int) int { return (top+i/width)*p.Width + left + i%width })
	part.Marks = []Mark{{Node: (row-top)*width + column - left, IsCursor: true}}
	return part
}

// remapped returns value(index(node)) as a function, or nil if value is nil.
func remapped[T any](value func(node int) T, index func(node int) int) func(node int) T {
	if value == nil {
		return nil
	}
	return func(node int) T { return value(index(node)) }
}
