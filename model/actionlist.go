package model

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/settings"
	"example.com/hopnet/view"
)

const actionListKey = ":"

// An actionList offers every action of the screen beneath, and every setting, by name.
type actionList struct {
	*env
	lineEditor
	all, shown []action
	cursor     int
}

func actionListAction(e *env) action {
	open := func() { e.openScreen(newActionList(e)) }
	return generalGroup.bind(actionListKey, "every action by name", open).hinted("more")
}

func newActionList(e *env) *actionList {
	all := offered(e, e.stack.top().actions())
	all = slices.DeleteFunc(all, func(a action) bool { return slices.Contains(a.keys, actionListKey) })
	for _, setting := range settings.All() {
		value := setting.Format(e.session.Workspace().Settings)
		all = append(all, action{name: "set " + setting.Name, label: value, do: func(int) { askSetting(e, setting) }})
	}
	editor := newLineEditor(e, "action", "type to narrow the list; enter does the action, esc goes back")
	return &actionList{env: e, lineEditor: editor, all: all, shown: all}
}

func (l *actionList) takeKey(key tea.KeyMsg) {
	switch {
	case key.Type == tea.KeyEsc:
		l.stack.remove(l)
	case key.Type == tea.KeyEnter:
		l.stack.remove(l)
		if len(l.shown) > 0 {
			perform(l.env, l.shown[l.cursor], 0)
		}
	case menuMoves[key.Type] != 0:
		l.cursor = within(l.cursor, menuMoves[key.Type], len(l.shown))
	case l.edit(key):
		l.narrow()
	}
}

// narrow keeps the actions whose names have all of the typed words.
func (l *actionList) narrow() {
	words := strings.Fields(strings.ToLower(l.text()))
	l.cursor = 0
	l.shown = slices.DeleteFunc(slices.Clone(l.all), func(a action) bool {
		name := strings.ToLower(a.name)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
	})
}

func (l *actionList) body(int, int) view.Drawer {
	menu := view.Menu{Title: "Actions", Cursor: l.cursor}
	for _, a := range l.shown {
		menu.Items = append(menu.Items, view.Item{Label: a.name, Hint: a.label})
	}
	return menu
}
