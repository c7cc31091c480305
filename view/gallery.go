package view

// A Tile is a picture with a title above it and notes below.
type Tile struct {
	Picture Picture
	Title   Line
	Notes   Lines
}

// textRows counts the rows that are not the picture's.
func (t Tile) textRows() int { return 1 + len(t.Notes) }

func (t Tile) drawIn(c Canvas, f fitting) {
	c.line(0, 0, t.Title)
	t.Picture.Draw(c.sub(0, 1, f.width, f.height))
	t.Notes.Draw(c.below(1 + f.height))
}

// A Gallery shows tiles of one size in rows.
type Gallery struct {
	Count int
	Tile  func(k int) Tile
	// LeastWidth leaves room for words that are wider than the pictures.
	LeastWidth int
	// Scroll shows only the tiles about the Selected one, if all would be too small to read.
	Scroll   bool
	Selected int
}

// tileGap is the columns between tiles, where there is room.
const tileGap = 3

// GalleryOf shows all of the tiles.
func GalleryOf(tiles []Tile, leastWidth int) Gallery {
	return Gallery{Count: len(tiles), Tile: func(k int) Tile { return tiles[k] }, LeastWidth: leastWidth}
}

func (g Gallery) rows(across int) int { return (g.Count + across - 1) / across }

// Draw implements [Drawer].
func (g Gallery) Draw(c Canvas) {
	if g.Count == 0 {
		return
	}
	sample := g.Tile(0)
	size, across := g.fitAll(sample, c)
	if g.Scroll {
		size, across = g.keepReadable(sample, c, size, across)
	}
	rows := g.rows(across)
	shownRows := max(c.height()/(size.height+sample.textRows()), 1)
	first := across * firstShown(g.Selected/across, rows, shownRows)
	width := min((c.width()+1)/across, max(size.width, g.LeastWidth)+tileGap)
	height := min(c.height()/min(rows, shownRows), size.height+sample.textRows()+1)
	if g.Scroll {
		c = c.centred(width*min(across, g.Count)-(width-size.width), c.height())
	}
	for place := range min(g.Count-first, across*shownRows) {
		g.Tile(first+place).drawIn(c.sub(place%across*width, place/across*height, width-1, height), size)
	}
}

// fitAll finds the number of tiles to a row that shows all of the pictures largest.
func (g Gallery) fitAll(sample Tile, c Canvas) (best fitting, across int) {
	best, across = fitting{scale: reduced - 1}, 1
	mostAcross := min(g.Count, (c.width()+1)/(max(g.LeastWidth, 2)+1))
	for columns := 1; columns <= mostAcross; columns++ {
		f := sample.Picture.fit((c.width()+1)/columns-1, max(c.height()/g.rows(columns)-sample.textRows(), 0))
		isNoSmaller := f.scale > best.scale || f.scale == best.scale && f.width >= best.width
		if isNoSmaller {
			best, across = f, columns
		}
	}
	return best, across
}

// keepReadable enlarges pictures that are too small to read, so that only some are in view.
func (g Gallery) keepReadable(sample Tile, c Canvas, size fitting, across int) (fitting, int) {
	const readableGrey = 14 // columns; a photograph bears reducing, where single nodes do not
	p := sample.Picture
	width := p.Width
	if p.isGrey() {
		width = min(width, readableGrey)
	}
	if size.scale >= inHalves || p.isGrey() && size.width >= width {
		return size, across
	}
	size = p.fit(min(c.width(), width), min(c.height()-sample.textRows(), (p.Height+1)/2))
	return size, max((c.width()+1)/(max(size.width, g.LeastWidth)+1), 1)
}

// Render returns the gallery at a width, with pictures of at most so many columns, and as tall as that needs.
func (g Gallery) Render(theme Theme, width, columns int) string {
	const mostRows = 64
	sample := g.Tile(0)
	var size fitting
	for k := range g.Count {
		p := g.Tile(k).Picture
		shown := p.shownSize()
		size = size.enclosing(p.fit(min(columns, 2*shown.Width), min(shown.Height, mostRows)))
	}
	tileWidth, tileHeight := max(size.width, g.LeastWidth)+tileGap, size.height+sample.textRows()+1
	across := max((width+tileGap)/tileWidth, 1)
	return Render(theme, max(width, tileWidth), g.rows(across)*tileHeight-1, drawFunc(func(c Canvas) {
		for k := range g.Count {
			g.Tile(k).drawIn(c.sub(k%across*tileWidth, k/across*tileHeight, tileWidth-1, tileHeight), size)
		}
	}))
}
