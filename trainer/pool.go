package trainer

import (
	"fmt"
	"sync/atomic"
)

// pool shares the parts of a task among goroutines that live as long as it
// does, so that a step starts none.
type pool struct {
	start    chan struct{}
	finished chan error
	helpers  int

	task  func(part int)
	parts int
	next  atomic.Int64
}

func newPool(workers int) *pool {
	p := &pool{start: make(chan struct{}, workers), finished: make(chan error, workers), helpers: workers - 1}
	for range p.helpers {
		go func() {
			for range p.start {
				p.finished <- p.work()
			}
		}()
	}
	return p
}

func (p *pool) size() int { return p.helpers + 1 }

// run calls task for each part, in any order, and waits for them all.
func (p *pool) run(parts int, task func(part int)) error {
	p.task, p.parts = task, parts
	p.next.Store(0)
	for range p.helpers {
		p.start <- struct{}{}
	}
	err := p.work()
	for range p.helpers {
		if failure := <-p.finished; failure != nil {
			err = failure
		}
	}
	return err
}

func (p *pool) work() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a training worker panicked: %v", cause)
		}
	}()
	for part := int(p.next.Add(1)) - 1; part < p.parts; part = int(p.next.Add(1)) - 1 {
		p.task(part)
	}
	return nil
}

func (p *pool) close() { close(p.start) }
