package trainer

import (
	"time"

	"github.com/frugal/frugal/model"
)

// shareShards works out a step's shards together with the cluster. Those that no machine
// has answered in time are done here. The first, which receives the sum, always is.
func (s *stepper) shareShards() error {
	for i := range s.shards {
		s.shards[i].remote = nil
	}
	c := s.cluster
	own := c.assign(s.pool.size())
	if own < len(s.shards) && !s.writeTasks(own) {
		own, c.working = len(s.shards), nil // the failure is met again, in the shards' order
	}
	c.start()

	began := time.Now()
	if err := s.pool.run(own, s.learn); err != nil {
		return err
	}
	round := time.Since(began) / time.Duration(roundsOf(own, s.pool.size()))
	defer func() { c.round = round }()
	if own == len(s.shards) {
		return nil
	}
	if next := s.state.Steps + 1; next < s.job.Schedule.Steps {
		// This fills the wait. A failure is met again in its own step.
		_ = s.pool.run(len(s.shards), func(index int) { _ = s.fill(index, next) })
	}
	c.await(func(m *machine) {
		for i, done := range m.task.Shards {
			s.shards[m.first+i].loss, s.shards[m.first+i].remote = done.Loss, done.Gradient
		}
	})
	return s.pool.run(len(s.shards)-own, func(i int) {
		if s.shards[own+i].remote == nil {
			s.learnShard(own + i)
		}
	})
}

// writeTasks gives the working machines the weights, and the examples of the shards
// from own on. It reports whether all those could be made.
func (s *stepper) writeTasks(own int) bool {
	if s.pool.run(len(s.shards)-own, func(i int) { s.shards[own+i].err = s.fill(own+i, s.state.Steps) }) != nil {
		return false
	}
	for i := own; i < len(s.shards); i++ {
		if s.shards[i].err != nil {
			return false
		}
	}
	return s.pool.run(len(s.cluster.working), func(index int) {
		m := s.cluster.working[index]
		m.task.Weights, m.task.Key = s.learner.AppendWorkingCopy(m.task.Weights[:0]), s.key()
		for i := range m.task.Shards {
			m.task.Shards[i].Examples = model.AppendExamples(m.task.Shards[i].Examples[:0], s.shards[m.first+i].examples)
		}
	}) == nil
}
