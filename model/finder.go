package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/loose"
	"example.com/hopnet/view"
)

const finderKey = ":"

// A finder offers all that has a name: actions, views, rules, sets, settings, puzzles, experiments and lessons.
type finder struct {
	catalogue
	lineEditor
	all, shown []finding
	cursor     int
}

// A finding is one line of the finder. Its item's hint is the key for next time.
type finding struct {
	view.Item
	synonyms string
	do       func()
}

func (f finding) names() loose.Names {
	return loose.Names{Own: f.Label, Others: f.synonyms + " " + f.About}
}

// openFinder returns the finder, to which the caller may give some text.
func openFinder(e *env) *finder {
	const hint = "try storkey, photos, noise 35, landscape, phase diagram, why or figure"
	c := newCatalogue(e)
	f := &finder{catalogue: c, lineEditor: newLineEditor(e, "find", hint), all: c.findings()}
	f.narrow()
	e.openScreen(f)
	return f
}

func (f *finder) takeKey(key tea.KeyMsg) {
	switch {
	case key.Type == tea.KeyEsc:
		f.stack.remove(f)
	case key.Type == tea.KeyEnter && len(f.shown) > 0:
		f.stack.remove(f)
		f.shown[f.cursor].do()
	case menuMoves[key.Type] != 0:
		f.cursor = within(f.cursor, menuMoves[key.Type], len(f.shown))
	case f.edit(key):
		f.narrow()
	}
}

// narrow shows what the text could mean, the likeliest first.
func (f *finder) narrow() {
	text := f.text()
	f.cursor = 0
	f.shown = slices.Concat(f.captionWithWords(text), f.settingWithValue(text), f.puzzleWithArgument(text),
		f.patternNamed(text), loose.Rank(text, f.all, finding.names))
}

func (f *finder) body(int, int) view.Drawer {
	menu := view.Menu{Title: "Find", Note: "key for next time", Cursor: f.cursor}
	for _, found := range f.shown {
		menu.Items = append(menu.Items, found.Item)
	}
	return menu
}
