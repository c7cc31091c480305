package terminal

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// A Trimmer shrinks Bubble Tea's frames. Bubble Tea sends a changed line whole,
// so one flipped node would cost the heatmap beside it too. A Trimmer remembers
// the screen, and sends of such a line only the cells that differ. It passes on
// unchanged any write that it does not know for a frame.
type Trimmer struct {
	out   io.Writer
	lines []string
}

// NewTrimmer trims what is written to out.
func NewTrimmer(out io.Writer) *Trimmer { return &Trimmer{out: out} }

// frameEnd matches the move to the last line, with which a frame ends.
var frameEnd = regexp.MustCompile(`\x1b\[\d*;?\d*H$`)

// Write implements [io.Writer].
func (t *Trimmer) Write(p []byte) (int, error) {
	_, err := io.WriteString(t.out, t.trim(string(p)))
	return len(p), err
}

func (t *Trimmer) trim(frame string) string {
	body, isFrame := strings.CutPrefix(frame, ansi.CursorHomePosition)
	end := frameEnd.FindString(body[max(len(body)-16, 0):])
	if !isFrame || end == "" {
		t.lines = nil
		return frame
	}
	lines := strings.Split(strings.TrimSuffix(body, end), "\n")
	if len(lines) != len(t.lines) || strings.HasPrefix(body, "\r") || strings.Contains(body, ansi.EraseScreenBelow) {
		t.lines = make([]string, len(lines)) // a repaint
	}
	var out []byte
	for row, line := range lines {
		if line == "" { // as it was
			continue
		}
		line = strings.Trim(line, "\r")
		out = appendChanges(out, row, t.lines[row], line)
		t.lines[row] = line
	}
	return string(out) + end
}

// A cell is a character with the codes that style it.
type cell struct {
	glyph rune
	style string
}

// parse reads a line of narrow characters and colour codes. It reports false for any other.
func parse(line string) (cells []cell, ok bool) {
	style, rest := "", strings.TrimSuffix(line, ansi.EraseLineRight)
	cells = make([]cell, 0, len(rest)/2)
	for rest != "" {
		if rest[0] == ansi.ESC {
			end := strings.IndexFunc(rest, func(r rune) bool { return r >= '@' && r != '[' })
			if end < 0 || rest[end] != 'm' {
				return nil, false
			}
			switch code := rest[:end+1]; {
			case code == "\x1b[0m" || code == ansi.ResetStyle:
				style = ""
			case strings.HasPrefix(code, "\x1b[0;"):
				style = code
			default:
				style = ansi.ResetStyle + strings.TrimPrefix(style, ansi.ResetStyle) + code
			}
			rest = rest[end+1:]
			continue
		}
		glyph, size := utf8.DecodeRuneInString(rest)
		if isBoxOrBlock := glyph >= '─' && glyph <= '▟'; glyph < ' ' || glyph > '~' && !isBoxOrBlock && ansi.StringWidth(rest[:size]) != 1 {
			return nil, false
		}
		cells, rest = append(cells, cell{glyph, style}), rest[size:]
	}
	return cells, line != ""
}

// appendChanges adds what turns one line into another.
func appendChanges(out []byte, row int, before, after string) []byte {
	old, knowsOld := parse(before)
	cells, knowsNew := parse(after)
	if !knowsOld || !knowsNew {
		return fmt.Appendf(out, "\x1b[%d;1H%s", row+1, after)
	}
	// Passing over a few cells costs more than sending them.
	const gap = 4
	differs := func(x int) bool { return x >= len(old) || old[x] != cells[x] }
	// Words go whole, so that they can be found in a log of the session or spoken by a screen reader.
	inPhrase := func(x int) bool {
		c := cells[x]
		return c.glyph > ' ' && c.glyph <= '~' || c.glyph == ' ' && x > 0 && x+1 < len(cells) && cells[x-1].glyph != ' ' && cells[x+1].glyph != ' '
	}
	style, sent := "", 0
	for x := 0; x < len(cells); x++ {
		if !differs(x) {
			continue
		}
		from, to := x, x+1
		for inPhrase(from) && from > sent && inPhrase(from-1) {
			from--
		}
		for next := to; next < len(cells) && next < to+gap; next++ {
			if differs(next) || next == to && inPhrase(next-1) && inPhrase(next) {
				to = next + 1
			}
		}
		out = fmt.Appendf(out, "\x1b[%d;%dH", row+1, from+1)
		for _, c := range cells[from:to] {
			if c.style != style {
				style = c.style
				out = append(out, cmp.Or(style, ansi.ResetStyle)...)
			}
			out = utf8.AppendRune(out, c.glyph)
		}
		x, sent = to-1, to
	}
	if style != "" {
		out = append(out, ansi.ResetStyle...)
	}
	if len(cells) < len(old) {
		out = fmt.Appendf(out, "\x1b[%d;%dH%s", row+1, len(cells)+1, ansi.EraseLineRight)
	}
	return out
}
