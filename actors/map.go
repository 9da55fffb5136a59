package actors

import (
	"context"

	"github.com/asynkron/protoactor-go/actor"
)

// Map calls work for each index of a job, on the job's workers, and hands the
// results to collect in index order. An error from either ends the job. An
// index costs a few microseconds, so work as small as one board belongs in batches.
func Map[R any](ctx context.Context, job Job, work func(ctx context.Context, index int) (R, error), collect func(index int, result R) error) error {
	newWorker := func(ctx context.Context) actor.Actor {
		return actor.ReceiveFunc(func(c actor.Context) {
			defer keepStack()
			if assigned, ok := c.Message().(assignment); ok {
				result, err := work(ctx, assigned.index)
				c.Request(c.Parent(), outcome[R]{assigned.index, result, err})
			}
		})
	}
	return run(ctx, job, nil, newWorker, collect)
}
