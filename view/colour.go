package view

import (
	"github.com/charmbracelet/x/ansi"
)

// A colour below 256 is an index into xterm's palette, and zero stands for the terminal's own. Any other is a true
// colour in the low three bytes, under the index that stands in for it on a terminal with fewer colours.
type colour uint32

// The palette reads on dark and light backgrounds alike, so the terminal need not be asked which it has.
const (
	grey   colour = 244
	blue   colour = 32
	green  colour = 35
	red    colour = 167
	orange colour = 166
	purple colour = 133
	teal   colour = 37
	gold   colour = 136
	black  colour = 16
	white  colour = 231
)

// Nodes carry their own ground, so that on is light on any terminal.
const (
	nodeOn          colour = 253
	nodeOff         colour = 235
	nodeDot         colour = 239
	nodeWrongOn     colour = 181
	nodeWrongOff    colour = 95
	nodeWrongDots   colour = 52
	nodeCrossOn     colour = 160
	nodeCrossOff    colour = 203
	nodeUnknown     colour = 60
	nodeUnknownMark colour = 248
	nodeVisited     colour = 220
	nodeCursor      colour = 45
)

// heatScale runs from the most negative value through zero to the most positive.
var heatScale = []colour{117, 39, 32, 25, 24, 236, 94, 130, 166, 208, 222}

var seriesColours = []colour{blue, orange, green, purple, teal, red, gold, grey}

// greyOf returns the colour of a level from 0 to 1. Its index is the nearest of black, xterm's 24 greys and white.
func greyOf(level float64) colour {
	const firstGrey = 232 // of brightness 8; each next one is 10 brighter
	brightness := colour(stepOf(level, 256))
	index := white
	switch {
	case brightness < 4:
		index = black
	case brightness < 247:
		index = firstGrey + min((brightness-3)/10, 23)
	}
	return index<<24 | brightness*0x010101
}

// cubeLevels are those of each channel in xterm's cube of colours.
var cubeLevels = [...]int{0, 95, 135, 175, 215, 255}

// colourOf returns a true colour. Its index is the nearest in xterm's cube, or a grey if that is nearer.
func colourOf(red, green, blue int) colour {
	const firstInCube = 16
	mean := (red + green + blue) / 3
	index, fromCube, fromGrey := 0, 0, 0
	for _, level := range [...]int{red, green, blue} {
		step := max((level-35)/40, min(level/48, 1))
		index = index*len(cubeLevels) + step
		fromCube += (level - cubeLevels[step]) * (level - cubeLevels[step])
		fromGrey += (level - mean) * (level - mean)
	}
	nearest := colour(firstInCube + index)
	if fromGrey < fromCube {
		nearest = greyOf(float64(mean) / 255).indexed()
	}
	return nearest<<24 | colour(red<<16|green<<8|blue)
}

// stepOf returns the nearest of so many even steps from 0 to 1. NaN counts as 0.
func stepOf(share float64, steps int) int {
	switch {
	case share >= 1:
		return steps - 1
	case share > 0:
		return int(share*float64(steps-1) + 0.5)
	}
	return 0
}

func (c colour) isTrue() bool { return c > 0xff }

// indexed returns the colour as a terminal without true colour shows it.
func (c colour) indexed() colour {
	if c.isTrue() {
		return c >> 24
	}
	return c
}

// contrast returns black or white, whichever reads better on the colour.
func (c colour) contrast() colour {
	r, g, b, _ := ansi.IndexedColor(c.indexed()).RGBA()
	if luma := (299*r + 587*g + 114*b) / 1000; luma > 0x8000 {
		return black
	}
	return white
}
