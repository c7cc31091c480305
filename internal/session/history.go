package session

import (
	"slices"

	"example.com/hopnet/internal/workspace"
)

// A history holds the workspaces that undo and redo return to, the nearest last.
type history struct {
	past, undone []workspace.Workspace
}

// remember makes a workspace the one that undo returns to, and forgets the oldest past the limits.
func (h *history) remember(ws workspace.Workspace, limits *Limits) {
	const leastDepth, patternBytes = 10, 220
	// A change copies at most the list of patterns, one of them, and the cue.
	cost := patternBytes*len(ws.Set.Patterns) + ws.Set.Shape.Nodes()/4
	cost += len(ws.Cue.Base.Levels) + len(ws.Cue.Base.Colours)
	mostChanges, mostBytes := 1000, 256<<20
	if limits != nil {
		mostChanges, mostBytes = 100, 1<<20
	}
	depth := min(max(mostBytes/max(cost, 1), leastDepth), mostChanges)
	h.past = append(slices.Delete(h.past, 0, max(len(h.past)+1-depth, 0)), ws)
	h.undone = nil
}

// Undo returns to the workspace before the last change, and reports whether there was one.
func (s *Session) Undo() bool { return s.exchange(&s.history.past, &s.history.undone) }

// Redo takes an undo back, and reports whether there was one.
func (s *Session) Redo() bool { return s.exchange(&s.history.undone, &s.history.past) }

// ForgetHistory leaves nothing to undo.
func (s *Session) ForgetHistory() { s.history = history{} }

// exchange shows the last workspace of one list, if it has any, and puts the current one on the other.
func (s *Session) exchange(from, to *[]workspace.Workspace) bool {
	ws, last := s.ws, len(*from)-1
	if last >= 0 {
		*to = append(*to, ws)
		ws, *from = (*from)[last], (*from)[:last]
	}
	s.show(ws)
	return last >= 0
}
