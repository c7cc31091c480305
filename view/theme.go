package view

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

type style struct {
	fg, bg colour
	bold   bool
}

// on returns the style with a background. If it has no colour of its own, it is black or white to suit that.
func (s style) on(background colour) style {
	s.bg = background
	if s.fg == 0 && s.bg != 0 {
		s.fg = s.bg.contrast()
	}
	return s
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

var toneStyles = [...]style{
	Plain:  {},
	Dim:    {fg: grey},
	Strong: {bold: true},
	Accent: {fg: blue, bold: true},
	Good:   {fg: green, bold: true},
	Warn:   {fg: orange},
	Bad:    {fg: red, bold: true},
}

func (t Tone) style() style { return toneStyles[t] }

// A Theme is what one terminal can show.
type Theme struct {
	renderer *lipgloss.Renderer
	// foreground and background are nil without colour.
	foreground, background *colourCodes
	profile                termenv.Profile
	ascii                  bool
}

// colourCodes are the parameters that set the foreground, or those that set the background.
type colourCodes struct {
	indexed    [256]string
	truePrefix string
}

func newColourCodes(profile termenv.Profile, isBackground bool) *colourCodes {
	codes := &colourCodes{truePrefix: ";38;2"}
	if isBackground {
		codes.truePrefix = ";48;2"
	}
	for index := 1; index < len(codes.indexed); index++ {
		codes.indexed[index] = ";" + profile.Convert(termenv.ANSI256Color(index)).Sequence(isBackground)
	}
	return codes
}

func (codes *colourCodes) append(out []byte, c colour) []byte {
	if !c.isTrue() {
		return append(out, codes.indexed[c]...)
	}
	out = append(out, codes.truePrefix...)
	for shift := 16; shift >= 0; shift -= 8 {
		out = append(out, channelCodes[uint8(c>>shift)]...)
	}
	return out
}

var channelCodes = func() (codes [256]string) {
	for value := range codes {
		codes[value] = ";" + strconv.Itoa(value)
	}
	return codes
}()

// NewTheme takes its colours from a renderer's profile. With ascii set it draws no other characters.
func NewTheme(renderer *lipgloss.Renderer, ascii bool) Theme {
	t := Theme{renderer: renderer, profile: renderer.ColorProfile(), ascii: ascii}
	if t.profile != termenv.Ascii {
		t.foreground = newColourCodes(t.profile, false)
		t.background = newColourCodes(t.profile, true)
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
func (t Theme) HasColour() bool { return t.foreground != nil }

// hasShadedBlocks reports whether a value can be shown by a coloured block alone.
func (t Theme) hasShadedBlocks() bool { return t.HasColour() && !t.ascii }

// hasGradients reports whether there are enough colours for a smooth scale. Sixteen are too few.
func (t Theme) hasGradients() bool { return t.HasColour() && t.profile != termenv.ANSI }

// hasSmoothBlocks reports whether a scale of many steps can be shown by coloured blocks alone.
func (t Theme) hasSmoothBlocks() bool { return t.hasGradients() && t.hasShadedBlocks() }

// shown returns a style in the colours that the terminal has.
func (t Theme) shown(s style) style {
	if t.profile != termenv.TrueColor {
		s.fg, s.bg = s.fg.indexed(), s.bg.indexed()
	}
	return s
}

// appendStyle adds the code that sets a style, whatever was set before.
func (t Theme) appendStyle(out []byte, s style) []byte {
	out = append(out, "\x1b[0"...)
	if s.bold {
		out = append(out, ";1"...)
	}
	out = t.foreground.append(out, s.fg)
	out = t.background.append(out, s.bg)
	return append(out, 'm')
}

var blockShades, asciiShades = []rune(" ░▒▓█"), []rune(" .:-=+*#%@")

// shadeGlyph returns a character that inks about a share of its cell, from 0 to 1.
func (t Theme) shadeGlyph(share float64) rune {
	if t.ascii {
		return asciiShades[stepOf(share, len(asciiShades))]
	}
	return blockShades[stepOf(share, len(blockShades))]
}

var asciiWords = strings.NewReplacer(
	"≥", ">=", "≤", "<=", "±", "+-", "β", "beta", "←", "left", "→", "right", "↑", "up", "↓", "down")

// Fit returns text in the characters that the theme allows.
func (t Theme) Fit(text string) string {
	if !t.ascii {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return asciiFor(r)
	}, asciiWords.Replace(text))
}

var asciiGlyphs = map[rune]rune{
	'█': '#', '▓': '%', '▒': '%', '░': '.', '▀': '"', '▄': 'o',
	'▁': '_', '▂': '_', '▃': '_', '▅': 'o', '▆': '#', '▇': '#',
	'·': '.', '•': '*', '×': 'x', '−': '-', '…': '~', '✓': '+', '✗': '!',
	'▶': '>', '◀': '<', '▲': '^', '▼': 'v', '●': 'o', '○': 'o', '■': '#', '◆': '*',
	'♛': 'Q', '♜': 'R',
	'─': '-', '━': '=', '╌': '-', '│': '|', '┃': '#', '╱': '/', '╲': '\\', '╳': 'X',
	'┤': '+', '├': '+', '┬': '+', '┴': '+', '┼': '+', '┌': '+', '┐': '+', '└': '+', '┘': '+',
	'╭': '+', '╮': '+', '╰': '+', '╯': '+',
}

func asciiFor(r rune) rune {
	if r <= unicode.MaxASCII {
		return r
	}
	if glyph, ok := asciiGlyphs[r]; ok {
		return glyph
	}
	if !isBraille(r) {
		return '?'
	}
	const upperHalf, lowerHalf, upperThreeRows, lowerThreeRows = 0x1b, 0xe4, 0x3f, 0xf6
	switch dots := r - braille; {
	case dots == 0:
		return ' '
	case dots&lowerHalf == 0:
		return '\''
	case dots&upperHalf == 0:
		return '.'
	case dots&upperThreeRows == upperThreeRows, dots&lowerThreeRows == lowerThreeRows:
		return '#'
	}
	return ':'
}
