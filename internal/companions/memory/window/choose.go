package window

import (
	"cmp"
	"context"
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/embedding"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/internal/companions/task/document"
)

// MergeAt is the default threshold.
const MergeAt = document.MergeAt

// The weights of a line's rank, beside a match with the query of at most 1.
const (
	recencyWeight = 0.2
	figureWeight  = 0.2 // a figure cannot be guessed from what is left
	driftPenalty  = 0.5 // the share of its rank that a line off the topic keeps
	// A topic is that of so many lines, and two are the same above this cosine.
	topicLines = 4
	sameTopic  = 0.15
)

// Options are the choices of one [Choose].
type Options struct {
	// Tokens is the budget, as [lexis.Tokens] counts.
	Tokens int
	// Query is what the context is for. With none, it is for a reply to the last line, which then comes first.
	Query string
	// MergeAt is the cosine from which two lines may count as one.
	MergeAt float32
	// Encoder gives the cosines. With none, they are those of the lines' words.
	Encoder embedding.Encoder
}

// Counts say what became of a conversation.
type Counts struct {
	Tokens int `json:"tokens"`
	// Merged lines repeat a later one, and LeftOut ones did not fit.
	Merged  int `json:"merged"`
	LeftOut int `json:"left_out"`
}

// Choose returns, in order, the indices of the lines to keep. A conversation that fits is kept whole.
func Choose(ctx context.Context, texts []string, options Options) (kept []int, counts Counts, err error) {
	costs, total := make([]int, len(texts)), 0
	for at, text := range texts {
		costs[at] = lexis.Tokens(text)
		kept, total = append(kept, at), total+costs[at]
	}
	if total <= max(options.Tokens, 0) {
		return kept, Counts{Tokens: total}, nil
	}
	kept = nil
	c, err := read(ctx, texts, options)
	if err != nil {
		return nil, counts, err
	}
	distinct, ranks := c.merge(options.MergeAt), c.ranks()
	if options.Query == "" {
		ranks[len(texts)-1] = slices.Max(ranks) + 1
	}
	slices.SortStableFunc(distinct, func(a, b int) int { return cmp.Compare(ranks[b], ranks[a]) })
	for _, at := range distinct {
		if counts.Tokens+costs[at] <= options.Tokens {
			kept, counts.Tokens = append(kept, at), counts.Tokens+costs[at]
		}
	}
	slices.Sort(kept)
	counts.Merged, counts.LeftOut = len(texts)-len(distinct), len(distinct)-len(kept)
	return kept, counts, nil
}

// ranks weighs each line by BM25 and likeness to the query, by its age, and by whether it is on the present topic.
func (c *conversation) ranks() []float32 {
	count := len(c.lines)
	ranks, top := make([]float32, count), float32(1)
	for at, line := range c.lines {
		for _, term := range c.query.terms {
			ranks[at] += document.BM25(c.rarity[term.id], line.count(term.id), document.Damping(line.length, count, max(c.length, 1)))
		}
		top = max(top, ranks[at])
	}
	for at, line := range c.lines {
		ranks[at] = (ranks[at]/top+max(0, cosine(line, c.query)))/2 + recencyWeight*float32(at+1)/float32(count)
		if line.figures {
			ranks[at] += figureWeight
		}
		if c.drifted(at) {
			ranks[at] *= driftPenalty
		}
	}
	return ranks
}

// drifted reports whether a line is like neither the query nor any of the latest lines.
func (c *conversation) drifted(at int) bool {
	near := func(other line) bool { return cosine(c.lines[at], other) > sameTopic }
	return !near(c.query) && !slices.ContainsFunc(c.lines[max(0, len(c.lines)-topicLines):], near)
}
