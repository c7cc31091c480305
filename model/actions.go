package model

import (
	"github.com/charmbracelet/bubbles/key"

	"example.com/hopnet/internal/workspace"
)

// A scope is a set of places in which a key can be pressed.
type scope uint8

const (
	onBench scope = 1 << iota
	inEditor
	onPage
	// inTour and the two after it are conditions on the places above.
	inTour
	notInTour
	notForVisitors

	atNodes  = onBench | inEditor
	anywhere = atNodes | onPage
)

// An action is one row of the table that feeds dispatch, the footer, help, the : list and the key reference.
type action struct {
	// Binding has the keys, and as its help how to write them and the footer's word.
	key.Binding
	name  string
	scope scope
	// footer is where the footer shows it, if there is room.
	footer scope
	// do gets the position of the pressed key among the binding's.
	do func(m *Model, which int)
}

type group struct {
	title   string
	actions []action
}

func bind(label, name string, s scope, do func(*Model), keys ...string) action {
	return bindEach(label, name, s, func(m *Model, _ int) { do(m) }, keys...)
}

func bindEach(label, name string, s scope, do func(m *Model, which int), keys ...string) action {
	if keys == nil {
		keys = []string{label}
	}
	return action{Binding: key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, "")), name: name, scope: s, do: do}
}

func (a action) hint(word string, where scope) action {
	a.SetHelp(a.Help().Key, word)
	a.footer = where
	return a
}

func cue(makeCue func(workspace.Workspace) workspace.Cue) func(*Model) {
	return func(m *Model) { m.setCue(makeCue(m.ws)) }
}

// directions are left, right, up and down.
var directions = [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// groups is filled in by init, because help and the : list are actions that read it.
var groups []group

func init() {
	groups = []group{
		{"Run", []action{
			bind("space", "play or pause", onBench, (*Model).playOrPause, " ").hint("play", onBench),
			bind(".", "step forward", onBench, func(m *Model) { m.stepBy(1) }).hint("step", onBench),
			bind(",", "step back", onBench, func(m *Model) { m.stepBy(-1) }).hint("back", onBench),
			bind("f", "skip to the next flip", onBench, (*Model).skipToFlip),
			bind("pgdn", "one sweep forward", onBench, func(m *Model) { m.stepBy(m.sweepLength()) }, "pgdown"),
			bind("pgup", "one sweep back", onBench, func(m *Model) { m.stepBy(-m.sweepLength()) }),
			bind("end", "run to the end", onBench, func(m *Model) { m.goTo(toTheEnd) }),
			bind("home", "rewind to the cue", onBench, func(m *Model) { m.goTo(0) }),
			bind("+", "faster", onBench, func(m *Model) { m.changeSpeed(1) }, "+", "="),
			bind("-", "slower", onBench, func(m *Model) { m.changeSpeed(-1) }),
		}},
		{"Cue", []action{
			bindEach("1-9", "show that pattern", atNodes, (*Model).showPattern, "1", "2", "3", "4", "5", "6", "7", "8", "9"),
			bind("n", "a new noisy cue", onBench, (*Model).cueNoise).hint("noise", onBench),
			bind("r", "reset to the clean pattern", onBench, func(m *Model) { m.setCue(m.ws.CleanCue(m.ws.Cue.Pattern)) }).hint("reset", onBench),
			bind("g", "a fragment: erase a half", onBench, cue(workspace.Workspace.FragmentCue)),
			bind("b", "a blank cue", onBench, cue(workspace.Workspace.BlankCue)),
			bind("a", "a random cue", onBench, cue(workspace.Workspace.RandomCue)),
			bind("i", "the inverse of the pattern", onBench, cue(workspace.Workspace.InverseCue)),
			bind("t", "a mixture of three", onBench, (*Model).cueMixture),
			bind("c", "next cue from your files", onBench, (*Model).nextOwnCue),
		}},
		{"Panels", []action{
			bind("tab", "next panel", onBench, func(m *Model) { m.stepFocus(1) }).hint("panel", onBench),
			bind("shift+tab", "previous panel", onBench, func(m *Model) { m.stepFocus(-1) }),
			bindEach("arrows", "move, adjust (or h j k l)", anywhere, func(m *Model, which int) { m.move(directions[which%4]) },
				"left", "right", "up", "down", "h", "l", "k", "j").hint("move", onPage),
			bindEach("pgup pgdn", "move by ten", onPage, func(m *Model, which int) { m.move([2]int{0, 20*which - 10}) }, "pgup", "pgdown"),
			bind("enter", "flip a node, or choose", anywhere, (*Model).act),
			bind("z", "zoom the panel", atNodes, func(m *Model) { m.zoomed = !m.zoomed }),
			bind("v", "next view of the weights", atNodes, (*Model).nextHeatMode),
		}},
		{"Memory", []action{
			bind("m", "next rule, same cue", onBench, func(m *Model) { m.stepRule(m.rule(), m.ws.Rules(), 1) }).hint("rule", onBench),
			bind("p", "next set of patterns", onBench, func(m *Model) { m.stepSet(1) }).hint("set", onBench),
			bind("d", "degrade: cut more weights", onBench, (*Model).degradeMore),
			bind("D", "restore the cut weights", onBench, func(m *Model) { m.set("degrade", func(s *workspace.Settings) { s.Degrade = 0 }) }),
			bind("w", "self-weights on or off", onBench, func(m *Model) {
				m.set("self-weights", func(s *workspace.Settings) { s.SelfWeights = !s.SelfWeights })
			}),
			bind("y", "sync updates on or off", onBench, (*Model).toggleSync),
			bind("S", "store state as a pattern", onBench, (*Model).storeState),
			bind("e", "edit: draw patterns", onBench, (*Model).openEditor).hint("edit", onBench),
		}},
		{"Explore", []action{
			bind("M", "compare rules on this cue", onBench, (*Model).openComparison).hint("compare", onBench),
			bind("I", "inspect: a diagnosis", onBench, func(m *Model) { m.trained.then = m.openDiagnosis }).hint("inspect", onBench),
			bind("x", "experiments laboratory", onBench, func(m *Model) { m.trained.then = m.openLab }).hint("lab", onBench),
			bind("G", "guided tour: start it", onBench|notInTour, func(m *Model) { m.startLesson(0) }),
			bind("G", "leave the tour", atNodes|inTour, func(m *Model) { m.startLesson(len(lessons)) }),
			bind(">", "next lesson", atNodes|inTour, func(m *Model) { m.startLesson(m.tour.lesson + 1) }),
			bind("<", "restart, or last lesson", atNodes|inTour, (*Model).restartLesson),
		}},
		{"Draw (after e)", []action{
			bind("space", "flip the node", inEditor, (*Model).flipInPattern, " ").hint("flip", inEditor),
			bind("p", "pen down or up", inEditor, (*Model).togglePen).hint("pen", inEditor),
			bind("n", "new pattern", inEditor, (*Model).newPattern).hint("new", inEditor),
			bindEach("tab", "next pattern", inEditor, (*Model).nextPattern, "tab", "shift+tab").hint("next", inEditor),
			bind("d", "duplicate the pattern", inEditor, (*Model).duplicatePattern).hint("copy", inEditor),
			bind("r", "rename the pattern", inEditor, (*Model).renamePattern).hint("rename", inEditor),
			bind("x", "delete the pattern", inEditor, (*Model).deletePattern, "x", "delete").hint("delete", inEditor),
			bind("i", "invert the pattern", inEditor, (*Model).invertPattern).hint("invert", inEditor),
			bind("c", "clear the pattern", inEditor, (*Model).clearPattern).hint("clear", inEditor),
			bindEach("H J K L", "shift it (shift+arrows)", inEditor, func(m *Model, which int) { m.shiftPattern(directions[which%4]) },
				"H", "L", "K", "J", "shift+left", "shift+right", "shift+up", "shift+down"),
			bind("N", "new set, of any size", atNodes, (*Model).newSet).hint("new set", inEditor),
			bind("e", "stop drawing", inEditor, (*Model).closeEditor),
		}},
		{"Keep", []action{
			bind("u", "undo", atNodes, (*Model).undo).hint("undo", inEditor),
			bind("U", "redo", atNodes, (*Model).redo, "U", "ctrl+r"),
			bind("o", "open a file or folder", atNodes|notForVisitors, func(m *Model) { m.openPicker(false) }).hint("open", onBench),
			bind("O", "open cues", onBench|notForVisitors, func(m *Model) { m.openPicker(true) }),
			bind("s", "save", atNodes|notForVisitors, func(m *Model) { m.askSave(nil) }).hint("save", atNodes),
			bind("T", "show the patterns as text", atNodes, (*Model).openText),
		}},
		{general, []action{
			bind("esc", "back, or cancel a job", anywhere, (*Model).back).hint("back", onPage|inEditor),
			bind(":", "every action by name", atNodes, (*Model).openActionList).hint("more", atNodes),
			bind("?", "help", anywhere, (*Model).toggleHelp).hint("help", anywhere),
			bind("q", "quit", anywhere, (*Model).askQuit).hint("quit", anywhere),
		}},
	}
}

// general is the group whose hints the footer never drops.
const general = "General"
