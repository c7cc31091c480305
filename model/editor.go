package model

import (
	"errors"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// An editor is the state of drawing. While there is one, the cue is the selected pattern itself.
type editor struct {
	// While the pen is down, each node that the cursor reaches takes the ink.
	penDown, ink bool
}

func (m *Model) openEditor() {
	m.editor, m.focus = &editor{}, view.NodesPanel
	m.show(m.ws)
}

func (m *Model) closeEditor() { m.editor, m.cursor.shown = nil, false }

// redraw replaces the nodes of the selected pattern.
func (m *Model) redraw(state hopfield.State) {
	k := m.ws.Cue.Pattern
	m.change(m.ws.WithPatterns(m.ws.Set.Replace(k, patterns.Pattern{Name: m.ws.Selected().Name, State: state}), k))
}

func (m *Model) flipInPattern() {
	state := m.ws.Selected().State.Clone()
	state.Flip(m.cursor.node)
	m.redraw(state)
}

// togglePen takes as its ink the opposite of the node under it, so that one pen draws and erases.
func (m *Model) togglePen() {
	m.editor.penDown, m.editor.ink = !m.editor.penDown, !m.ws.Selected().State.On(m.cursor.node)
	m.paint()
}

func (m *Model) paint() {
	if m.editor != nil && m.editor.penDown && m.ws.Selected().State.On(m.cursor.node) != m.editor.ink {
		m.flipInPattern()
	}
}

func (m *Model) invertPattern() { m.redraw(m.ws.Selected().State.Inverse()) }

func (m *Model) clearPattern() { m.redraw(hopfield.NewState(m.ws.Set.Shape.Nodes())) }

func (m *Model) shiftPattern(by [2]int) {
	m.redraw(m.ws.Set.Shape.Shift(m.ws.Selected().State, by[0], by[1]))
}

func (m *Model) nextPattern(backwards int) {
	count := len(m.ws.Set.Patterns)
	m.showPattern((m.ws.Cue.Pattern + 1 - 2*backwards + count) % count)
}

func (m *Model) insertPattern(k int, state hopfield.State) {
	if err := patterns.CheckSize(m.ws.Set.Shape, len(m.ws.Set.Patterns)+1); err != nil {
		m.fail(err)
	} else if m.change(m.ws.WithPatterns(m.ws.Set.Insert(k, state), k)) {
		m.say("stored as pattern " + m.ws.Selected().Name)
	}
}

func (m *Model) newPattern() {
	m.insertPattern(len(m.ws.Set.Patterns), hopfield.NewState(m.ws.Set.Shape.Nodes()))
}

func (m *Model) duplicatePattern() { m.insertPattern(m.ws.Cue.Pattern+1, m.ws.Selected().State) }

func (m *Model) storeState() { m.insertPattern(len(m.ws.Set.Patterns), m.state().Clone()) }

func (m *Model) deletePattern() {
	k, count, name := m.ws.Cue.Pattern, len(m.ws.Set.Patterns), m.ws.Selected().Name
	if count == 1 {
		m.fail(errors.New("a set keeps at least one pattern; c clears this one"))
	} else if m.change(m.ws.WithPatterns(m.ws.Set.Delete(k), min(k, count-2))) {
		m.say("deleted " + name + "; u brings it back")
	}
}

func (m *Model) renamePattern() {
	m.ask("name", "a new name for "+m.ws.Selected().Name, func(text string) error {
		k, renamed := m.ws.Cue.Pattern, patterns.Pattern{Name: patterns.CleanName(text), State: m.ws.Selected().State}
		if renamed.Name == "" {
			return errors.New("type a name, or press esc to keep the old one")
		}
		m.change(m.ws.WithPatterns(m.ws.Set.Replace(k, renamed), k))
		return nil
	})
}

func (m *Model) newSet() {
	m.unlessUnsaved(func() {
		m.ask("size", "the width and height of the new patterns, as in 10x10", func(text string) error {
			shape, err := patterns.ParseShape(text)
			if err == nil {
				err = m.allowSize(shape.Nodes(), 1)
			}
			if err != nil {
				return err
			}
			m.adopt(workspace.Blank(shape))
			m.openEditor()
			return nil
		})
	})
}
