// Package batching serves the calls of several episodes together, as a network does far faster than one by one.
package batching

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

// Size is the most items in a batch, and so how many episodes a core should have under way.
const Size = 16

// A Queue gathers items into batches. No item waits for others to come: a batch is those
// that are there when a core is free. So an item's result must not depend on its batch.
type Queue[T any] struct {
	// Serve works out some items. It is called on as many goroutines as there are cores.
	Serve func(items []T)

	lock    sync.Mutex
	waiting []request[T]
}

type request[T any] struct {
	item T
	done chan any // receives nil, or the reason of a panic
}

// coresKey finds a semaphore, which holds a token for each batch being served.
type coresKey struct{}

// WithCores returns a context under which items are batched, and served on at most so many cores.
func WithCores(ctx context.Context, cores int) context.Context {
	return context.WithValue(ctx, coresKey{}, make(chan struct{}, cores))
}

// Do returns once the item has been served. Without [WithCores], it is served alone.
func (q *Queue[T]) Do(ctx context.Context, item T) {
	cores, batched := ctx.Value(coresKey{}).(chan struct{})
	if !batched {
		q.Serve([]T{item})
		return
	}
	done := make(chan any, 1)
	q.lock.Lock()
	q.waiting = append(q.waiting, request[T]{item, done})
	q.lock.Unlock()
	for {
		runtime.Gosched() // so that the episodes of the last batch can ask again
		select {
		case reason := <-done:
			if reason != nil {
				panic(reason)
			}
			return
		case cores <- struct{}{}:
			if !q.serveNext(cores) {
				cores = nil // the item is in another core's batch
			}
		}
	}
}

// serveNext serves the oldest requests, frees its core, and reports whether there were any.
func (q *Queue[T]) serveNext(cores chan struct{}) bool {
	q.lock.Lock()
	batch := slices.Clone(q.waiting[:min(len(q.waiting), Size)])
	q.waiting = slices.Delete(q.waiting, 0, len(batch))
	q.lock.Unlock()

	reason := q.serve(batch)
	<-cores
	for _, r := range batch {
		r.done <- reason
	}
	return len(batch) > 0
}

// serve recovers from a panic, which has spoiled every item of the batch.
func (q *Queue[T]) serve(batch []request[T]) (reason any) {
	defer func() {
		if cause := recover(); cause != nil {
			reason = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		}
	}()
	items := make([]T, len(batch))
	for i, r := range batch {
		items[i] = r.item
	}
	if len(items) > 0 {
		q.Serve(items)
	}
	return nil
}
