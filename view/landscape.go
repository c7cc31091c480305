package view

import "sort"

// A Landscape is the view of the Energy panel in which a run rolls down into a valley, as a marble.
type Landscape struct {
	Progress RunProgress
	// Ground is the energy along a path, from left to right. It is nil until the landscape is ready.
	Ground []Point
	// Valleys are the places that have a name, from left to right. HasUnstable is set if any has the [UnstableMark].
	Valleys     []Valley
	HasUnstable bool
	// Marble, if not nil, is where the run is, and Cue is then where it began.
	Cue    Point
	Marble *Point
	// Scope says what the path takes in.
	Scope string
}

// A Valley is a state on the ground of a [Landscape].
type Valley struct {
	At      Point
	Name    Span
	Picture Picture
}

// UnstableMark begins the name of a pattern that a run would roll away from.
const UnstableMark = "*"

// groundShades colour the ground by its height. All show on a dark terminal and on a light one.
var groundShades = []colour{24, 30, 66, 72, 108, 144}

var marbleStyle = style{fg: 202, bold: true}

// energyAt joins the points of the ground by straight lines.
func (l Landscape) energyAt(x float64) float64 {
	next := sort.Search(len(l.Ground)-1, func(i int) bool { return l.Ground[i].X >= x })
	if next == 0 {
		return l.Ground[0].Y
	}
	from, to := l.Ground[next-1], l.Ground[next]
	return from.Y + (to.Y-from.Y)*(x-from.X)/(to.X-from.X)
}

func (l Landscape) drawIn(c Canvas, focused bool) {
	const pictureRows, leastGroundRows = 5, 8
	f := l.Progress.frame("Landscape", c.width(), focused)
	if l.Ground == nil {
		c.framed(f).note("mapping the energy…")
		return
	}
	f.foot = l.legend(c.width() - 6)
	c = c.framed(f)
	labelRows := 1
	if c.height() >= leastGroundRows+1+pictureRows {
		labelRows += pictureRows
	}
	p := l.drawGround(c.sub(0, 0, c.width(), c.height()-labelRows))
	l.drawValleys(c.sub(p.area.X-c.area.X, p.height(), p.width(), labelRows), p.x)
}

// legend explains as much as fits a width.
func (l Landscape) legend(width int) Line {
	marks := Say(Warn, "○").And(Dim, " cue  ").And(Warn, "●").And(Dim, " now")
	if l.HasUnstable {
		marks = marks.And(Dim, "  "+UnstableMark+" unstable")
	}
	rolls := marks.And(Dim, "   a run rolls downhill")
	path := rolls.And(Dim, ", on "+l.Scope)
	return firstThatFits([]Line{path.And(Dim, "; widths are not to scale"), path, rolls, marks}, Line.Width, width)
}

func (l Landscape) drawGround(c Canvas) plot {
	low, high := l.Ground[0].Y, l.Ground[0].Y
	for _, point := range l.Ground {
		low, high = min(low, point.Y), max(high, point.Y)
	}
	// Some ground stays under the deepest valley, and some sky over the highest hill for the marble.
	row := (high - low) / float64(max(c.height()-1, 1))
	p := newPlot(c, axis{high: l.Ground[len(l.Ground)-1].X}, snugAxis(low-row/4, high+row*3/4, c.height()))
	energies := make([]float64, p.width())
	for x := range energies {
		energies[x] = l.energyAt(p.x.high * float64(x) / float64(max(p.width()-1, 1)))
	}
	for _, valley := range l.Valleys { // A sharp valley could fall between two columns.
		if p.width() > 0 {
			energies[p.x.place(valley.At.X, p.width())] = valley.At.Y
		}
	}
	eighthsAt := func(x int) int { return 1 + p.y.place(energies[x], 8*p.height()) }
	for x := range energies {
		p.column(x, eighthsAt(x), func(rowsUp int) style {
			return style{fg: groundShades[rowsUp*len(groundShades)/p.height()]}
		})
	}
	if l.Marble == nil || p.width() == 0 {
		return p
	}
	// A marble rests in the first cell that is at least half empty.
	rowAt := func(x int) int { return max(p.height()-1-(eighthsAt(x)+3)/8, 0) }
	cue, marble := p.x.place(l.Cue.X, p.width()), p.x.place(l.Marble.X, p.width())
	for x := min(cue, marble) + 1; x < max(cue, marble); x++ {
		p.set(x, rowAt(x), '•', Warn.style())
	}
	p.set(cue, rowAt(cue), '○', Warn.style())
	p.set(marble, rowAt(marble), marbleGlyph(c.theme), marbleStyle)
	return p
}

// ValleyNames returns the names of the valleys, within a width.
func (l Landscape) ValleyNames(width int) []string {
	names := make([]string, len(l.Valleys))
	for i, valley := range l.Valleys {
		names[i] = valley.Name.Text
	}
	return Abbreviate(names, width)
}

// drawValleys names each valley, over its picture if there are rows for that.
func (l Landscape) drawValleys(c Canvas, x axis) {
	columnOf := func(valley int) int { return x.place(l.Valleys[valley].At.X, c.width()) }
	pitch := c.width()
	for i := 1; i < len(l.Valleys); i++ {
		pitch = min(pitch, columnOf(i)-columnOf(i-1))
	}
	pitch = max(pitch, 2)
	for i, name := range l.ValleyNames(pitch - 1) {
		valley := l.Valleys[i]
		centred := func(width, y, height int) Canvas {
			return c.sub(min(columnOf(i)-width/2, c.width()-width), y, width, height)
		}
		centred(widthOf(name), 0, 1).text(0, 0, name, valley.Name.Tone.style())
		size := valley.Picture.fit(pitch-1, c.height()-1)
		valley.Picture.Draw(centred(size.width, 1, size.height))
	}
}

var eighthBlocks, asciiEighths = []rune("▁▂▃▄▅▆▇█"), []rune("___==###")

// column draws a bar that stands on the bottom of the canvas, in the style that each of its rows asks for.
func (c Canvas) column(x, eighths int, styleOf func(rowsUp int) style) {
	glyphs := eighthBlocks
	if c.theme.ascii {
		glyphs = asciiEighths
	}
	for rowsUp := 0; 8*rowsUp < eighths && rowsUp < c.height(); rowsUp++ {
		c.set(x, c.height()-1-rowsUp, glyphs[min(eighths-8*rowsUp, 8)-1], styleOf(rowsUp))
	}
}

func marbleGlyph(theme Theme) rune {
	if theme.ascii {
		return 'O'
	}
	return '●'
}
