package view

import (
	"cmp"
	"fmt"
	"slices"
)

// Pull is the view of the Weights panel for a memory without pair weights.
// Its weights are its patterns, each of which has a share of the pull.
type Pull struct {
	// Patterns are those that pull most, the strongest first, out of Count.
	Patterns []PullingPattern
	Count    int
}

// A PullingPattern is one thumbnail of a [Pull].
type PullingPattern struct {
	Index   int
	Name    string
	Picture Picture
	Share   float64
}

// MostPulling is the most patterns that a [Pull] shows.
const MostPulling = 32

// thumbnailWidth has room for a short name and a share.
const thumbnailWidth = 10

func (p Pull) drawIn(c Canvas, focused bool) {
	f := frame{title: "Weights", note: "are the patterns", foot: Say(Dim, "share of the pull"), focused: focused}
	shown, size, across := p.fitThumbnails(c.sub(1, 1, c.width()-2, c.height()-2))
	if len(shown) < p.Count {
		top := fmt.Sprintf("top %d of %d", len(shown), p.Count)
		f.foot = Say(Dim, longestThatFits([]string{"share of the pull: " + top, "pull: " + top, top}, c.width()-6))
	} else {
		slices.SortFunc(shown, func(a, b PullingPattern) int { return cmp.Compare(a.Index, b.Index) })
	}
	c = c.framed(f)
	width, height := max(size.width, thumbnailWidth), size.height+1
	c = c.centred(across*(width+1)-1, (len(shown)+across-1)/across*height)
	names := make([]string, len(shown))
	for i, pattern := range shown {
		names[i] = pattern.Name
	}
	for i, name := range Abbreviate(names, width-len(" 99%")) {
		tile := c.sub(i%across*(width+1), i/across*height, width, height)
		shown[i].drawShare(tile.sub(0, 0, width, 1), name)
		shown[i].Picture.Draw(tile.below(1))
	}
}

// fitThumbnails takes as many patterns as can be made out in an area, and says how to draw them.
func (p Pull) fitThumbnails(c Canvas) (shown []PullingPattern, size fitting, across int) {
	const leastRows = 4
	for count := len(p.Patterns); count > 0; count-- {
		sample := p.Patterns[0].Picture
		size, across = Gallery{Count: count, LeastWidth: thumbnailWidth}.fitAll(Tile{Picture: sample}, c)
		if size.scale >= inHalves || size.height >= leastRows || count == 1 {
			return slices.Clone(p.Patterns[:count]), size, across
		}
	}
	return nil, size, 1
}

// drawShare writes the name and the share on a bar as long as the share.
func (p PullingPattern) drawShare(row Canvas, name string) {
	tone := Dim
	if p.Share >= 0.005 {
		tone = Strong
	}
	share := " " + percent(p.Share)
	end := row.sub(0, 0, row.width()-len(share), 1).text(0, 0, name, tone.style())
	row.text(end, 0, share, tone.style())
	for x := range stepOf(p.Share, row.width()+1) {
		row.at(x, 0).style = style{fg: black, bg: 214, bold: true}
	}
}
