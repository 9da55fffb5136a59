package window

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/kernels"
)

type conversation struct {
	lines  []line
	query  line
	rarity []float32 // by a term's id
	length int       // in terms
}

type line struct {
	lexis.Line
	words   []lexis.Word // of the body
	figures bool
	terms   []term // by id
	length  int
	vector  []float32 // nil without an encoder
}

// A term is a stem, with its count in a line and its element of the line's TF-IDF vector.
type term struct {
	id            int
	count, weight float32
}

func read(ctx context.Context, texts []string, options Options) (*conversation, error) {
	c, ids := &conversation{}, map[string]int{}
	var (
		all     []line
		bodies  []string
		holding []int
	)
	for _, text := range append(slices.Clip(texts), cmp.Or(options.Query, texts[len(texts)-1])) {
		l := line{Line: lexis.Split(text)}
		l.words = lexis.Words(l.Body)
		var found []int
		for _, word := range l.words {
			stem := word.Key
			if l.figures = l.figures || word.Figure; !word.Figure {
				stem, _ = lexis.Stem(stem)
			}
			if _, known := ids[stem]; !known {
				ids[stem], holding = len(ids), append(holding, 0)
			}
			found = append(found, ids[stem])
		}
		slices.Sort(found)
		for i, id := range found {
			if i == 0 || id != found[i-1] {
				l.terms = append(l.terms, term{id: id})
				holding[id]++
			}
			l.terms[len(l.terms)-1].count++
		}
		l.length, c.length = len(found), c.length+len(found)
		all, bodies = append(all, l), append(bodies, cmp.Or(l.Body, text))
	}
	for _, lines := range holding {
		c.rarity = append(c.rarity, document.Rarity(lines, len(all)))
	}
	var vectors kernels.Matrix
	if options.Encoder != nil {
		var err error
		if vectors, err = options.Encoder.Embed(ctx, bodies); err != nil {
			return nil, err
		}
	}
	for at := range all {
		if all[at].weigh(c.rarity); options.Encoder != nil {
			all[at].vector = vectors.Row(at)
		}
	}
	c.lines, c.query = all[:len(texts)], all[len(texts)]
	return c, nil
}

func (l line) weigh(rarity []float32) {
	square := float32(0)
	for _, t := range l.terms {
		weight := t.count * rarity[t.id]
		square += float32(weight * weight)
	}
	for i, t := range l.terms {
		l.terms[i].weight = t.count * rarity[t.id] / float32(math.Sqrt(float64(square)))
	}
}

func (l line) find(id int) term {
	if at, found := slices.BinarySearchFunc(l.terms, id, func(t term, id int) int { return t.id - id }); found {
		return l.terms[at]
	}
	return term{}
}

func (l line) count(id int) float32 { return l.find(id).count }

func cosine(a, b line) (sum float32) {
	if a.vector != nil {
		return kernels.Dot(a.vector, b.vector)
	}
	for _, t := range a.terms {
		sum += float32(t.weight * b.find(t.id).weight)
	}
	return sum
}
