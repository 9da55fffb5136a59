package terminal

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out characters that would break a line or a file, or reorder the text around them.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
