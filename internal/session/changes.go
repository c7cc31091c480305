package session

import (
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// Change moves to another workspace, in a way that can be undone.
func (s *Session) Change(ws workspace.Workspace) error {
	if err := s.allow(ws); err != nil {
		return err
	}
	s.history.remember(s.ws, s.Limits)
	s.show(ws)
	return nil
}

// SetCue starts again from another cue.
func (s *Session) SetCue(cue workspace.Cue) { s.Fail(s.Change(s.ws.WithCue(cue))) }

// ShowPattern selects a pattern, if there is one at the index, and shows it clean.
func (s *Session) ShowPattern(k int) {
	if ws, ok := s.ws.Showing(k); ok {
		s.rememberHandMadeCue()
		s.show(ws)
	}
}

// rememberHandMadeCue lets undo return to such a cue. It passes over any other that is only looked away from.
func (s *Session) rememberHandMadeCue() {
	if s.ws.Cue.ByHand {
		s.history.remember(s.ws, s.Limits)
	}
}

// AddPattern stores a new pattern at index k, and selects it.
func (s *Session) AddPattern(k int, sample hopfield.Sample) error {
	if err := patterns.CheckSize(s.ws.Set.Shape, len(s.ws.Set.Patterns)+1); err != nil {
		return err
	}
	if sample.HasUnknown() {
		return errors.New("a pattern has no unknown nodes; play until they have filled in")
	}
	return s.Change(s.ws.WithPatterns(s.ws.Set.Add(k, sample), k))
}

// OpenDocument moves to other patterns. The caller answers for their size.
func (s *Session) OpenDocument(ws workspace.Workspace) {
	s.history.remember(s.ws, s.Limits)
	s.show(s.shared.share(s.Limits.admit(ws)))
}

// SetDrawing says whether the user is drawing. While they are, the cue is always the selected pattern itself.
func (s *Session) SetDrawing(drawing bool) {
	s.drawing = drawing
	if drawing {
		s.rememberHandMadeCue()
		s.show(s.ws)
	}
}

// IsDrawing reports whether the user is drawing. They stop if undo leaves no pattern to draw on.
func (s *Session) IsDrawing() bool { return s.drawing }

func (s *Session) show(ws workspace.Workspace) {
	s.Playback.Pause()
	if s.drawing {
		ws, s.drawing = ws.Showing(ws.Cue.Pattern)
	}
	s.ws = ws
	s.Playback.dropEnding()
}

// allow is checkSize, but lets a visitor go on with the network that they have.
func (s *Session) allow(ws workspace.Workspace) error {
	if s.training.borrowed.Matches(ws) || ws.CacheKey() == s.ws.CacheKey() {
		return nil
	}
	return s.checkSize(ws)
}

// checkSize refuses a visitor a network past the limits, but for a light one and those that are served.
func (s *Session) checkSize(ws workspace.Workspace) error {
	if s.Limits == nil || ws.IsLight() || s.shared.networkOf(ws) != nil {
		return nil
	}
	return s.Limits.AllowTraining(ws.Set.Shape.Nodes(), len(ws.Set.Patterns))
}

// Adjust changes one setting, unless it means nothing here. Damage is done to the cue on show.
func (s *Session) Adjust(setting *settings.Setting, edit func(*settings.Settings) error) error {
	before, after := s.ws.Settings, s.ws.Settings
	if reason := s.ws.Unavailable(setting, s.Snapshot().Rule); reason != "" {
		return fmt.Errorf("%s does not apply: %s", setting.Name, reason)
	}
	if err := edit(&after); err != nil || after.Equal(before) {
		return err
	}
	if err := s.Limits.allowSettings(s.ws, after); err != nil {
		return err
	}
	isDamage := setting.OnlyAffects(settings.Cueing)
	hadDefaultDamage := before.Damage == settings.Defaults().Damage
	if isDamage && hadDefaultDamage && setting != settings.Noise {
		after.Noise = 0
		s.Say("noise is now 0%%; raise it again to have both")
	}
	ws, err := s.ws.WithSettings(after)
	if err != nil {
		return err
	}
	ws.Cue.Damaged = ws.Cue.Damaged || isDamage
	return s.Change(ws)
}

// NeighbourSet returns the workspace after the one on show, or with -1 the one before,
// among the built-in sets and the user's own.
func (s *Session) NeighbourSet(direction int) (workspace.Workspace, error) {
	count, at := len(workspace.Sets), len(workspace.Sets) // The user's own stands after the built-in sets.
	if !s.home.IsBuiltin() {
		count++
	}
	if s.ws.IsBuiltin() {
		at = slices.Index(workspace.Sets, s.ws.Origin.Args[0])
	} else if s.home.IsBuiltin() {
		at = -max(direction, 0) // It is not among them, so it leads to the first or the last.
	}
	for range count {
		at = (at + direction + count) % count
		if at == len(workspace.Sets) {
			return s.home, nil
		}
		if ws, err := s.BuiltinSet(workspace.Sets[at]); err == nil {
			return ws, nil
		}
	}
	return s.ws, errors.New("no other set can take these settings")
}

// BuiltinSet returns the workspace of a built-in set, with the settings that the user has changed.
func (s *Session) BuiltinSet(name string) (workspace.Workspace, error) {
	request := workspace.Request{Sources: []string{name}, Given: s.ws.ChangedSettings()}
	ws, _, err := workspace.Open(s.ctx, request)
	if err != nil {
		return ws, err
	}
	ws = s.shared.share(ws)
	return ws, s.allow(ws)
}

// SetView notes how the workspace is being shown, and the number of any lesson. That is no change to be undone.
func (s *Session) SetView(view workspace.View, lesson int) {
	s.ws.View, s.keeping.lesson = view, lesson
}
