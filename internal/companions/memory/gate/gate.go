package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// A Line is a stored line that bears on the question.
type Line struct {
	Text, File string
	// Before is the line above it in its source.
	Before string
	// Shown is set if the player saw it. Only such a line is a source, but any may supersede one.
	Shown bool
}

// A Verdict is an answer, or the reason for none. It knows lines by their indices.
type Verdict struct {
	Answer, Reason string
	Sources        []int
	Parts          []string
	// Superseded has the lines of the reply's fact that came before its Latest.
	Superseded []int
	Latest     int
}

// The reasons. None quotes the reply, which would let it out.
const (
	declined   = "the player found no answer"
	notHeld    = "no line that the player was shown holds its answer"
	elsewhere  = "the line that holds the player's answer is about something else"
	superseded = "a later line supersedes the player's answer"
)

// maxReply bounds the words of a reply, which should be a value or a sentence.
const maxReply = 400

// A hearing is one question and its lines.
type hearing struct {
	question []lexis.Word
	lines    []line
	common   func(lexis.Word) bool
}

// Check judges a reply. The lines are in order of time, and common says whether the store is full of a word.
func Check(question, reply string, lines []Line, common func(lexis.Word) bool) Verdict {
	known := map[string]bool{}
	h := &hearing{question: lexis.Words(question), common: func(word lexis.Word) bool {
		if _, ok := known[word.Key]; !ok {
			known[word.Key] = common(word)
		}
		return known[word.Key]
	}}
	for _, l := range lines {
		h.lines = append(h.lines, h.read(l))
	}
	words := lexis.Words(reply)
	switch {
	case len(words) == 0 || words[0].Key == "none" && (len(words) == 1 || words[1].Pause || strings.Contains(reply, "NONE")):
		return Verdict{Reason: declined}
	case len(words) > maxReply:
		return Verdict{Reason: "the reply is too long to check"}
	}
	if sum, ok := h.calculation(reply, words); ok {
		return h.calculate(reply, sum)
	}
	quotes := h.locate(words)
	if quotes == nil {
		return Verdict{Reason: notHeld}
	}
	verdict := h.vouch(quotes)
	if verdict.Reason == "" {
		var texts []string
		for _, q := range quotes {
			texts = append(texts, h.lines[q.line].spell(q.from, q.to))
		}
		verdict.Answer = strings.Join(texts, "; ")
	}
	return verdict
}

// A quote is the words of a line from one up to another.
type quote struct {
	line, from, to int
	// value has the positions of those that answer the question.
	value []int
}

// vouch gives the quotes' lines as sources, if each is about the question and still stands.
func (h *hearing) vouch(quotes []quote) (v Verdict) {
	for _, q := range quotes {
		v.Sources = append(v.Sources, q.line)
	}
	for _, q := range quotes {
		if h.astray(q) || len(quotes) == 1 && h.outmatched(q.line) {
			return Verdict{Reason: elsewhere}
		}
		if later := h.successors(q, v.Sources); later != nil {
			last := len(later) - 1
			return Verdict{Reason: superseded, Superseded: append([]int{q.line}, later[:last]...), Latest: later[last]}
		}
	}
	return v
}

// pick returns the shown line with the highest merit above 0, or -1. Of equals it takes the one that has most of the question, and then the latest.
func (h *hearing) pick(merit func(line int) int) int {
	best, top := -1, 0
	for at, l := range h.lines {
		if !l.Shown {
			continue
		}
		if m := merit(at); m > 0 && (best < 0 || cmp.Or(m-top, len(l.topic)-len(h.lines[best].topic)) >= 0) {
			best, top = at, m
		}
	}
	return best
}

func has(words []lexis.Word, word lexis.Word) bool { return slices.ContainsFunc(words, word.Akin) }
