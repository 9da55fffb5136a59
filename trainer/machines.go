package trainer

import (
	"context"
	"errors"
	"fmt"

	"github.com/frugal/frugal/model"
)

// Machines work out shards elsewhere, each on a [Replica].
type Machines interface {
	// Enlist calls join for each machine that has a replica ready, and again for one
	// that comes back. It returns once ctx is done, if not before.
	Enlist(ctx context.Context, setup Setup, join func(cores int, do Remote))
}

// A Remote has a machine's replica do a task, and calls sent once the task is on its way.
// It is given one task at a time, and none after an error, which fails no training.
// It must return once the context of Enlist is done.
type Remote func(task *Task, sent func()) error

// A Setup is what all tasks of one training share.
type Setup struct {
	Shape       model.Shape       `json:"shape"`
	LossWeights model.LossWeights `json:"loss_weights"`
	Gradients   model.Gradients   `json:"gradients"`
	Schedule    Schedule          `json:"schedule"`
}

func (j Job) setup() Setup { return Setup{j.Start.Shape, j.lossWeights(), j.Gradients, j.Schedule} }

// mostFloats, 1 GiB, bounds a replica's weights and gradients together.
const mostFloats = 256 << 20

// MostShards is how many shards a task may have.
func (s Setup) MostShards() int { return min(s.Schedule.Shards, mostFloats/s.Shape.Weights()-1) }

// A Task is some shards of one step.
type Task struct {
	// Weights is a learner's working copy, and Key selects its output layer's sample.
	Weights []byte
	Key     uint64
	Shards  []Shard
}

// A Shard is a task's part of a batch. A replica turns its examples into its loss and gradient.
type Shard struct {
	Examples []byte
	Loss     float64
	Gradient model.Floats
}

// Resize gives the task so many shards, with room for a shape's gradients. It keeps their memory.
func (t *Task) Resize(shards int, shape model.Shape) {
	for t.Shards = t.Shards[:cap(t.Shards)]; len(t.Shards) < shards; {
		t.Shards = append(t.Shards, Shard{})
	}
	t.Shards = t.Shards[:shards]
	for i := range t.Shards {
		if t.Shards[i].Gradient == nil {
			t.Shards[i].Gradient = make([]float32, shape.Weights())
		}
	}
}

// A Replica works out shards for a training on another machine. Each task has all
// that its result depends on, so a replica may miss any step.
type Replica struct {
	setup   Setup
	learner *model.Learner
	pool    *pool
	// A core takes a place for as long as it works on a shard.
	places chan *shard
}

// NewReplica returns one that works on so many cores. The caller must close it.
func NewReplica(setup Setup, cores int) (*Replica, error) {
	if err := errors.Join(setup.Shape.Validate(), setup.Schedule.Validate()); err != nil {
		return nil, err
	}
	if setup.Gradients != model.IntegerGradients && setup.Gradients != model.FloatGradients {
		return nil, fmt.Errorf("there is no arithmetic of gradients with the number %d", setup.Gradients)
	}
	weights := model.Weights{Shape: setup.Shape, Values: make([]float32, setup.Shape.Weights())}
	cores = min(cores, setup.MostShards())
	r := &Replica{setup, model.NewLearner(weights, setup.LossWeights, setup.Gradients), newPool(cores), make(chan *shard, cores)}
	for part := range r.learner.Parts() {
		r.learner.Refresh(part, 0)
	}
	for range cores {
		r.places <- &shard{pass: r.learner.NewPass(), examples: make([]model.Example, setup.Schedule.Batch/setup.Schedule.Shards)}
	}
	return r, nil
}

// WeightBytes is the size of a task's weights.
func (r *Replica) WeightBytes() int { return len(r.learner.AppendWorkingCopy(nil)) }

// Do sets the loss and gradient of each shard of a task, which was resized for the setup's shape.
func (r *Replica) Do(task *Task) error {
	if err := r.learner.SetWorkingCopy(task.Weights, task.Key); err != nil {
		return err
	}
	failures := make([]error, len(task.Shards))
	err := r.pool.run(len(task.Shards), func(index int) {
		place, shard := <-r.places, &task.Shards[index]
		defer func() { r.places <- place }()
		if failures[index] = r.setup.Shape.ReadExamples(place.examples, shard.Examples); failures[index] == nil {
			clear(shard.Gradient)
			shard.Loss = place.pass.Run(place.examples, 1/float32(r.setup.Schedule.Shards), shard.Gradient)
		}
	})
	return errors.Join(append(failures, err)...)
}

// Close ends the replica's goroutines.
func (r *Replica) Close() { r.pool.close() }
