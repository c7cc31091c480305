package view

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// A Rect is an area in cells.
type Rect struct{ X, Y, Width, Height int }

// A Drawer can fill a canvas of any size.
type Drawer interface{ Draw(c Canvas) }

type cell struct {
	// glyph is 0 for a blank, and covered for the second half of a wide character.
	glyph rune
	style style
}

const covered = -1

// A Canvas is a window on a sheet of cells. Whatever falls outside it is not drawn.
type Canvas struct {
	theme  Theme
	cells  []cell
	stride int
	area   Rect
}

// Render draws on a new canvas and returns its lines, without trailing blanks.
func Render(theme Theme, width, height int, d Drawer) string {
	c := Canvas{theme, make([]cell, width*height), width, Rect{0, 0, width, height}}
	d.Draw(c)
	var out strings.Builder
	out.Grow(4 * len(c.cells))
	for y := range height {
		if y > 0 {
			out.WriteByte('\n')
		}
		theme.writeRow(&out, c.cells[y*width:][:width])
	}
	return out.String()
}

func (t Theme) writeRow(out *strings.Builder, row []cell) {
	for len(row) > 0 && row[len(row)-1].isBlank(t) {
		row = row[:len(row)-1]
	}
	var current style
	for _, c := range row {
		// A blank shows no foreground, so it can join the run before it.
		if t.HasColour() && c.style != current && (c.glyph > ' ' || c.style.bg != current.bg) {
			current = c.style
			out.WriteString("\x1b[0")
			if current.bold {
				out.WriteString(";1")
			}
			out.WriteString(t.codes[0][current.fg])
			out.WriteString(t.codes[1][current.bg])
			out.WriteByte('m')
		}
		switch {
		case c.glyph == covered:
		case t.ascii:
			out.WriteRune(asciiFor(max(c.glyph, ' ')))
		default:
			out.WriteRune(max(c.glyph, ' '))
		}
	}
	if current != (style{}) {
		out.WriteString("\x1b[0m")
	}
}

func (c cell) isBlank(t Theme) bool {
	return (c.glyph == 0 || c.glyph == ' ') && (c.style.bg == 0 || !t.HasColour())
}

func (c Canvas) width() int  { return c.area.Width }
func (c Canvas) height() int { return c.area.Height }

// sub returns the part of the canvas that an area covers.
func (c Canvas) sub(x, y, width, height int) Canvas {
	x, y = max(x, 0), max(y, 0)
	c.area = Rect{c.area.X + x, c.area.Y + y, max(min(width, c.width()-x), 0), max(min(height, c.height()-y), 0)}
	return c
}

func (c Canvas) within(r Rect) Canvas { return c.sub(r.X, r.Y, r.Width, r.Height) }

func (c Canvas) centred(width, height int) Canvas {
	return c.sub((c.width()-width)/2, (c.height()-height)/2, width, height)
}

// padded leaves a column free on each side.
func (c Canvas) padded() Canvas { return c.sub(1, 0, c.width()-2, c.height()) }

// below returns the canvas from a row down.
func (c Canvas) below(y int) Canvas { return c.sub(0, y, c.width(), c.height()) }

// at returns a cell, or nil outside the canvas.
func (c Canvas) at(x, y int) *cell {
	if x < 0 || y < 0 || x >= c.area.Width || y >= c.area.Height {
		return nil
	}
	return &c.cells[(c.area.Y+y)*c.stride+c.area.X+x]
}

func (c Canvas) set(x, y int, glyph rune, s style) {
	if at := c.at(x, y); at != nil {
		*at = cell{glyph, s}
	}
}

func (c Canvas) fill(glyph rune, s style) {
	for y := range c.height() {
		for x := range c.width() {
			c.set(x, y, glyph, s)
		}
	}
}

// halves shows two square pixels in one cell.
func (c Canvas) halves(x, y int, upper, lower colour) {
	c.set(x, y, '▀', style{fg: upper, bg: lower})
}

// text writes from a cell rightwards, with an ellipsis if it does not fit, and returns the next column.
func (c Canvas) text(x, y int, text string, s style) int {
	text = c.theme.Fit(text)
	room, cut := c.width(), x+widthOf(text) > c.width()
	if cut {
		room--
	}
	for _, r := range text {
		width := runeWidth(r)
		if x+width > room {
			break
		}
		if width > 0 {
			c.set(x, y, r, s)
		}
		if width == 2 {
			c.set(x+1, y, covered, s)
		}
		x += width
	}
	if cut {
		c.set(x, y, '…', s)
		return c.width()
	}
	return x
}

// right writes text that ends just before a column.
func (c Canvas) right(end, y int, text string, s style) {
	c.text(end-widthOf(c.theme.Fit(text)), y, text, s)
}

// runeWidth is 0 for a control character, which so never reaches the terminal.
func runeWidth(r rune) int {
	switch {
	case r >= ' ' && r < 0x7f:
		return 1
	case r < 0xa0:
		return 0
	}
	return lipgloss.Width(string(r))
}

func widthOf(text string) int {
	width := 0
	for _, r := range text {
		width += runeWidth(r)
	}
	return width
}

const braille = 0x2800

func isBraille(r rune) bool { return r >= braille && r <= braille+0xff }

// dot sets one of the two by four braille dots of a cell.
func (c Canvas) dot(x, y int, s style) {
	at := c.at(x>>1, y>>2)
	if at == nil {
		return
	}
	if !isBraille(at.glyph) {
		at.glyph = braille
	}
	at.glyph |= [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}[y&3][x&1]
	at.style = s
}
