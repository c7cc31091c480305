package view

import (
	"fmt"
	"slices"
)

// An Assessment shows how a memory names labelled cues: what it confuses, what declining would gain, and its mistakes.
type Assessment struct {
	// Confusion has no Value, and Tradeoff no Series, while there is nothing to show. The notes then say why.
	Confusion                   Heat
	Tradeoff                    Chart
	ConfusionNote, TradeoffNote string
	Mistakes                    Mistakes
	Findings                    []string
	// Zoomed gives the mistakes and the findings all of the room.
	Zoomed bool
}

// Mistakes is a list of cues that were not named rightly.
type Mistakes struct {
	Count, Selected int
	// Row is asked only for the mistakes in view.
	Row func(k int) Item
	// Pictures shows the selected one.
	Pictures []Tile
	// Empty is said where there are none.
	Empty string
}

const (
	// leastMistakesHeight shows a few rows of the list, and leastPicturesHeight its pictures too.
	leastMistakesHeight = 5
	leastPicturesHeight = 9
	mistakesListWidth   = 44
	leastTradeoffWidth  = 28
	// From roomyHeight there is room for the findings too.
	roomyHeight = 30
	// tableTrim is the rows of the confusion table's borders and head.
	tableTrim = 3
)

// ConfusionRows is the most classes that an [Assessment] of some height can show.
func ConfusionRows(height int) int {
	if height >= roomyHeight {
		return height/2 - tableTrim
	}
	return height - leastMistakesHeight - tableTrim
}

// Draw implements [Drawer].
func (e Assessment) Draw(c Canvas) {
	if e.Zoomed {
		e.Mistakes.Draw(drawFindings(c, e.Findings, c.height()-leastPicturesHeight))
		return
	}
	if c.height() >= roomyHeight {
		c = drawFindings(c, e.Findings, c.height()/4)
	}
	top := min(max(e.Confusion.Height+tableTrim, c.height()/2), c.height()-leastMistakesHeight)
	if doubled := 2*e.Confusion.Height + tableTrim; doubled <= c.height()*3/5 {
		top = max(top, doubled)
	}
	left := min(max(e.confusionWidth(), c.width()/2), c.width()-leastTradeoffWidth)
	e.drawConfusion(c.sub(0, 0, left, top))
	e.drawTradeoff(c.sub(left, 0, c.width()-left, top))
	e.Mistakes.Draw(c.below(top))
}

// confusionWidth is the room that the table needs to write its counts, and its columns' names if they are short.
func (e Assessment) confusionWidth() int {
	const trim = 3 // the borders, and the gap after the names
	const shortName = 3
	column := max(len(Number(e.Confusion.Limit)), min(widest(e.Confusion.ColumnNames), shortName)) + 1
	return widest(e.Confusion.RowNames) + trim + e.Confusion.Width*column
}

func (e Assessment) drawConfusion(c Canvas) {
	f := frame{title: "Confusion"}
	if e.Confusion.Value != nil {
		f.note = e.ConfusionNote
	}
	e.Confusion.drawIn(c, f, e.ConfusionNote)
}

func (e Assessment) drawTradeoff(c Canvas) {
	c = c.framed(frame{title: "Declining"})
	if e.Tradeoff.Series == nil {
		c.note(e.TradeoffNote)
		return
	}
	e.Tradeoff.Draw(c)
}

// Draw implements [Drawer]. Where there is room, the selected mistake's pictures stand beside the list.
func (m Mistakes) Draw(c Canvas) {
	f := frame{title: "Mistakes", focused: true}
	if m.Count == 0 {
		c.framed(f).note(m.Empty)
		return
	}
	f.note = fmt.Sprintf("%d of %d", m.Selected+1, m.Count)
	hasPictures := c.height() >= leastPicturesHeight
	c = c.framed(f)
	listWidth := min(c.width(), mistakesListWidth)
	if hasPictures {
		listWidth = min(c.width()*2/5, listWidth)
		const leastTitle = 13
		pictures := c.sub(listWidth+1, 0, c.width()-listWidth-1, c.height())
		GalleryOf(m.Pictures, leastTitle).Draw(pictures)
	}
	first := firstShown(m.Selected, m.Count, c.height())
	for y := range min(c.height(), m.Count-first) {
		item := m.Row(first + y)
		tone := c.pointAt(y, first+y == m.Selected)
		c.sub(1, y, listWidth-widthOf(item.Hint)-3, 1).text(0, 0, item.Label, tone.style())
		c.right(listWidth-1, y, item.Hint, Dim.style())
	}
}

// A MistakeStrip shows mistakes side by side, each as a column of small pictures.
type MistakeStrip struct {
	Heading string
	// Each of the Columns has a tile for each of the Roles. A tile may have no picture.
	Roles   []string
	Columns [][]Tile
}

// A strip's pictures have at most stripColumns by stripRows cells, and start stripPitch apart.
const (
	stripColumns, stripRows = 14, 7
	stripPitch              = stripColumns + 2
)

func (s MistakeStrip) margin() int { return widest(s.Roles) + 2 }

// Room is how many mistakes fit a width.
func (s MistakeStrip) Room(width int) int { return max((width-s.margin()+2)/stripPitch, 1) }

func (s MistakeStrip) fitting() (all fitting) {
	for _, tile := range slices.Concat(s.Columns...) {
		if tile.Picture.Width > 0 {
			all = all.enclosing(tile.Picture.fit(stripColumns, stripRows))
		}
	}
	return all
}

// rowHeight is that of a role's titles and, if it has any, its pictures.
func (s MistakeStrip) rowHeight(role int) int {
	if slices.ContainsFunc(s.Columns, func(tiles []Tile) bool { return tiles[role].Picture.Width > 0 }) {
		return 1 + s.fitting().height
	}
	return 1
}

// Height is the rows that the strip needs. It must have a column.
func (s MistakeStrip) Height() int {
	height := 1
	for role := range s.Roles {
		height += s.rowHeight(role)
	}
	return height
}

// Draw implements [Drawer].
func (s MistakeStrip) Draw(c Canvas) {
	c.line(0, 0, Say(Strong, s.Heading))
	c = c.below(1)
	for role, name := range s.Roles {
		c.line(0, 0, Say(Dim, name))
		for column, tiles := range s.Columns {
			place := c.sub(s.margin()+column*stripPitch, 0, stripPitch-1, s.rowHeight(role))
			if tile := tiles[role]; tile.Picture.Width > 0 {
				tile.drawIn(place, s.fitting())
			} else {
				place.line(0, 0, tile.Title)
			}
		}
		c = c.below(s.rowHeight(role))
	}
}
