package model

import (
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
)

// history holds earlier and undone workspaces, the nearest last.
type history struct{ past, undone []workspace.Workspace }

// change moves to another workspace, if that is allowed, and reports whether it was.
func (m *Model) change(ws workspace.Workspace) bool {
	if err := m.allow(ws); err != nil {
		m.fail(err)
		return false
	}
	m.remember()
	m.show(ws)
	return true
}

// remember makes the workspace the one that undo returns to.
func (m *Model) remember() {
	// Each edit copies the list of patterns, so a long list gets a short history.
	depth := min(max(2_000_000/len(m.ws.Set.Patterns), 10), 1000)
	if m.config.Visitor != nil {
		depth = visitorUndos
	}
	past := m.history.past
	m.history = history{past: append(slices.Delete(past, 0, max(len(past)+1-depth, 0)), m.ws)}
}

// show moves to another workspace.
func (m *Model) show(ws workspace.Workspace) {
	m.pause()
	if ws.Set.Shape != m.ws.Set.Shape {
		m.cursor, m.heat = gridCursor{}, heatPanel{mode: m.heat.mode}
	}
	if m.editor != nil {
		ws = ws.WithCue(ws.CleanCue(ws.Cue.Pattern))
	}
	m.ws, m.play.verdict = ws, nil
}

// adopt moves to other patterns, and closes whatever was about the old ones.
func (m *Model) adopt(ws workspace.Workspace) {
	m.cancel(pageJob)
	m.editor, m.page, m.prompt = nil, nil, nil
	m.remember()
	m.show(m.limited(ws))
}

func (m *Model) travel(from, to *[]workspace.Workspace, verb string) {
	last := len(*from) - 1
	if last < 0 {
		m.say("there is nothing to " + verb)
		return
	}
	ws := (*from)[last]
	*from, *to = (*from)[:last], append(*to, m.ws)
	m.show(ws)
}

func (m *Model) undo() { m.travel(&m.history.past, &m.history.undone, "undo") }

func (m *Model) redo() { m.travel(&m.history.undone, &m.history.past, "redo") }

func (m *Model) setCue(cue workspace.Cue) { m.change(m.ws.WithCue(cue)) }

// showPattern selects a pattern and shows it clean.
func (m *Model) showPattern(k int) {
	if k < 0 || k >= len(m.ws.Set.Patterns) {
		return
	}
	m.show(m.ws.WithCue(m.ws.CleanCue(k)))
}

func (m *Model) cueNoise() {
	if m.setCue(m.ws.FreshCue()); m.ws.Settings.Noise == 0 {
		m.say("noise is 0%; raise it in Settings, with Tab and the arrows")
	}
}

func (m *Model) cueMixture() {
	if cue, err := m.ws.MixtureCue(); err != nil {
		m.fail(err)
	} else {
		m.setCue(cue)
	}
}

func (m *Model) nextOwnCue() {
	if len(m.ws.Cues) == 0 {
		m.say("there are no cues from files; n, g, b and a make cues")
		return
	}
	at := slices.IndexFunc(m.ws.Cues, func(c workspace.Cue) bool { return c.Draw == m.ws.Cue.Draw && c.Base.Equal(m.ws.Cue.Base) })
	m.change(m.ws.WithOwnCue((at + 1) % len(m.ws.Cues)))
}

// adjust changes one setting, unless it means nothing here.
func (m *Model) adjust(name string, edit func(*workspace.Settings) error) error {
	setting, settings := workspace.Lookup(name), m.ws.Settings
	if reason := m.ws.Obstacle(setting, m.rule()); reason != "" {
		return fmt.Errorf("%s does not apply: %s", name, reason)
	}
	if err := edit(&settings); err != nil || settings == m.ws.Settings {
		return err
	}
	if err := m.allowSettings(settings); err != nil {
		return err
	}
	ws, err := m.ws.WithSettings(settings)
	if err != nil {
		return err
	}
	if name == "noise" {
		ws.Cue.Noisy = true
	}
	m.change(ws)
	return nil
}

// set changes one setting, and says so or says why not.
func (m *Model) set(name string, edit func(*workspace.Settings)) {
	if err := m.adjust(name, func(s *workspace.Settings) error { edit(s); return nil }); err != nil {
		m.fail(err)
	}
}

func (m *Model) degradeMore() {
	m.set("degrade", func(s *workspace.Settings) {
		stages := []float64{0.25, 0.5, 0.75, 0.9, 0.95, 1}
		s.Degrade = stages[slices.IndexFunc(stages, func(stage float64) bool { return stage > s.Degrade || stage == 1 })]
	})
}

func (m *Model) toggleSync() {
	m.set("update", func(s *workspace.Settings) {
		if s.Update == hopfield.Sync {
			s.Update = hopfield.Sequential
		} else {
			s.Update = hopfield.Sync
		}
	})
}

// stepRule moves from a rule to its neighbour among others.
func (m *Model) stepRule(from hopfield.Rule, among []hopfield.Rule, direction int) {
	m.set("rule", func(s *workspace.Settings) {
		s.Rule = among[(slices.Index(among, from)+direction+len(among))%len(among)]
	})
}

// stepSet moves through the built-in sets and, if it is not one of them, home.
func (m *Model) stepSet(direction int) {
	var sets []workspace.Workspace
	if !isBuiltin(m.home) {
		sets = append(sets, m.home)
	}
	at := 0
	for _, name := range workspace.Sets {
		ws, _, err := workspace.Open(workspace.Request{Sources: []string{name}, Given: m.ws.Changed()})
		if err != nil || m.allow(ws) != nil {
			continue
		}
		if name == m.ws.LoadedFrom && (isBuiltin(m.home) || !m.ws.Set.Equal(m.home.Set)) {
			at = len(sets)
		}
		sets = append(sets, ws)
	}
	if len(sets) > 0 {
		m.unlessUnsaved(func() { m.adopt(sets[(at+direction+len(sets))%len(sets)]) })
	}
}

func isBuiltin(ws workspace.Workspace) bool {
	return len(ws.Origin.Args) == 1 && slices.Contains(workspace.Sets, ws.Origin.Args[0])
}
