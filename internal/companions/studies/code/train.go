package code

import (
	"context"
	"math/rand/v2"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/code/notation"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

const (
	// batch is a reader's. The writer's is smaller, since each of its examples takes several calls of the reader.
	batch, writerBatch = 32, 8
	// deviant is the share of the learned code's messages that reach a reader in training with one
	// choice changed. It falls with the rate. A reader must have met a change to make it pay.
	deviant = 0.5
)

// A training makes one seed's pair for one code. All codes of a seed meet the same errands in the same order.
type training struct {
	Settings
	workspace studies.Workspace
	code      string
	seed      uint64
	pair
}

// train teaches a reader, and then gives it generations of practice, at a rate that falls in a line.
// The writer of the learned code practises in turn with it.
func (s Settings) train(ctx context.Context, w studies.Workspace, code string, seed int) (_ pair, err error) {
	t := training{Settings: s, workspace: w, code: code, seed: random.Key(s.Seed, "seed", uint64(seed))}
	advance := w.Stage("training "+studies.SeedArm(code, seed), 0, 1+s.Generations)
	if t.Reader, err = model.NewWeights(s.shape(), random.Key(t.seed, "reader")); err != nil {
		return pair{}, err
	}
	for generation := 0; generation <= s.Generations && err == nil; generation++ {
		err = t.advance(ctx, generation)
		advance(1)
	}
	return t.pair, err
}

// advance trains for one generation, of which the first is teaching.
func (t *training) advance(ctx context.Context, generation int) error {
	steps, rate := t.TeachingSteps, t.Rate
	if generation > 0 {
		steps, rate = t.PracticeSteps, t.Rate*t.left(generation)
	}
	errands, err := t.errands(generation, steps*batch)
	if err != nil {
		return err
	}
	stream := random.Stream(t.seed, "messages", uint64(generation))
	switch {
	case t.code != learned:
	case generation == 0:
		err = t.teachWriter(ctx, errands)
	default:
		err = t.improveWriter(ctx, generation, rate, errands[:steps*writerBatch], stream)
	}
	if err != nil {
		return err
	}
	messages := t.messages(errands, t.left(generation), stream)
	return t.fit(ctx, &t.Reader, generation, steps, batch, rate, func(i int, e *model.Example) {
		reading(messages[i], errands[i].job).fill(e, func(cue int) { e.AddNLL(1, model.Target{Token: errands[i].answer[cue], Weight: 1}) })
	})
}

// left is the share of practice that lies ahead as a generation begins.
func (t *training) left(generation int) float64 {
	return float64(t.Generations+1-generation) / float64(t.Generations)
}

// errands draws a generation's errands from training boards, prose and data by turns.
func (t *training) errands(generation, count int) ([]errand, error) {
	const perBoard = 4 // two views, and two kinds
	key := random.Key(t.seed, "errands", uint64(generation))
	drawn := make([]boards.Board, count/perBoard)
	if err := (studies.Sample{Seed: key}).Main("code", boards.Training, len(drawn)).Fill(drawn, 0); err != nil {
		return nil, err
	}
	errands, stream := make([]errand, count), random.Stream(key, "jobs")
	for i := range errands {
		errands[i] = newErrand(drawn[i/perBoard].View(i/2%2), notation.Kinds[i%2], t.Cells, stream)
	}
	return errands, nil
}

// fit takes some steps on examples in order.
func (t *training) fit(ctx context.Context, weights *model.Weights, generation, steps, batch int, rate float64, example func(int, *model.Example)) error {
	result, err := trainer.Train(ctx, trainer.Job{
		Start: *weights, Seed: random.Key(t.seed, "steps", uint64(generation)), Workers: t.workspace.Workers,
		Schedule: trainer.Schedule{Steps: steps, Batch: batch, Shards: 2, Rate: rate, Warmup: 0.1, Rounds: 1},
		Tokens:   1 << 24, // errands never run out, so the output layer's prior hardly weighs
		Example:  func(i int, e *model.Example) error { example(i, e); return nil },
	})
	*weights = result.Weights
	return err
}

// messages spells each errand in a code that is fixed, or draws what the writer might say of it.
func (t *training) messages(errands []errand, left float64, stream *rand.Rand) (messages [][]int32) {
	if t.code != learned {
		for _, e := range errands {
			messages = append(messages, e.in(spellings[t.code]))
		}
		return messages
	}
	for _, d := range t.drafts(errands) {
		choices := d.sample(stream)
		if stream.Float64() < deviant*left {
			choices = deviate(d.english, choices, stream).choices
		}
		messages = append(messages, written(choices))
	}
	return messages
}
