package view

// A frame is a panel's border, with words set into it.
type frame struct {
	title   string
	note    string // top right, if there is room
	foot    Line
	focused bool
}

// A border has the glyphs of a box's edges, and of its corners from the top left to the bottom right.
type border struct {
	across, down rune
	corners      [4]rune
}

var (
	roundBorder  = border{'─', '│', [4]rune{'╭', '╮', '╰', '╯'}}
	doubleBorder = border{'═', '║', [4]rune{'╔', '╗', '╚', '╝'}}
)

// outline draws a border along the canvas's edges.
func (c Canvas) outline(b border, s style) {
	right, bottom := c.width()-1, c.height()-1
	c.sub(0, 0, c.width(), 1).fill(b.across, s)
	c.below(bottom).fill(b.across, s)
	c.sub(0, 0, 1, c.height()).fill(b.down, s)
	c.sub(right, 0, 1, c.height()).fill(b.down, s)
	for i, corner := range b.corners {
		c.set(i%2*right, i/2*bottom, corner, s)
	}
}

// framed draws a border and returns the inside.
func (c Canvas) framed(f frame) Canvas {
	b, s, title := roundBorder, Dim.style(), Strong
	if f.focused {
		b, s, title = doubleBorder, style{fg: blue}, Accent
		if c.theme.ascii {
			b = border{'=', '|', roundBorder.corners}
		}
	}
	c.outline(b, s)
	w, h := c.width(), c.height()
	words := c.sub(2, 0, w-4, h)
	titleEnd := words.text(0, 0, " "+f.title+" ", title.style())
	noteFits := titleEnd+widthOf(c.theme.Fit(f.note))+2 <= words.width()
	if f.note != "" && noteFits {
		words.right(words.width(), 0, " "+f.note+" ", style{})
	}
	if f.foot != nil {
		foot := append(Say(Plain, " "), f.foot...).And(Plain, " ")
		if foot.Width() > words.width() {
			foot, words = f.foot, c.sub(1, 0, w-2, h)
		}
		words.line(0, h-1, foot)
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
