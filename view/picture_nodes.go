package view

// hatch stands for unknown nodes that are too small for a question mark each.
var hatch = cell{'╱', style{fg: nodeUnknownMark, bg: nodeUnknown}}

// drawBlocks gives each node scale columns, and half as many rows.
func (p *Picture) drawBlocks(c Canvas, scale int) {
	size := scale
	if scale >= 8 && !p.isGrey() { // A few large nodes are easier to count with gaps between them.
		size -= 2
		c = c.sub(1, 0, c.width(), c.height())
	}
	block := func(node int) Canvas { return c.sub(node%p.Width*scale, node/p.Width*scale/2, size, size/2) }
	for node := range p.Width * p.Height {
		ground, centre := p.blockCells(node, size, c.theme)
		b := block(node)
		b.fill(ground.glyph, ground.style)
		b.set(size/2, size/4, centre.glyph, centre.style)
	}
	for _, m := range p.Marks {
		p.markBlock(block(m.Node), m)
	}
}

// blockCells returns what fills a node's block, and what stands at its centre.
// In a picture with enough colours each node is one flat shade, and its glyphs show only when it is copied as text.
func (p *Picture) blockCells(node, size int, theme Theme) (ground, centre cell) {
	switch {
	case p.isUnknown(node):
		return cell{' ', hatch.style}, cell{'?', hatch.style}
	case p.isGrey():
		column, row := node%p.Width, node/p.Width
		ground = p.shadeCell(span{column, column + 1, 1}, span{row, row + 1, 1}, theme)
		return ground, ground
	}
	on, wrong := p.On(node), p.isWrong(node)
	ground, centre = cell{' ', style{fg: nodeDot, bg: nodeOff}}, cell{'·', style{fg: nodeDot, bg: nodeOff}}
	if on {
		ground = cell{'█', style{fg: nodeOn, bg: nodeOn}}
		centre = ground
	}
	switch {
	case on && wrong && !theme.HasColour() && size == 2: // A cross would darken half of it.
		return cell{glyph: '▓'}, cell{glyph: '▓'}
	case on && wrong:
		centre = cell{'×', style{nodeCrossOn, nodeOn, true}}
	case wrong:
		centre = cell{'×', style{nodeCrossOff, nodeOff, true}}
	}
	const fewNodes = 25 // They are read one by one, and not as a picture.
	if theme.hasGradients() && !p.IsGridded && p.Width*p.Height > fewNodes {
		flat := style{fg: nodeShade(on, wrong), bg: nodeShade(on, wrong)}
		ground.style, centre.style = flat, flat
	}
	return ground, centre
}

// nodeShade keeps on lighter than off. A wrong node is reddish, and nearer in brightness to what it should be.
func nodeShade(on, wrong bool) colour {
	switch {
	case on && wrong:
		return nodeWrongOn
	case on:
		return nodeOn
	case wrong:
		return nodeWrongOff
	}
	return nodeOff
}

// markBlock puts brackets on the sides of a node's block.
func (p *Picture) markBlock(block Canvas, m Mark) {
	left, right, tint := m.look()
	s := style{tint, nodeOff, true}
	if p.isLit(m.Node) {
		s = style{black, tint, true}
		if !block.theme.HasColour() && block.width() == 2 { // Two brackets would hide that it is on.
			right = '#'
		}
	}
	if block.theme.HasColour() && !p.isGrey() {
		block.fill(' ', s)
	}
	block.sub(0, 0, 1, block.height()).fill(left, s)
	block.sub(block.width()-1, 0, 1, block.height()).fill(right, s)
}

// A halfCell is a node that is too small for a glyph.
type halfCell struct {
	on, wrong, unknown bool
	colour             colour
}

func (p *Picture) halfCell(node int) halfCell {
	if node >= p.Width*p.Height {
		return halfCell{}
	}
	h := halfCell{on: p.isLit(node), wrong: p.isWrong(node), unknown: p.isUnknown(node), colour: nodeUnknown}
	if !h.unknown {
		h.colour = nodeShade(h.on, h.wrong)
	}
	for _, m := range p.Marks {
		switch {
		case m.Node != node:
		case m.IsCursor && !h.on:
			h.colour = blue
		default:
			_, _, h.colour = m.look()
		}
	}
	return h
}

// drawHalves draws two on/off nodes to a cell.
func (p *Picture) drawHalves(c Canvas) {
	c.paint(func(x, y int) cell {
		upper := 2*y*p.Width + x
		return joinHalves(p.halfCell(upper), p.halfCell(upper+p.Width), c.theme)
	})
}

// joinHalves picks a glyph that shows what is on, so that the picture survives being copied as text.
func joinHalves(upper, lower halfCell, theme Theme) cell {
	isOneColour := !theme.HasColour() || upper.colour == lower.colour
	switch {
	case isOneColour && (upper.unknown || lower.unknown):
		return hatch
	case !theme.HasColour() && (upper.wrong || lower.wrong):
		return cell{glyph: '▒'}
	case isOneColour && upper.on && lower.on:
		return cell{'█', style{fg: upper.colour, bg: upper.colour}}
	case isOneColour && !upper.on && !lower.on:
		return cell{' ', style{bg: upper.colour}}
	case lower.on && !upper.on:
		return cell{'▄', style{fg: lower.colour, bg: upper.colour}}
	}
	return cell{'▀', style{fg: upper.colour, bg: lower.colour}}
}

// brailleCell shows eight on/off nodes in a cell.
func (p *Picture) brailleCell(x, y int) cell {
	dots := cell{style: style{fg: nodeOn, bg: nodeOff}}
	nodes, unknown := 0, 0
	for row := 4 * y; row < min(4*y+4, p.Height); row++ {
		for column := 2 * x; column < min(2*x+2, p.Width); column++ {
			node := row*p.Width + column
			nodes++
			if p.isUnknown(node) {
				unknown++
				continue
			}
			if p.On(node) {
				dots.glyph |= brailleDot(column, row)
			}
			if p.Wrong != nil && p.Wrong(node) {
				dots.style.bg = nodeWrongDots
			}
		}
	}
	switch {
	case 2*unknown > nodes:
		return hatch
	case unknown > 0:
		dots.style.bg = nodeUnknown
	}
	return dots
}
