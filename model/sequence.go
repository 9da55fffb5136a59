package model

import (
	"slices"

	"github.com/frugal/frugal/kernels"
)

// Feature is a measured property of a token, such as the size of a number.
type Feature struct {
	Index int32
	Value float32
}

// Flag returns a feature that is simply present.
func Flag(index int) Feature { return Feature{Index: int32(index), Value: 1} }

// Sequence is a list of tokens, each with any number of features.
// The zero value is empty.
type Sequence struct {
	tokens   []int32
	features []Feature
	starts   []int32 // where each position's features begin
	prefix   int     // how many positions it has
}

// Append adds a position.
func (s *Sequence) Append(token int32, features ...Feature) {
	s.tokens = append(s.tokens, token)
	s.starts = append(s.starts, int32(len(s.features)))
	s.Mark(features...)
}

// Mark gives the last position more features.
func (s *Sequence) Mark(features ...Feature) { s.features = append(s.features, features...) }

// EndPrefix says that other prompts are likely to begin with the positions so far, and
// that more will follow. A network then keeps what it read from them for a while, which changes no result.
func (s *Sequence) EndPrefix() { s.prefix = s.Len() }

// Len is the number of positions.
func (s *Sequence) Len() int { return len(s.tokens) }

// Features returns what a position carries. The slice belongs to the sequence.
func (s *Sequence) Features(position int) []Feature {
	if position == len(s.starts)-1 {
		return s.features[s.starts[position]:]
	}
	return s.features[s.starts[position]:s.starts[position+1]]
}

// Reset empties the sequence and keeps its memory.
func (s *Sequence) Reset() {
	s.tokens, s.features, s.starts, s.prefix = s.tokens[:0], s.features[:0], s.starts[:0], 0
}

// shared counts the first positions that s and other have in common.
func (s *Sequence) shared(other *Sequence) int {
	most := min(s.Len(), other.Len())
	for i := range most {
		if s.tokens[i] != other.tokens[i] || !slices.Equal(s.Features(i), other.Features(i)) {
			return i
		}
	}
	return most
}

// span is the rows [from, to) that one sequence takes up in a matrix.
type span struct{ from, to int }

func (s span) of(m kernels.Matrix) kernels.Matrix { return m.Slice(s.from, s.to) }
