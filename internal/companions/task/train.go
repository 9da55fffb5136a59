package task

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/metrics"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// A Variant is one of the two models that a folder may hold.
type Variant string

// The variants. The control has the same seed and examples, and no copy supervision.
const (
	Supervised Variant = "model"
	Control    Variant = "control"
)

// File names the variant's file in a task's folder.
func (v Variant) File() string { return string(v) + ".zst" }

// ErrUntrained is wrapped by the error for a model that is not there yet.
var ErrUntrained = errors.New("no model has been trained")

// Options say how work is carried out. They never change a result.
type Options struct {
	Workers  int
	Progress func(stage string, done, total int)
	// TensorBoard also writes a training's metrics in that program's format.
	TensorBoard bool
}

// A History is how a training went. Each round's score is the validation accuracy.
type History struct {
	Weights int             `json:"weights"`
	Rounds  []trainer.Round `json:"rounds"`
	Chosen  int             `json:"chosen"`
}

// trained is a model's file.
type trained struct {
	Layout  int          `json:"layout"`
	Weights model.Packed `json:"weights"`
	// Limit is the most tokens that an answer may take.
	Limit   int     `json:"limit"`
	History History `json:"history"`
}

func (f *Folder) readModel(v Variant) (t trained, err error) {
	path := f.path(v.File())
	switch err = store.ReadFile(path, modelFormat, &t); {
	case errors.Is(err, fs.ErrNotExist):
		return t, fmt.Errorf("%s: %w: run 'frugal task train' first", f.Dir, ErrUntrained)
	case err == nil && t.Layout != layout:
		return t, fmt.Errorf("%s: the model was made for prompt layout %d, and this Frugal has layout %d", path, t.Layout, layout)
	}
	return t, err
}

// Predictor opens a trained model.
func (f *Folder) Predictor(v Variant) (*Predictor, error) {
	t, err := f.readModel(v)
	if err != nil {
		return nil, err
	}
	weights, err := t.Weights.Unpack()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path(v.File()), err)
	}
	return f.language.newPredictor(weights, t.Limit)
}

// Train fits a model and keeps the round that is most accurate on the present
// fields of the validation split. Calling it again resumes it.
func (f *Folder) Train(ctx context.Context, v Variant, options Options) (History, error) {
	lock, err := f.lock()
	if err != nil {
		return History{}, err
	}
	defer lock.Close()
	checkpoint := f.path(string(v) + ".checkpoint")
	t, err := f.readModel(v)
	if errors.Is(err, ErrUntrained) {
		if t, err = f.fit(ctx, v, checkpoint, options); err == nil {
			err = store.WriteFile(f.path(v.File()), modelFormat, t)
		}
	}
	if err != nil {
		return History{}, err
	}
	return t.History, os.RemoveAll(checkpoint)
}

func (f *Folder) fit(ctx context.Context, v Variant, checkpoint string, options Options) (t trained, err error) {
	examples, err := f.splits()
	if err != nil {
		return t, err
	}
	l := f.language
	job := trainer.Job{Schedule: l.schedule(len(examples.Training)), Seed: l.Seed, Checkpoint: checkpoint, Workers: options.Workers}
	if job.Start, err = l.startingWeights(); err != nil {
		return t, err
	}
	encoded := make([]encodedExample, len(examples.Training))
	for i, e := range examples.Training {
		encoded[i] = l.encodeExample(e)
		written := 1
		for _, value := range encoded[i].values {
			written += 1 + len(value.tokens)
		}
		job.Tokens, t.Limit = job.Tokens+len(encoded[i].page.places)+written, max(t.Limit, 2*written)
	}
	job.Example = func(index int, into *model.Example) error {
		stream := random.Stream(l.Seed, "task example", uint64(index))
		l.fill(into, encoded[stream.IntN(len(encoded))], stream, v == Supervised)
		return nil
	}
	job.Score = func(ctx context.Context, weights model.Weights) (float64, error) {
		p, err := l.newPredictor(weights, t.Limit)
		if err != nil {
			return 0, err
		}
		predictions, err := p.Predict(ctx, textsOf(examples.Validation), options.Workers)
		if err != nil {
			return 0, err
		}
		return l.grade(examples.Validation, predictions, l.gated).merit(), nil
	}
	for _, field := range f.Preparation.Fields {
		job.Floor += field.Floor / float64(len(l.Fields))
	}
	if options.Progress != nil {
		job.Progress = func(steps int) { options.Progress("training", steps, job.Schedule.Steps) }
	}
	curves, err := metrics.Open(f.path(""), options.TensorBoard)
	if err != nil {
		return t, err
	}
	job.Record = func(steps int, figures map[string]float64) error { return curves.Add(string(v), steps, figures) }

	result, err := trainer.Train(ctx, job)
	if err := errors.Join(err, curves.Close()); err != nil {
		return t, err
	}
	t.Layout, t.Weights, t.History = layout, result.Weights.Pack(), History{len(result.Weights.Values), result.Rounds, result.Chosen}
	return t, nil
}

func (t Task) schedule(examples int) trainer.Schedule {
	steps := (t.Training.Epochs*examples + t.Training.Batch - 1) / t.Training.Batch
	return trainer.Schedule{
		Steps: steps, Batch: t.Training.Batch, Shards: shards,
		Rate: t.Training.Rate, Warmup: 0.05, WeightDecay: 0.05, Rounds: min(steps, 25),
	}
}

// startingWeights has hashed words start at zero, so that one never met in training adds no noise.
func (l *language) startingWeights() (model.Weights, error) {
	weights, err := model.NewWeights(l.shape(), l.Seed)
	for _, tensor := range l.shape().Tensors() {
		if err == nil && tensor.Name == model.FeatureEmbedding {
			clear(tensor.In(weights.Values)[firstWord*tensor.Cols:])
		}
	}
	return weights, err
}

func textsOf(examples []example) []string {
	texts := make([]string, len(examples))
	for i, e := range examples {
		texts[i] = e.Text
	}
	return texts
}
