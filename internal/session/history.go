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
	const leastDepth, patternBytes = 10, 160
	// A change copies at most the list of patterns, one of them, and the cue.
	cost := patternBytes*len(ws.Set.Patterns) + ws.Set.Shape.Nodes()/4 + len(ws.Cue.Base.Levels)
	changes, bytes := limits.undoLimits()
	depth := min(max(bytes/max(cost, 1), leastDepth), changes)
	h.past = append(slices.Delete(h.past, 0, max(len(h.past)+1-depth, 0)), ws)
	h.undone = nil
}

func (h *history) undo(current workspace.Workspace) (workspace.Workspace, bool) {
	return exchange(&h.past, &h.undone, current)
}

func (h *history) redo(current workspace.Workspace) (workspace.Workspace, bool) {
	return exchange(&h.undone, &h.past, current)
}

// exchange takes the last workspace of one list, and puts the current one on the other.
func exchange(from, to *[]workspace.Workspace, current workspace.Workspace) (workspace.Workspace, bool) {
	last := len(*from) - 1
	if last < 0 {
		return current, false
	}
	taken := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, current)
	return taken, true
}
