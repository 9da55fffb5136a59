package gate

import (
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// astray reports whether a quote's line has someone or something else where the question has a name or figure.
func (h *hearing) astray(q quote) bool {
	l := h.lines[q.line]
	for i, asked := range h.question {
		if !asked.Capital && !asked.Figure {
			continue
		}
		if l.speaker < l.body && h.speaks(asked) && !l.mentions(asked) && !slices.ContainsFunc(l.words[l.speaker:l.body], func(w lexis.Word) bool { return has(h.question, w) }) {
			return true
		}
		if !asked.Exact() || slices.Contains(l.topic, i) {
			continue
		}
		for j, stored := range l.words {
			if stored.Figure == asked.Figure && (stored.Exact() || stored.Capital && len(stored.Key) > shortWord) &&
				!slices.Contains(q.value, j) && !has(h.question, stored) && anchors(h.question, i, l.words, j) > 0 {
				return true
			}
		}
	}
	return false
}

// speaks reports whether a word is the speaker of some line.
func (h *hearing) speaks(word lexis.Word) bool {
	return slices.ContainsFunc(h.lines, func(l line) bool { return l.body == l.speaker+1 && l.words[l.speaker].Is(word) })
}

// mentions reports whether a line has a name, other than set off by punctuation to address its bearer.
func (l line) mentions(name lexis.Word) bool {
	for at, word := range l.words {
		if word.Is(name) && at+1 < len(l.words) && !l.words[at+1].Pause || word.Is(name) && !word.Pause && at > l.body+1 {
			return true
		}
	}
	return false
}

// outmatched reports whether another shown line has all of the question that this one has, and more:
// anything more if this one has nothing, and otherwise a name or figure in a line of the same form.
func (h *hearing) outmatched(at int) bool {
	l := h.lines[at]
	return slices.ContainsFunc(h.lines, func(other line) bool {
		named := func(i int) bool {
			return !slices.Contains(l.topic, i) && (h.question[i].Capital || h.question[i].Figure)
		}
		return other.Shown && len(other.topic) > len(l.topic) && other.covers(l) &&
			(l.topic == nil || slices.ContainsFunc(other.topic, named) && l.sameForm(other) && other.sameForm(l))
	})
}

// covers reports whether a line has all the question's key words that another has.
func (l line) covers(other line) bool {
	return !slices.ContainsFunc(other.topic, func(i int) bool { return !slices.Contains(l.topic, i) })
}
