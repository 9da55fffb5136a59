package embedding

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var wordOrMarks = regexp.MustCompile(`[\pL\pM\p{Nd}\p{Pc}]+|[^\pL\pM\p{Nd}\p{Pc}\s]+`)

// compile returns a step as a change of text, in which a space stands wherever the step would split.
func (s step) compile() (func(string) string, error) {
	switch s.Type {
	case "BertNormalizer":
		return s.bert, nil
	case "Lowercase":
		return strings.ToLower, nil
	case "StripAccents":
		return func(text string) string { return without(text, unicode.M) }, nil
	case "NFC":
		return norm.NFC.String, nil
	case "NFD":
		return norm.NFD.String, nil
	case "NFKC", "Precompiled": // SentencePiece's table is NFKC but for a few control characters
		return norm.NFKC.String, nil
	case "NFKD":
		return norm.NFKD.String, nil
	case "Strip", "WhitespaceSplit":
		return strings.TrimSpace, nil
	case "Replace":
		pattern, err := regexp.Compile(cmp.Or(s.Pattern["Regex"], regexp.QuoteMeta(s.Pattern["String"])))
		return func(text string) string { return pattern.ReplaceAllLiteralString(text, s.Content) }, err
	case "BertPreTokenizer", "Punctuation":
		return func(text string) string { return isolate(text, isPunctuation) }, nil
	case "Whitespace":
		return func(text string) string { return wordOrMarks.ReplaceAllString(text, "$0 ") }, nil
	case "Metaspace":
		return func(text string) string { return s.Replacement + strings.Join(strings.Fields(text), " "+s.Replacement) }, nil
	}
	return nil, fmt.Errorf("the tokenizer has a step %q, which Frugal does not read: choose another model", s.Type)
}

func (s step) bert(text string) string {
	text = without(text, unicode.Cc, unicode.Cf)
	if s.Chinese {
		text = isolate(text, func(r rune) bool { return r >= '\u3400' && unicode.Is(unicode.Han, r) })
	}
	if *cmp.Or(s.StripAccents, &s.Lowercase) {
		text = without(norm.NFD.String(text), unicode.Mn)
	}
	if s.Lowercase {
		text = strings.ToLower(text)
	}
	return text
}

// isPunctuation counts ASCII's symbols too, as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r <= unicode.MaxASCII && unicode.IsSymbol(r)
}

func without(text string, classes ...*unicode.RangeTable) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, classes...) {
			return -1
		}
		return r
	}, text)
}

func isolate(text string, alone func(rune) bool) string {
	var spaced strings.Builder
	for _, r := range text {
		if alone(r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return spaced.String()
}
