package model

import "github.com/frugal/frugal/kernels"

// embedding turns a position into its token's vector plus a vector for each
// feature, in proportion to the feature's value.
type embedding struct {
	tokens   *Tensor // vocabulary × width
	features *Tensor // features × width
}

// forward writes x, positions × width.
func (e embedding) forward(x kernels.Matrix, s *Sequence, weights []float32) {
	tokens, features := e.tokens.matrix(weights), e.features.matrix(weights)
	for i, token := range s.tokens {
		row := x.Row(i)
		copy(row, tokens.Row(int(token)))
		for _, f := range s.Features(i) {
			kernels.AddScaled(row, f.Value, features.Row(int(f.Index)))
		}
	}
}

func (e embedding) backward(dx kernels.Matrix, s *Sequence, gradient []float32) {
	tokens, features := e.tokens.matrix(gradient), e.features.matrix(gradient)
	for i, token := range s.tokens {
		row := dx.Row(i)
		kernels.Add(tokens.Row(int(token)), row)
		for _, f := range s.Features(i) {
			kernels.AddScaled(features.Row(int(f.Index)), f.Value, row)
		}
	}
}
