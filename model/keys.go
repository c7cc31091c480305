package model

import (
	"slices"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// separate undoes the merging of quick keys: a burst of letters, or Esc and the key after it.
//
// A character typed with AltGr arrives as Esc and that character would. Nobody needs
// AltGr for a to z, so while text is typed every other character counts as typed.
func separate(msg tea.KeyMsg, isTyping bool) []tea.KeyMsg {
	var keys []tea.KeyMsg
	isText := msg.Type == tea.KeyRunes && len(msg.Runes) > 0
	isAltGr := isTyping && isText && (msg.Runes[0] > unicode.MaxASCII || !unicode.IsLetter(msg.Runes[0]))
	if msg.Alt && !isAltGr {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
	}
	msg.Alt = false
	if !isText || msg.Paste {
		return append(keys, msg)
	}
	for _, r := range msg.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}

// An offset is a move to the right and down.
type offset struct{ right, down int }

// along is the move along a list that has only one direction.
func (o offset) along() int { return o.right + o.down }

// directions are left, right, up and down.
var directions = [4]offset{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// within moves a cursor along a list, and stops at its ends.
func within(cursor, by, count int) int { return max(min(cursor+by, count-1), 0) }

// The actions below are the same on every screen that has them.

func arrowsAction(move func(offset)) action {
	return panelsGroup.bindEach("arrows", "move, adjust (or h j k l)", func(which int) { move(directions[which%4]) },
		"left", "right", "up", "down", "h", "l", "k", "j")
}

func enterAction(choose func()) action {
	return panelsGroup.bind("enter", "flip a node, or choose", choose)
}

func backAction(back func()) action { return generalGroup.bind("esc", "back, or cancel a job", back) }

func (e *env) findHelpAndQuit() []action {
	return []action{
		generalGroup.bind(finderKey, "find anything by its name", func() { openFinder(e) }).hinted("find"),
		generalGroup.bind("?", "help", func() { toggleHelp(e) }).hinted("help").alsoCalled("keys"),
		generalGroup.bind("q", "quit", e.quit).hinted("quit").alsoCalled("exit"),
	}
}

// generalActions are Esc, the finder, help and quit.
func (e *env) generalActions(back func()) []action {
	return append([]action{backAction(back).hinted("back")}, e.findHelpAndQuit()...)
}

// pageActions are the keys of a page that has a cursor, followed by the general ones.
func (e *env) pageActions(move func(offset), choose, back func()) []action {
	byTen := func(which int) { move(offset{down: 20*which - 10}) }
	return slices.Concat([]action{
		arrowsAction(move).hinted("move"),
		panelsGroup.bindEach("pgup pgdn", "move by ten", byTen, "pgup", "pgdown"),
		enterAction(choose),
	}, e.generalActions(back))
}

// quit first asks a presenter, whose quitting ends every visit.
func (e *env) quit() {
	if !e.isPresenter() {
		askQuit(e)
		return
	}
	answers := []answer{{"y", "stop it", func() { askQuit(e) }}, {"n", "stay", func() {}}}
	e.openScreen(&question{env: e, text: "To quit stops the server for everyone. Stop it?", answers: answers})
}
