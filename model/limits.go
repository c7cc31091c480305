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
	// quickTraining is how long a training may run without a turn.
	quickTraining = 500 * time.Millisecond
)

// Limits bound what one visitor can ask of a server.
type Limits struct {
	Nodes, Patterns int
	// Sweeps bounds the history that a run keeps.
	Sweeps int
	// Experiment bounds nodes times patterns times runs.
	Experiment float64
	Idle       time.Duration
	// Turns and TrainingTurns are shared by all visitors. An experiment or a
	// comparison takes one of the first, and a training that proves slow one of the second.
	Turns, TrainingTurns *semaphore.Weighted
}

// allow refuses a visitor any new network past the limits, but for the one that the server shares.
func (m *Model) allow(ws workspace.Workspace) error {
	if m.config.Network.Serves(ws) || ws.Recipe() == m.ws.Recipe() {
		return nil
	}
	return m.allowSize(ws.Set.Shape.Nodes(), len(ws.Set.Patterns))
}

// limited shortens a visitor's runs to the history that they may keep.
func (m *Model) limited(ws workspace.Workspace) workspace.Workspace {
	if l := m.config.Visitor; l != nil {
		ws.Settings.MaxSweeps = min(ws.Settings.MaxSweeps, l.Sweeps)
	}
	return ws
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
	if l := m.config.Visitor; l != nil && s.MaxSweeps > l.Sweeps {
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

// inTurn makes a task wait for one of the turns, once it has run for longer than its grace.
func inTurn(turns *semaphore.Weighted, grace time.Duration, j *job, work task) task {
	return func(ctx context.Context, progress func(float64)) (event, error) {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		var turn *time.Timer
		began := time.Now()
		pace := func(done float64) {
			if turn == nil && time.Since(began) >= grace {
				if j.thousandths.Store(waiting); turns.Acquire(ctx, 1) == nil {
					turn = time.AfterFunc(longestTurn, func() { stop(errTooLong) })
				}
			}
			progress(done)
		}
		defer func() {
			if turn != nil {
				turn.Stop()
				turns.Release(1)
			}
		}()
		pace(0)
		finish, err := work(ctx, pace)
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return finish, err
	}
}

var errTooLong = fmt.Errorf("this server stops a job after %v; use fewer nodes or patterns", longestTurn)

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
