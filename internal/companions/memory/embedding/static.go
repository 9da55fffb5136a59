package embedding

import (
	"context"
	"fmt"
	"strings"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/kernels"
)

var matrixFormat = store.Format{Name: "memory matrix", Version: 1}

// Static gives a text the direction of the sum of its tokens' vectors.
type Static struct {
	matrix    matrix
	tokenizer *tokenizer
}

// A matrix is a [Static] as it is stored.
type matrix struct {
	Name       string     `json:"name"`
	Identity   string     `json:"identity"`
	Vocabulary vocabulary `json:"vocabulary"`
	Vectors    Packed     `json:"vectors"`
}

func newStatic(m matrix) (*Static, error) {
	if tokens := len(m.Vocabulary.Tokens); tokens != m.Vectors.Rows() || m.Vectors.Width < 1 {
		return nil, fmt.Errorf("the tokenizer has %d tokens, and the matrix %d rows of %d", tokens, m.Vectors.Rows(), m.Vectors.Width)
	}
	tokenizer, err := newTokenizer(m.Vocabulary)
	return &Static{m, tokenizer}, err
}

// Load reads what [Static.Save] wrote.
func Load(path string) (*Static, error) {
	var m matrix
	if err := store.ReadFile(path, matrixFormat, &m); err != nil {
		return nil, err
	}
	s, err := newStatic(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Save writes the matrix with its tokenizer.
func (s *Static) Save(path string) error { return store.WriteFile(path, matrixFormat, s.matrix) }

// Name is the folder or the hub's model that the matrix came from.
func (s *Static) Name() string { return s.matrix.Name }

// Identity is a hash of the tokenizer and the vectors.
func (s *Static) Identity() string { return s.matrix.Identity }

// Embed calls no model: it only adds up rows.
func (s *Static) Embed(ctx context.Context, texts []string) (kernels.Matrix, error) {
	packed := s.matrix.Vectors
	vectors, levels, known := kernels.NewMatrix(len(texts), packed.Width), make([]float32, packed.Width), map[string][]int{}
	for i, text := range texts {
		for field := range strings.FieldsSeq(text) {
			tokens, ok := known[field]
			if !ok {
				tokens = s.tokenizer.encode(field)
				known[field] = tokens
			}
			for _, token := range tokens {
				scale := packed.unpack(levels, token)
				kernels.AddScaled(vectors.Row(i), scale, levels)
			}
		}
		normalize(vectors.Row(i))
	}
	return vectors, ctx.Err()
}
