package bpe

import (
	"container/heap"
	"fmt"
	"slices"
)

// Train learns a tokenizer of at most size tokens by merging the most frequent
// adjacent pair again and again, and stops early when no pair occurs twice.
// Among equally frequent pairs it takes the one with the lowest tokens, so the
// order of the texts does not matter.
func Train(texts []string, specials []string, size int) (*Tokenizer, error) {
	first := byteTokens + len(specials)
	if size < first || size > MaxSize {
		return nil, fmt.Errorf("a vocabulary must have %d tokens (the bytes and %d special ones) to %d, not %d",
			first, len(specials), MaxSize, size)
	}
	corpus := newCorpus(texts)
	var merges []pair
	for token := first; token < size; token++ {
		best := corpus.mostFrequent()
		if best.count < 2 {
			break
		}
		corpus.merge(best.pair, int32(token))
		merges = append(merges, best.pair)
	}
	return New(specials, merges)
}

// corpus keeps the count of every pair current, so that a merge costs only the
// words that it changes.
type corpus struct {
	pairs map[pair]*tally
	fresh []*tally // first seen since the last merge, and not queued yet
	queue queue
}

// word is a distinct word and the number of times that it occurs.
type word struct {
	tokens []int32
	count  int
}

type tally struct {
	pair   pair
	count  int
	queued int     // the count by which the queue ranks it
	words  []*word // all that hold the pair, and some that no longer do
}

func newCorpus(texts []string) *corpus {
	counts := map[string]int{}
	for _, text := range texts {
		for word := range words(text) {
			counts[word]++
		}
	}
	c := &corpus{pairs: map[pair]*tally{}}
	for text, count := range counts {
		c.count(&word{appendBytes(nil, text), count}, count, func(pair) bool { return true })
	}
	return c
}

// count adds change to each pair of a word, and lists the word under the pairs
// that are new to it.
func (c *corpus) count(w *word, change int, isNew func(pair) bool) {
	for i := 1; i < len(w.tokens); i++ {
		adjacent := pair{w.tokens[i-1], w.tokens[i]}
		t := c.pairs[adjacent]
		if t == nil {
			t = &tally{pair: adjacent}
			c.pairs[adjacent] = t
			c.fresh = append(c.fresh, t)
		}
		t.count += change
		if isNew(adjacent) && (len(t.words) == 0 || t.words[len(t.words)-1] != w) {
			t.words = append(t.words, w)
		}
	}
}

func (c *corpus) merge(merge pair, token int32) {
	holdsToken := func(p pair) bool { return p[0] == token || p[1] == token }
	for _, w := range c.pairs[merge].words {
		c.count(w, -w.count, holdsToken)
		w.tokens = replace(w.tokens, merge, token)
		c.count(w, w.count, holdsToken)
	}
	delete(c.pairs, merge)
}

// mostFrequent takes the best pair off the queue. A pair's count only falls
// once it is queued, so its rank needs correcting only when it reaches the top.
func (c *corpus) mostFrequent() tally {
	for _, t := range c.fresh {
		t.queued = t.count
		heap.Push(&c.queue, t)
	}
	c.fresh = c.fresh[:0]
	for len(c.queue) > 0 {
		top := c.queue[0]
		if top.queued == top.count {
			heap.Pop(&c.queue)
			return *top
		}
		top.queued = top.count
		heap.Fix(&c.queue, 0)
	}
	return tally{}
}

// queue is a heap with the most frequent pair on top.
type queue []*tally

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(t any)   { *q = append(*q, t.(*tally)) }

func (q queue) Less(i, j int) bool {
	if q[i].queued != q[j].queued {
		return q[i].queued > q[j].queued
	}
	return slices.Compare(q[i].pair[:], q[j].pair[:]) < 0
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
