package trainer

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

var checkpointFormat = store.Format{Name: "checkpoint", Version: 1}

// state is all that a training carries from one step to the next.
type state struct {
	Steps    int          `json:"steps"`
	Weights  model.Floats `json:"weights"`
	Mean     model.Floats `json:"mean"`
	Variance model.Floats `json:"variance"`
	// Bias1 and Bias2 are the two betas to the power of Steps.
	Bias1 float64 `json:"bias1"`
	Bias2 float64 `json:"bias2"`

	RoundLoss float64      `json:"round_loss"` // summed since the last round
	Rounds    []Round      `json:"rounds"`
	Best      model.Floats `json:"best"`
}

// resume returns the state at the job's checkpoint, or its first state if there is none.
func resume(job Job) (*state, error) {
	size := len(job.Start.Values)
	s := &state{
		Weights: slices.Clone(job.Start.Values), Mean: make([]float32, size), Variance: make([]float32, size),
		Bias1: 1, Bias2: 1,
	}
	if job.Checkpoint == "" {
		return s, nil
	}
	if err := store.ReadFile(job.Checkpoint, checkpointFormat, s); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(s.Weights) != size || len(s.Mean) != size || len(s.Variance) != size || s.Steps > job.Schedule.Steps {
		return nil, fmt.Errorf("%s: the checkpoint belongs to another training; delete it to start this one afresh", job.Checkpoint)
	}
	return s, nil
}

func (s *state) save(path string) error {
	if path == "" {
		return nil
	}
	// Steps allocate nothing, so one save's copies of the weights would otherwise stay until the next had made its own.
	defer runtime.GC()
	return store.WriteFile(path, checkpointFormat, s)
}
