package embedding

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// longestWord is the most characters of a word that WordPiece reads, and the most bytes of a Unigram token.
const longestWord = 100

// A tokenizer cuts text as Hugging Face's does, and leaves out what is unknown, as Model2Vec does.
type tokenizer struct {
	vocabulary
	ids     map[string]int
	changes []func(string) string
}

func newTokenizer(v vocabulary) (*tokenizer, error) {
	t := &tokenizer{vocabulary: v, ids: make(map[string]int, len(v.Tokens))}
	for id, token := range v.Tokens {
		if id != v.Unknown && (v.Scores == nil || id < len(v.Scores)) {
			t.ids[token] = id
		}
	}
	for _, s := range v.Steps {
		change, err := s.compile()
		if err != nil {
			return nil, err
		}
		t.changes = append(t.changes, change)
	}
	return t, nil
}

// encode takes a text with no space in it.
func (t *tokenizer) encode(field string) (tokens []int) {
	for _, change := range t.changes {
		field = change(field)
	}
	for word := range strings.FieldsSeq(field) {
		if t.Scores != nil {
			tokens = append(tokens, t.unigram(word)...)
		} else if utf8.RuneCountInString(word) <= longestWord {
			tokens = append(tokens, t.wordPiece(word)...)
		}
	}
	return tokens
}

// wordPiece takes the longest token each time. A word that cannot be finished is unknown as a whole.
func (t *tokenizer) wordPiece(word string) (tokens []int) {
	for prefix := ""; word != ""; prefix = t.Prefix {
		candidate, id, found := prefix+word, 0, false
		for ; len(candidate) > len(prefix); candidate = candidate[:len(candidate)-1] {
			if id, found = t.ids[candidate]; found {
				break
			}
		}
		if !found {
			return nil
		}
		tokens, word = append(tokens, id), word[len(candidate)-len(prefix):]
	}
	return tokens
}

// unigram finds the likeliest tokens by Viterbi's algorithm.
func (t *tokenizer) unigram(word string) (tokens []int) {
	const unknownScore = -1000 // below any token's
	type path struct {
		score       float64
		from, token int
	}
	best := slices.Repeat([]path{{score: math.Inf(-1)}}, len(word)+1) // by the byte at which it ends
	best[0].score = 0
	for from := range word {
		offer := func(to, token int, score float64) {
			if score += best[from].score; score > best[to].score {
				best[to] = path{score, from, token}
			}
		}
		_, size := utf8.DecodeRuneInString(word[from:])
		offer(from+size, -1, unknownScore)
		for to := from + size; to <= min(len(word), from+longestWord); to++ {
			if id, ok := t.ids[word[from:to]]; ok {
				offer(to, id, float64(t.Scores[id]))
			}
		}
	}
	for at := len(word); at > 0; at = best[at].from {
		if best[at].token >= 0 {
			tokens = append(tokens, best[at].token)
		}
	}
	slices.Reverse(tokens)
	return tokens
}
