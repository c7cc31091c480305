// Package parallel spreads numbered tasks over the cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// A Job is a number of tasks that may be done in any order.
type Job struct {
	Tasks int
	// Batch is the number of consecutive tasks that a worker takes at a time. Zero means 1.
	Batch int
	// Workers caps the goroutines used. Zero means one a core.
	Workers int
	// Progress, if set, hears the share of the tasks begun, on the caller's goroutine.
	Progress func(done float64)
}

// Do does every task, and returns when none is running. Each worker calls
// newWorker once, so the function that it gets may own scratch space.
//
// The caller's goroutine is one of the workers, so a job of one task starts no
// other. An error, or the end of ctx, stops the job. A panic in any worker is
// raised again on the caller's goroutine.
func (j Job) Do(ctx context.Context, newWorker func() func(task int) error) error {
	j.Batch = max(j.Batch, 1)
	batches := (j.Tasks + j.Batch - 1) / j.Batch
	if batches <= 1 || j.Workers == 1 { // Such a job may be tiny, and would feel an allocation.
		alone := running{Job: j, ctx: ctx, newWorker: newWorker}
		alone.work(j.Progress)
		return alone.outcome()
	}
	cores := runtime.GOMAXPROCS(0)
	workers := min(cmp.Or(j.Workers, cores), cores, batches)
	run := &running{Job: j, ctx: ctx, newWorker: newWorker, fillsCores: workers == cores}
	var helpers sync.WaitGroup
	for range workers - 1 {
		helpers.Go(func() {
			defer run.catchPanic()
			run.work(nil)
		})
	}
	func() {
		defer helpers.Wait()
		defer run.stopTaking()
		run.work(j.Progress)
	}()
	return run.outcome()
}

// Each is Do for tasks that need no scratch space.
func (j Job) Each(ctx context.Context, do func(task int) error) error {
	return j.Do(ctx, func() func(int) error { return do })
}

type running struct {
	Job
	ctx        context.Context
	newWorker  func() func(task int) error
	fillsCores bool
	taken      atomic.Int64
	failure    atomic.Pointer[failure] // the first
}

type failure struct {
	err      error
	panicked any
}

func (r *running) work(progress func(done float64)) {
	var do func(task int) error
	for r.ctx.Err() == nil {
		first := int(r.taken.Add(int64(r.Batch))) - r.Batch
		if first >= r.Tasks {
			return
		}
		if do == nil {
			do = r.newWorker()
		}
		if progress != nil {
			progress(float64(first) / float64(r.Tasks))
		}
		for task := first; task < min(first+r.Batch, r.Tasks); task++ {
			if err := do(task); err != nil {
				r.fail(failure{err: err})
				return
			}
		}
		if r.fillsCores {
			runtime.Gosched() // Otherwise a key press waits for the scheduler to interrupt a worker.
		}
	}
}

// outcome returns the first error, or raises the first panic again.
func (r *running) outcome() error {
	failure := r.failure.Load()
	if failure == nil {
		return r.ctx.Err()
	}
	if failure.panicked != nil {
		panic(failure.panicked)
	}
	return failure.err
}

func (r *running) stopTaking() { r.taken.Store(int64(r.Tasks)) }

func (r *running) fail(f failure) {
	r.failure.CompareAndSwap(nil, &f)
	r.stopTaking()
}

func (r *running) catchPanic() {
	if problem := recover(); problem != nil {
		r.fail(failure{panicked: problem})
	}
}
