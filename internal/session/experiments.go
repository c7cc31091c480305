package session

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/hopnet/internal/workspace"
)

// An Experiment is a job of the [ExperimentQueue] whose result follows from its workspace and its
// terms alone. On a server it runs once for all who ask, so its results must never be changed.
type Experiment[T any] struct {
	Label     string
	Workspace workspace.Workspace
	// Terms is all that matters beside the workspace's contents and settings. It is compared as it prints.
	Terms any
	// Run may report results on the way.
	Run func(ctx context.Context, report func(soFar T, done float64)) (T, error)
	// Hear, which may be nil, gets each of those on the job's goroutine.
	Hear func(soFar T)
	// Finish, which may be nil, gets the whole result on the session's goroutine.
	Finish func(result T)
}

// Start is [Jobs.Start] for the experiment.
func (e Experiment[T]) Start(s *Session, slot *Slot) {
	s.Jobs.start(slot, e.Label, true, func(ctx context.Context, status *jobStatus) (Event, error) {
		var result T
		hear := func(soFar T) {
			result = soFar
			if e.Hear != nil {
				e.Hear(soFar)
			}
		}
		var err error
		if s.shared == nil {
			_, err = status.run(ctx, e.task(hear))
		} else {
			err = e.watch(ctx, s.shared, status, hear)
		}
		if err != nil || e.Finish == nil {
			return nil, err
		}
		return func() { e.Finish(result) }, nil
	})
}

func (e Experiment[T]) task(hear func(T)) Task {
	return func(ctx context.Context, progress func(float64)) (Event, error) {
		result, err := e.Run(ctx, func(soFar T, done float64) {
			hear(soFar)
			progress(done)
		})
		if err == nil {
			hear(result)
		}
		return nil, err
	}
}

// watch joins the one run of the experiment, and passes on how that is doing until it or ctx ends.
func (e Experiment[T]) watch(ctx context.Context, shared *Shared, status *jobStatus, hear func(T)) error {
	const lookEvery = 50 * time.Millisecond
	ws := e.Workspace
	key := fmt.Sprintln(e.Label, ws.Digest(), ws.Settings.Values(), ws.Rule(), ws.Random, e.Terms)
	run := shared.experiments.join(key, func(ctx context.Context, run *sharedRun) {
		task := e.task(func(soFar T) { run.latest.Store(&soFar) })
		_, run.err = shared.runInTurn(ctx, Job{Queue: ExperimentQueue, Task: task}, &run.jobStatus)
	})
	defer shared.experiments.leave(run)
	for looks, isOver := time.Tick(lookEvery), false; !isOver; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-run.over:
			isOver = true
		case <-looks:
		}
		status.thousandths.Store(run.thousandths.Load())
		status.place.Store(run.place.Load())
		if soFar, ok := run.latest.Load().(*T); ok {
			hear(*soFar)
		}
	}
	return run.err
}

// experiments are those that visitors are watching, and the latest that have finished.
type experiments struct {
	mutex sync.Mutex
	runs  []*sharedRun
}

type sharedRun struct {
	jobStatus
	key      string
	watchers int
	cancel   context.CancelFunc
	latest   atomic.Value
	// over is closed once err is set, and latest is the last.
	over chan struct{}
	err  error
}

func (r *sharedRun) hasSucceeded() bool {
	select {
	case <-r.over:
		return r.err == nil
	default:
		return false
	}
}

// join returns the run with a key, and first starts it if there is none.
func (e *experiments) join(key string, work func(context.Context, *sharedRun)) *sharedRun {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if at := slices.IndexFunc(e.runs, func(r *sharedRun) bool { return r.key == key }); at >= 0 {
		e.runs[at].watchers++
		return e.runs[at]
	}
	ctx, cancel := context.WithCancel(context.Background())
	run := &sharedRun{key: key, watchers: 1, cancel: cancel, over: make(chan struct{})}
	e.runs = append(e.runs, run)
	go func() {
		defer close(run.over)
		work(ctx, run)
	}()
	return run
}

// leave stops a run that nobody else is watching, and forgets it unless it is among the latest to have succeeded.
func (e *experiments) leave(run *sharedRun) {
	const remembered = 32
	e.mutex.Lock()
	defer e.mutex.Unlock()
	run.watchers--
	if run.watchers > 0 {
		return
	}
	e.runs = slices.DeleteFunc(e.runs, func(r *sharedRun) bool { return r == run })
	if run.hasSucceeded() {
		e.runs = append(e.runs, run)
	}
	run.cancel()
	oldest := slices.IndexFunc(e.runs, func(r *sharedRun) bool { return r.watchers == 0 })
	if oldest >= 0 && len(e.runs) > remembered {
		e.runs = slices.Delete(e.runs, oldest, oldest+1)
	}
}
