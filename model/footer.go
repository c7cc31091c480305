package model

import (
	"slices"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"example.com/hopnet/view"
)

// A footer is the last line: the hints of the screen on top, or the text being typed.
// It keeps its last rendering, which is slow to make and seldom changes.
type footer struct {
	hints    []hint
	width    int
	rendered string
}

type hint struct {
	label, word string
	// essential hints stay when there is no room for the others.
	essential bool
}

func (f *footer) render(e *env) string {
	top := e.stack.top()
	if typing, ok := top.(textTaker); ok {
		return typing.inputLine(e.width)
	}
	var hints []hint
	for _, a := range offered(e, top.actions()) {
		if a.hint != "" {
			hints = append(hints, hint{a.label, a.hint, a.group == generalGroup})
		}
	}
	if f.width != e.width || !slices.Equal(f.hints, hints) {
		f.hints, f.width, f.rendered = hints, e.width, fitHints(e.theme, slices.Clone(hints), e.width)
	}
	return f.rendered
}

// fitHints drops hints from the right until the rest fit.
func fitHints(theme view.Theme, hints []hint, width int) string {
	line := renderHints(theme, hints)
	for last := len(hints) - 1; last >= 0 && lipgloss.Width(line) > width; last-- {
		if !hints[last].essential {
			hints = slices.Delete(hints, last, last+1)
			line = renderHints(theme, hints)
		}
	}
	return line
}

func renderHints(theme view.Theme, hints []hint) string {
	var bindings []key.Binding
	for _, h := range hints {
		bindings = append(bindings, key.NewBinding(key.WithKeys(h.label), key.WithHelp(h.label, h.word)))
	}
	styles := help.Styles{
		ShortKey: theme.Style(view.Accent), ShortDesc: theme.Style(view.Dim), ShortSeparator: theme.Style(view.Plain),
	}
	return " " + help.Model{ShortSeparator: "  ", Styles: styles}.ShortHelpView(bindings)
}
