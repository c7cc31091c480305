package view

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sheet holds the cells of one drawing, row by row.
type sheet struct {
	width int
	cells []cell
	// clusters are the graphemes of more than one rune, such as a letter with its accents.
	clusters []string
}

type cell struct {
	// glyph is a rune, 0 for a blank, covered, or firstCluster plus an index into the sheet's clusters.
	glyph rune
	style style
}

const (
	covered      = -1 // by the wide character to its left
	firstCluster = unicode.MaxRune + 1
)

// Render draws on a new canvas and returns its lines, without trailing blanks.
func Render(theme Theme, width, height int, d Drawer) string {
	s := &sheet{width: width, cells: make([]cell, width*height)}
	d.Draw(Canvas{theme, s, Rect{0, 0, width, height}})
	rows := make([]string, height)
	buffer := make([]byte, 0, 8*width)
	for y := range rows {
		buffer = s.appendRow(buffer[:0], y, theme)
		rows[y] = string(buffer)
	}
	return strings.Join(rows, "\n")
}

// glyphOf returns what a cell holds to show a grapheme.
func (s *sheet) glyphOf(grapheme string) rune {
	if first, size := utf8.DecodeRuneInString(grapheme); size == len(grapheme) {
		return first
	}
	s.clusters = append(s.clusters, strings.ToValidUTF8(grapheme, ""))
	return firstCluster + rune(len(s.clusters)-1)
}

// appendRow adds a row's text, with one colour code for each run of like cells.
func (s *sheet) appendRow(out []byte, y int, theme Theme) []byte {
	row := s.cells[y*s.width:][:s.width]
	for len(row) > 0 && row[len(row)-1].isInvisible(theme) {
		row = row[:len(row)-1]
	}
	var current style
	for _, c := range row {
		if theme.HasColour() && c.style != current {
			next := theme.shown(c.style)
			// A blank shows no foreground, so it can join the run before it.
			joinsRun := next == current || c.glyph <= ' ' && next.bg == current.bg
			if !joinsRun {
				current = next
				out = theme.appendStyle(out, current)
			}
		}
		switch {
		case c.glyph == covered:
		case c.glyph <= ' ':
			out = append(out, ' ')
		case theme.ascii:
			out = append(out, byte(asciiFor(c.glyph)))
		case c.glyph >= firstCluster:
			out = append(out, s.clusters[c.glyph-firstCluster]...)
		default:
			out = utf8.AppendRune(out, c.glyph)
		}
	}
	if current != (style{}) {
		out = append(out, "\x1b[0m"...)
	}
	return out
}

func (c cell) isInvisible(theme Theme) bool {
	isBlank := c.glyph == 0 || c.glyph == ' '
	hasGround := c.style.bg != 0 && theme.HasColour()
	return isBlank && !hasGround
}
