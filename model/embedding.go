package model

import "github.com/frugal/frugal/kernels"

// embedding turns a position into its token's vector plus a vector for each
// feature, in proportion to the feature's value.
type embedding struct {
	tokens   *Tensor // vocabulary × width
	features *Tensor // features × width
}

// lookups say which vectors make up each row.
type lookups struct{ tokens, features []kernels.Pick }

func (l *lookups) reset() { l.tokens, l.features = l.tokens[:0], l.features[:0] }

// add gives each of some positions of s the next row.
func (l *lookups) add(s *Sequence, positions span) {
	for i := positions.from; i < positions.to; i++ {
		row := int32(len(l.tokens))
		l.tokens = append(l.tokens, kernels.Pick{To: row, From: s.tokens[i], Weight: 1})
		for _, f := range s.Features(i) {
			l.features = append(l.features, kernels.Pick{To: row, From: f.Index, Weight: f.Value})
		}
	}
}

// forward writes x, positions × width.
func (e embedding) forward(x kernels.Matrix, l *lookups, weights []float32) {
	tokens := e.tokens.matrix(weights)
	for i, token := range l.tokens {
		copy(x.Row(i), tokens.Row(int(token.From)))
	}
	kernels.AddRows(x, e.features.matrix(weights), l.features)
}

// backward uses the lookups up.
func (e embedding) backward(dx kernels.Matrix, l *lookups, gradient []float32) {
	kernels.AddRows(e.tokens.matrix(gradient), dx, reverse(l.tokens))
	kernels.AddRows(e.features.matrix(gradient), dx, reverse(l.features))
}

// reverse turns each pick round, in place.
func reverse(picks []kernels.Pick) []kernels.Pick {
	for i, pick := range picks {
		picks[i] = pick.Reversed()
	}
	return picks
}
