package view

import (
	"math"
	"strconv"
)

// MaxWiredNodes is the most nodes that a [Wiring] can show.
const MaxWiredNodes = 12

// MaxUnlitNodes is the most whose wires can all be drawn at once. With more, a [Visit] should pick one node's out.
const MaxUnlitNodes = 6

// Wiring is the view of the Weights panel that joins a few nodes by their weights.
type Wiring struct {
	Nodes []NodeValue
	// Inputs has the input that each node gets now.
	Inputs []float64
	// Weight gives the weight into a node from another.
	Weight func(into, from int) float64
	// Visit is nil unless the votes on one node are to be lit.
	Visit *Visit
}

// A NodeValue is a node as the weights see it.
type NodeValue struct {
	// Text is the value in two characters at most.
	Text        string
	On, Unknown bool
}

// A Visit is the vote on one node.
type Visit struct {
	Node int
	// Votes has what each node adds to the input: its weight times its value.
	Votes []float64
	// Sums work the input out, each more briefly than the last. Working sets it out as a table.
	Sums    []Line
	Working Lines
}

func (v NodeValue) style() style {
	switch {
	case v.Unknown:
		return style{fg: white, bg: nodeUnknown, bold: true}
	case v.On:
		return style{fg: black, bg: nodeOn, bold: true}
	}
	return style{fg: nodeOn, bg: nodeOff}
}

// draw fills an area with the node, and writes its value in the middle. Without colour, on is solid.
func (v NodeValue) draw(c Canvas) {
	ground := ' '
	if v.On && !c.theme.HasColour() {
		ground = '█'
	}
	c.fill(ground, v.style())
	c.text((c.width()-len(v.Text)+1)/2, c.height()/2, v.Text, v.style())
}

// signStyle is orange above zero and blue below, as in the heatmap.
func signStyle(value float64) style {
	switch {
	case value > 0:
		return style{fg: orange}
	case value < 0:
		return style{fg: blue}
	}
	return Dim.style()
}

func boldSign(value float64) style {
	s := signStyle(value)
	s.bold = true
	return s
}

// VoteTone tells a vote for on from a vote for off.
func VoteTone(vote float64) Tone {
	switch {
	case vote > 0:
		return Good
	case vote < 0:
		return Bad
	}
	return Dim
}

// drawIn sets the diagram beside the weights and, if there is room, the working of a visit.
func (w Wiring) drawIn(c Canvas, focused bool) {
	const leastDiagram, usualDiagram, workingWidth, gap = 20, 30, 28, 1
	f := frame{title: "Wiring", note: "solid wires are positive, and dotted negative", focused: focused}
	if w.Visit != nil {
		f.note = "node " + strconv.Itoa(w.Visit.Node+1)
		if c.theme.HasColour() {
			f.note += ": green wires vote for on, and red for off"
		}
		f.foot = firstThatFits(w.Visit.Sums, Line.Width, c.width()-6)
	}
	c = c.framed(f)
	matrix := w.matrixWithin(c.width()-usualDiagram-gap, c.width()-leastDiagram-gap, c.height())
	beside := matrix.width() + gap
	// The working's place is kept, so that the diagram stays still when a run starts.
	tableHeight := len(w.Nodes) + 3
	hasWorking := c.width()-beside >= usualDiagram+workingWidth+gap && c.height() >= tableHeight
	if hasWorking {
		beside += workingWidth + gap
	}
	diagram := min(c.width()-beside, 3*c.height()+4)
	c = c.centred(diagram+beside, c.height())
	w.drawDiagram(c.sub(0, 0, diagram, c.height()).centred(diagram, min(c.height(), diagram/2+2)))
	matrix.draw(c.sub(diagram+gap, 0, matrix.width(), c.height()))
	switch working := c.sub(c.width()-workingWidth, 0, workingWidth, c.height()); {
	case hasWorking && w.Visit == nil:
		working.note("Step the run to see a node's input add up: each other node votes its weight × its value.")
	case hasWorking:
		w.Visit.Working.Draw(working.centred(workingWidth, tableHeight))
	}
}

// A ring places nodes around a canvas, clockwise from the top.
type ring struct {
	Canvas
	// centres are in cells.
	centres             []Point
	boxWidth, boxHeight int
}

func newRing(c Canvas, count int) ring {
	r := ring{Canvas: c, boxWidth: 6, boxHeight: 1, centres: make([]Point, count)}
	if roomy := c.height() >= 6+count && c.width() >= 8+4*count; roomy {
		r.boxWidth, r.boxHeight = 8, 3
	}
	turn := 0.0
	if count%2 == 0 && count <= MaxUnlitNodes { // A small ring has more room if it stands on a side.
		turn = -0.5
	}
	left, top, right, bottom := 1.0, 1.0, -1.0, -1.0
	for i := range r.centres {
		x, y := math.Sincos(2 * math.Pi * (float64(i) + turn) / float64(count))
		r.centres[i] = Point{X: x, Y: -y}
		left, top, right, bottom = min(left, x), min(top, -y), max(right, x), max(bottom, -y)
	}
	stretch := func(at, low, high float64, room, box int) float64 {
		share := 0.5
		if high-low > 1e-9 {
			share = (at - low) / (high - low)
		}
		return float64(box/2) + math.Round(share*float64(room-box))
	}
	for i, p := range r.centres {
		r.centres[i].X = stretch(p.X, left, right, c.width(), r.boxWidth)
		r.centres[i].Y = stretch(p.Y, top, bottom, c.height(), r.boxHeight)
	}
	return r
}

func (r ring) box(node int) Canvas {
	centre := r.centres[node]
	return r.sub(int(centre.X)-r.boxWidth/2, int(centre.Y)-r.boxHeight/2, r.boxWidth, r.boxHeight)
}

// wire joins two nodes, by a dotted line if asked.
func (r ring) wire(a, b int, s style, dotted bool) {
	p := plot{r.Canvas, axis{high: float64(2*r.width() - 1)}, axis{high: float64(4*r.height() - 1)}}
	inDots := func(centre Point) Point { return Point{X: 2 * centre.X, Y: p.y.high - 4*centre.Y - 2} }
	p.join(inDots(r.centres[a]), inDots(r.centres[b]), s, dotted)
}

// label writes on a wire, as near to a share of the way from a to b as it can without hiding other words.
func (r ring) label(a, b int, share float64, text string, s style) {
	from, to := r.centres[a], r.centres[b]
	for _, shift := range []float64{0, -0.15, 0.15, -0.25, 0.25} {
		x := int(math.Round(from.X+(share+shift)*(to.X-from.X))) - len(text)/2
		y := int(math.Round(from.Y + (share+shift)*(to.Y-from.Y)))
		if r.isFree(x-1, y, len(text)+2, isBraille) {
			r.text(x, y, text, s)
			return
		}
	}
}

func (w Wiring) drawDiagram(c Canvas) {
	r := newRing(c, len(w.Nodes))
	// All the weights are written out only where they can be told apart.
	labelsAll := len(w.Nodes) <= 3 || len(w.Nodes) <= 5 && c.height() >= 2*len(w.Nodes)
	w.eachWire(func(a, b int) {
		switch weight := w.Weight(a, b) + w.Weight(b, a); {
		case w.Visit == nil:
			r.wire(a, b, signStyle(weight), weight < 0)
		case labelsAll && a != w.Visit.Node && b != w.Visit.Node:
			r.wire(a, b, Dim.style(), true)
		}
	})
	w.eachVoter(func(from int, vote float64) { r.wire(from, w.Visit.Node, VoteTone(vote).style(), false) })
	for i := range w.Nodes {
		w.drawNode(r.box(i), i)
	}
	if len(w.Nodes) > MaxUnlitNodes { // The matrix has the weights, which would crowd the wires.
		return
	}
	w.eachVoter(func(from int, _ float64) {
		r.label(from, w.Visit.Node, 0.45, brief(w.Weight(w.Visit.Node, from)), Strong.style())
	})
	if labelsAll {
		w.eachWire(func(a, b int) { w.labelWire(r, a, b) })
	}
}

// eachWire calls back with each two nodes that have a weight in either direction.
func (w Wiring) eachWire(do func(a, b int)) {
	for a := range w.Nodes {
		for b := range a {
			if w.Weight(a, b) != 0 || w.Weight(b, a) != 0 {
				do(a, b)
			}
		}
	}
}

// eachVoter calls back with each other node that has a weight into the visited one, and its vote.
func (w Wiring) eachVoter(do func(from int, vote float64)) {
	if w.Visit == nil {
		return
	}
	for from, vote := range w.Visit.Votes {
		if from != w.Visit.Node && w.Weight(w.Visit.Node, from) != 0 {
			do(from, vote)
		}
	}
}

// labelWire writes the weight of a wire that is not lit. If its directions differ, each stands at the end it feeds.
func (w Wiring) labelWire(r ring, a, b int) {
	if w.Visit != nil && (a == w.Visit.Node || b == w.Visit.Node) {
		return
	}
	write := func(into, from int, share float64) {
		s := Dim.style()
		if w.Visit == nil {
			s = boldSign(w.Weight(into, from))
		}
		r.label(into, from, share, brief(w.Weight(into, from)), s)
	}
	if w.Weight(a, b) == w.Weight(b, a) {
		write(a, b, 0.5)
		return
	}
	write(a, b, 0.3)
	write(b, a, 0.3)
}

// drawNode shows a node's number and value. The visited one is pointed at.
func (w Wiring) drawNode(c Canvas, node int) {
	number, s := strconv.Itoa(node+1), Dim.style()
	isVisited := w.Visit != nil && w.Visit.Node == node
	if isVisited {
		s = style{fg: gold, bold: true}
	}
	c.fill(' ', style{})
	if c.height() == 1 {
		if isVisited {
			c.set(0, 0, '▶', s)
			s = style{fg: black, bg: nodeVisited, bold: true}
		}
		c.right(3, 0, number, s)
		w.Nodes[node].draw(c.sub(3, 0, c.width(), 1))
		return
	}
	if isVisited {
		number = "▶" + number + "◀"
	}
	c.outline(roundBorder, s)
	c.text((c.width()-widthOf(number)+1)/2, 0, number, s)
	w.Nodes[node].draw(c.sub(1, 1, c.width()-2, 1))
}
