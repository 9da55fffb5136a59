package model

import (
	"slices"

	"github.com/frugal/frugal/kernels"
)

// CueWeights names the tensor that has a row for each cue: a weight for each feature, and then one for coverage.
const CueWeights = "pointer.cues"

// cues give the pointer a linear path from a position's features to its score, after
// each of a few tokens such as "say". A key mixes all features at very different
// sizes, so a noisy gradient finds a preference for one of them far sooner here.
//
// A position's coverage is how often its token has already followed the cue. Without
// it, any strong preference would make the pointer repeat itself.
type cues struct {
	weights *Tensor // nil without cues
	first   int32   // token
}

// startingCoverage makes a repeat about as rare as teaching has left it.
const startingCoverage = -10

// WithCues returns the weights with so many cues, from a token on, that prefer no feature yet. Weights that have cues keep them.
func (w Weights) WithCues(first, count int) Weights {
	if w.Shape.Cues > 0 || count == 0 {
		return w
	}
	row := append(make([]float32, w.Shape.Features), startingCoverage)
	w.Shape.FirstCue, w.Shape.Cues = first, count
	w.Values = slices.Concat(w.Values, slices.Repeat(row, count))
	return w
}

// read keeps the features of a prompt's positions.
func (c cues) read(s *source, prompt *Sequence) {
	if s.lookups.reset(); c.weights != nil {
		s.lookups.add(prompt, span{0, len(s.tokens)})
	}
}

// each visits the steps that follow a cue. It gives that cue's row of a flat
// slice, and picks that take the row's columns to the prompt's positions.
func (c cues) each(s *source, flat []float32, visit func(step int, row []float32, picks []kernels.Pick)) {
	if c.weights == nil {
		return
	}
	earlier := len(s.written) - s.attention.Rows
	for step, cue := range s.written[earlier:] {
		if cue < c.first || int(cue-c.first) >= c.weights.Rows {
			continue
		}
		picks := s.lookups.features
		for i, token := range s.written[:earlier+step] {
			if token != cue {
				continue
			}
			for position, held := range s.tokens {
				if held == s.written[i+1] {
					picks = append(picks, kernels.Pick{To: int32(position), From: int32(c.weights.Cols - 1), Weight: 1})
				}
			}
		}
		s.lookups.features = picks[:len(s.lookups.features)]
		visit(step, c.weights.matrix(flat).Row(int(cue-c.first)), picks)
	}
}

// forward adds to the scores, steps × positions.
func (c cues) forward(s *source, scores kernels.Matrix, weights []float32) {
	c.each(s, weights, func(step int, row []float32, picks []kernels.Pick) {
		scores := scores.Row(step)
		for _, p := range picks {
			scores[p.To] += float32(p.Weight * row[p.From])
		}
	})
}

func (c cues) backward(s *source, dscores kernels.Matrix, gradient []float32) {
	c.each(s, gradient, func(step int, drow []float32, picks []kernels.Pick) {
		dscores := dscores.Row(step)
		for _, p := range picks {
			drow[p.From] += float32(p.Weight * dscores[p.To])
		}
	})
}
