package experiment

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
)

// gather does tasks 0 to count-1 on at most workers goroutines, or one a core
// if that is 0, and hands each result to collect on the caller's goroutine. It
// returns at the first error, or when ctx ends, without waiting for the workers.
func gather[R any](ctx context.Context, count, workers int,
	do func(ctx context.Context, task int) (R, error), collect func(task int, result R),
) error {
	type finished struct {
		task   int
		result R
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var taken atomic.Int64
	results := make(chan finished, 16)
	work := func() {
		defer func() {
			if problem := recover(); problem != nil {
				stop(fmt.Errorf("the experiment failed: %v", problem))
			}
		}()
		for task := int(taken.Add(1)) - 1; task < count && ctx.Err() == nil; task = int(taken.Add(1)) - 1 {
			result, err := do(ctx, task)
			if err != nil {
				stop(err)
				return
			}
			select {
			case results <- finished{task, result}:
			case <-ctx.Done():
			}
		}
	}
	cores := runtime.GOMAXPROCS(0)
	for range min(cmp.Or(workers, cores), cores, count) {
		go work()
	}
	for range count {
		select {
		case f := <-results:
			collect(f.task, f.result)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
