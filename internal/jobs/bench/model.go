package bench

import (
	"context"
	"iter"
	"math"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// The peer's batch, and the positions in each of its sequences.
const batch, promptLength, answerLength = 16, 160, 16

// sized measures a model of one shape.
type sized struct{ model.Shape }

func (s sized) tokens(sequence, count int) []int32 {
	r, tokens := random.Stream(0, "tokens", uint64(sequence)), make([]int32, count)
	for i := range tokens {
		tokens[i] = r.Int32N(int32(s.Vocabulary))
	}
	return tokens
}

func appendTokens(to *model.Sequence, tokens []int32) {
	for _, token := range tokens {
		to.Append(token)
	}
}

// train times whole optimizer steps on one batch.
func (s sized) train(ctx context.Context, o Options) (float64, error) {
	weights, err := model.NewWeights(s.Shape, 0)
	if err != nil {
		return 0, err
	}
	var texts [batch][]int32
	for i := range texts {
		texts[i] = s.tokens(i, promptLength+answerLength+1)
	}
	shards := min(o.Workers, batch)
	for batch%shards != 0 {
		shards--
	}

	training, stop := context.WithCancel(ctx)
	defer stop()
	watch := stopwatch{limit: o.Time}
	_, err = trainer.Train(training, trainer.Job{
		Start: weights, Workers: o.Workers, Tokens: 1e7,
		Schedule: trainer.Schedule{Steps: math.MaxInt32, Batch: batch, Shards: shards, Rate: 3e-4, WeightDecay: 0.05, Rounds: 1},
		Example: func(index int, e *model.Example) error {
			text := texts[index%batch]
			appendTokens(&e.Sequence, text[:promptLength])
			e.EndPrompt()
			for at := promptLength; at < promptLength+answerLength; at++ {
				e.Append(text[at])
				e.AddNLL(1, model.Target{Token: text[at+1], Weight: 1})
			}
			return nil
		},
		Progress: func(int) {
			if watch.lap() {
				stop()
			}
		},
	})
	if ctx.Err() != nil || training.Err() == nil {
		return 0, err
	}
	return watch.perSecond(batch * (promptLength + answerLength)), nil
}

// read times a batch of prompts, from their tokens to what decoding starts from.
func (s sized) read(ctx context.Context, o Options) (float64, error) {
	weights, err := model.NewWeights(s.Shape, 0)
	if err != nil {
		return 0, err
	}
	prompts := make([]*model.Sequence, batch)
	for i := range prompts {
		prompts[i] = new(model.Sequence)
		appendTokens(prompts[i], s.tokens(i, promptLength))
	}
	network := model.NewNetwork(weights)
	var tasks []func()
	for _, share := range shares(prompts, o.Workers) {
		decoder := network.NewDecoder()
		tasks = append(tasks, func() { decoder.Read(share...) })
	}
	return perSecond(ctx, o, batch*promptLength, together(tasks))
}

// decode times answers to prompts that have been read. Each worker is inside one
// call of Write throughout, and is let go on for an answer at a time.
func (s sized) decode(sequences int) func(context.Context, Options) (float64, error) {
	return func(ctx context.Context, o Options) (float64, error) {
		weights, err := model.NewWeights(s.Shape, 0)
		if err != nil {
			return 0, err
		}
		m, err := model.New(model.Parts{Weights: weights})
		if err != nil {
			return 0, err
		}
		prompts := make([][]int32, sequences)
		for i := range prompts {
			prompts[i] = s.tokens(i, promptLength)
		}
		var tasks []func()
		for _, share := range shares(prompts, o.Workers) {
			answer, stop := iter.Pull(answers(m, share))
			defer stop()
			tasks = append(tasks, func() { answer() })
		}
		return perSecond(ctx, o, float64(sequences*answerLength), together(tasks))
	}
}

// answers writes on after the prompts, and yields each time that all have another answer.
func answers(m *model.Model, prompts [][]int32) iter.Seq[struct{}] {
	return func(yield func(struct{}) bool) {
		chosen, wanted := 0, true
		more := func() bool {
			if chosen++; wanted && chosen%(len(prompts)*answerLength) == 0 {
				wanted = yield(struct{}{})
			}
			return wanted
		}
		var writers []model.Writer
		for _, prompt := range prompts {
			writers = append(writers, &greedy{prompt: prompt, last: prompt[len(prompt)-1], more: more})
		}
		m.Write(writers...)
	}
}

// greedy always writes the likeliest token.
type greedy struct {
	prompt []int32
	last   int32
	more   func() bool
}

func (g *greedy) Prompt(to *model.Sequence) { appendTokens(to, g.prompt) }
func (g *greedy) Last(to *model.Sequence)   { to.Append(g.last) }

func (g *greedy) Choose(probs []float32) bool {
	g.last, _ = model.Greedy(probs)
	return g.more()
}
