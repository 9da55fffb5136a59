package window

import (
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// lookAhead bounds the later lines with which one is compared, among those of its speaker and values.
const lookAhead = 256

// merge returns, latest first, the lines that no later one repeats.
func (c *conversation) merge(threshold float32) (distinct []int) {
	const rounding = 1e-5
	alike := map[string][]int{}
	for at, l := range slices.Backward(c.lines) {
		values := l.values()
		later := alike[values]
		if !slices.ContainsFunc(later[max(0, len(later)-lookAhead):], func(other int) bool {
			return cosine(l, c.lines[other]) >= threshold-rounding && !replaces(c.lines[other].words, l.words)
		}) {
			distinct, alike[values] = append(distinct, at), append(later, at)
		}
	}
	return distinct
}

// values is what two lines must share to the letter: their speaker, and their figures and names in order.
func (l line) values() string {
	values := []string{l.Speaker}
	for _, word := range l.words {
		if word.Exact() {
			values = append(values, word.Key)
		}
	}
	return strings.Join(values, "\n")
}

// replaces reports whether a word that only the earlier line has is missing from between words that
// both have, or has another in its place. So a number in words, a colour or a "not" is not merged away.
func replaces(later, earlier []lexis.Word) bool {
	key := func(words []lexis.Word, at int) string {
		if at < 0 || at >= len(words) {
			return ""
		}
		return words[at].Key
	}
	for i, old := range earlier {
		if slices.ContainsFunc(later, old.Is) {
			continue
		}
		for j, fresh := range later {
			follows, leads := key(earlier, i-1) == key(later, j-1), key(earlier, i+1) == key(later, j+1)
			if i > 0 && follows && (leads || key(earlier, i+1) == fresh.Key) || (i > 0 && follows || leads) && !slices.ContainsFunc(earlier, fresh.Is) {
				return true
			}
		}
	}
	return false
}
