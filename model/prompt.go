package model

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A prompt takes a line of text on the footer.
type prompt struct {
	input textinput.Model
	hint  string
	// submit gets the text. If it fails, the prompt stays open.
	submit func(text string) error
	list   *list
}

// A list is choices that a prompt's text narrows.
type list struct {
	view.Menu
	// narrow hears of each change to the text. moved, which may be nil, hears of each to the cursor, and complete of Tab.
	narrow          func(text string)
	moved, complete func()
	// preview, if not nil, is drawn beside the menu.
	preview     view.Drawer
	previewNote string
}

func (l *list) body(width int) view.Drawer {
	if l.preview == nil {
		return l.Menu
	}
	return view.Split{Menu: l.Menu, MenuWidth: min(width*2/5, 48), Title: "Preview", Note: l.previewNote, Body: l.preview}
}

func (m *Model) ask(label, hint string, submit func(text string) error) {
	m.pause()
	theme, input := m.config.Theme, textinput.New()
	input.Prompt, input.CharLimit = " "+label+": ", 1024
	input.PromptStyle, input.TextStyle = theme.Style(view.Accent), theme.Style(view.Plain)
	input.Cursor.Style, input.Cursor.TextStyle = input.TextStyle, input.TextStyle
	input.Cursor.SetMode(cursor.CursorStatic) // Blinking would send bytes while nothing happens.
	input.KeyMap.Paste.SetEnabled(false)      // It would read the clipboard of the machine that serves.
	input.Width = max(m.width-len(input.Prompt)-2, 1)
	input.Focus()
	m.prompt = &prompt{input: input, hint: hint, submit: submit}
}

func (p *prompt) view(width int) string {
	p.input.Width = max(width-len(p.input.Prompt)-2, 1)
	return p.input.View()
}

func (p *prompt) setText(text string) {
	p.input.SetValue(text)
	p.input.CursorEnd()
	p.list.narrow(text)
}

func (m *Model) typeKey(k tea.KeyMsg) {
	p := m.prompt
	moves := map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -10, tea.KeyPgDown: 10}
	switch {
	case k.Type == tea.KeyEsc:
		m.prompt = nil
		m.cancel(previewJob)
	case k.Type == tea.KeyEnter:
		m.prompt = nil
		if err := p.submit(strings.TrimSpace(p.input.Value())); err != nil {
			m.prompt = p
			m.fail(err)
		}
	case k.Type == tea.KeyTab && p.list != nil && p.list.complete != nil:
		p.list.complete()
	case moves[k.Type] != 0 && p.list != nil:
		if p.list.Cursor = within(p.list.Cursor, moves[k.Type], len(p.list.Items)); p.list.moved != nil {
			p.list.moved()
		}
	default:
		before := p.input.Value()
		if p.input, _ = p.input.Update(k); p.list != nil && p.input.Value() != before {
			p.list.narrow(p.input.Value())
		}
	}
}

// openActionList offers every action that applies, and every setting, by name.
func (m *Model) openActionList() {
	type entry struct {
		view.Item
		do func()
	}
	var all, shown []entry
	for _, g := range groups {
		for _, a := range g.actions {
			if a.appliesIn(m.place()) && a.Keys()[0] != ":" {
				all = append(all, entry{view.Item{Label: a.name, Hint: a.Help().Key}, func() { a.do(m, 0) }})
			}
		}
	}
	for _, setting := range workspace.Table {
		all = append(all, entry{view.Item{Label: "set " + setting.Name, Hint: setting.Format(m.ws.Settings)}, func() { m.askSetting(setting) }})
	}
	l := &list{Menu: view.Menu{Title: "Actions"}}
	l.narrow = func(text string) {
		shown, l.Items, l.Cursor = nil, nil, 0
		for _, e := range all {
			if !slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return !strings.Contains(e.Label, word) }) {
				shown, l.Items = append(shown, e), append(l.Items, e.Item)
			}
		}
	}
	l.narrow("")
	m.ask("action", "type to narrow the list; enter does the action, esc goes back", func(string) error {
		if len(shown) > 0 {
			shown[l.Cursor].do()
		}
		return nil
	})
	m.prompt.list = l
}

// A question waits for one of a few keys, or Esc.
type question struct {
	text    string
	answers []answer
	// later is the footer's word for Esc, or "" if an answer does the same.
	later string
}

type answer struct {
	key, word string
	do        func()
}

func (q *question) hints() []key.Binding {
	var hints []key.Binding
	for _, a := range q.answers {
		hints = append(hints, hint(a.key, a.word))
	}
	if q.later == "" {
		return hints
	}
	return append(hints, hint("esc", q.later))
}

func (m *Model) answer(pressed string) {
	if pressed == "esc" {
		m.question = nil
		return
	}
	for _, a := range m.question.answers {
		if a.key == pressed || a.key == strings.ToLower(pressed) {
			m.question = nil
			a.do()
			return
		}
	}
}
