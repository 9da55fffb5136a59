package actors

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/asynkron/protoactor-go/actor"
)

// maxAttempts is how often one index may panic before it fails the job.
const maxAttempts = 5

// assignment asks a worker for the result of an index.
type assignment struct{ index int }

// outcome is a worker's answer to an assignment.
type outcome[R any] struct {
	index  int
	result R
	err    error
}

// collected tells the supervisor that the window has room for one more index.
type collected struct{}

// task is an index that was begun and has not been passed on.
type task[R any] struct {
	outcome[R]
	panics int
	local  bool // one of the job's own workers has it
	done   bool
}

// A pool is the workers of one kind: the job's own, or proxies for machines.
type pool[R any] struct {
	busy map[string]*task[R] // by worker ID
	idle []*actor.PID
}

func (w *pool[R]) size() int { return len(w.busy) + len(w.idle) }

func (w *pool[R]) spawn(c actor.Context, count int, newWorker actor.Producer) {
	props := actor.PropsFromProducer(newWorker)
	for range count {
		w.idle = append(w.idle, c.Spawn(props))
	}
}

// assign gives idle workers the tasks that next returns, until that is nil.
func (w *pool[R]) assign(c actor.Context, next func() *task[R]) {
	for last := len(w.idle) - 1; last >= 0; last-- {
		t := next()
		if t == nil {
			return
		}
		worker := w.idle[last]
		w.idle, w.busy[worker.Id] = w.idle[:last], t
		c.Send(worker, assignment{t.index})
	}
}

// A supervisor hands out indices, restarts workers and puts results in order.
// It keeps every unfinished task itself, because Proto.Actor drops the message
// that an actor panicked on, and a machine may vanish with all that it holds.
type supervisor[R any] struct {
	job       Job
	window    int // before any machine joins
	newWorker actor.Producer

	next        int        // lowest index not yet begun or skipped
	uncollected int        // indices begun and not yet collected
	begun       []*task[R] // in index order
	dropped     []*task[R] // begun on a machine that was lost
	own         pool[R]
	proxies     pool[R]
	stopping    bool

	ordered chan outcome[R] // closed after the last index
	stopped chan struct{}   // closed once the whole tree has stopped
}

func newSupervisor[R any](job Job, window int, newWorker actor.Producer) *supervisor[R] {
	if job.Finished == nil {
		job.Finished = roaring.New()
	}
	job.Finished = job.Finished.Clone()
	return &supervisor[R]{
		job:       job,
		window:    window,
		newWorker: newWorker,
		own:       pool[R]{busy: map[string]*task[R]{}},
		proxies:   pool[R]{busy: map[string]*task[R]{}},
		ordered:   make(chan outcome[R], window),
		stopped:   make(chan struct{}),
	}
}

func (s *supervisor[R]) Receive(c actor.Context) {
	if _, ok := c.Message().(*actor.Stopped); ok {
		close(s.stopped)
		return
	}
	if s.stopping {
		return
	}
	switch message := c.Message().(type) {
	case *actor.Started:
		s.own.spawn(c, s.job.Workers, s.newWorker)
	case joined:
		s.proxies.spawn(c, message.proxies, message.newProxy)
	case outcome[R]:
		s.finish(c.Sender(), message)
	case lost:
		s.dropped = append(s.dropped, s.proxies.busy[c.Sender().Id])
		delete(s.proxies.busy, c.Sender().Id)
		c.Stop(c.Sender())
	case collected:
		s.uncollected--
	case *actor.Stopping:
		s.stopping = true
		return
	}
	s.advance(c)
}

// HandleFailure restarts a worker that panicked and gives it the same index.
// Proto.Actor's own strategies would, after ten panics, stop it in silence.
func (s *supervisor[R]) HandleFailure(system *actor.ActorSystem, tree actor.Supervisor, worker *actor.PID, _ *actor.RestartStatistics, reason, _ any) {
	if s.stopping {
		return // a restart would undo the worker's stop
	}
	tree.RestartChildren(worker)
	failed := s.poolOf(worker).busy[worker.Id]
	if failed.panics++; failed.panics < maxAttempts {
		system.Root.Send(worker, assignment{failed.index})
		return
	}
	err := fmt.Errorf("work on index %d panicked %d times: %v", failed.index, failed.panics, reason)
	s.finish(worker, outcome[R]{index: failed.index, err: err})
	s.passOn()
}

func (s *supervisor[R]) poolOf(busyWorker *actor.PID) *pool[R] {
	if s.own.busy[busyWorker.Id] != nil {
		return &s.own
	}
	return &s.proxies
}

// finish frees a worker. Of two answers for one index, only the first counts.
func (s *supervisor[R]) finish(worker *actor.PID, answer outcome[R]) {
	pool := s.poolOf(worker)
	finished := pool.busy[worker.Id]
	delete(pool.busy, worker.Id)
	pool.idle = append(pool.idle, worker)
	if finished.done {
		return
	}
	finished.outcome, finished.done = answer, true
	if answer.err != nil {
		s.next = s.job.Count // nothing after a failure will be collected
	}
}

// passOn sends the results that are now in order, and never blocks.
func (s *supervisor[R]) passOn() {
	for len(s.begun) > 0 && s.begun[0].done && len(s.ordered) < cap(s.ordered) {
		s.ordered <- s.begun[0].outcome
		s.begun[0], s.begun = nil, s.begun[1:]
	}
}

// advance gives idle workers what there is to do, and ends the job when nothing is left.
func (s *supervisor[R]) advance(c actor.Context) {
	s.passOn()
	s.own.assign(c, s.nextLocal)
	s.proxies.assign(c, s.nextTask)
	if !s.anyLeft() && len(s.begun) == 0 {
		s.stopping = true
		close(s.ordered)
	}
}

// anyLeft moves past finished indices, and reports whether one is still to begin.
func (s *supervisor[R]) anyLeft() bool {
	for s.next < s.job.Count && s.job.Finished.ContainsInt(s.next) {
		s.next++
	}
	return s.next < s.job.Count
}

// nextTask returns a dropped task, or a new one if the window has room, or nil.
func (s *supervisor[R]) nextTask() *task[R] {
	for len(s.dropped) > 0 {
		t := s.dropped[0]
		if s.dropped = s.dropped[1:]; !t.done && !t.local {
			return t
		}
	}
	if !s.anyLeft() || s.uncollected >= s.window+windowPerProxy*s.proxies.size() {
		return nil
	}
	t := &task[R]{outcome: outcome[R]{index: s.next}}
	s.next, s.uncollected, s.begun = s.next+1, s.uncollected+1, append(s.begun, t)
	return t
}

// nextLocal is nextTask for the job's own workers. Rather than idle, they repeat
// the oldest task that a machine holds. So no job waits on a machine that is
// slow or frozen, and no clock has to tell the two apart. At the job's end they
// take the newest, which a machine would come to last.
func (s *supervisor[R]) nextLocal() *task[R] {
	t := s.nextTask()
	if t == nil {
		order := slices.All[[]*task[R]]
		if !s.anyLeft() {
			order = slices.Backward
		}
		for _, held := range order(s.begun) {
			if !held.done && !held.local {
				t = held
				break
			}
		}
	}
	if t != nil {
		t.local = true
	}
	return t
}

// keepStack, when deferred, adds to a panic the stack that supervision would lose.
func keepStack() {
	if reason := recover(); reason != nil {
		panic(fmt.Sprintf("%v\n\n%s", reason, debug.Stack()))
	}
}
