package actors

import (
	"context"

	"github.com/asynkron/protoactor-go/actor"
)

// A Machine does a job's indices somewhere else.
type Machine[R any] struct {
	Cores int
	// Do returns what the job's own workers would for an index. It is called from
	// several goroutines for each core, and must heed its context. After an error
	// the index is handed out again, and that goroutine calls no more.
	Do func(ctx context.Context, index int) (R, error)
}

// Machines calls join for each machine that is ready to help with one job, and
// again for one that comes back. It returns once ctx is done, if not before.
type Machines[R any] func(ctx context.Context, join func(Machine[R]))

// Holds is how many indices a machine with so many cores is given at once, so that it has
// work while answers travel. A process with no idle core looks at the network
// only every 10 ms, and so even one core needs work for several of those waits.
func Holds(cores int) int { return 112 + 16*cores }

// joined gives the supervisor a machine's proxies to start.
type joined struct {
	proxies  int
	newProxy actor.Producer
}

// lost tells the supervisor that a proxy's machine will not answer.
type lost struct{}

// proxy returns a worker that has each of its indices done on the machine.
func (m Machine[R]) proxy(ctx context.Context) actor.Actor {
	return actor.ReceiveFunc(func(c actor.Context) {
		defer keepStack()
		assigned, ok := c.Message().(assignment)
		if !ok {
			return
		}
		if result, err := m.Do(ctx, assigned.index); err != nil {
			c.Request(c.Parent(), lost{})
		} else {
			c.Request(c.Parent(), outcome[R]{index: assigned.index, result: result})
		}
	})
}
