// Package batching gathers the calls of several episodes, since a network serves a batch far faster than one call at a time.
package batching

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
)

// Size is the most items in a batch, and so how many episodes a core should have under way.
const Size = 16

// A Queue gathers items into batches. No item waits for others to come: a batch is those
// that are there when a core is free. So an item's result must not depend on its batch.
type Queue[T any] struct {
	// Serve works out some items. Several cores may call it at once.
	Serve func(items []T)

	lock    sync.Mutex
	waiting []request[T]
	// A panic spoils a whole batch. After one, items are served alone, so that only the culprit fails again.
	panicked atomic.Bool
}

type request[T any] struct {
	item T
	done chan any // receives nil, or the reason of a panic
}

// coresKey finds a semaphore, which holds a token for each core in use.
type coresKey struct{}

// WithCores returns a context under which items are batched, and served on at most so many cores.
func WithCores(ctx context.Context, cores int) context.Context {
	return context.WithValue(ctx, coresKey{}, make(chan struct{}, cores))
}

// OnCore runs work that is not batched on one of the cores of [WithCores], once one is free.
// Without WithCores, it just runs it. The work must not wait for a queue under the same context.
func OnCore(ctx context.Context, work func()) {
	if cores, limited := ctx.Value(coresKey{}).(chan struct{}); limited {
		cores <- struct{}{}
		defer func() { <-cores }()
	}
	work()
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
	size := Size
	if q.panicked.Load() {
		size = 1
	}
	q.lock.Lock()
	batch := slices.Clone(q.waiting[:min(len(q.waiting), size)])
	q.waiting = slices.Delete(q.waiting, 0, len(batch))
	q.lock.Unlock()

	reason := q.serve(batch)
	<-cores
	for _, r := range batch {
		r.done <- reason
	}
	return len(batch) > 0
}

// serve returns the reason of any panic, for each item's caller to panic with.
func (q *Queue[T]) serve(batch []request[T]) (reason any) {
	defer func() {
		if cause := recover(); cause != nil {
			q.panicked.Store(true)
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
