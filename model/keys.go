package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"example.com/hopnet/view"
)

// separate undoes the merging of quick keys: a burst of letters, or Esc and the key after it.
func separate(msg tea.KeyMsg) []tea.KeyMsg {
	var keys []tea.KeyMsg
	if msg.Alt {
		keys, msg.Alt = append(keys, tea.KeyMsg{Type: tea.KeyEsc}), false
	}
	if msg.Type != tea.KeyRunes || msg.Paste {
		return append(keys, msg)
	}
	for _, r := range msg.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

func (m *Model) press(k tea.KeyMsg) {
	m.message, m.trained.then = view.Span{}, nil
	switch {
	case k.Type == tea.KeyCtrlC:
		m.commands = append(m.commands, tea.Quit)
	case m.demo != nil:
		m.leaveDemo()
	case m.question != nil:
		m.answer(k.String())
	case m.prompt != nil:
		m.typeKey(k)
	default:
		m.dispatch(k.String())
	}
}

// dispatch does the action of a key.
func (m *Model) dispatch(pressed string) {
	for _, g := range groups {
		for _, a := range g.actions {
			switch which := slices.Index(a.Keys(), pressed); {
			case which < 0 || !a.appliesIn(m.place()|notForVisitors):
			case !a.appliesIn(m.place()):
				m.fail(errors.New("files are not available to visitors; T shows your patterns as text to copy"))
				return
			default:
				a.do(m, which)
				return
			}
		}
	}
}

// place is where the user is, with the conditions that hold there.
func (m *Model) place() scope {
	place := onBench
	if m.page != nil {
		place = onPage
	} else if m.editor != nil {
		place = inEditor
	}
	if m.tour != nil {
		place |= inTour
	} else {
		place |= notInTour
	}
	if m.config.Visitor == nil {
		place |= notForVisitors
	}
	return place
}

// appliesIn reports whether the action is for one of the places, and all of its conditions hold.
func (a action) appliesIn(place scope) bool {
	return a.scope&place&anywhere != 0 && a.scope&^anywhere&^place == 0
}

type footerKey struct {
	place scope
	width int
}

func (m *Model) footer() string {
	switch {
	case m.question != nil:
		return m.hints(m.question.hints())
	case m.prompt != nil:
		return m.prompt.view(m.width)
	}
	at := footerKey{m.place(), m.width}
	if _, ok := m.footers[at]; !ok {
		clear(m.footers)
		m.footers[at] = m.hints(m.footerKeys())
	}
	return m.footers[at]
}

// footerKeys lists the hints that fit, in the order of the table.
func (m *Model) footerKeys() []key.Binding {
	var optional, always []key.Binding
	for _, g := range groups {
		for _, a := range g.actions {
			switch {
			case a.footer&m.place() == 0 || !a.appliesIn(m.place()):
			case g.title == general:
				always = append(always, a.Binding)
			default:
				optional = append(optional, a.Binding)
			}
		}
	}
	for len(optional) > 0 && lipgloss.Width(m.hints(slices.Concat(optional, always))) > m.width {
		optional = optional[:len(optional)-1]
	}
	return slices.Concat(optional, always)
}

func hint(label, word string) key.Binding {
	return key.NewBinding(key.WithKeys(label), key.WithHelp(label, word))
}

func (m *Model) hints(bindings []key.Binding) string {
	theme := m.config.Theme
	styles := help.Styles{ShortKey: theme.Style(view.Accent), ShortDesc: theme.Style(view.Dim), ShortSeparator: theme.Style(view.Plain)}
	return " " + help.Model{ShortSeparator: "  ", Styles: styles}.ShortHelpView(bindings)
}

// KeyReference writes the table of actions as Markdown.
func KeyReference() string {
	var text strings.Builder
	for _, g := range groups {
		fmt.Fprintf(&text, "\n## %s\n\n| Key | Action |\n|---|---|\n", g.title)
		for _, a := range g.actions {
			fmt.Fprintf(&text, "| `%s` | %s |\n", a.Help().Key, a.name)
		}
	}
	return text.String()
}
