package trainer

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels"
	"github.com/frugal/frugal/model"
)

const (
	beta1, beta2 = 0.9, 0.99
	epsilon      = 1e-8
	clipNorm     = 1.0
	// chunkSize cuts large tensors up so that workers get even shares of the update.
	chunkSize = 16 << 10
)

// stepper takes optimizer steps on a state.
type stepper struct {
	job     Job
	state   *state
	learner *model.Learner
	pool    *pool
	cluster *cluster // nil without machines
	shards  []shard
	chunks  []chunk
	adam    kernels.AdamW
	curve   curve

	// The phases of a step, bound once so that a step allocates nothing.
	refresh, learn, reduce, measure, update func(part int)
}

// shard is a fixed part of each batch. The first one's gradient receives the sum of all.
type shard struct {
	pass     *model.Pass
	examples []model.Example
	filled   int       // the step that the examples are for, counted from 1
	gradient []float32 // laid out as the weights are
	remote   []float32 // stands in for gradient in a step in which a machine worked it out
	loss     float64
	err      error
}

// chunk is a run of values within one tensor.
type chunk struct {
	tensor         *model.Tensor
	from, to       int
	rateMultiplier float32 // on the learning rate
	squares        float32
	muon           *muon // nil for AdamW; else the run is the whole tensor
}

func (c *chunk) in(flat []float32) []float32 { return c.tensor.In(flat)[c.from:c.to] }

func newStepper(job Job, state *state) *stepper {
	s := &stepper{
		job:     job,
		state:   state,
		learner: model.NewLearner(model.Weights{Shape: job.Start.Shape, Values: state.Weights}, job.lossWeights(), job.Gradients),
		pool:    newPool(cmp.Or(job.Workers, runtime.GOMAXPROCS(0))),
	}
	for range job.Schedule.Shards {
		s.shards = append(s.shards, shard{
			pass:     s.learner.NewPass(),
			examples: make([]model.Example, job.Schedule.Batch/job.Schedule.Shards),
			gradient: make([]float32, len(state.Weights)),
		})
	}
	for _, tensor := range job.Start.Shape.Tensors() {
		switch {
		case job.Schedule.Muon > 0 && tensor.Hidden():
			s.chunks = append(s.chunks, chunk{tensor: tensor, to: tensor.Len(), rateMultiplier: float32(job.Schedule.Muon), muon: &muon{}})
		case job.EmbeddingRateMultiplier > 0 && tensor.Name == model.TokenEmbedding:
			multiplied := job.FirstMultipliedToken * tensor.Cols
			s.cut(tensor, 0, multiplied, 1)
			s.cut(tensor, multiplied, tensor.Len(), float32(job.EmbeddingRateMultiplier))
		case job.CueRateMultiplier > 0 && tensor.Name == model.CueWeights:
			s.cut(tensor, 0, tensor.Len(), float32(job.CueRateMultiplier))
		default:
			s.cut(tensor, 0, tensor.Len(), 1)
		}
	}
	s.refresh, s.learn, s.reduce, s.measure, s.update = s.refreshPart, s.learnShard, s.reduceChunk, s.measureChunk, s.updateChunk
	return s
}

func (s *stepper) cut(tensor *model.Tensor, from, to int, rateMultiplier float32) {
	for ; from < to; from += chunkSize {
		s.chunks = append(s.chunks, chunk{tensor: tensor, from: from, to: min(from+chunkSize, to), rateMultiplier: rateMultiplier})
	}
}

// step learns from the next batch.
func (s *stepper) step() error {
	if s.cluster != nil {
		defer s.cluster.clock(time.Now())
	}
	loss, norm, err := s.gradient()
	if err != nil {
		return err
	}
	if sum := loss + norm; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return fmt.Errorf("%w at step %d: the loss is %g and the gradient's norm %g; try a lower rate", errDiverged, s.state.Steps+1, loss, norm)
	}

	s.state.Bias1 *= beta1
	s.state.Bias2 *= beta2
	s.adam = kernels.AdamW{
		Rate: float32(s.job.Schedule.rateAt(s.state.Steps)), Decay: float32(s.job.Schedule.WeightDecay),
		Beta1: beta1, Beta2: beta2, Epsilon: epsilon,
		Correction1: 1 - float32(s.state.Bias1), Correction2: 1 - float32(s.state.Bias2),
		GradientScale: float32(clipNorm / max(norm, clipNorm)),
	}
	s.state.Steps++
	s.state.RoundLoss += loss
	return cmp.Or(s.pool.run(len(s.chunks), s.update), s.curve.add(&s.job, s.state.Steps, loss, norm))
}

// gradient leaves the next batch's gradient in the first shard.
func (s *stepper) gradient() (loss, norm float64, err error) {
	if err := cmp.Or(
		s.pool.run(s.learner.Parts(), s.refresh),
		s.learnShards(),
		s.pool.run(len(s.chunks), s.reduce),
	); err != nil {
		return 0, 0, err
	}
	for i := range s.shards {
		if s.shards[i].err != nil {
			return 0, 0, s.shards[i].err
		}
		loss += s.shards[i].loss
	}
	loss += s.learner.AddKL(s.shards[0].gradient)

	err = s.pool.run(len(s.chunks), s.measure)
	for i := range s.chunks {
		norm += float64(s.chunks[i].squares)
	}
	return loss, math.Sqrt(norm), err
}

// key selects the step's sample of the output layer.
func (s *stepper) key() uint64 { return random.Key(s.job.Seed, "output layer", uint64(s.state.Steps)) }

func (s *stepper) refreshPart(part int) { s.learner.Refresh(part, s.key()) }

func (s *stepper) learnShards() error {
	if s.cluster != nil {
		return s.shareShards()
	}
	return s.pool.run(len(s.shards), s.learn)
}

// fill gives a shard its examples for the step after so many, unless it has them.
func (s *stepper) fill(index, steps int) error {
	shard := &s.shards[index]
	if shard.filled == steps+1 {
		return nil
	}
	shard.filled = 0
	first := steps*s.job.Schedule.Batch + index*len(shard.examples)
	for i := range shard.examples {
		shard.examples[i].Reset()
		if err := s.job.Example(first+i, &shard.examples[i]); err != nil {
			return err
		}
	}
	shard.filled = steps + 1
	return nil
}

func (s *stepper) learnShard(index int) {
	shard := &s.shards[index]
	if shard.err = s.fill(index, s.state.Steps); shard.err == nil {
		shard.loss = shard.pass.Run(shard.examples, 1/float32(len(s.shards)), shard.gradient)
	}
}

func (s *stepper) reduceChunk(index int) {
	c := &s.chunks[index]
	for i := 1; i < len(s.shards); i++ {
		if remote := s.shards[i].remote; remote != nil {
			kernels.Add(c.in(s.shards[0].gradient), c.in(remote))
			continue
		}
		kernels.Add(c.in(s.shards[0].gradient), c.in(s.shards[i].gradient))
		clear(c.in(s.shards[i].gradient))
	}
}

func (s *stepper) measureChunk(index int) {
	c := &s.chunks[index]
	c.squares = kernels.Dot(c.in(s.shards[0].gradient), c.in(s.shards[0].gradient))
}

func (s *stepper) updateChunk(index int) {
	c, adam := &s.chunks[index], s.adam
	adam.Rate *= c.rateMultiplier
	if !c.tensor.Decays {
		adam.Decay = 0
	}
	gradient := c.in(s.shards[0].gradient)
	if c.muon != nil {
		c.muon.step(c.in(s.state.Weights), c.in(s.state.Mean), kernels.Matrix{Data: gradient, Rows: c.tensor.Rows, Cols: c.tensor.Cols}, adam)
	} else {
		adam.Step(c.in(s.state.Weights), gradient, c.in(s.state.Mean), c.in(s.state.Variance))
	}
	clear(gradient)
}
