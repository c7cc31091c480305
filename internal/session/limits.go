package session

import (
	"fmt"
	"time"

	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// Limits bound what one visitor can ask of a server. A nil *Limits allows everything.
type Limits struct {
	Nodes, Patterns int
	// Sweeps bounds the length of a run.
	Sweeps int
	// Experiment bounds nodes times patterns times runs.
	Experiment float64
	// Idle is the time without a key that ends a visit.
	Idle time.Duration
}

// Workers is the number of cores for a job, where 0 means all.
func (l *Limits) Workers() int {
	if l == nil {
		return 0
	}
	return 1
}

// AllowTraining refuses a network of a size that is past the limits.
func (l *Limits) AllowTraining(nodes, patterns int) error {
	switch {
	case l == nil:
		return nil
	case nodes > l.Nodes:
		return fmt.Errorf("this server trains at most %d nodes for a visitor, not %d", l.Nodes, nodes)
	case patterns > l.Patterns:
		return fmt.Errorf("this server trains at most %d patterns for a visitor, not %d", l.Patterns, patterns)
	}
	return nil
}

// AllowExperiment refuses an experiment of too many nodes times patterns times runs.
func (l *Limits) AllowExperiment(size float64) error {
	if l != nil && size > l.Experiment {
		return fmt.Errorf("this experiment's size is %.2g, and this server allows %.2g; use fewer nodes or patterns",
			size, l.Experiment)
	}
	return nil
}

// AllowSweeps refuses a run that may go on for too long.
func (l *Limits) AllowSweeps(sweeps int) error {
	if l != nil && sweeps > l.Sweeps {
		return fmt.Errorf("this server keeps the history of at most %d sweeps for a visitor", l.Sweeps)
	}
	return nil
}

// allowSettings looks at a change of settings before any random patterns are drawn from them.
func (l *Limits) allowSettings(ws workspace.Workspace, to settings.Settings) error {
	from := ws.Settings
	if err := l.forRunsOf(ws).AllowSweeps(to.MaxSweeps); err != nil {
		return err
	}
	// The other limits count sweeps, which an order with repeats makes longer. An exercise may need a few.
	longest := max(ws.Set.Shape.Nodes(), 32)
	if ws.Random {
		longest = max(to.Nodes, 32)
	}
	if l != nil && len(to.Order) > longest {
		return fmt.Errorf("this server takes an order of at most %d visits for this net", longest)
	}
	if to.Nodes != from.Nodes || to.Count != from.Count {
		return l.AllowTraining(to.Nodes, to.Count)
	}
	return nil
}

// forRunsOf lets a puzzle have the sweeps that it needs.
func (l *Limits) forRunsOf(ws workspace.Workspace) *Limits {
	if l == nil || ws.Puzzle == nil {
		return l
	}
	wider := *l
	wider.Sweeps = max(l.Sweeps, ws.Puzzle.Dynamics().MaxSweeps)
	return &wider
}

// admit returns a workspace as a visitor has it: with no file of the server's, and runs within the limit.
func (l *Limits) admit(ws workspace.Workspace) workspace.Workspace {
	if l != nil {
		ws.File, ws.Settings.MaxSweeps = "", min(ws.Settings.MaxSweeps, l.forRunsOf(ws).Sweeps)
	}
	return ws
}
