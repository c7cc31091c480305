package view

import "github.com/charmbracelet/lipgloss"

// A frame is a panel's border, with words set into it.
type frame struct {
	title   string
	note    string // top right, if there is room
	foot    Line
	focused bool
}

// framed draws a border and returns the inside.
func (c Canvas) framed(f frame) Canvas {
	border, s, title := lipgloss.RoundedBorder(), Dim.style(), Strong
	if c.theme.ascii {
		border = lipgloss.ASCIIBorder()
	}
	if f.focused {
		s, title = style{fg: blue}, Accent
		if c.theme.ascii {
			border.Top, border.Bottom = "=", "="
		} else {
			border = lipgloss.DoubleBorder()
		}
	}
	w, h := c.width(), c.height()
	edge := func(x, y, width, height int, glyph string) { c.sub(x, y, width, height).fill([]rune(glyph)[0], s) }
	edge(0, 0, w, 1, border.Top)
	edge(0, h-1, w, 1, border.Bottom)
	edge(0, 0, 1, h, border.Left)
	edge(w-1, 0, 1, h, border.Right)
	edge(0, 0, 1, 1, border.TopLeft)
	edge(w-1, 0, 1, 1, border.TopRight)
	edge(0, h-1, 1, 1, border.BottomLeft)
	edge(w-1, h-1, 1, 1, border.BottomRight)
	words := c.sub(2, 0, w-4, h)
	titleEnd := words.text(0, 0, " "+f.title+" ", title.style())
	noteFits := titleEnd+widthOf(c.theme.Fit(f.note))+2 <= words.width()
	if f.note != "" && noteFits {
		words.right(words.width(), 0, " "+f.note+" ", style{})
	}
	if f.foot != nil {
		words.line(0, h-1, append(Say(Plain, " "), f.foot...).And(Plain, " "))
	}
	return c.sub(1, 1, w-2, h-2)
}

// slider draws a share of a width.
func (c Canvas) slider(x, y, width int, share float64, s style) {
	knob := int(share*float64(width-1) + 0.5)
	c.sub(x, y, width, 1).fill('─', Dim.style())
	c.sub(x, y, knob, 1).fill('━', s)
	c.set(x+knob, y, '●', s)
}

// note writes a few centred words where there is nothing to draw.
func (c Canvas) note(text string) {
	lines := Wrap(Dim, text, max(c.width()-2, 1))
	for i, l := range lines {
		c.line((c.width()-l.Width())/2, (c.height()-len(lines))/2+i, l)
	}
}
