package session

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// An Event is the part of a timer or a job that touches the session. It must run on the session's goroutine.
type Event func()

// A Timer asks for an event once some time has passed.
type Timer struct {
	Delay time.Duration
	Event Event
}

// Work asks for a goroutine of its own, and returns the event that ends it.
type Work func() Event

// A Task does a job's work. It must not touch the session, but returns the event that does, or nil.
type Task func(ctx context.Context, progress func(done float64)) (Event, error)

// A Queue is where a visitor's job waits for its turn. Outside a server no job waits.
type Queue int

// The queues.
const (
	// NoQueue is for work that is always quick.
	NoQueue Queue = iota
	// ExperimentQueue is for work that waits before it starts.
	ExperimentQueue
	// TrainingQueue is for work that is mostly quick. If it proves slow, it is stopped and run again in its turn.
	TrainingQueue
	// MemoryQueue is that queue for work that takes much memory, or cannot be stopped. It waits before it starts.
	MemoryQueue
	// FileQueue is for opening and saving, which must not wait for anything slower.
	FileQueue
)

// A Job is work off the session's goroutine.
type Job struct {
	// Label says what it does, or is "" for a job that shows only while it waits for a turn.
	Label string
	Queue Queue
	Task  Task
}

// A Slot holds one job at a time: a newer job cancels the older. The zero value is empty.
type Slot struct{ job *runningJob }

// Busy reports whether the slot holds a job.
func (s *Slot) Busy() bool { return s.job != nil }

// Slow reports whether the slot's job has run for long enough to be worth showing.
func (s *Slot) Slow() bool { return s.job != nil && s.job.slow }

// Cancel stops the job and drops its result. It reports whether there was one.
func (s *Slot) Cancel() bool {
	busy := s.Interrupt()
	s.job = nil
	return busy
}

// Interrupt asks the job to stop, but still hears how it ended. It reports whether there was one.
func (s *Slot) Interrupt() bool {
	if s.job != nil {
		s.job.cancel()
	}
	return s.job != nil
}

type runningJob struct {
	jobStatus
	label  string
	cancel context.CancelFunc
	slow   bool
}

// A jobStatus is written by a job's goroutine, and read by others. Place is as in [Progress].
type jobStatus struct{ thousandths, place atomic.Int32 }

// Progress tells how a slow job is doing.
type Progress struct {
	Label string
	Done  float64
	// Place is the job's in its queue, from 1, while other visitors' jobs hold every turn. Otherwise it is 0.
	Place int
}

// Jobs gathers the timers and the work that a session asks for. Whatever drives the session runs them.
type Jobs struct {
	session *Session
	timers  []Timer
	work    []Work
	// shown lists the slots whose jobs may show progress, the oldest first.
	shown []*Slot
}

// Take hands over what has been asked for since the last call.
func (j *Jobs) Take() ([]Timer, []Work) {
	timers, work := j.timers, j.work
	j.timers, j.work = nil, nil
	return timers, work
}

// After asks for an event once some time has passed.
func (j *Jobs) After(delay time.Duration, event Event) {
	j.timers = append(j.timers, Timer{delay, event})
}

// Start runs a job. Its event is handled, and its error shown, only if it still holds the slot by then.
func (j *Jobs) Start(slot *Slot, job Job) {
	mayWait := j.session.IsVisitor() && job.Queue != NoQueue
	j.start(slot, job.Label, job.Label != "" || mayWait, func(ctx context.Context, status *jobStatus) (Event, error) {
		return j.session.shared.runInTurn(ctx, job, status)
	})
}

func (j *Jobs) start(slot *Slot, label string, isShown bool, run func(context.Context, *jobStatus) (Event, error)) {
	const slowAfter = 200 * time.Millisecond
	slot.Cancel()
	ctx, cancel := context.WithCancel(j.session.ctx)
	running := &runningJob{label: label, cancel: cancel}
	slot.job = running
	j.work = append(j.work, func() Event {
		defer cancel()
		finish, err := run(ctx, &running.jobStatus)
		return func() {
			if slot.job != running {
				return
			}
			slot.job = nil
			if finish != nil {
				finish()
			}
			j.session.Fail(err)
		}
	})
	if isShown {
		j.shown = append(slices.DeleteFunc(j.shown, func(s *Slot) bool { return s == slot || !s.Busy() }), slot)
		j.showProgress(slot, running, slowAfter)
	}
}

func (s *jobStatus) run(ctx context.Context, task Task) (finish Event, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("internal error: %v", problem)
		}
	}()
	return task(ctx, func(done float64) { s.thousandths.Store(int32(1000 * done)) })
}

// showProgress sends events for as long as a job lasts, so that the screen is drawn again.
func (j *Jobs) showProgress(slot *Slot, running *runningJob, delay time.Duration) {
	const redrawEvery = 100 * time.Millisecond
	j.After(delay, func() {
		if slot.job == running {
			running.slow = true
			j.showProgress(slot, running, redrawEvery)
		}
	})
}

// Progress reports on the newest job that has been running for a while, if there is one.
func (j *Jobs) Progress() (Progress, bool) {
	for _, slot := range slices.Backward(j.shown) {
		if job := slot.job; slot.Slow() && (job.label != "" || job.place.Load() > 0) {
			return Progress{job.label, float64(job.thousandths.Load()) / 1000, int(job.place.Load())}, true
		}
	}
	return Progress{}, false
}
