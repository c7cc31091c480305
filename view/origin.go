package view

import (
	"fmt"
	"strconv"
)

// WeightOrigin is the view of the Weights panel that shows where one weight comes from.
type WeightOrigin struct {
	// Into and From are the weight's two nodes, from 0.
	Into, From int
	// Count is the number of terms. Term is asked only for those in view.
	Count int
	Term  func(k int) WeightTerm
	// Sum adds all the terms up.
	Sum float64
	// Conclusions say how the sum bears on the weight, from the longest wording to the shortest.
	Conclusions []string
}

// A WeightTerm is what one pattern adds to a weight.
type WeightTerm struct {
	Name string
	// Picture has the two nodes marked.
	Picture    Picture
	Into, From NodeValue
	Product    float64
}

// The columns that a product takes, with the space before it: as a rule, and in a narrow panel.
const termWidth, leastTermWidth = 15, 10

func (o WeightOrigin) drawIn(c Canvas, focused bool) {
	title := longestThatFits([]string{"Where a weight comes from", "One weight"}, c.width()-6)
	f := frame{title: title, note: fmt.Sprintf("nodes %d and %d", o.Into+1, o.From+1), focused: focused}
	f.foot = Say(Strong, longestThatFits(o.Conclusions, c.width()-6))
	c = c.framed(f)
	if !o.drawPictures(c.padded()) {
		o.drawTable(c)
	}
}

// drawProduct fills a row, making the nodes as wide as it allows.
func (t WeightTerm) drawProduct(c Canvas) {
	node := (c.width() - len("x= +1")) / 2
	t.Into.draw(c.sub(0, 0, node, 1))
	c.set(node, 0, '×', Dim.style())
	t.From.draw(c.sub(node+1, 0, node, 1))
	c.set(c.width()-4, 0, '=', Dim.style())
	c.right(c.width(), 0, brief(t.Product), boldSign(t.Product))
}

// drawTable gives each pattern a row, and sums up those that do not fit.
func (o WeightOrigin) drawTable(c Canvas) {
	const otherRows = 3
	shown := o.Count
	if shown > c.height()-otherRows {
		shown = max(c.height()-otherRows-1, 0)
	}
	terms, names := make([]WeightTerm, shown), len("nodes")
	for k := range terms {
		terms[k] = o.Term(k)
		names = max(names, widthOf(terms[k].Name))
	}
	width := termWidth
	if names+width > c.width() {
		width = leastTermWidth
	}
	names = max(min(names, c.width()-width), 0)
	c = c.centred(names+width, min(o.Count+otherRows, c.height()))
	into, from, times := strconv.Itoa(o.Into+1), strconv.Itoa(o.From+1), names+1+(width-6)/2
	if times-len(into) > len("nodes") {
		c.text(0, 0, "nodes", Dim.style())
	}
	c.text(times-len(into), 0, into+", "+from, Dim.style())
	rest := o.Sum
	for k, term := range terms {
		c.sub(0, 1+k, names, 1).text(0, 0, term.Name, style{})
		term.drawProduct(c.sub(names+1, 1+k, width-1, 1))
		rest -= term.Product
	}
	if shown < o.Count {
		c.text(0, 1+shown, fmt.Sprintf("%d more", o.Count-shown), Dim.style())
		c.right(c.width(), 1+shown, brief(rest), boldSign(rest))
	}
	c.sub(0, c.height()-2, c.width(), 1).fill('─', Dim.style())
	c.text(0, c.height()-1, "sum", Strong.style())
	c.right(c.width(), c.height()-1, brief(o.Sum), boldSign(o.Sum))
}

// drawPictures shows the two nodes in a picture of each pattern, and reports whether all fit.
func (o WeightOrigin) drawPictures(c Canvas) bool {
	const textRows, sumRows = 4, 2
	if o.Count == 0 || o.Count*termWidth*textRows > c.width()*c.height() {
		return false
	}
	sample := o.Term(0).Picture
	best, across := fitting{scale: reduced - 1}, 0
	for columns := min(o.Count, (c.width()+1)/termWidth); columns >= 1; columns-- {
		rows := (c.height()-sumRows)/((o.Count+columns-1)/columns) - textRows
		if f := sample.fit(c.width()/columns-2, max(rows, 0)); rows >= min(sample.Height, 5) && f.scale > best.scale {
			best, across = f, columns
		}
	}
	if across == 0 {
		return false
	}
	width, height := min(max(best.width, termWidth)+4, (c.width()+1)/across), best.height+textRows
	whole := c.centred(c.width(), (o.Count+across-1)/across*height+sumRows)
	c = whole.centred(across*width, whole.height())
	sum := Line{}
	for k := range o.Count {
		term, tile := o.Term(k), c.sub(k%across*width, k/across*height, width, height-1)
		tile.centred(widthOf(term.Name), tile.height()).text(0, 0, term.Name, style{})
		term.Picture.Draw(tile.sub(0, 1, width, best.height).centred(best.width, best.height))
		term.drawProduct(tile.below(2+best.height).centred(termWidth-1, 1))
		sum = sum.And(Plain, brief(term.Product)+" ")
	}
	total := Say(Strong, "sum "+brief(o.Sum))
	if sum.Width()+8 <= whole.width() {
		total = sum.And(Strong, "= "+brief(o.Sum))
	}
	whole.line((whole.width()-total.Width())/2, whole.height()-2, total)
	o.drawKey(whole.below(whole.height() - 1))
	return true
}

// drawKey says which mark is which node.
func (o WeightOrigin) drawKey(c Canvas) {
	into, from := fmt.Sprintf(" node %d × ", o.Into+1), fmt.Sprintf(" node %d", o.From+1)
	c = c.centred(widthOf(into+from)+4, 1)
	x := 0
	for i, name := range []string{into, from} {
		left, right, tint := Mark{IsCursor: i == 1}.look()
		x = c.text(x, 0, string(left)+string(right), style{fg: black, bg: tint})
		x = c.text(x, 0, name, Dim.style())
	}
}
