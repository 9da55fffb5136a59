package actors

import (
	"context"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/asynkron/protoactor-go/actor"

	"github.com/frugal/frugal/game/batching"
)

// A Job says which indices to work on, and on how many workers.
type Job struct {
	// Count is the number of indices, 0 to Count-1.
	Count int
	// Finished holds the indices to skip. It may be nil. It is copied, so that
	// the collector may add to it.
	Finished *roaring.Bitmap
	// Workers is how many indices are worked on at once; 0 means one a core.
	Workers int
	// Batched is for work that spends its time in a [batching.Queue]. Each worker then
	// has a batch of indices under way, and still takes one core.
	Batched bool
	// Wait, if not nil, returns once [Play] can start an index. Unlike start, it takes no core while it blocks.
	Wait func(ctx context.Context, index int) error
}

// windowPerCore bounds the indices begun but not yet collected. It is wide
// enough that one slow index does not leave the other workers idle.
const windowPerCore = 16

// windowPerBatch widens that for a batched job, by so many batches a core.
const windowPerBatch = 3

// windowPerProxy widens it for each index that a machine holds, since the
// job's own workers get ahead while it waits its turn there.
const windowPerProxy = 3

// inline runs an actor on the goroutine that sends to it, unless it is running
// already. Supervisors and seats use it, so each worker is one busy goroutine
// and a message costs no trip through the scheduler.
var inline = actor.WithDispatcher(actor.NewSynchronizedDispatcher(300))

// run has a job done by the workers that newWorker makes, and by any machines.
// A worker answers each assignment with an outcome[R].
func run[R any](ctx context.Context, job Job, machines Machines[R], newWorker func(context.Context) actor.Actor, collect func(int, R) error) error {
	if job.Workers <= 0 {
		job.Workers = runtime.GOMAXPROCS(0)
	}
	job.Workers = min(job.Workers, max(job.Count, 1))
	window := windowPerCore * job.Workers
	if job.Batched {
		ctx = batching.WithCores(ctx, job.Workers)
		window += windowPerBatch * batching.Size * job.Workers
		job.Workers = min(batching.Size*job.Workers, max(job.Count, 1))
	}

	ctx, cancel := context.WithCancel(ctx)
	system := newSystem()
	parent := newSupervisor[R](job, window, func() actor.Actor { return newWorker(ctx) })
	pid := system.Root.Spawn(actor.PropsFromProducer(func() actor.Actor { return parent }, inline))
	var recruiting sync.WaitGroup
	if machines != nil {
		recruiting.Go(func() {
			machines(ctx, func(m Machine[R]) {
				system.Root.Send(pid, joined{Holds(m.Cores), func() actor.Actor { return m.proxy(ctx) }})
			})
		})
	}
	defer func() {
		cancel()
		recruiting.Wait()
		system.Root.Stop(pid)
		<-parent.stopped
		system.Shutdown()
	}()

	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case next, more := <-parent.ordered:
			if !more {
				return nil
			}
			// Work that saw the cancellation may have been cut short.
			if ctx.Err() != nil {
				break
			}
			if next.err != nil {
				return next.err
			}
			if err := collect(next.index, next.result); err != nil {
				return err
			}
			system.Root.Send(pid, collected{})
		}
	}
	return context.Cause(ctx)
}

// newSystem returns a silent actor system: failures reach the caller as errors,
// and the default logger would print the contents of messages.
func newSystem() *actor.ActorSystem {
	return actor.NewActorSystem(
		actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return slog.New(slog.DiscardHandler) }),
		actor.WithDeadLetterThrottleInterval(time.Microsecond), // a dead letter starts a goroutine that lives this long
	)
}
