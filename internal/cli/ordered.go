package cli

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inOrder cuts count items into batches, does work on them on every core, and hands each result to use in the
// order of the batches. Only a few results wait at a time. Items are patterns or cues of so many nodes.
func inOrder[T any](ctx context.Context, count, nodes int,
	work func(ctx context.Context, first, end int) (T, error), use func(T) error,
) error {
	// Cues in one batch share a pass over the patterns, and several batches a core finish together.
	const mostItems, mostNodes, batchesPerCore = 128, 1 << 20, 4
	cores := runtime.GOMAXPROCS(0)
	size := max(min(count/(batchesPerCore*cores), mostItems, mostNodes/nodes), 1)

	group, ctx := errgroup.WithContext(ctx)
	waiting := make(chan chan T, cores)
	group.Go(func() error {
		defer close(waiting)
		for first := 0; first < count; first += size {
			result := make(chan T, 1)
			select {
			case waiting <- result:
			case <-ctx.Done():
				return ctx.Err()
			}
			group.Go(func() error {
				value, err := work(ctx, first, min(first+size, count))
				if err == nil {
					result <- value
				}
				return err
			})
		}
		return nil
	})
	group.Go(func() error {
		for result := range waiting {
			select {
			case value := <-result:
				if err := use(value); err != nil {
					return err
				}
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return group.Wait()
}
