package terminal

import (
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestAPasteArrivesWholeAndInItsPlace(t *testing.T) {
	for _, size := range []int{0, 240, 243, 246, 249, 5000, MaxPaste, 5 * MaxPaste} {
		before, text := strings.Repeat("a", size%253), strings.Repeat("#", size)
		r := newPasteReader(strings.NewReader(before + "\x1b[200~" + text + "\x1b[201~b"))
		var keys strings.Builder
		if _, err := io.CopyBuffer(struct{ io.Writer }{&keys}, r, make([]byte, 256)); err != nil {
			t.Fatal(err)
		}
		pasted := string(r.filter(tea.KeyMsg{Type: tea.KeyNull}).(tea.KeyMsg).Runes)
		isCut := size > MaxPaste && len(pasted) > MaxPaste && len(pasted) < 3*MaxPaste
		if keys.String() != before+"\x00b" || pasted != text && !isCut {
			t.Errorf("a paste of %d bytes gave %d, among the keys %q", size, len(pasted), keys.String())
		}
	}
}

func TestAPasteMayBeCutInItsFirstMark(t *testing.T) {
	r := newPasteReader(io.MultiReader(strings.NewReader("\x1b[20"), strings.NewReader("0~quit\x1b[201~")))
	if keys, err := io.ReadAll(r); err != nil || string(keys) != "\x00" {
		t.Errorf("the keys are %q, with error %v", keys, err)
	}
}
