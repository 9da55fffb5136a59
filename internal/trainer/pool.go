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
	c := &pool{start: make(chan struct{}, workers), finished: make(chan error, workers), helpers: workers - 1}
	for range c.helpers {
		go func() {
			for range c.start {
				c.finished <- c.work()
			}
		}()
	}
	return c
}

// run calls task for each part, in any order, and waits for them all.
func (c *pool) run(parts int, task func(part int)) error {
	c.task, c.parts = task, parts
	c.next.Store(0)
	for range c.helpers {
		c.start <- struct{}{}
	}
	err := c.work()
	for range c.helpers {
		if failure := <-c.finished; failure != nil {
			err = failure
		}
	}
	return err
}

func (c *pool) work() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a training worker panicked: %v", cause)
		}
	}()
	for part := int(c.next.Add(1)) - 1; part < c.parts; part = int(c.next.Add(1)) - 1 {
		c.task(part)
	}
	return nil
}

func (c *pool) close() { close(c.start) }
