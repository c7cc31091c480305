package session

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// longestTurn keeps one visitor from holding a turn for ever.
	longestTurn = time.Minute
	// quickJob is how long a job of the [TrainingQueue] may run without a turn.
	quickJob = 500 * time.Millisecond
)

var errTooLong = fmt.Errorf("this server stops a job after %v; use fewer nodes or patterns", longestTurn)

// Turns let a few jobs run at once, in the order in which they came. Goroutines may share them.
type Turns struct {
	free *semaphore.Weighted

	mutex sync.Mutex
	// places has, for each job that waits, where it is told its place.
	places []*atomic.Int32
}

func newTurns(jobs int) *Turns { return &Turns{free: semaphore.NewWeighted(int64(jobs))} }

// Take waits for a turn, and keeps place at the caller's place in the queue, from 1, until it has one.
// The turn ends with the context that it returns, or with release.
func (t *Turns) Take(ctx context.Context, place *atomic.Int32) (turn context.Context, release func()) {
	t.requeue(func() { t.places = append(t.places, place) })
	err := t.free.Acquire(ctx, 1)
	t.requeue(func() { t.places = slices.DeleteFunc(t.places, func(p *atomic.Int32) bool { return p == place }) })
	place.Store(0)
	turn, release = context.WithTimeoutCause(ctx, longestTurn, errTooLong)
	if err == nil {
		context.AfterFunc(turn, func() { t.free.Release(1) })
	}
	return turn, release
}

func (t *Turns) requeue(change func()) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	change()
	for ahead, place := range t.places {
		place.Store(int32(ahead + 1))
	}
}

// runInTurn runs a job's task as its queue asks.
func (s *Shared) runInTurn(ctx context.Context, job Job, status *jobStatus) (Event, error) {
	if s == nil || job.Queue == NoQueue {
		return status.run(ctx, job.Task)
	}
	if job.Queue == TrainingQueue {
		trial, stop := context.WithTimeout(ctx, quickJob)
		defer stop()
		if finish, err := status.run(trial, job.Task); trial.Err() == nil || ctx.Err() != nil {
			return finish, err
		}
	}
	turn, release := s.Turns[job.Queue].Take(ctx, &status.place)
	defer release()
	finish, err := status.run(turn, job.Task)
	if err != nil && turn.Err() != nil {
		err = context.Cause(turn)
	}
	return finish, err
}
