package document

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
)

// currencyWords has the lettered symbols of the Unicode CLDR, and names that it gives only language by language.
var currencyWords = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq("euro euros dollar dollars pound pounds franc francs rupee rupees peso pesos yen yuan kroner kronor " +
		"fr sfr dkr nkr skr tl ksh din dh zl kc руб грн лв 円 元 원") {
		words[word] = true
	}
	for all := currency.Query(); all.Next(); {
		// A single letter may as well be a multiplier, as in 5k.
		if symbol := fmt.Sprint(currency.NarrowSymbol(all.Unit())); utf8.RuneCountInString(symbol) > 1 {
			words[strings.ToLower(symbol)] = true
		}
	}
	return words
}()

func isSymbol(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.Is(unicode.Sc, first)
}

// isCurrency reports whether a piece's text is a currency's symbol, code or name.
func isCurrency(text string) bool {
	_, err := currency.ParseISO(text)
	return err == nil || isSymbol(text) || currencyWords[strings.ToLower(text)]
}

// mayLead allows any short word before a number, where no multiplier stands.
func mayLead(word string) bool { return utf8.RuneCountInString(word) <= 3 || isCurrency(word) }

// mayFollow allows a currency or any three capitals after a number.
func mayFollow(word string) bool {
	return word == "" || isCurrency(word) || len(word) == 3 && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// currencyBefore returns where a currency such as "€", "kr.", "US$" or "S/" starts that ends
// just before a piece, and whether it is surely one. With none, it returns the piece.
func (d *Document) currencyBefore(end int) (from int, sure bool) {
	from = end
	if isSymbol(d.piece(from - 1).Text) {
		from, sure = from-1, true
	}
	word := from - 1
	for _, mark := range []string{".", "/"} {
		if d.piece(word).Text == mark && d.Touches(word) {
			word--
		}
	}
	if p := d.piece(word); isCurrency(p.Text) && !isSymbol(p.Text) || p.Class == Word && mayLead(p.Text) {
		from, sure = word, sure && d.Touches(from) || isCurrency(p.Text)
		if isSymbol(d.piece(from-1).Text) && d.Touches(from) {
			from--
		}
	}
	return from, sure
}

// currencyAfter returns where a currency or a per cent sign ends that starts at a piece.
func (d *Document) currencyAfter(at int) int {
	if isSymbol(d.piece(at).Text) || d.piece(at).Text == "%" {
		at++
	}
	switch p := d.piece(at); {
	case p.Class == Word && isSymbol(d.piece(at+1).Text) && d.Touches(at+1):
		at += 2
	case p.Text != "" && mayFollow(d.Text[p.from:p.to]):
		if at++; d.piece(at).Text == "." && d.Touches(at) {
			at++
		}
	}
	return at
}
