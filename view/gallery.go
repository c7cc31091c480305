package view

// A Tile is a picture with a title above it and notes below.
type Tile struct {
	Picture Picture
	Title   Line
	Notes   Lines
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

// GalleryOf shows all of the tiles.
func GalleryOf(tiles []Tile, leastWidth int) Gallery {
	return Gallery{Count: len(tiles), Tile: func(k int) Tile { return tiles[k] }, LeastWidth: leastWidth}
}

// Draw implements [Drawer].
func (g Gallery) Draw(c Canvas) {
	if g.Count == 0 {
		return
	}
	sample := g.Tile(0)
	words, p := 1+len(sample.Notes), sample.Picture
	best, across := fitting{scale: reduced - 1}, 1
	for columns := 1; columns <= min(g.Count, (c.width()+1)/(max(g.LeastWidth, 2)+1)); columns++ {
		rows := (g.Count + columns - 1) / columns
		f := fit(p.Width, p.Height, (c.width()+1)/columns-1, max(c.height()/rows-words, 0))
		if f.scale > best.scale || f.scale == best.scale && f.width >= best.width {
			best, across = f, columns
		}
	}
	if g.Scroll && best.scale < 1 {
		best = fit(p.Width, p.Height, min(c.width(), p.Width), min(c.height()-words, (p.Height+1)/2))
		across = max((c.width()+1)/(max(best.width, g.LeastWidth)+1), 1)
	}
	rows, fitRows := (g.Count+across-1)/across, max(c.height()/(best.height+words), 1)
	first := across * firstShown(g.Selected/across, rows, fitRows)
	width := min((c.width()+1)/across, max(best.width, g.LeastWidth)+3)
	height := min(c.height()/min(rows, fitRows), best.height+words+1)
	if g.Scroll {
		c = c.centred(width*min(across, g.Count)-(width-best.width), c.height())
	}
	for k := first; k < min(g.Count, first+across*fitRows); k++ {
		g.Tile(k).drawIn(c.sub((k-first)%across*width, (k-first)/across*height, width-1, height), best)
	}
}

func (t Tile) drawIn(c Canvas, f fitting) {
	c.line(0, 0, t.Title)
	t.Picture.Draw(c.sub(0, 1, f.width, f.height))
	t.Notes.Draw(c.below(1 + f.height))
}

// Render returns the gallery at a width, with pictures of at most so many columns, and as tall as that needs.
func (g Gallery) Render(theme Theme, width, columns int) string {
	sample := g.Tile(0)
	p := sample.Picture
	f := fit(p.Width, p.Height, min(columns, 2*p.Width), min(p.Height, 64))
	wide, tall := max(f.width, g.LeastWidth)+3, f.height+len(sample.Notes)+2
	across := max((width+3)/wide, 1)
	return Render(theme, max(width, wide), (g.Count+across-1)/across*tall-1, drawFunc(func(c Canvas) {
		for k := range g.Count {
			g.Tile(k).drawIn(c.sub(k%across*wide, k/across*tall, wide-1, tall), f)
		}
	}))
}

type drawFunc func(c Canvas)

func (f drawFunc) Draw(c Canvas) { f(c) }
