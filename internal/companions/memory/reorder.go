package memory

import (
	"context"
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/kernels"
)

// The weights of reordering.
const (
	candidates       = 60
	unrelated        = 0.3 // the cosine up to which two words have nothing in common
	reorderingWeight = 2
)

// reorder adds late interaction: each word of the query takes its best match among a line's words, or its neighbours'.
func (s *search) reorder(ctx context.Context, ranked []scored) ([]scored, error) {
	words, ids := slices.Clone(s.words), map[string]int{}
	for id, word := range words {
		ids[word] = id
	}
	wordsOf := map[int][]int{} // by row
	for _, r := range ranked {
		for _, n := range neighbours {
			row := r.row + n.offset
			if !s.beside(r.row, n.offset) || wordsOf[row] != nil {
				continue
			}
			for _, word := range lexis.Terms(s.rows[row].text) {
				if _, known := ids[word]; !known {
					ids[word], words = len(words), append(words, word)
				}
				wordsOf[row] = append(wordsOf[row], ids[word])
			}
		}
	}
	vectors, err := s.encoder.Embed(ctx, words)
	if err != nil {
		return nil, err
	}

	matches, likeness := make([]float32, len(ranked)), make([]float32, len(words))
	for asked, rarity := range s.rarities {
		for id := range likeness {
			likeness[id] = (kernels.Dot(vectors.Row(asked), vectors.Row(id)) - unrelated) / (1 - unrelated)
		}
		likeness[asked] = 1 // even if the model does not know the word
		for i, r := range ranked {
			best := float32(0)
			for _, n := range neighbours {
				if s.beside(r.row, n.offset) {
					for _, id := range wordsOf[r.row+n.offset] {
						best = max(best, n.share*likeness[id])
					}
				}
			}
			matches[i] += float32(rarity * best)
		}
	}
	scaleToOne(matches)
	for i, r := range ranked {
		s.scores[r.row] += float32(reorderingWeight * matches[i])
		ranked[i] = s.scored(r.row)
	}
	slices.SortFunc(ranked, s.better)
	return ranked, nil
}
