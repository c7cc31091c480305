package model

import (
	"context"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sync/semaphore"

	"example.com/hopnet/internal/workspace"
)

const (
	visitorUndos = 100
	// longestTurn keeps one visitor from holding a turn for ever.
	longestTurn = time.Minute
)

// Limits bound what one visitor can ask of a server.
type Limits struct {
	Nodes, Patterns int
	// Sweeps bounds the history that a run keeps.
	Sweeps int
	// Experiment bounds nodes times patterns times runs.
	Experiment float64
	Idle       time.Duration
	// Turns is shared by all visitors. An experiment or a comparison takes one.
	Turns *semaphore.Weighted
}

// allow refuses a visitor any network past the limits, but for the one that the server shares.
func (m *Model) allow(ws workspace.Workspace) error {
	if m.config.Network.Serves(ws) {
		return nil
	}
	return m.allowSize(ws.Set.Shape.Nodes(), len(ws.Set.Patterns))
}

func (m *Model) allowSize(nodes, count int) error {
	switch l := m.config.Visitor; {
	case l == nil:
	case nodes > l.Nodes:
		return fmt.Errorf("this server trains at most %d nodes for a visitor, not %d", l.Nodes, nodes)
	case count > l.Patterns:
		return fmt.Errorf("this server trains at most %d patterns for a visitor, not %d", l.Patterns, count)
	}
	return nil
}

// allowSettings looks at settings before any random patterns are drawn from them.
func (m *Model) allowSettings(s workspace.Settings) error {
	if l := m.config.Visitor; l != nil && s.MaxSweeps > max(l.Sweeps, m.ws.Settings.MaxSweeps) {
		return fmt.Errorf("this server keeps the history of at most %d sweeps for a visitor", l.Sweeps)
	}
	if was := m.ws.Settings; s.Nodes != was.Nodes || s.Count != was.Count {
		return m.allowSize(s.Nodes, s.Count)
	}
	return nil
}

func (m *Model) allowExperiment(size float64) error {
	if l := m.config.Visitor; l != nil && size > l.Experiment {
		return fmt.Errorf("this experiment's size is %.2g, and this server allows %.2g; use fewer nodes or patterns", size, l.Experiment)
	}
	return m.allowSize(m.ws.Set.Shape.Nodes(), len(m.ws.Set.Patterns))
}

// workers is the number of cores for an experiment, where 0 means all.
func (m *Model) workers() int {
	if m.config.Visitor != nil {
		return 1
	}
	return 0
}

// inTurn makes a task wait for a turn.
func (l *Limits) inTurn(j *job, work task) task {
	return func(ctx context.Context, progress func(float64)) (event, error) {
		j.thousandths.Store(waiting)
		if err := l.Turns.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer l.Turns.Release(1)
		progress(0)
		ctx, cancel := context.WithTimeout(ctx, longestTurn)
		defer cancel()
		finish, err := work(ctx, progress)
		if err != nil && ctx.Err() != nil {
			err = fmt.Errorf("this server stops an experiment after %v; use fewer nodes or patterns", longestTurn)
		}
		return finish, err
	}
}

// watchIdle ends a visit that has had no key for too long, animated or not.
func (m *Model) watchIdle() {
	left := m.config.Visitor.Idle - time.Since(m.lastKey)
	if left > 0 {
		m.after(left, m.watchIdle)
		return
	}
	m.ending.Idle = true
	m.commands = append(m.commands, tea.Quit)
}
