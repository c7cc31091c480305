package view

import "fmt"

// A Page is a titled frame around anything.
type Page struct {
	Title, Note string
	Body        Drawer
}

// Draw implements [Drawer].
func (p Page) Draw(c Canvas) {
	p.Body.Draw(c.framed(frame{title: p.Title, note: p.Note, focused: true}).padded())
}

// A Note is a few words in the middle of an empty area.
type Note string

// Draw implements [Drawer].
func (n Note) Draw(c Canvas) { c.note(string(n)) }

// A Reader is a page of lines in as many columns as fit, of which the first Scrolled are out of view.
type Reader struct {
	Title    string
	Lines    Lines
	Scrolled int
	// IsProse keeps to one column.
	IsProse bool
}

func (r Reader) columns(width int) (count, each int) {
	if r.IsProse {
		return 1, width - 2
	}
	for _, l := range r.Lines {
		each = max(each, l.Width()+2)
	}
	count = max((width-2)/max(each, 1), 1)
	return count, (width - 2) / count
}

// Hidden counts the lines that do not fit in an area.
func (r Reader) Hidden(width, height int) int {
	count, _ := r.columns(width)
	return max(len(r.Lines)-count*(height-2), 0)
}

// Draw implements [Drawer].
func (r Reader) Draw(c Canvas) {
	count, each := r.columns(c.width())
	hidden := r.Hidden(c.width(), c.height())
	f, first := frame{title: r.Title, focused: true}, min(r.Scrolled, hidden)
	if first < hidden {
		f.foot = Say(Warn, fmt.Sprintf("↓ %d more lines", hidden-first))
	}
	c = c.framed(f).padded()
	for column := range count {
		r.Lines[min(first+column*c.height(), len(r.Lines)):].Draw(c.sub(column*each, 0, each, c.height()))
	}
}

// A Menu is a list to choose from.
type Menu struct {
	Title, Note string
	Items       []Item
	Cursor      int
}

// An Item is a choice, with a hint at its right. About, if there is room, stands between them.
type Item struct{ Label, About, Hint string }

// Draw implements [Drawer].
func (m Menu) Draw(c Canvas) {
	c = c.framed(frame{title: m.Title, note: m.Note, focused: true})
	if len(m.Items) == 0 {
		c.note("nothing matches")
	}
	first := firstShown(m.Cursor, len(m.Items), c.height())
	for y, item := range m.Items[first:min(len(m.Items), first+c.height())] {
		tone := c.pointAt(y, first+y == m.Cursor)
		const aboutAt = 22
		words := c.sub(1, y, c.width()-widthOf(item.Hint)-3, 1)
		end := words.text(0, 0, item.Label, tone.style())
		if item.About != "" {
			words.text(max(end+2, aboutAt), 0, item.About, Dim.style())
		}
		c.right(c.width()-1, y, item.Hint, tone.style())
	}
}

// A Split puts a menu of a fixed width beside a page.
type Split struct {
	Menu        Menu
	MenuWidth   int
	Title, Note string
	Body        Drawer
}

// Draw implements [Drawer].
func (s Split) Draw(c Canvas) {
	s.Menu.Draw(c.sub(0, 0, s.MenuWidth, c.height()))
	page := c.sub(s.MenuWidth, 0, c.width(), c.height())
	s.Body.Draw(page.framed(frame{title: s.Title, note: s.Note}).padded())
}

// A Stack puts lines under a drawing, in no more than half of the height.
type Stack struct {
	Top   Drawer
	Lines Lines
}

// Draw implements [Drawer].
func (s Stack) Draw(c Canvas) {
	top := max(c.height()-len(s.Lines), c.height()/2)
	s.Top.Draw(c.sub(0, 0, c.width(), top))
	s.Lines.Draw(c.below(top))
}

// A Diagnosis shows why a memory holds its patterns or fails to.
type Diagnosis struct {
	// Pattern shows one pattern with its unstable nodes.
	Pattern Nodes
	// Overlaps has no Value if there are too many patterns.
	Overlaps Heat
	// Weights has no Counts if the memory has none.
	Weights  Histogram
	Sampled  bool
	Findings []string
}

// Draw implements [Drawer].
func (d Diagnosis) Draw(c Canvas) {
	c = drawFindings(c, d.Findings, (c.height()+1)/2)
	third := c.width() / 3
	d.Pattern.drawIn(c.sub(0, 0, third, c.height()), true)
	d.drawCharts(c.sub(third, 0, c.width(), c.height()))
}

// drawFindings takes at most so many rows from the bottom, and returns what is left.
func drawFindings(c Canvas, findings []string, most int) Canvas {
	if len(findings) == 0 {
		return c
	}
	lines := Bullets(findings, c.width()-4)
	top := c.height() - min(len(lines)+2, most)
	lines.Draw(c.below(top).framed(frame{title: "Findings"}).padded())
	return c.sub(0, 0, c.width(), top)
}

// drawCharts draws the overlaps and the weights alone.
func (d Diagnosis) drawCharts(c Canvas) {
	f := frame{title: "Overlaps", note: "pattern by pattern"}
	d.Overlaps.drawIn(c.sub(0, 0, c.width()/2, c.height()), f, "too many patterns to compare in pairs")
	f = frame{title: "Weights", note: "histogram"}
	if d.Sampled {
		f.note = "a sample"
	}
	right := c.sub(c.width()/2, 0, c.width(), c.height()).framed(f).padded()
	if d.Weights.Counts == nil {
		right.note("this memory has no weights")
	} else {
		d.Weights.Draw(right)
	}
}

// Charts is the diagnosis without its pattern and findings.
func (d Diagnosis) Charts() Drawer { return drawFunc(d.drawCharts) }

// Bullets wraps sentences as a list.
func Bullets(sentences []string, width int) Lines {
	var lines Lines
	for _, sentence := range sentences {
		for i, l := range Wrap(Plain, sentence, width-2) {
			bullet := "  "
			if i == 0 {
				bullet = "- "
			}
			lines = append(lines, append(Say(Dim, bullet), l...))
		}
	}
	return lines
}
