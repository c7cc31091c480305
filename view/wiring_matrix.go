package view

import (
	"math"
	"strconv"
)

// A wiringMatrix writes out the weights of a [Wiring]. A row has those into one node, and then its input and value.
type wiringMatrix struct {
	Wiring
	// numbers has the text of each weight, and heat gives its colour.
	numbers             []string
	heat                Heat
	boxWidth, boxHeight int
	// valueWidth is 0 if there is no room for the nodes' values.
	valueWidth int
}

// The columns to the left of the weights, and those of the input to their right.
const nodeNumberWidth, inputWidth = 3, 6

// matrixWithin sizes the matrix for an area. To keep a gap between weights it takes up
// to the most width, and then gives up the nodes' values and the weights' last digits.
func (w Wiring) matrixWithin(width, mostWidth, height int) wiringMatrix {
	const tallestBox, shortNumber, usualNumber = 3, len("-.1"), len("-1.2")
	count := len(w.Nodes)
	m := wiringMatrix{Wiring: w, heat: Heat{Width: count, Height: count, Limit: 1e-12}, valueWidth: 5}
	m.heat.Value = func(i int) float64 { return w.Weight(i/count, i%count) }
	m.numbers = m.heat.numbers()
	widestBox := max((mostWidth-nodeNumberWidth-inputWidth)/count, shortNumber+1)
	leastBox := min(m.numberWidth()+1, usualNumber+1, widestBox)
	if m.width()+count*leastBox > mostWidth {
		m.valueWidth = 0
	}
	room := max((width-m.width())/count, leastBox)
	isCramped := m.numberWidth() >= room
	for i := range m.numbers {
		weight := m.heat.Value(i)
		m.heat.Limit = max(m.heat.Limit, math.Abs(weight))
		if isCramped {
			m.numbers[i] = withinWidth(weight, room-1)
		}
	}
	m.boxHeight = max(min((height-1)/count, room/2, tallestBox), 1)
	m.boxWidth = min(max(m.numberWidth()+1, 2*m.boxHeight+2), room)
	return m
}

func (m wiringMatrix) numberWidth() int { return widest(m.numbers) }

// withinWidth rounds a value to as many decimal places as fit. If none do, it gives only the sign.
func withinWidth(value float64, width int) string {
	for _, scale := range []float64{100, 10, 1} {
		text := withoutLeadingZero(Signed(math.Round(value*scale) / scale))
		if len(text) <= width {
			return text
		}
	}
	return Signed(value)[:1]
}

func (m wiringMatrix) width() int {
	return nodeNumberWidth + len(m.Nodes)*m.boxWidth + inputWidth + m.valueWidth
}

func (m wiringMatrix) draw(c Canvas) {
	count := len(m.Nodes)
	c = c.centred(m.width(), 1+count*m.boxHeight)
	inputEnd, numberEnd := m.width()-m.valueWidth, (m.boxWidth+m.numberWidth()+1)/2
	c.right(inputEnd, 0, "input", Dim.style())
	c.sub(inputEnd, 0, m.valueWidth, 1).flushRight("now", Dim.style())
	first := 0 // In a short panel the rows follow the visit.
	if m.Visit != nil {
		first = firstShown(m.Visit.Node, count, (c.height()-1)/m.boxHeight)
	}
	for node, value := range m.Nodes {
		number := strconv.Itoa(node + 1)
		c.right(nodeNumberWidth+node*m.boxWidth+numberEnd, 0, number, Dim.style())
		if node < first {
			continue
		}
		row, middle := c.sub(0, 1+(node-first)*m.boxHeight, c.width(), m.boxHeight), m.boxHeight/2
		tone := row.pointAt(middle, m.Visit != nil && m.Visit.Node == node)
		row.right(nodeNumberWidth, middle, number, tone.style())
		for from := range count {
			box := row.sub(nodeNumberWidth+from*m.boxWidth, 0, m.boxWidth, m.boxHeight)
			s := m.heat.numberStyle(m.Weight(node, from))
			box.fill(' ', s)
			box.right(numberEnd, middle, m.numbers[node*count+from], s)
		}
		row.right(inputEnd, middle, withinWidth(m.Inputs[node], inputWidth-1), VoteTone(m.Inputs[node]).style())
		value.draw(row.sub(inputEnd+1, middle, m.valueWidth-1, 1))
	}
}
