package view

import (
	"fmt"
	"math"
	"strconv"
)

// Patterns is the panel that lists the stored patterns.
type Patterns struct {
	Count, Selected int
	// Row is asked only for the patterns in view.
	Row  func(k int) Pattern
	Note string
	Foot Line
}

// A Pattern is one row of [Patterns].
type Pattern struct {
	Name    string
	Picture Picture
	// Overlap is with the state on show.
	Overlap, Energy float64
	// Rank is by energy, from 1. It is 0, and Energy and Stable say nothing, until the memory is ready.
	Rank   int
	Stable bool
}

func (p Patterns) drawIn(c Canvas, focused bool) {
	const tableWidth, thumbnailRows = 56, 8
	c = c.framed(frame{"Patterns", p.Note, p.Foot, focused})
	rows := min(p.Count, c.height()-1)
	switch spare := c.height() - 1 - rows; {
	case c.width() >= tableWidth+20:
		p.thumbnails().Draw(c.sub(tableWidth+1, 0, c.width(), c.height()))
	case spare > 6:
		p.thumbnails().Draw(c.below(rows + 2))
	case c.height() >= 2*thumbnailRows:
		rows = c.height() - 2 - thumbnailRows
		p.thumbnails().Draw(c.below(rows + 2))
	}
	p.drawTable(c.sub(0, 0, tableWidth, c.height()), firstShown(p.Selected, p.Count, rows), min(rows, p.Count))
}

func (p Patterns) thumbnails() Gallery {
	return Gallery{Count: p.Count, Selected: p.Selected, Scroll: true, Tile: func(k int) Tile {
		row := p.Row(k)
		tile := Tile{Picture: row.Picture, Title: Say(Dim, row.Name)}
		if k == p.Selected {
			tile.Title = Say(Accent, row.Name)
		}
		return tile
	}}
}

// drawTable gives up the bar, and then the energy, as the width shrinks.
func (p Patterns) drawTable(c Canvas, first, count int) {
	const overlapWidth, rankWidth, stableWidth = 6, 3, 2
	rows, numbers, names, energies := make([]Pattern, max(count, 0)), len(strconv.Itoa(first+count)), 1, 7
	for i := range rows {
		rows[i] = p.Row(first + i)
		names, energies = max(names, widthOf(rows[i].Name)), max(energies, len(Number(rows[i].Energy))+1)
	}
	ranks := max(rankWidth, len(strconv.Itoa(p.Count))+2)
	nameAt, stableAt := numbers+2, c.width()-stableWidth
	rankEnd, energyEnd, overlapEnd := stableAt-1, stableAt-1-ranks, stableAt-1-ranks-energies
	if overlapEnd-overlapWidth-nameAt < min(names, 4) {
		rankEnd, energyEnd, overlapEnd = 0, 0, stableAt-1
	}
	names = min(names, overlapEnd-overlapWidth-nameAt)
	barAt := nameAt + names + 1
	half := min((overlapEnd-overlapWidth-barAt-1)/2, 12)
	c.right(overlapEnd, 0, "overlap", Dim.style())
	c.right(energyEnd, 0, "energy", Dim.style())
	for i, row := range rows {
		y, tone := i+1, Plain
		if first+i == p.Selected {
			tone = Accent
			c.set(0, y, '▶', tone.style())
		}
		c.right(numbers+1, y, strconv.Itoa(first+i+1), Dim.style())
		c.sub(nameAt, y, names, 1).text(0, 0, row.Name, tone.style())
		c.signedBar(overlapEnd-overlapWidth-half-1, y, half, row.Overlap)
		c.right(overlapEnd, y, fmt.Sprintf("%+.2f", row.Overlap), tone.style())
		if row.Rank == 0 {
			continue
		}
		c.right(energyEnd, y, Number(row.Energy), style{})
		c.right(rankEnd, y, "#"+strconv.Itoa(row.Rank), Dim.style())
		if c.set(stableAt, y, '✗', Bad.style()); row.Stable {
			c.set(stableAt, y, '✓', Good.style())
		}
	}
}

// signedBar draws a value from -1 to 1 to either side of a column.
func (c Canvas) signedBar(middle, y, half int, value float64) {
	if half < 2 {
		return
	}
	c.set(middle, y, '│', Dim.style())
	if length := int(math.Abs(value)*float64(half) + 0.5); value > 0 {
		c.sub(middle+1, y, length, 1).fill('■', style{fg: orange})
	} else {
		c.sub(middle-length, y, length, 1).fill('■', style{fg: blue})
	}
}
