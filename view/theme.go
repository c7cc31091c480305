package view

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A colour is an index into the 256 of xterm. Zero stands for the terminal's own.
type colour uint8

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
	// Nodes carry their own ground, so that on is light on any terminal.
	nodeOn       colour = 253
	nodeOff      colour = 235
	nodeDot      colour = 239
	nodeWrongOn  colour = 209
	nodeWrongOff colour = 88
	nodeVisited  colour = 220
	nodeCursor   colour = 45
)

// heatScale runs from the most negative value through zero to the most positive.
var heatScale = []colour{117, 39, 32, 25, 24, 236, 94, 130, 166, 208, 222}

var seriesColours = []colour{blue, orange, green, purple, teal, red, gold, grey}

type style struct {
	fg, bg colour
	bold   bool
}

// A Tone is what a piece of text means to the eye.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Dim
	Strong
	Accent
	Good
	Warn
	Bad
)

func (t Tone) style() style {
	return [...]style{{}, {fg: grey}, {bold: true}, {fg: blue, bold: true}, {fg: green, bold: true}, {fg: orange}, {fg: red, bold: true}}[t]
}

// A Theme is what one terminal can show.
type Theme struct {
	renderer *lipgloss.Renderer
	// codes holds the foreground and background code of each colour. It is nil without colour.
	codes *[2][256]string
	ascii bool
}

// NewTheme takes its colours from a renderer's profile. With ascii set it draws no other characters.
func NewTheme(renderer *lipgloss.Renderer, ascii bool) Theme {
	t := Theme{renderer: renderer, ascii: ascii}
	if profile := renderer.ColorProfile(); profile != termenv.Ascii {
		t.codes = new([2][256]string)
		for index := 1; index < 256; index++ {
			c := profile.Color(strconv.Itoa(index))
			t.codes[0][index], t.codes[1][index] = ";"+c.Sequence(false), ";"+c.Sequence(true)
		}
	}
	return t
}

// Style gives a tone as a Lip Gloss style, for components that draw themselves.
func (t Theme) Style(tone Tone) lipgloss.Style {
	s := t.renderer.NewStyle().Bold(tone.style().bold)
	if fg := tone.style().fg; fg != 0 {
		s = s.Foreground(lipgloss.ANSIColor(fg))
	}
	return s
}

// HasColour reports whether the terminal shows colours.
func (t Theme) HasColour() bool { return t.codes != nil }

// hasShadedBlocks reports whether a value can be shown by a coloured block alone.
func (t Theme) hasShadedBlocks() bool { return t.HasColour() && !t.ascii }

var asciiWords = strings.NewReplacer("≥", ">=", "±", "+-", "←", "left", "→", "right", "↑", "up", "↓", "down")

// Fit returns text in the characters that the theme allows.
func (t Theme) Fit(text string) string {
	if !t.ascii {
		return text
	}
	return strings.Map(asciiFor, asciiWords.Replace(text))
}

var asciiGlyphs = map[rune]rune{
	'█': '#', '▀': '"', '▄': 'o', '▒': '%', '░': '.', '·': '.', '×': 'x', '−': '-', '…': '~', '✓': '+', '✗': '!', '▶': '>',
	'─': '-', '━': '=', '╌': '-', '│': '|', '┃': '#', '┤': '+', '└': '+', '┬': '+', '▲': '^', '●': 'o', '■': '#', '◆': '*', '▼': 'v',
	'▁': '_', '▂': '_', '▃': '_', '▅': 'o', '▆': '#', '▇': '#',
}

func asciiFor(r rune) rune {
	if r < 0x80 {
		return r
	}
	if glyph, ok := asciiGlyphs[r]; ok {
		return glyph
	}
	if !isBraille(r) {
		return '?'
	}
	const upperDots, lowerDots = 0x1b, 0xe4
	switch dots := r - braille; {
	case dots == 0:
		return ' '
	case dots&lowerDots == 0:
		return '\''
	case dots&upperDots == 0:
		return '.'
	case dots&0x3f == 0x3f || dots&0xf6 == 0xf6:
		return '#'
	}
	return ':'
}
