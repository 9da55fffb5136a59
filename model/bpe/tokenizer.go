package bpe

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const byteTokens = 256

// MaxSize is the most tokens that a tokenizer may have.
const MaxSize = 1 << 20

// pair is two adjacent tokens.
type pair = [2]int32

// Tokenizer turns text into tokens and back. It never changes, and is safe for concurrent use.
type Tokenizer struct {
	specials []string
	merges   []pair
	texts    []string       // by token
	merged   map[pair]int32 // the token that each merge makes; the lowest applies first
}

// New returns the tokenizer whose Specials and Merges these are.
func New(specials []string, merges [][2]int32) (*Tokenizer, error) {
	size := byteTokens + len(specials) + len(merges)
	if size > MaxSize {
		return nil, fmt.Errorf("a vocabulary of %d tokens is over the limit of %d", size, MaxSize)
	}
	t := &Tokenizer{
		specials: slices.Clone(specials),
		merges:   slices.Clone(merges),
		texts:    make([]string, 0, size),
		merged:   make(map[pair]int32, len(merges)),
	}
	for b := range byteTokens {
		t.texts = append(t.texts, string([]byte{byte(b)}))
	}
	named := make(map[string]bool, len(specials))
	for _, name := range specials {
		if name == "" || named[name] {
			return nil, fmt.Errorf("special token %q needs a name of its own", name)
		}
		named[name] = true
		t.texts = append(t.texts, name)
	}
	for i, merge := range merges {
		if err := t.add(merge); err != nil {
			return nil, fmt.Errorf("tokenizer merge %d: %w", i, err)
		}
	}
	return t, nil
}

func (t *Tokenizer) add(merge pair) error {
	for _, token := range merge {
		switch {
		case token < 0 || int(token) >= len(t.texts):
			return fmt.Errorf("token %d does not exist yet", token)
		case token >= byteTokens && int(token) < byteTokens+len(t.specials):
			return fmt.Errorf("token %d is special", token)
		}
	}
	if earlier, repeated := t.merged[merge]; repeated {
		return fmt.Errorf("repeats token %d", earlier)
	}
	text := t.texts[merge[0]] + t.texts[merge[1]]
	if len(text) > maxWordSize {
		return fmt.Errorf("a token of %d bytes is over the limit of %d", len(text), maxWordSize)
	}
	t.merged[merge] = int32(len(t.texts))
	t.texts = append(t.texts, text)
	return nil
}

// Specials returns the names of the special tokens, in order.
func (t *Tokenizer) Specials() []string { return slices.Clone(t.specials) }

// Merges returns the two halves of each merged token, in order.
func (t *Tokenizer) Merges() [][2]int32 { return slices.Clone(t.merges) }

// Size returns the number of tokens.
func (t *Tokenizer) Size() int { return len(t.texts) }

// Encode returns the tokens of text, which may be any bytes.
func (t *Tokenizer) Encode(text string) []int32 {
	tokens := make([]int32, 0, len(text)/2)
	var buffer [maxWordSize]int32
	for word := range words(text) {
		tokens = append(tokens, t.mergeAll(appendBytes(buffer[:0], word))...)
	}
	return tokens
}

// mergeAll applies the merges to one word in place, in the order they were learned.
func (t *Tokenizer) mergeAll(word []int32) []int32 {
	for {
		earliest, token := pair{}, int32(math.MaxInt32)
		for i := 1; i < len(word); i++ {
			adjacent := pair{word[i-1], word[i]}
			if made, ok := t.merged[adjacent]; ok && made < token {
				earliest, token = adjacent, made
			}
		}
		if token == math.MaxInt32 {
			return word
		}
		word = replace(word, earliest, token)
	}
}

// Text returns a token's bytes, which may be part of a character, or a special
// token's name. It is empty for a token outside the vocabulary.
func (t *Tokenizer) Text(token int32) string {
	if token < 0 || int(token) >= len(t.texts) {
		return ""
	}
	return t.texts[token]
}

// Decode joins the Text of each token.
func (t *Tokenizer) Decode(tokens []int32) string {
	var text strings.Builder
	for _, token := range tokens {
		text.WriteString(t.Text(token))
	}
	return text.String()
}

func appendBytes(tokens []int32, text string) []int32 {
	for i := range len(text) {
		tokens = append(tokens, int32(text[i]))
	}
	return tokens
}

// replace puts token in the place of each occurrence of merge, from the left, in place.
func replace(word []int32, merge pair, token int32) []int32 {
	merged := word[:0]
	for i := 0; i < len(word); i++ {
		if i+1 < len(word) && merge == (pair{word[i], word[i+1]}) {
			merged = append(merged, token)
			i++
		} else {
			merged = append(merged, word[i])
		}
	}
	return merged
}
