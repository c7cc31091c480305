package model

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// A jobKind is a slot for one job at a time: a newer job cancels the older.
type jobKind int

const (
	trainingJob jobKind = iota
	pageJob
	openingJob
	savingJob
	heatJob
	diagnosisJob
	listingJob
	previewJob
	jobKinds
)

// A job is work off the main loop.
type job struct {
	// label says what it does, or is "" for a job that shows no progress.
	label  string
	cancel context.CancelFunc
	// thousandths is how much is done, or waiting.
	thousandths atomic.Int32
	// slow is set once it has run long enough to be worth showing.
	slow bool
}

const waiting = -1

type jobs [jobKinds]*job

// A task does a job's work. It must not touch the model, but returns the event that does.
type task func(ctx context.Context, progress func(done float64)) (event, error)

// start runs a task. Its event is handled, or its error shown, only if no newer job has taken the slot.
func (m *Model) start(kind jobKind, label string, work task) {
	m.cancel(kind)
	ctx, cancel := context.WithCancel(m.ctx)
	j := &job{label: label, cancel: cancel}
	m.jobs[kind] = j
	if l := m.config.Visitor; l != nil && kind == pageJob {
		work = inTurn(l.Turns, 0, j, work)
	} else if l != nil && kind == trainingJob {
		work = inTurn(l.TrainingTurns, quickTraining, j, work)
	}
	m.commands = append(m.commands, func() tea.Msg {
		defer cancel()
		finish, err := j.run(ctx, work)
		return event(func() {
			if m.jobs[kind] != j {
				return
			}
			if m.jobs[kind] = nil; finish != nil {
				finish()
			}
			if err != nil {
				m.fail(err)
			}
		})
	})
	if label != "" {
		m.pulse(kind, j, 200*time.Millisecond)
	}
}

func (j *job) run(ctx context.Context, work task) (finish event, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("internal error: %v", problem)
		}
	}()
	return work(ctx, func(done float64) { j.thousandths.Store(int32(1000 * done)) })
}

// pulse redraws the screen for as long as a job lasts.
func (m *Model) pulse(kind jobKind, j *job, delay time.Duration) {
	m.after(delay, func() {
		if m.jobs[kind] == j {
			j.slow = true
			m.pulse(kind, j, 100*time.Millisecond)
		}
	})
}

// cancel stops the job of a kind, and reports whether there was one.
func (m *Model) cancel(kind jobKind) bool {
	j := m.jobs[kind]
	if j != nil {
		j.cancel()
		m.jobs[kind] = nil
	}
	return j != nil
}

// slowest returns a job that has been running for a while, or nil.
func (all *jobs) slowest() *job {
	for _, j := range all {
		if j != nil && j.slow {
			return j
		}
	}
	return nil
}
