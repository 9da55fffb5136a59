package logbook

import (
	"sync"
	"time"
)

const progressInterval = time.Second

// A noter writes a count within an interval of learning it, even if no other follows.
type noter struct {
	write func(count int) error

	mutex   sync.Mutex
	count   int
	timer   *time.Timer // set while the count is unwritten
	failure error
}

// soon has a count written once flush has made it true. It returns the error of any earlier write.
func (n *noter) soon(count int, flush func() error) error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.count = count; n.timer == nil && n.failure == nil {
		n.timer = time.AfterFunc(progressInterval, func() {
			n.mutex.Lock()
			defer n.mutex.Unlock()
			if n.timer == nil {
				return
			}
			if n.timer, n.failure = nil, flush(); n.failure == nil {
				n.failure = n.write(n.count)
			}
		})
	}
	return n.failure
}

// stop ends any write under way, and drops one that is due.
func (n *noter) stop() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.timer != nil {
		n.timer.Stop()
		n.timer = nil
	}
}
