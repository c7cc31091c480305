package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// A cell is a character with the codes that style it.
type cell struct {
	glyph rune
	style string
}

// parseLine reads a line of narrow characters and colour codes. It reports false for any other, and for none.
func parseLine(line string) (cells []cell, ok bool) {
	style, rest := "", strings.TrimSuffix(line, ansi.EraseLineRight)
	cells = make([]cell, 0, min(len(rest), 256))
	for rest != "" {
		if rest[0] == ansi.ESC {
			code := styleCodeAt(rest)
			if code == "" {
				return nil, false
			}
			style, rest = restyled(style, code), rest[len(code):]
			continue
		}
		glyph, size := utf8.DecodeRuneInString(rest)
		if !isNarrow(glyph) {
			return nil, false
		}
		cells, rest = append(cells, cell{glyph, style}), rest[size:]
	}
	return cells, line != ""
}

// styleCodeAt returns the escape code that a text starts with, or "" if that does not set a style.
func styleCodeAt(text string) string {
	for i := len("\x1b["); i < len(text); i++ {
		switch {
		case text[i] == 'm':
			return text[:i+1]
		case text[i] >= '@':
			return ""
		}
	}
	return ""
}

// restyled returns the codes that give, from any style, the style that holds after one more code.
func restyled(style, code string) string {
	switch {
	case code == "\x1b[0m" || code == ansi.ResetStyle:
		return ""
	case strings.HasPrefix(code, "\x1b[0;"):
		return code
	}
	return ansi.ResetStyle + strings.TrimPrefix(style, ansi.ResetStyle) + code
}

func isNarrow(glyph rune) bool {
	isPrintableASCII := glyph >= ' ' && glyph <= '~'
	isBoxOrBlock := glyph >= '─' && glyph <= '▟'
	return isPrintableASCII || isBoxOrBlock || ansi.StringWidth(string(glyph)) == 1
}

// A lineDiff is one line of the screen, before and after a change.
type lineDiff struct{ before, after []cell }

func (d lineDiff) differs(x int) bool { return x >= len(d.before) || d.before[x] != d.after[x] }

// inPhrase reports whether a cell is in a word, or is the one space between two.
func (d lineDiff) inPhrase(x int) bool {
	if glyph := d.after[x].glyph; glyph != ' ' {
		return glyph <= '~'
	}
	isInside := x > 0 && x+1 < len(d.after)
	return isInside && d.after[x-1].glyph != ' ' && d.after[x+1].glyph != ' '
}

// runAround returns the cells to send with one that differs, none of them before first.
// Phrases go whole, so that they can be found in a log of the screen or spoken by a screen reader.
func (d lineDiff) runAround(x, first int) (from, to int) {
	const gap = 4 // Passing over fewer cells costs more than sending them.
	from, to = x, x+1
	for from > first && d.inPhrase(from) && d.inPhrase(from-1) {
		from--
	}
	for next := to; next < min(len(d.after), to+gap); next++ {
		continuesPhrase := next == to && d.inPhrase(next-1) && d.inPhrase(next)
		if d.differs(next) || continuesPhrase {
			to = next + 1
		}
	}
	return from, to
}

// appendChanges adds what turns one line into another.
func appendChanges(out []byte, row int, before, after string) []byte {
	old, knowsOld := parseLine(before)
	cells, knowsNew := parseLine(after)
	if !knowsOld || !knowsNew {
		return append(appendMove(out, row, 0), after...)
	}
	diff := lineDiff{old, cells}
	style, sent := "", 0
	for x := range cells {
		if x < sent || !diff.differs(x) {
			continue
		}
		from, to := diff.runAround(x, sent)
		out = appendMove(out, row, from)
		for _, c := range cells[from:to] {
			if c.style != style {
				style = c.style
				out = append(out, cmp.Or(style, ansi.ResetStyle)...)
			}
			out = utf8.AppendRune(out, c.glyph)
		}
		sent = to
	}
	if style != "" {
		out = append(out, ansi.ResetStyle...)
	}
	if len(cells) < len(old) {
		out = append(appendMove(out, row, len(cells)), ansi.EraseLineRight...)
	}
	return out
}

func appendMove(out []byte, row, column int) []byte {
	return fmt.Appendf(out, "\x1b[%d;%dH", row+1, column+1)
}
