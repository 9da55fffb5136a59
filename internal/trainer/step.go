package trainer

import (
	"cmp"
	"fmt"
	"math"
	"runtime"

	"github.com/frugal/frugal/internal/kernels"
	"github.com/frugal/frugal/internal/model"
	"github.com/frugal/frugal/internal/random"
)

const (
	beta1, beta2 = 0.9, 0.99
	epsilon      = 1e-8
	clipNorm     = 1.0
	// pieceSize cuts large tensors up so that workers get even shares of the update.
	pieceSize = 16 << 10
)

// stepper takes optimizer steps on a state.
type stepper struct {
	job     Job
	state   *state
	learner *model.Learner
	crew    *crew
	shards  []shard
	pieces  []piece
	adam    kernels.AdamW

	// The phases of a step, bound once so that a step allocates nothing.
	refresh, learn, gather, measure, update func(part int)
}

// shard is a fixed part of each batch. The first one's gradient receives the sum of all.
type shard struct {
	pass     *model.Pass
	examples []model.Example
	gradient []float32
	loss     float64
	err      error
}

// piece is a run of values within one tensor.
type piece struct {
	tensor   *model.Tensor
	from, to int
	haste    float32 // a factor on the rate
	squares  float32
}

func (p *piece) in(flat []float32) []float32 { return p.tensor.In(flat)[p.from:p.to] }

func newStepper(job Job, state *state) *stepper {
	s := &stepper{
		job:     job,
		state:   state,
		learner: model.NewLearner(model.Weights{Shape: job.Start.Shape, Values: state.Weights}, job.penalties()),
		crew:    newCrew(cmp.Or(job.Workers, runtime.GOMAXPROCS(0))),
	}
	for range job.Schedule.Shards {
		s.shards = append(s.shards, shard{
			pass:     s.learner.NewPass(),
			examples: make([]model.Example, job.Schedule.Batch/job.Schedule.Shards),
			gradient: make([]float32, len(state.Weights)),
		})
	}
	for _, tensor := range job.Start.Shape.Tensors() {
		if tensor.Name != model.TokenEmbedding || job.Haste == 0 {
			s.cut(tensor, 0, tensor.Len(), 1)
			continue
		}
		hasty := job.FirstHasty * tensor.Cols
		s.cut(tensor, 0, hasty, 1)
		s.cut(tensor, hasty, tensor.Len(), float32(job.Haste))
	}
	s.refresh, s.learn, s.gather, s.measure, s.update = s.refreshPart, s.learnShard, s.gatherPiece, s.measurePiece, s.updatePiece
	return s
}

func (s *stepper) cut(tensor *model.Tensor, from, to int, haste float32) {
	for ; from < to; from += pieceSize {
		s.pieces = append(s.pieces, piece{tensor: tensor, from: from, to: min(from+pieceSize, to), haste: haste})
	}
}

// step learns from the next batch.
func (s *stepper) step() error {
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
	return s.crew.run(len(s.pieces), s.update)
}

// gradient leaves the next batch's gradient in the first shard.
func (s *stepper) gradient() (loss, norm float64, err error) {
	if err := cmp.Or(
		s.crew.run(s.learner.Parts(), s.refresh),
		s.crew.run(len(s.shards), s.learn),
		s.crew.run(len(s.pieces), s.gather),
	); err != nil {
		return 0, 0, err
	}
	for i := range s.shards {
		if s.shards[i].err != nil {
			return 0, 0, s.shards[i].err
		}
		loss += s.shards[i].loss
	}
	loss += s.learner.Settle(s.shards[0].gradient)

	err = s.crew.run(len(s.pieces), s.measure)
	for i := range s.pieces {
		norm += float64(s.pieces[i].squares)
	}
	return loss, math.Sqrt(norm), err
}

func (s *stepper) refreshPart(part int) {
	s.learner.Refresh(part, random.Key(s.job.Seed, "output layer", uint64(s.state.Steps)))
}

func (s *stepper) learnShard(index int) {
	shard := &s.shards[index]
	first := s.state.Steps*s.job.Schedule.Batch + index*len(shard.examples)
	for i := range shard.examples {
		shard.examples[i].Reset()
		if shard.err = s.job.Example(first+i, &shard.examples[i]); shard.err != nil {
			return
		}
	}
	shard.loss = shard.pass.Run(shard.examples, 1/float32(len(s.shards)), shard.gradient)
}

func (s *stepper) gatherPiece(index int) {
	p := &s.pieces[index]
	for i := 1; i < len(s.shards); i++ {
		kernels.Add(p.in(s.shards[0].gradient), p.in(s.shards[i].gradient))
		clear(p.in(s.shards[i].gradient))
	}
}

func (s *stepper) measurePiece(index int) {
	p := &s.pieces[index]
	p.squares = kernels.Dot(p.in(s.shards[0].gradient), p.in(s.shards[0].gradient))
}

func (s *stepper) updatePiece(index int) {
	p, adam := &s.pieces[index], s.adam
	adam.Rate *= p.haste
	if !p.tensor.Decays {
		adam.Decay = 0
	}
	gradient := p.in(s.shards[0].gradient)
	adam.Step(p.in(s.state.Weights), gradient, p.in(s.state.Mean), p.in(s.state.Variance))
	clear(gradient)
}
