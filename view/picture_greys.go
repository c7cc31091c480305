package view

import "math"

// shadeCell fills a cell with one pixel. Its glyph is a shade, so that the level shows without colour too.
func (p *Picture) shadeCell(columns, rows span, theme Theme) cell {
	level, known := p.pixel(columns, rows)
	switch {
	case !known:
		return hatch
	case theme.hasGradients():
		tint := p.pixelColour(columns, rows)
		return cell{theme.shadeGlyph(level), style{fg: tint, bg: tint}}
	}
	return cell{theme.shadeGlyph(level), style{fg: white, bg: black}}
}

// A span is the rows or the columns of a grid that one pixel stands for: from, from+step and so on, below to.
type span struct{ from, to, step int }

// spanOf cuts a length into parts, and returns one of them with no more than most places to look at.
func spanOf(part, parts, length, most int) span {
	from := part * length / parts
	to := max((part+1)*length/parts, from+1)
	return span{from, to, (to - from + most - 1) / most}
}

// spansOf cuts a length into parts. The finer they are, the fewer nodes each needs to look smooth.
func spansOf(parts, length int) []span {
	most := 4
	if parts > 64 {
		most = 2
	}
	spans := make([]span, parts)
	for part := range spans {
		spans[part] = spanOf(part, parts, length, most)
	}
	return spans
}

// blockMean averages block x, y of a grid that is cut into across by down. It looks at no more than 6 by 6 values.
func blockMean(width, height, x, y, across, down int, value func(index int) float64) float64 {
	sampled := func(part, parts, length int) span {
		s := spanOf(part, parts, length, 1)
		s.step = (s.to-s.from)/6 + 1
		return s
	}
	whole := Picture{Width: width, Height: height, Level: value}
	mean, _ := whole.pixel(sampled(x, across, width), sampled(y, down, height))
	return mean
}

// pixel returns the mean level of the known nodes in a block. The first node decides whether the pixel is known,
// so that the share of unknown pixels is that of unknown nodes.
func (p *Picture) pixel(columns, rows span) (level float64, known bool) {
	if p.isUnknown(rows.from*p.Width + columns.from) {
		return 0, false
	}
	sum, count := 0.0, 0.0
	for row := rows.from; row < rows.to; row += rows.step {
		for column := columns.from; column < columns.to; column += columns.step {
			if node := row*p.Width + column; !p.isUnknown(node) {
				sum += p.level(node)
				count++
			}
		}
	}
	return sum / count, true
}

// pixelColour is [Picture.pixel] as the terminal shows it.
func (p *Picture) pixelColour(columns, rows span) colour {
	if p.Colour == nil || p.isUnknown(rows.from*p.Width+columns.from) {
		if level, known := p.pixel(columns, rows); known {
			return greyOf(level)
		}
		return nodeUnknown
	}
	var red, green, blue, count int
	for row := rows.from; row < rows.to; row += rows.step {
		for column := columns.from; column < columns.to; column += columns.step {
			if node := row*p.Width + column; !p.isUnknown(node) {
				c := p.Colour(node)
				red, green, blue, count = red+int(c[0]), green+int(c[1]), blue+int(c[2]), count+1
			}
		}
	}
	return colourOf(red/count, green/count, blue/count)
}

// drawGreys fills the canvas with so many rows of square pixels, or where colour cannot halve a cell, with shades.
func (p *Picture) drawGreys(c Canvas, pixelRows int) {
	columns := spansOf(c.width(), p.Width)
	if !c.theme.hasGradients() || c.theme.ascii {
		p.drawShades(c, columns)
		return
	}
	rows := spansOf(pixelRows, p.Height)
	colourAt := func(x, row int) colour {
		if row >= len(rows) {
			return 0
		}
		return p.pixelColour(columns[x], rows[row])
	}
	c.paint(func(x, y int) cell {
		upper, lower := colourAt(x, 2*y), colourAt(x, 2*y+1)
		if upper == nodeUnknown && lower == nodeUnknown {
			return hatch
		}
		return halves(upper, lower)
	})
}

func (p *Picture) drawShades(c Canvas, columns []span) {
	rows := spansOf(c.height(), p.Height)
	c.paint(func(x, y int) cell { return p.shadeCell(columns[x], rows[y], c.theme) })
}

// drawMajority draws a braille dot wherever half or more of the nodes are on.
func (p *Picture) drawMajority(c Canvas) {
	columns, rows := spansOf(2*c.width(), p.Width), spansOf(4*c.height(), p.Height)
	dots := Picture{Width: len(columns), Height: len(rows)}
	dots.On = func(dot int) bool {
		share, _ := p.pixel(columns[dot%dots.Width], rows[dot/dots.Width])
		return share >= 0.5
	}
	dots.Unknown = remapped(p.Unknown, func(dot int) int {
		return rows[dot/dots.Width].from*p.Width + columns[dot%dots.Width].from
	})
	c.paint(dots.brailleCell)
}

// drawEdge draws a bright line over a picture, between two points that are shares of the canvas.
func (c Canvas) drawEdge(from, to Point) {
	across, down := float64(c.width()), float64(2*c.height())
	pixels := int(max(math.Abs(to.X-from.X)*across, math.Abs(to.Y-from.Y)*down)) + 1
	for pixel := range pixels {
		share := float64(pixel) / float64(pixels)
		x := int(min(max((from.X+share*(to.X-from.X))*across, 0), across-1))
		y := int(min(max((from.Y+share*(to.Y-from.Y))*down, 0), down-1))
		switch at := c.at(x, y/2); {
		case at == nil:
		case c.theme.hasSmoothBlocks() && at.glyph == '▀' && y%2 == 0:
			at.style.fg = nodeVisited
		case c.theme.hasSmoothBlocks() && at.glyph == '▀':
			at.style.bg = nodeVisited
		default: // Dots or strokes would be lost among the shades.
			*at = cell{'○', style{black, nodeVisited, true}}
		}
	}
}
