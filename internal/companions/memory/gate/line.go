package gate

import (
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// Length stands in for a list of function words. Both are in bytes.
const (
	shortWord = 3 // a word below this is never a value on its own
	keyWord   = 4 // a word from this up may say what a question is about
)

type line struct {
	Line
	words   []lexis.Word
	figures []lexis.Word
	// keys has each word's, and stems those of the words that may have other forms.
	keys, stems map[string]bool
	// The stamp's words end at speaker, and the speaker's at body.
	speaker, body int
	// topic has the positions of the question's key words that the line is about.
	topic []int
}

func (h *hearing) read(source Line) line {
	l, parts := line{Line: source, words: lexis.Words(source.Text)}, lexis.Split(source.Text)
	l.keys, l.stems = map[string]bool{}, map[string]bool{}
	for _, word := range l.words {
		stem, _ := lexis.Stem(word.Key)
		if l.keys[word.Key] = true; word.Figure {
			l.figures = append(l.figures, word)
		} else if !word.Name {
			l.stems[stem] = true
		}
	}
	l.speaker = len(lexis.Words(parts.Stamp))
	l.body = min(l.speaker+len(lexis.Words(parts.Speaker)), len(l.words))
	about := slices.Concat(l.words, lexis.Words(strings.NewReplacer("_", " ", "-", " ", ".", " ", "/", " ").Replace(source.File)))
	if before := strings.TrimSpace(source.Before); strings.HasSuffix(before, "?") || strings.HasSuffix(before, ":") {
		about = append(about, lexis.Words(lexis.Split(before).Body)...)
	}
	for at, word := range h.question {
		// A capital at the start of the question is taken for a name's if the line has it too.
		named := word.Exact() || word.Capital && slices.ContainsFunc(l.words, func(w lexis.Word) bool { return w.Capital && w.Is(word) })
		if has(about, word) && (named || len(word.Key) >= keyWord && !h.common(word)) {
			l.topic = append(l.topic, at)
		}
	}
	return l
}

// has reports whether a word is akin to one of the line's.
func (l line) has(word lexis.Word) bool {
	stem, _ := lexis.Stem(word.Key)
	return l.keys[word.Key] || !word.Exact() && l.stems[stem] || word.Figure && has(l.figures, word)
}

func (l line) spell(from, to int) string { return l.Text[l.words[from].From:l.words[to-1].To] }

// follows reports whether the words at an offset from two places are akin, with no punctuation on the way.
func follows(a []lexis.Word, i int, b []lexis.Word, j, offset int) bool {
	joined := func(words []lexis.Word, at int) bool {
		to := at + offset
		return to >= 0 && to < len(words) && !slices.ContainsFunc(words[min(at, to)+1:max(at, to)+1], func(w lexis.Word) bool { return w.Pause })
	}
	return joined(a, i) && joined(b, j) && a[i+offset].Akin(b[j+offset])
}

// anchors counts the words, up to two on each side, that two places have alike around them.
func anchors(a []lexis.Word, i int, b []lexis.Word, j int) (count int) {
	for _, side := range []int{-1, 1} {
		for offset := side; offset*side <= 2 && follows(a, i, b, j, offset); offset += side {
			count++
		}
	}
	return count
}

// sameForm reports whether another line has at least half of this one's plain words.
func (l line) sameForm(other line) bool {
	plain, shared := 0, 0
	for _, word := range l.words[l.body:] {
		if !word.Exact() {
			if plain++; other.has(word) {
				shared++
			}
		}
	}
	return 2*shared >= plain
}
