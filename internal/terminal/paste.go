package terminal

import (
	"bytes"
	"io"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// MaxPaste is the most bytes that may be pasted at once. A longer paste is cut, to a length that is still over this.
const MaxPaste = 1 << 20

// A pasteReader takes pasted text out of the input, since Bubble Tea would gather it without a limit, and in time
// that grows with its square. It leaves a NUL in its place, which [pasteReader.filter] swaps for the text again.
type pasteReader struct {
	in        io.Reader
	isPasting bool
	text      []byte
	// pasted has room for more pastes than one read can hold.
	pasted chan string
}

func newPasteReader(in io.Reader) *pasteReader {
	return &pasteReader{in: &keypadReader{in: in}, pasted: make(chan string, 64)}
}

// Read implements [io.Reader]. It reads once, as a [keypadReader] does.
func (r *pasteReader) Read(p []byte) (int, error) {
	const kept = MaxPaste + 16
	count, err := r.in.Read(p)
	keys := p[:0]
	for _, b := range p[:count] {
		if !r.isPasting {
			keys, r.isPasting = bytes.CutSuffix(append(keys, b), []byte(ansi.BracketedPasteStart))
			continue
		}
		r.text = append(r.text, b)
		if text, isWhole := bytes.CutSuffix(r.text, []byte(ansi.BracketedPasteEnd)); isWhole {
			select {
			case r.pasted <- string(text):
			default: // The program has stopped taking them.
			}
			keys, r.text, r.isPasting = append(keys, 0), nil, false
		} else if len(r.text) > 2*kept {
			r.text = append(r.text[:kept], r.text[len(r.text)-len(ansi.BracketedPasteEnd):]...)
		}
	}
	return len(keys), err
}

func (r *pasteReader) filter(msg tea.Msg) tea.Msg {
	if key, isKey := msg.(tea.KeyMsg); isKey && key.Type == tea.KeyNull && len(r.pasted) > 0 {
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(<-r.pasted), Paste: true, Alt: key.Alt}
	}
	return msg
}
