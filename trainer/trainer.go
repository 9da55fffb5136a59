package trainer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/frugal/frugal/model"
)

// Job is one training.
type Job struct {
	// Start is left as it is.
	Start    model.Weights
	Schedule Schedule
	// Seed selects the output layer's samples.
	Seed uint64
	// Example fills an empty example. It is called from several goroutines, and
	// must depend on nothing but the index, which runs up to steps times batch.
	Example func(index int, into *model.Example) error
	// Tokens is how many tokens the different examples hold together. The more
	// evidence there is, the less the output layer's prior weighs.
	Tokens int
	// EmbeddingRateMultiplier, unless 0, multiplies the learning rate of the
	// embeddings of the tokens from FirstMultipliedToken on.
	EmbeddingRateMultiplier float64
	FirstMultipliedToken    int
	// CueRateMultiplier, unless 0, multiplies that of the [model.CueWeights].
	CueRateMultiplier float64
	// Gradients is the arithmetic of the backward pass; the zero value is integers.
	Gradients model.Gradients

	// Score judges weights on held-out data; higher is better. The weights are
	// valid during the call only. Without it the last weights are kept.
	Score func(ctx context.Context, weights model.Weights) (float64, error)
	// Floor is the score that takes no learning.
	Floor float64

	// Checkpoint is a file to save to now and then, and to resume from. It may be empty.
	Checkpoint string
	// Workers is the number of goroutines; 0 means one a core.
	Workers int
	// Machines, if not nil, work out shards beside those goroutines, whenever that is quicker.
	Machines Machines
	// Progress, if set, hears the number of steps done.
	Progress func(steps int)
	// Record, if set, hears the loss and the gradient's norm every few steps, and each round's score.
	Record Recorder
}

// Result is what a training gave.
type Result struct {
	// Weights are those of the chosen round.
	Weights model.Weights
	Rounds  []Round
	Chosen  int
}

var errDiverged = errors.New("training diverged")

// saveEvery bounds the work that a crash can lose.
const saveEvery = 30 * time.Second

func (j Job) lossWeights() model.LossWeights {
	return model.LossWeights{Switch: 0.5, Pointer: 0.5, Balance: 0.01, KL: 1 / float32(max(j.Tokens, 1))}
}

// Train runs a job to the end of its schedule, or to an early stop. If the context
// ends first it saves a checkpoint. A loss that is not finite is an error.
func Train(ctx context.Context, job Job) (Result, error) {
	if err := cmp.Or(job.Schedule.Validate(), job.Start.Validate()); err != nil {
		return Result{}, err
	}
	if job.Start.Rounded {
		return Result{}, errors.New("packed weights are for play only: train from the precise ones")
	}
	s, err := resume(job)
	if err != nil {
		return Result{}, err
	}
	stepper := newStepper(job, s)
	defer stepper.pool.close()
	if job.Machines != nil && job.Schedule.Shards > stepper.pool.size() {
		stepper.cluster = newCluster(ctx, job.Machines, job.setup())
		defer stepper.cluster.close()
	}

	for saved := time.Now(); ; {
		err := s.closeRound(ctx, job)
		if ctx.Err() != nil {
			return Result{}, errors.Join(ctx.Err(), s.save(job.Checkpoint))
		}
		if err != nil {
			return Result{}, err
		}
		if s.Steps == job.Schedule.Steps || job.Score != nil && stopsEarly(s.Rounds, job.Schedule.Rounds, job.Floor) {
			return Result{model.Weights{Shape: job.Start.Shape, Values: s.Best}, s.Rounds, bestRound(s.Rounds)}, nil
		}
		if time.Since(saved) > saveEvery {
			if err := s.save(job.Checkpoint); err != nil {
				return Result{}, err
			}
			saved = time.Now()
		}
		if err := stepper.step(); err != nil {
			return Result{}, err
		}
		if job.Progress != nil {
			job.Progress(s.Steps)
		}
	}
}

// closeRound scores the weights if a round ends at this step and is still open.
func (s *state) closeRound(ctx context.Context, job Job) error {
	began := 0
	if len(s.Rounds) > 0 {
		began = s.Rounds[len(s.Rounds)-1].Steps
	}
	if s.Steps == began || !job.Schedule.endsRound(s.Steps) {
		return nil
	}
	round := Round{Steps: s.Steps, Loss: s.RoundLoss / float64(s.Steps-began)}
	if job.Score != nil {
		var err error
		if round.Score, err = job.Score(ctx, model.Weights{Shape: job.Start.Shape, Values: s.Weights}); err != nil {
			return err
		}
	}
	s.Rounds, s.RoundLoss = append(s.Rounds, round), 0
	if bestRound(s.Rounds) == len(s.Rounds)-1 {
		s.Best = append(s.Best[:0], s.Weights...)
	}
	if job.Score == nil || job.Record == nil {
		return nil
	}
	return job.Record(s.Steps, map[string]float64{"score": round.Score})
}
