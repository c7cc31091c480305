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
}

// The columns to the left of the weights, and those of the input and the value to their right.
const nodeNumberWidth, inputWidth, valueWidth = 3, 6, 5

// matrixWithin sizes the matrix for an area. It gives up a digit of the weights before the gaps between them.
func (w Wiring) matrixWithin(width, height int) wiringMatrix {
	const tallestBox = 3
	count := len(w.Nodes)
	m := wiringMatrix{Wiring: w, heat: Heat{Width: count, Height: count, Limit: 1e-12}}
	m.heat.Value = func(i int) float64 { return w.Weight(i/count, i%count) }
	room := max((width-m.width())/count, len("-.1"))
	m.numbers = m.heat.numbers()
	isCramped := widest(m.numbers) >= room
	for i := range m.numbers {
		weight := m.heat.Value(i)
		m.heat.Limit = max(m.heat.Limit, math.Abs(weight))
		if isCramped {
			m.numbers[i] = withinWidth(weight, max(room-1, len("-.1")))
		}
	}
	m.boxHeight = max(min((height-1)/count, room/2, tallestBox), 1)
	m.boxWidth = min(max(widest(m.numbers)+1, 2*m.boxHeight+2), room)
	return m
}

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
	return nodeNumberWidth + len(m.Nodes)*m.boxWidth + inputWidth + valueWidth
}

func (m wiringMatrix) draw(c Canvas) {
	count := len(m.Nodes)
	c = c.centred(m.width(), 1+count*m.boxHeight)
	inputEnd, numberEnd := m.width()-valueWidth, (m.boxWidth+widest(m.numbers)+1)/2
	c.right(inputEnd, 0, "input", Dim.style())
	c.right(m.width(), 0, "now", Dim.style())
	for node, value := range m.Nodes {
		number := strconv.Itoa(node + 1)
		c.right(nodeNumberWidth+node*m.boxWidth+numberEnd, 0, number, Dim.style())
		row, middle := c.sub(0, 1+node*m.boxHeight, c.width(), m.boxHeight), m.boxHeight/2
		tone := row.pointAt(middle, m.Visit != nil && m.Visit.Node == node)
		row.right(nodeNumberWidth, middle, number, tone.style())
		for from := range count {
			box := row.sub(nodeNumberWidth+from*m.boxWidth, 0, m.boxWidth, m.boxHeight)
			s := m.heat.numberStyle(m.Weight(node, from))
			box.fill(' ', s)
			box.right(numberEnd, middle, m.numbers[node*count+from], s)
		}
		row.right(inputEnd, middle, withinWidth(m.Inputs[node], inputWidth-1), VoteTone(m.Inputs[node]).style())
		value.draw(row.sub(inputEnd+1, middle, valueWidth-1, 1))
	}
}
