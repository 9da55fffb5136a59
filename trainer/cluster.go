package trainer

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// A cluster is the machines that have joined a training, and what is known of their speed.
// Clocks decide only where a shard is worked out, and so change no bit.
type cluster struct {
	setup      Setup
	mostShards int
	end        context.CancelFunc
	running    sync.WaitGroup
	joined     chan *machine

	machines []*machine
	working  []*machine    // those with a task of this step
	round    time.Duration // what a shard on each of the trainer's own cores has lately taken
	trial    trial
}

// A machine belongs to the trainer's goroutine, except that its task is the remote's while it is busy.
type machine struct {
	cores int
	do    Remote
	task  Task
	first int // the index of its task's first shard

	busy, failed bool
	sent         chan struct{}
	done         chan answer

	took time.Duration // for its last task
	// depth is the most shards that it is given for each core.
	depth int
	// punctual and late count its latest tasks in a row, and rest the steps that it is still to sit out.
	punctual, late, rest int
}

type answer struct {
	took time.Duration
	err  error
}

func newCluster(ctx context.Context, machines Machines, setup Setup) *cluster {
	c := &cluster{setup: setup, mostShards: setup.MostShards(), joined: make(chan *machine)}
	ctx, c.end = context.WithCancel(ctx)
	c.running.Go(func() {
		machines.Enlist(ctx, setup, func(cores int, do Remote) {
			select {
			case c.joined <- &machine{cores: cores, do: do, depth: c.mostShards}:
			case <-ctx.Done():
			}
		})
	})
	return c
}

func (c *cluster) close() {
	c.end()
	c.running.Wait()
}

// idle takes in new machines and late answers, and returns those that can take a task, the quickest first.
func (c *cluster) idle() (ready []*machine) {
	for more := true; more; {
		select {
		case m := <-c.joined:
			c.machines = append(c.machines, m)
		default:
			more = false
		}
	}
	for _, m := range c.machines {
		if m.rest = max(m.rest-1, 0); m.busy && len(m.done) > 0 {
			m.take(<-m.done)
		}
		if !m.busy && !m.failed && m.rest == 0 {
			ready = append(ready, m)
		}
	}
	c.machines = slices.DeleteFunc(c.machines, func(m *machine) bool { return m.failed })
	slices.SortStableFunc(ready, func(a, b *machine) int { return cmp.Compare(a.took, b.took) })
	return ready
}

// assign gives the last shards to as few machines as leave the fewest rounds for
// the trainer's own cores, and returns how many shards are left for those.
func (c *cluster) assign(cores int) (own int) {
	ready, shards := c.idle(), c.setup.Schedule.Shards
	if c.working = c.working[:0]; !c.trial.shares() {
		return shards
	}
	for rounds := 1; rounds*cores < shards; rounds++ {
		room := func(m *machine) int { return min(m.cores*min(rounds, m.depth), c.mostShards) }
		own = shards
		for _, m := range ready {
			own -= room(m)
		}
		if own > rounds*cores {
			continue
		}
		for own = shards; own > rounds*cores; ready = ready[1:] {
			m := ready[0]
			m.task.Resize(min(room(m), own-rounds*cores), c.setup.Shape)
			own -= len(m.task.Shards)
			m.first, c.working = own, append(c.working, m)
		}
		return own
	}
	return shards
}

// start sends the tasks. It waits a moment for them to leave, since the trainer is about to occupy every core.
func (c *cluster) start() {
	for _, m := range c.working {
		m.busy, m.sent, m.done = true, make(chan struct{}), make(chan answer, 1)
		began, sent, done := time.Now(), m.sent, m.done
		c.running.Go(func() {
			leave := sync.OnceFunc(func() { close(sent) })
			defer leave()
			err := m.do(&m.task, leave)
			done <- answer{time.Since(began), err}
		})
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.round/4)
	defer cancel()
	for _, m := range c.working {
		select {
		case <-m.sent:
		case <-ctx.Done():
		}
	}
}

// await calls use for each machine that answers within a round, in which the trainer could have done a shard itself.
func (c *cluster) await(use func(*machine)) {
	ctx, cancel := context.WithTimeout(context.Background(), c.round)
	defer cancel()
	for _, m := range c.working {
		select {
		case a := <-m.done:
			m.take(a)
		case <-ctx.Done():
			if len(m.done) > 0 {
				m.take(<-m.done)
			}
		}
		if m.judge(); !m.busy && !m.failed {
			use(m)
		}
	}
}

func (m *machine) take(a answer) { m.busy, m.failed, m.took = false, a.err != nil, a.took }

// judge gives a late machine fewer shards, and once it is down to one a core, ever longer rests.
// A first task is slow for want of warm memory, so being late once costs no rest.
func (m *machine) judge() {
	if !m.busy {
		if m.punctual, m.late = m.punctual+1, 0; m.punctual%8 == 0 {
			m.depth++
		}
		return
	}
	m.punctual = 0
	if depth := roundsOf(len(m.task.Shards), m.cores); depth > 1 {
		m.depth = depth * 3 / 4
		return
	}
	m.depth, m.rest = 1, min(1<<(2*min(m.late, 5)), longestStretch)
	m.late++
}

func roundsOf(shards, cores int) int { return (shards + cores - 1) / cores }

// clock notes how long a whole step took.
func (c *cluster) clock(began time.Time) { c.trial.add(len(c.working) > 0, time.Since(began)) }
