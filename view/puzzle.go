package view

import (
	"math"

	"github.com/charmbracelet/x/ansi"
)

// A Board is queens or rooks on their squares. Its picture's wrong nodes are the pieces that are attacked.
type Board struct {
	Picture
	IsRooks bool
}

// Draw implements [Drawer]. A board with no room for its pieces is drawn as its picture.
func (b Board) Draw(c Canvas) {
	scale := min(c.width()/(2*b.Width), c.height()/b.Height)
	if scale == 0 {
		b.Picture.Draw(c)
		return
	}
	c = c.centred(2*scale*b.Width, scale*b.Height)
	for node := range b.Width * b.Height {
		x, y := node%b.Width, node/b.Width
		b.drawSquare(c.sub(2*scale*x, scale*y, 2*scale, scale), node, (x+y)%2 == 0)
	}
}

func (b Board) drawSquare(c Canvas, node int, isLight bool) {
	const light, dark colour = 240, 236
	ground, glyph, beside := style{fg: white, bg: dark, bold: true}, ' ', ' '
	if isLight {
		ground.bg = light
	}
	if !c.theme.HasColour() {
		glyph = '·'
	}
	if b.On(node) {
		glyph = '♛'
		if b.IsRooks {
			glyph = '♜'
		}
	}
	if b.isWrong(node) {
		ground.bg, beside = nodeCrossOn, '×'
	}
	for _, mark := range b.Marks {
		if mark.Node == node {
			_, _, ground.bg = mark.look()
			ground.fg, beside = black, '◀'
		}
	}
	c.fill(' ', ground)
	c.set(c.width()/2-1, (c.height()-1)/2, glyph, ground)
	c.set(c.width()/2, (c.height()-1)/2, beside, ground)
}

// A Sudoku has its cells row by row.
type Sudoku struct {
	Cells [81]SudokuCell
	// Marks point at cells.
	Marks []Mark
}

// A SudokuCell has the digits that are on in it, which may be none or several.
type SudokuCell struct {
	Digits           string
	IsGiven, Clashes bool
}

// Draw implements [Drawer].
func (s Sudoku) Draw(c Canvas) {
	cellWidth, cellHeight := 3, 1
	if c.width() >= 47 && c.height() >= 21 {
		cellWidth, cellHeight = 5, 2
	}
	boxWidth, boxHeight := 3*cellWidth+1, 2*cellHeight+2
	c = c.centred(3*boxWidth-1, 3*boxHeight-1)
	for box := 1; box < 3; box++ {
		c.sub(0, box*boxHeight-1, c.width(), 1).fill('─', Dim.style())
	}
	for box := 1; box < 3; box++ {
		c.sub(box*boxWidth-1, 0, 1, c.height()).fill('│', Dim.style())
		c.set(box*boxWidth-1, boxHeight-1, '┼', Dim.style())
		c.set(box*boxWidth-1, 2*boxHeight-1, '┼', Dim.style())
	}
	areaOf := func(cell int) Canvas {
		row, column := cell/9, cell%9
		return c.sub(column/3*boxWidth+column%3*cellWidth+cellWidth/2-1, row/3*boxHeight+row%3*cellHeight, 3, 1)
	}
	for i, cell := range s.Cells {
		switch area := areaOf(i); {
		case cell.Digits == "":
			area.set(1, 0, '·', Dim.style())
		case cell.IsGiven:
			area.text(1, 0, cell.Digits, Strong.style())
		case !cell.Clashes:
			area.text(1, 0, cell.Digits, style{fg: blue})
		default:
			digits := cell.Digits[:min(len(cell.Digits), 2)]
			area.text(2-len(digits), 0, digits+"×", Bad.style())
		}
	}
	for _, mark := range s.Marks {
		left, right, _ := mark.look()
		areaOf(mark.Node).set(0, 0, left, Warn.style())
		areaOf(mark.Node).set(2, 0, right, Warn.style())
	}
}

// A TourMap is cities, with the legs between them that a state has.
type TourMap struct {
	Cities []MapCity
	Legs   [][2]int
	// Marks point at cities.
	Marks []Mark
}

// A MapCity clashes if it is at two stops, or shares one.
type MapCity struct {
	Name               string
	At                 Point
	IsVisited, Clashes bool
}

// Bounds returns the corners of a rectangle round the cities, which has a ratio of width to height.
func (m TourMap) Bounds(ratio float64) (low, high Point) {
	low, high = m.Cities[0].At, m.Cities[0].At
	for _, city := range m.Cities {
		low.X, low.Y = min(low.X, city.At.X), min(low.Y, city.At.Y)
		high.X, high.Y = max(high.X, city.At.X), max(high.Y, city.At.Y)
	}
	centre := Point{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
	half := max(high.Y-low.Y, (high.X-low.X)/ratio) / 2
	if half == 0 {
		half = max(math.Abs(centre.X), math.Abs(centre.Y), 1)
	}
	return Point{X: centre.X - ratio*half, Y: centre.Y - half}, Point{X: centre.X + ratio*half, Y: centre.Y + half}
}

// Draw implements [Drawer].
func (m TourMap) Draw(c Canvas) {
	p := plot{Canvas: c.sub(2, 0, c.width()-4, c.height())}
	low, high := m.Bounds(float64(max(p.width(), 1)) / float64(2*max(p.height(), 1)))
	p.x, p.y = axis{low: low.X, high: high.X}, axis{low: low.Y, high: high.Y}
	for _, leg := range m.Legs {
		p.join(m.Cities[leg[0]].At, m.Cities[leg[1]].At, style{fg: blue}, false)
	}
	cellOf := func(city MapCity) (x, y int) { return 2 + p.dotX(city.At.X)/2, p.dotY(city.At.Y) / 4 }
	for _, city := range m.Cities {
		glyph, tone := '●', Strong
		if city.Clashes {
			glyph, tone = '×', Bad
		} else if !city.IsVisited {
			glyph, tone = '?', Warn
		}
		x, y := cellOf(city)
		c.set(x, y, glyph, tone.style())
	}
	for _, mark := range m.Marks {
		x, y := cellOf(m.Cities[mark.Node])
		c.set(x-1, y, '▶', Warn.style())
	}
	for _, city := range m.Cities { // A name goes where it hides no city, and if it can no leg.
		x, y := cellOf(city)
		name := ansi.Truncate(city.Name, 10, "…")
		width := widthOf(name)
		right, left := x+1, x-width
		for try, at := range []int{right, left, right, left} {
			mayHide := func(glyph rune) bool { return try >= 2 && isBraille(glyph) }
			beyond := []int{right + width, left - 1}[try%2] // Another name there would run into this one.
			isFree := c.isFree(at, y, width, mayHide) && c.isFree(beyond, y, 1, isBraille)
			if at >= 0 && at+width <= c.width() && isFree {
				c.text(at, y, name, Dim.style())
				break
			}
		}
	}
}
