package view

import "fmt"

// A Bench is the workbench's panels.
type Bench struct {
	Layout   Layout
	Focus    Panel
	Nodes    Nodes
	Weights  PanelView
	Patterns Patterns
	Settings Settings
	Energy   PanelView
}

// A PanelView fills a panel, border and all.
type PanelView interface {
	drawIn(c Canvas, focused bool)
}

// Draw implements [Drawer].
func (b Bench) Draw(c Canvas) {
	views := [PanelCount]PanelView{b.Nodes, b.Weights, b.Patterns, b.Settings, b.Energy}
	for panel, area := range b.Layout {
		if area.Width > 0 && views[panel] != nil {
			views[panel].drawIn(c.sub(area.X, area.Y, area.Width, area.Height), Panel(panel) == b.Focus)
		}
	}
}

// Nodes is the panel that shows the state.
type Nodes struct {
	Picture
	Title string
	Foot  Line
	// Close, if not nil, is a node that must be told from its neighbours, even if the grid has to scroll.
	Close *int
	// Instead, if not nil, is drawn in the place of the picture.
	Instead Drawer
}

func (n Nodes) drawIn(c Canvas, focused bool) {
	inner := c.framed(frame{n.Title, fmt.Sprintf("%dx%d", n.Width, n.Height), n.Foot, focused})
	if n.Instead != nil {
		n.Instead.Draw(inner)
		return
	}
	if n.Close != nil {
		n.Picture = n.around(*n.Close, inner)
		n.IsGridded = true
	}
	n.Draw(inner)
}

// Weights is the view of the Weights panel that shows them as a heatmap.
type Weights struct {
	// Mode names what the heat shows.
	Mode string
	// Heat has no Value until it is ready.
	Heat Heat
}

func (w Weights) drawIn(c Canvas, focused bool) {
	f := frame{title: "Weights", note: w.Mode, focused: focused}
	if len(f.title+f.note)+8 > c.width() {
		f.title, f.note = w.Mode, ""
	}
	w.Heat.drawIn(c, f, "")
}

// Settings is the panel that lists the settings.
type Settings struct {
	Rows   []Setting
	Cursor int
}

// A Setting is one row of [Settings].
type Setting struct {
	Name, Value string
	// Slider, if not nil, is the value as a share.
	Slider *float64
	// IsLeftToRule dims the value.
	IsLeftToRule bool
}

func (s Settings) drawIn(c Canvas, focused bool) {
	const names = 15
	f := frame{title: "Settings", focused: focused}
	first := firstShown(s.Cursor, len(s.Rows), c.height()-2)
	if more := len(s.Rows) - first - (c.height() - 2); more > 0 {
		f.foot = Say(Dim, fmt.Sprintf("%d more", more))
	}
	c = c.framed(f)
	c = c.sub(0, 0, min(c.width(), 60), c.height())
	for y, row := range s.Rows[first:] {
		tone := c.pointAt(y, focused && first+y == s.Cursor)
		c.text(1, y, row.Name, tone.style())
		if row.IsLeftToRule {
			tone = Dim
		}
		c.right(c.width()-1, y, row.Value, tone.style())
		if room := c.width() - names - 2; row.Slider != nil && room > 3 {
			c.slider(10, y, room, *row.Slider, style{fg: blue})
		}
	}
}
