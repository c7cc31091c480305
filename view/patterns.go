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
	// HasEnergies is set unless the memory has no energy to rank its patterns by.
	HasEnergies bool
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
	const tableWidth, thumbnailRows, leastThumbnailRows = 56, 7, 4
	c = c.framed(frame{"Patterns", p.Note, p.Foot, focused})
	rows := min(p.Count, c.height()-1)
	switch spare := c.height() - 1 - rows; {
	case c.width() >= tableWidth+20:
		p.thumbnails().Draw(c.sub(tableWidth+1, 0, c.width(), c.height()))
	case spare > 2*thumbnailRows:
		p.thumbnails().Draw(c.below(rows + 2))
	case spare >= leastThumbnailRows:
		p.thumbnails().Draw(c.below(rows + 1))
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

// patternColumns are where the parts of a row of the table start or end. A part with no room ends at 0.
type patternColumns struct {
	numberEnd, nameAt, nameWidth   int
	barMiddle, barHalf             int
	overlapEnd, energyEnd, rankEnd int
	stableAt                       int
}

// columns gives up the bar, and then the energy, as the width shrinks.
func (p Patterns) columns(width int, rows []Pattern, lastNumber int) patternColumns {
	const overlapWidth, leastEnergy, leastRank, stableWidth, longestBar = 6, 7, 3, 2, 12
	names, energies := 1, leastEnergy
	for _, row := range rows {
		names = max(names, widthOf(row.Name))
		energies = max(energies, len(Number(row.Energy))+1)
	}
	var at patternColumns
	at.numberEnd = len(strconv.Itoa(lastNumber)) + 1
	at.nameAt = at.numberEnd + 1
	at.stableAt = width - stableWidth
	at.rankEnd = at.stableAt - 1
	at.energyEnd = at.rankEnd - max(leastRank, len(strconv.Itoa(p.Count))+2)
	at.overlapEnd = at.energyEnd - energies
	if crowdsNames := at.overlapEnd-overlapWidth-at.nameAt < min(names, 7); crowdsNames || !p.HasEnergies {
		at.overlapEnd, at.energyEnd, at.rankEnd = at.rankEnd, 0, 0
	}
	barEnd := at.overlapEnd - overlapWidth
	at.nameWidth = min(names, barEnd-at.nameAt)
	at.barHalf = min((barEnd-at.nameAt-at.nameWidth-2)/2, longestBar)
	at.barMiddle = barEnd - at.barHalf - 1
	return at
}

func (p Patterns) drawTable(c Canvas, first, count int) {
	rows := make([]Pattern, max(count, 0))
	for i := range rows {
		rows[i] = p.Row(first + i)
	}
	at := p.columns(c.width(), rows, first+count)
	c.right(at.overlapEnd, 0, "overlap", Dim.style())
	c.right(at.energyEnd, 0, "energy", Dim.style())
	for i, row := range rows {
		row.draw(c.sub(0, i+1, c.width(), 1), at, first+i+1, first+i == p.Selected)
	}
}

func (p Pattern) draw(c Canvas, at patternColumns, number int, isSelected bool) {
	tone := c.pointAt(0, isSelected)
	c.right(at.numberEnd, 0, strconv.Itoa(number), Dim.style())
	c.sub(at.nameAt, 0, at.nameWidth, 1).text(0, 0, p.Name, tone.style())
	c.signedBar(at.barMiddle, 0, at.barHalf, p.Overlap)
	c.right(at.overlapEnd, 0, overlapText(p.Overlap), tone.style())
	if p.Rank == 0 {
		return
	}
	c.right(at.energyEnd, 0, Number(p.Energy), style{})
	c.right(at.rankEnd, 0, "#"+strconv.Itoa(p.Rank), Dim.style())
	if p.Stable {
		c.set(at.stableAt, 0, '✓', Good.style())
	} else {
		c.set(at.stableAt, 0, '✗', Bad.style())
	}
}

func overlapText(overlap float64) string { return fmt.Sprintf("%+.2f", RoundOverlap(overlap)) }

// RoundOverlap readies an overlap to be shown to two places:
// never as −0.00, and as ±1.00 only if it is exactly that.
func RoundOverlap(overlap float64) float64 {
	switch size := math.Abs(overlap); {
	case size < 0.005:
		return 0
	case 0.99 < size && size < 1:
		return math.Copysign(0.99, overlap)
	}
	return overlap
}

// pointAt marks a row of a list if it is the chosen one, and returns the row's tone.
func (c Canvas) pointAt(y int, isChosen bool) Tone {
	if !isChosen {
		return Plain
	}
	c.set(0, y, '▶', Accent.style())
	return Accent
}

// signedBar draws a value from -1 to 1 to either side of a column.
func (c Canvas) signedBar(middle, y, half int, value float64) {
	if half < 2 {
		return
	}
	c.set(middle, y, '│', Dim.style())
	length := int(math.Abs(value)*float64(half) + 0.5)
	if value > 0 {
		c.sub(middle+1, y, length, 1).fill('■', style{fg: orange})
	} else {
		c.sub(middle-length, y, length, 1).fill('■', style{fg: blue})
	}
}
