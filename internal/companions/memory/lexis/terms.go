package lexis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/frugal/frugal/internal/companions/task/document"
)

// stemLetters is how much of a word stands for all its forms. Cutting words short
// serves as a stemmer for any language that inflects at the end.
const stemLetters = 4

// Terms returns a text's words and runs of digits, in lower case and without accents.
func Terms(text string) (terms []string) {
	for _, piece := range document.Cut(text).Pieces {
		if isTerm(piece) {
			terms = append(terms, bare(piece.Text))
		}
	}
	return terms
}

// isTerm includes the letters of scripts with no spaces, each of which is a piece.
func isTerm(p document.Piece) bool {
	return p.Class != document.Mark || strings.ContainsFunc(p.Text, unicode.IsLetter)
}

// bare drops the accents that people often leave out, and keeps the vowel signs of other scripts.
func bare(word string) string {
	if len(word) == utf8.RuneCountInString(word) {
		return word
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

// Stem returns the start that a term shares with its other forms. Digits and short words have none.
func Stem(term string) (stem string, ok bool) {
	letters := 0
	for at, r := range term {
		if letters++; unicode.IsDigit(r) {
			break
		} else if letters == stemLetters {
			return term[:at+utf8.RuneLen(r)], true
		}
	}
	return term, false
}

// Tokens estimates what a language model counts in a line: one for each mark, for each
// three digits and for each six bytes of a word, and one for the line's end.
func Tokens(text string) int {
	tokens := 1
	for _, piece := range document.Cut(text).Pieces {
		size := 6
		if piece.Class == document.Digits {
			size = 3
		}
		tokens += (len(piece.Text) + size - 1) / size
	}
	return tokens
}
