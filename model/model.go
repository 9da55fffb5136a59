package model

import (
	"fmt"
	"slices"
	"sync"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model/bpe"
)

// Parts are all that a model is made of, as plain data to store.
type Parts struct {
	Specials []string   `json:"specials"`
	Merges   [][2]int32 `json:"merges"`
	Weights  Weights    `json:"weights"`
}

// Hash identifies how a model behaves: it covers the tokenizer and the weights as rounded for use.
func (p Parts) Hash() (string, error) {
	p.Weights = Weights{Shape: p.Weights.Shape, Values: p.Weights.Round().Values}
	// An empty list and none are the same tokenizer.
	p.Specials, p.Merges = append([]string{}, p.Specials...), append([][2]int32{}, p.Merges...)
	return store.Hash(p)
}

// Model is a frozen model. It is safe for concurrent use.
type Model struct {
	shape     Shape
	tokenizer *bpe.Tokenizer
	batches   sync.Pool
}

// New makes a model of its parts, which must not change afterwards.
func New(parts Parts) (*Model, error) {
	tokenizer, err := bpe.New(parts.Specials, parts.Merges)
	if err != nil {
		return nil, err
	}
	if err := parts.Weights.Validate(); err != nil {
		return nil, err
	}
	if vocabulary := parts.Weights.Shape.Vocabulary; tokenizer.Size() > vocabulary {
		return nil, fmt.Errorf("the tokenizer has %d tokens, and the weights only %d", tokenizer.Size(), vocabulary)
	}
	network := NewNetwork(parts.Weights)
	m := &Model{shape: parts.Weights.Shape, tokenizer: tokenizer}
	ensemble := sync.OnceValue(func() ensemble { return network.newEnsemble(ensembleSize, 0) })
	m.batches.New = func() any { return &batch{decoder: network.NewDecoder(), ensemble: ensemble} }
	return m, nil
}

// Encode returns the tokens of a text.
func (m *Model) Encode(text string) []int32 { return m.tokenizer.Encode(text) }

// Decode returns the text of tokens.
func (m *Model) Decode(tokens ...int32) string { return m.tokenizer.Decode(tokens) }

// A Writer is the task's side of one call.
type Writer interface {
	// Prompt appends the prompt, of at least one position.
	Prompt(to *Sequence)
	// Last appends the position that the next token follows: a start mark at
	// first, and from then on the token chosen last.
	Last(to *Sequence)
	// Choose is given the probability of each token, which it may overwrite.
	// It reports whether another token should follow.
	Choose(probs []float32) (more bool)
}

// A GreedyWriter is a writer that says, before each choice, whether it will take the
// likeliest token and look no further. If so, the output layer is left out wherever it
// could not change that token, and Choose is given only the probabilities of copying.
type GreedyWriter interface {
	TakesLikeliest() bool
}

// An Inspector is a writer that is told, before each choice, where the pointer
// looked in its prompt and how unsure the output layer is.
type Inspector interface {
	Inspect(attention []float32, uncertainty Uncertainty)
}

// A Payer is a writer that is told, after its last token, its own part of a batch's work.
type Payer interface {
	Charge(work Work)
}

// ensembleSize is how many samples of the output layer measure its uncertainty.
const ensembleSize = 8

// Work is what a call took, counted as if nothing were cached.
type Work struct{ Read, Written, MultiplyAdds int }

// batchSize is how many writers share each product. More would gain no speed.
const batchSize = 64

// Write reads each writer's prompt in one pass, then offers it token after token
// until it has had enough, and returns the work for all. Many writers in one call
// are served faster, and each gets exactly the probabilities that it would get alone.
// The output layer uses the mean of each weight.
func (m *Model) Write(writers ...Writer) Work {
	var work Work
	b := m.batches.Get().(*batch)
	for chunk := range slices.Chunk(writers, batchSize) {
		b.read(chunk)
		for written := 1; len(b.open) > 0; written++ {
			for _, done := range b.step() {
				own := Work{done.read, written, m.shape.MultiplyAdds(done.read, written)}
				if payer, ok := done.writer.(Payer); ok {
					payer.Charge(own)
				}
				work = Work{work.Read + own.Read, work.Written + own.Written, work.MultiplyAdds + own.MultiplyAdds}
			}
		}
	}
	m.batches.Put(b)
	return work
}
