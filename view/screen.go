package view

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A Screen is one whole frame of the workbench.
type Screen struct {
	Width, Height int
	// Facts follow the program's name, as many as fit. Badge stands at the right.
	Facts []string
	Badge Span
	Body  Drawer
	// Caption, if not nil, takes the place of the first status line, and a little more.
	Caption *Caption
	Status  [2]Line
	// Messages lie over the foot of the body, so that they never hide the status or the caption.
	Messages Lines
	// Footer is drawn already, by a component of Bubbles.
	Footer string
}

// A Caption is a lesson's or a demonstration's words.
type Caption struct {
	Title, Note string
	Text        []Span
	// Brief makes do with two lines of text, and the status goes in place of the footer.
	Brief bool
}

// BodyHeight returns the rows of a screen that are left for the body. The caption may be nil.
func BodyHeight(width, height int, caption *Caption) int {
	if caption == nil {
		return height - 4
	}
	if width < 80 { // The words take another line.
		height--
	}
	if caption.Brief {
		return height - 5
	}
	return height - 7
}

// Render draws the screen or, if that is too small, says what size it needs.
func (s Screen) Render(theme Theme) string {
	if s.Width < MinWidth || s.Height < MinHeight {
		need := fmt.Sprintf("The terminal is %dx%d. hopnet needs %dx%d.", s.Width, s.Height, MinWidth, MinHeight)
		return Render(theme, max(s.Width, 1), max(s.Height, 1), Note(need))
	}
	if s.Caption != nil && s.Caption.Brief {
		return Render(theme, s.Width, s.Height, s)
	}
	return Render(theme, s.Width, s.Height-1, s) + "\n" + ansi.Truncate(theme.Fit(s.Footer), s.Width, "")
}

// Draw implements [Drawer].
func (s Screen) Draw(c Canvas) {
	s.drawHeader(c)
	body := BodyHeight(s.Width, s.Height, s.Caption)
	s.Body.Draw(c.sub(0, 1, c.width(), body))
	if s.Caption != nil {
		s.Caption.draw(c.sub(0, 1+body, c.width(), c.height()-body-2))
		if s.Status[0] != nil {
			s.Status[1] = s.Status[0]
		}
	} else {
		c.line(1, c.height()-2, s.Status[0])
	}
	c.line(1, c.height()-1, s.Status[1])
	end := 1 + body
	if s.Caption == nil && s.Status[0] == nil {
		end++
	}
	messages := c.sub(0, end-len(s.Messages), c.width(), len(s.Messages))
	messages.fill(0, style{})
	s.Messages.Draw(messages.padded())
}

func (s Screen) drawHeader(c Canvas) {
	badge := " " + s.Badge.Text + " "
	c.right(c.width(), 0, badge, style{white, s.Badge.Tone.style().fg, true})
	c = c.sub(0, 0, c.width()-widthOf(badge)-1, 1)
	x := c.text(1, 0, "hopnet", Accent.style())
	for i, fact := range s.Facts {
		tone := Plain
		if i == 0 {
			tone = Strong
		}
		if x+2+widthOf(fact) <= c.width() {
			x = c.text(x+2, 0, fact, tone.style())
		}
	}
}

func (p Caption) draw(c Canvas) {
	c.sub(0, 0, c.width(), 1).fill('━', style{fg: purple})
	c.text(2, 0, " "+p.Title+" ", style{fg: purple, bold: true})
	if p.Note != "" {
		c.right(c.width()-2, 0, " "+p.Note+" ", Dim.style())
	}
	c = c.below(1).padded()
	var all strings.Builder
	var styles []style // one for each byte
	for _, span := range p.Text {
		all.WriteString(c.theme.Fit(span.Text))
		for len(styles) < all.Len() {
			styles = append(styles, span.Tone.style())
		}
	}
	x, y, offset := 0, 0, 0
	for word := range strings.SplitSeq(all.String(), " ") {
		if x+widthOf(word) > c.width() {
			x, y = 0, y+1
		}
		for grapheme := range graphemes(word) {
			x = c.text(x, y, grapheme, styles[offset])
			offset += len(grapheme)
		}
		x++
		offset++
	}
}
