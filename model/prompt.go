package model

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/view"
)

// A lineEditor is a line of text being typed, with a hint. Screens that take text embed one.
type lineEditor struct {
	input textinput.Model
	hint  string
	// screenWidth is the one that it was last fitted to.
	screenWidth int
}

func newLineEditor(e *env, label, hint string) lineEditor {
	input := textinput.New()
	input.Prompt, input.CharLimit = " "+label+": ", 1024
	input.PromptStyle, input.TextStyle = e.theme.Style(view.Accent), e.theme.Style(view.Plain)
	input.Cursor.Style, input.Cursor.TextStyle = input.TextStyle, input.TextStyle
	input.Cursor.SetMode(cursor.CursorStatic) // Blinking would send bytes while nothing happens.
	input.KeyMap.Paste.SetEnabled(false)      // It would read the clipboard of the machine that serves.
	input.Focus()
	l := lineEditor{input: input, hint: hint}
	l.fit(e.width)
	return l
}

func (l *lineEditor) fit(width int) {
	l.screenWidth, l.input.Width = width, max(width-len(l.input.Prompt)-2, 1)
}

func (l *lineEditor) text() string { return strings.TrimSpace(l.input.Value()) }

func (l *lineEditor) setText(text string) {
	l.input.SetValue(text)
	l.input.CursorEnd()
}

// edit types a key, and reports whether that changed the text.
func (l *lineEditor) edit(key tea.KeyMsg) bool {
	before := l.input.Value()
	l.input, _ = l.input.Update(key)
	return l.input.Value() != before
}

func (l *lineEditor) actions() []action { return nil }

// status leaves the first line free if the hint fits the second.
func (l *lineEditor) status() statusPair {
	lines := twoLines(view.Dim, l.hint, l.screenWidth)
	if lines[1] == nil {
		return statusPair{nil, lines[0]}
	}
	return lines
}

func (l *lineEditor) inputLine(width int) string {
	l.fit(width)
	return l.input.View()
}

// menuMoves are the keys that move through a menu while text is typed.
var menuMoves = map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -10, tea.KeyPgDown: 10}

// A prompt asks for a line of text, over the screen beneath.
type prompt struct {
	*env
	lineEditor
	// submit gets the text. If it fails, the prompt stays open.
	submit func(text string) error
}

// askText opens a prompt. It returns the line, which the caller may fill in.
func (e *env) askText(label, hint string, submit func(text string) error) *lineEditor {
	p := &prompt{e, newLineEditor(e, label, hint), submit}
	e.openScreen(p)
	return &p.lineEditor
}

func (p *prompt) body(int, int) view.Drawer { return nil }

func (p *prompt) takeKey(key tea.KeyMsg) {
	switch key.Type {
	case tea.KeyEsc:
		p.stack.remove(p)
	case tea.KeyEnter:
		p.stack.remove(p)
		if err := p.submit(p.text()); err != nil {
			p.stack.push(p)
			p.session.Fail(err)
		}
	default:
		p.edit(key)
	}
}
