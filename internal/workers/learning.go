package workers

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// A training opens a session that works out shards.
type training struct {
	Setup trainer.Setup `json:"setup"`
	// Layout is the coordinator's [model.MemoryLayout].
	Layout string `json:"layout"`
}

// A taskHead has the sizes of the bulks that follow it: the weights, and each shard's examples. Their checksum comes last.
type taskHead struct {
	Key      uint64 `json:"key"`
	Weights  int    `json:"weights"`
	Examples []int  `json:"examples"`
}

// learned answers a task. Each shard's gradient follows it in bulks.
type learned struct {
	// Key and Task, its checksum, are those of the task that was done.
	Key    uint64    `json:"key"`
	Task   uint32    `json:"task"`
	Losses []float64 `json:"losses"`
	// Gradients is their checksum.
	Gradients uint32 `json:"gradients"`
}

// blocksOf returns the bytes that go to a worker, and those that come back.
func blocksOf(task *trainer.Task) (asked, gradients [][]byte) {
	asked = [][]byte{task.Weights}
	for _, shard := range task.Shards {
		asked, gradients = append(asked, shard.Examples), append(gradients, shard.Gradient.Memory())
	}
	return asked, gradients
}

// learn has the worker do a task. Any error ends the link.
func (l *link) learn(task *trainer.Task, sent func()) (err error) {
	defer func() {
		if err != nil {
			l.end(err)
		}
	}()
	asked, gradients := blocksOf(task)
	head, sum := taskHead{Key: task.Key, Weights: len(task.Weights)}, checksum(asked...)
	for _, shard := range task.Shards {
		head.Examples = append(head.Examples, len(shard.Examples))
	}
	if err := l.send(request{Task: &head}); err != nil {
		return err
	}
	// At EOF the stream has ended, and Recv says why.
	if err := inParts(l.stream.SendMsg, append(asked, binary.LittleEndian.AppendUint32(nil, sum))...); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// gRPC takes the checksum only once it has written nearly all before it. Its writer yields
	// once before it flushes the rest, and would then wait for a core until the trainer's shard was done.
	for range 3 {
		runtime.Gosched()
	}
	sent()

	message, err := l.stream.Recv()
	if err != nil {
		return err
	}
	r, err := replyIn(message)
	if err != nil || r.Learned == nil || r.Learned.Key != task.Key || r.Learned.Task != sum || len(r.Learned.Losses) != len(task.Shards) {
		return cmp.Or(err, errors.New("it did not answer with the shards that were asked for"))
	}
	if err := inParts(l.stream.RecvMsg, gradients...); err != nil {
		return err
	}
	if checksum(gradients...) != r.Learned.Gradients {
		return errors.New("its gradients arrived damaged")
	}
	for i, loss := range r.Learned.Losses {
		task.Shards[i].Loss = loss
	}
	return nil
}

// A learning is the worker's side of a training.
type learning struct {
	replica *trainer.Replica
	shape   model.Shape
	// A task has at most mostShards, and just weightBytes.
	mostShards, weightBytes int

	task   trainer.Task
	shards int // done so far
}

func (s *session) enlist(t training) error {
	if t.Layout != model.MemoryLayout {
		return errors.New("its word size or byte order is not the caller's, so it can play but not learn")
	}
	replica, err := trainer.NewReplica(t.Setup, s.worker.cores)
	if err != nil {
		return err
	}
	s.learning = &learning{replica: replica, shape: t.Setup.Shape, mostShards: t.Setup.MostShards(), weightBytes: replica.WeightBytes()}
	return s.send(reply{Welcome: &welcome{Cores: s.worker.cores}})
}

// makeRoom sizes the task as its head says.
func (l *learning) makeRoom(head taskHead) error {
	if head.Weights != l.weightBytes {
		return fmt.Errorf("the task has %d bytes of weights, and its shape needs %d", head.Weights, l.weightBytes)
	}
	if len(head.Examples) < 1 || len(head.Examples) > l.mostShards {
		return fmt.Errorf("the task has %d shards, and may have from 1 to %d", len(head.Examples), l.mostShards)
	}
	sized := func(data []byte, size int) []byte { return slices.Grow(data[:0], size)[:size] }
	l.task.Resize(len(head.Examples), l.shape)
	l.task.Key, l.task.Weights = head.Key, sized(l.task.Weights, head.Weights)
	for i, size := range head.Examples {
		// Each place keeps its memory, so each has an even share of the limit.
		if most := mostBytes / l.mostShards; size < 0 || size > min(most, mostExampleBytes) {
			return fmt.Errorf("a shard has %d bytes of examples, and the limit is %d", size, min(most, mostExampleBytes))
		}
		l.task.Shards[i].Examples = sized(l.task.Shards[i].Examples, size)
	}
	return nil
}

// learn reads the rest of a task, does it and answers. The stream is not read meanwhile, so nothing queues.
func (s *session) learn(head taskHead) error {
	l := s.learning
	if err := l.makeRoom(head); err != nil {
		return err
	}
	asked, gradients := blocksOf(&l.task)
	var trailer [4]byte
	if err := inParts(s.ServerStream.RecvMsg, append(asked, trailer[:])...); err != nil {
		return err
	}
	answer := learned{Key: head.Key, Task: checksum(asked...)}
	if answer.Task != binary.LittleEndian.Uint32(trailer[:]) {
		return errors.New("the task arrived damaged")
	}
	if err := l.replica.Do(&l.task); err != nil {
		return err
	}
	if l.shards == 0 {
		s.worker.Log.Printf("learning for %s", s.caller)
	}
	l.shards += len(l.task.Shards)
	for _, shard := range l.task.Shards {
		answer.Losses = append(answer.Losses, shard.Loss)
	}
	answer.Gradients = checksum(gradients...)
	if err := s.send(reply{Learned: &answer}); err != nil {
		return err
	}
	return inParts(s.SendMsg, gradients...)
}
