package terminal

import (
	"io"
	"regexp"
	"strings"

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
	isRepaint := strings.HasPrefix(body, "\r") || strings.Contains(body, ansi.EraseScreenBelow)
	if isRepaint || len(lines) != len(t.lines) {
		t.lines = make([]string, len(lines))
	}
	var out []byte
	for row, line := range lines {
		if line == "" { // as it was
			continue
		}
		line = strings.Trim(line, "\r")
		out = appendChanges(out, row, t.lines[row], line)
		t.lines[row] = strings.Clone(line) // or each line would keep a whole frame alive
	}
	return string(out) + end
}
