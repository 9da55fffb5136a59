package gate

import (
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// successors returns, in order, the later lines that give a quote's fact another value. The answer's own sources are none.
func (h *hearing) successors(q quote, sources []int) (later []int) {
	for at := q.line + 1; at < len(h.lines); at++ {
		if !slices.Contains(sources, at) && h.supersedes(at, q) {
			later = append(later, at)
		}
	}
	return later
}

// supersedes reports whether a line has the same subject as a quote's, and a value of the same kind in the quote's place.
func (h *hearing) supersedes(at int, q quote) bool {
	old, l := h.lines[q.line], h.lines[at]
	// Two lines are not about one thing just because one person says both. A label such as "Budget: 500" is no person.
	labelled := len(old.words)-old.body <= len(q.value)+1
	subject := slices.ContainsFunc(old.topic, func(i int) bool { return labelled || !h.speaks(h.question[i]) })
	if !subject || !l.covers(old) || h.swapsSubject(old, l) {
		return false
	}
	sameForm := old.sameForm(l)
	for _, i := range h.core(q) {
		was := old.words[i]
		if l.holds(was) {
			continue
		}
		for j := l.body; j < len(l.words); j++ {
			now := l.words[j]
			if now.Figure != was.Figure || now.Capital != was.Capital && !was.Figure || old.keys[now.Key] || has(h.question, now) || h.telling(was) && !h.telling(now) {
				continue
			}
			// Any two of these will do.
			signs := anchors(old.words, i, l.words, j)
			for _, sign := range []bool{sameForm, was.Figure || was.Name && now.Name && sameForm} {
				if sign {
					signs++
				}
			}
			if signs >= 2 && (sameForm || was.Exact()) && !h.astray(quote{line: at, value: []int{j}}) {
				return true
			}
		}
	}
	return false
}

// core returns the words of a value that matter most: its figures and names, or else its rare words, or else all.
func (h *hearing) core(q quote) []int {
	l := h.lines[q.line]
	for _, matters := range []func(lexis.Word) bool{lexis.Word.Exact, h.telling, func(w lexis.Word) bool { return len(w.Key) >= shortWord }} {
		if core := slices.DeleteFunc(slices.Clone(q.value), func(i int) bool { return i < l.body || !matters(l.words[i]) }); len(core) > 0 {
			return core
		}
	}
	return nil
}

// swapsSubject reports whether a word of the question that is too short to be a key one has another in its place, as "cat" has "dog".
func (h *hearing) swapsSubject(old, l line) bool {
	for i, was := range old.words {
		if has(h.question, was) && !l.has(was) {
			for j := range l.words {
				if follows(old.words, i, l.words, j, -1) && follows(old.words, i, l.words, j, 1) {
					return true
				}
			}
		}
	}
	return false
}
