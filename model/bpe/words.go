package bpe

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

const (
	maxWordSize = 64 // bytes; it bounds a token and keeps encoding linear in the text
	maxDigits   = 3
)

// words cuts text into the pieces that no merge crosses.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			size := wordSize(rest)
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func wordSize(text string) int {
	size := 0
	if leadsWord(text) {
		size++
	}
	first, width := utf8.DecodeRuneInString(text[size:])
	size += width
	for count := 1; size < len(text); count++ {
		next, width := utf8.DecodeRuneInString(text[size:])
		if size+width > maxWordSize || leadsWord(text[size:]) || !continues(first, next, count) {
			break
		}
		size += width
	}
	return size
}

// leadsWord reports whether text starts with a space that belongs to what follows.
func leadsWord(text string) bool {
	if len(text) < 2 || text[0] != ' ' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[1:])
	return !unicode.IsSpace(next)
}

// continues reports whether next extends a run of count characters begun by first.
func continues(first, next rune, count int) bool {
	switch {
	case unicode.IsLetter(first):
		return unicode.IsLetter(next) || unicode.IsMark(next)
	case unicode.IsDigit(first):
		return unicode.IsDigit(next) && count < maxDigits
	}
	return next == first
}
