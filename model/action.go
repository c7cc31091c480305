package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
)

// A group is a section of the help and of the key reference.
type group struct {
	title string
	rank  int
}

var (
	runGroup     = group{"Run", 1}
	cueGroup     = group{"Cue", 2}
	panelsGroup  = group{"Panels", 3}
	memoryGroup  = group{"Memory", 4}
	exploreGroup = group{"Explore", 5}
	keepGroup    = group{"Keep", 7}
	// generalGroup is the one whose hints the footer never drops.
	generalGroup = group{"General", 8}
)

// ownGroup is the section of a screen's own keys.
func ownGroup(title string) group { return group{title, 6} }

// An action is something that a screen can do. One with no keys is reached from the finder alone.
type action struct {
	group group
	// label is how to write the keys, and name what they do.
	label, name string
	keys        []string
	// hint, if not "", is the footer's word for it.
	hint string
	// isMain keeps the hint in a narrow footer.
	isMain bool
	// synonyms are other words by which the finder finds it.
	synonyms string
	// do gets the position of the pressed key among the keys.
	do func(which int)
	// enabled, if not nil, says whether it applies now. Otherwise it always does.
	enabled func() bool
	// needsFiles keeps it from visitors who have no shelf, and needsPatterns from a memory of weights alone.
	needsFiles, needsPatterns bool
	// needsMemory keeps it from a puzzle, as needsPatterns does too.
	needsMemory bool
	// opens, if not nil, makes the screen that it opens, so that help can list that screen's keys too.
	opens func() screen
}

// bind makes an action. If no keys are given, the label is the key.
func (g group) bind(label, name string, do func(), keys ...string) action {
	return g.bindEach(label, name, func(int) { do() }, keys...)
}

// bindEach makes an action that depends on which of its keys was pressed.
func (g group) bindEach(label, name string, do func(which int), keys ...string) action {
	if keys == nil && label != "" {
		keys = []string{label}
	}
	return action{group: g, label: label, name: name, keys: keys, do: do}
}

// bindScreen makes the action that opens a screen.
func (g group) bindScreen(e *env, label, name string, newScreen func() screen) action {
	a := g.bind(label, name, func() { e.openScreen(newScreen()) })
	a.opens = newScreen
	return a
}

func (a action) hinted(word string) action {
	a.hint = word
	return a
}

// mainHinted is hinted, for a key that a newcomer needs.
func (a action) mainHinted(word string) action {
	a.hint, a.isMain = word, true
	return a
}

func (a action) alsoCalled(words string) action {
	a.synonyms = words
	return a
}

// steppedToBy names the keys that lead, among other things, to an action that has none of its own.
func (a action) steppedToBy(label string) action {
	a.label = label
	return a
}

func (a action) when(enabled func() bool) action {
	a.enabled = enabled
	return a
}

func (a action) withFiles() action {
	a.needsFiles = true
	return a
}

func (a action) withPatterns() action {
	a.needsPatterns = true
	return a
}

func (a action) notForPuzzles() action {
	a.needsMemory = true
	return a
}

func (a action) suits(ws workspace.Workspace) bool {
	return ws.Puzzle == nil || !a.needsMemory && !a.needsPatterns
}

func (a action) isEnabled() bool { return a.enabled == nil || a.enabled() }

// A hintRank says how long a hint stays as the footer narrows.
type hintRank int

const (
	spareHint hintRank = iota
	mainHint
	generalHint
)

func (a action) hintRank() hintRank {
	switch {
	case a.group == generalGroup:
		return generalHint
	case a.isMain:
		return mainHint
	}
	return spareHint
}

// offered keeps the actions that are worth showing to this user now.
func offered(e *env, actions []action) []action {
	lacksFiles, ws := !e.session.Files.Exist(), e.session.Workspace()
	return slices.DeleteFunc(actions, func(a action) bool {
		return !a.isEnabled() || a.needsFiles && lacksFiles || !a.suits(ws)
	})
}

// unshadowed takes the key from each action that has the same as an earlier one, which [dispatch] would do.
func unshadowed(actions []action) []action {
	for i, a := range actions {
		hasSameKeys := func(b action) bool { return slices.Equal(a.keys, b.keys) }
		if a.keys != nil && slices.ContainsFunc(actions[:i], hasSameKeys) {
			actions[i].label, actions[i].hint = "", ""
		}
	}
	return actions
}

// dispatch does the first action that has the pressed key and applies.
func dispatch(e *env, actions []action, pressed string) {
	for _, a := range actions {
		if which := slices.Index(a.keys, pressed); which >= 0 && a.isEnabled() {
			perform(e, a, which)
			return
		}
	}
}

// perform does an action, or says why not.
func perform(e *env, a action, which int) {
	switch {
	case a.needsFiles && !e.session.Files.Exist():
		e.session.Fail(session.ErrNoShelf)
	case !a.suits(e.session.Workspace()):
		e.session.Say("that is for stored patterns, and a puzzle has none; p leads to some")
	case a.needsPatterns && !e.session.Workspace().HasPatterns():
		e.session.Say("there are weights and no patterns; S stores the state as one")
	default:
		a.do(which)
	}
}

// reachable lists, by group, the actions with keys of a screen and of every screen that it leads to.
func reachable(root screen) []action {
	all := root.actions()
	for i := 0; i < len(all); i++ {
		if opens := all[i].opens; opens != nil {
			all[i].opens = nil
			more := opens().actions()
			for j := range more { // That screen is not open, so its conditions say nothing.
				more[j].enabled = nil
			}
			all, i = merge(all, more), -1
		}
	}
	all = slices.DeleteFunc(all, func(a action) bool { return a.keys == nil })
	slices.SortStableFunc(all, func(a, b action) int { return cmp.Compare(a.group.rank, b.group.rank) })
	return all
}

// merge adds the actions that are not there yet, each after the one that it followed in its group.
func merge(all, more []action) []action {
	at := 0
	for i, a := range more {
		if i == 0 || more[i-1].group != a.group {
			at = slices.IndexFunc(all, func(b action) bool { return b.group == a.group })
		}
		same := slices.IndexFunc(all, func(b action) bool { return b.label == a.label && b.name == a.name })
		if same >= 0 {
			at = same + 1
			continue
		}
		if at < 0 {
			at = len(all)
		}
		all = slices.Insert(all, at, a)
		at++
	}
	return all
}

// KeyReference writes every key as Markdown.
func KeyReference() string {
	var text strings.Builder
	var current group
	for _, a := range reachable(newWorkbench(&env{})) {
		if a.group != current {
			current = a.group
			fmt.Fprintf(&text, "\n## %s\n\n| Key | Action |\n|---|---|\n", current.title)
		}
		fmt.Fprintf(&text, "| `%s` | %s |\n", a.label, a.name)
	}
	return text.String()
}
