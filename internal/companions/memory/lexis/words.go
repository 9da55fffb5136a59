package lexis

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frugal/frugal/internal/companions/task/document"
)

// A Word is a word, or a whole figure: an amount, code, date or address such as -$1,200, AB-12 or a@b.org.
type Word struct {
	// Key is in lower case and without accents.
	Key string
	// From and To are in the text's bytes.
	From, To int
	Figure   bool
	Capital  bool
	// Name is set for a capital that the start of a sentence does not explain. A lone one before another word is none.
	Name bool
	// Pause is set if punctuation or the start of the text comes before the word.
	Pause bool
	// Ending is set after an apostrophe, where a word is only the end of another.
	Ending bool
	// Amounts has a number's plain form if its decimal mark is a point, and if it is a comma. One that does not fit is empty.
	Amounts [2]string
	// Unit is a number's currency sign or percent sign.
	Unit string
}

// Exact reports whether the word is a figure or a name, of which no other form will do.
func (w Word) Exact() bool { return w.Figure || w.Name }

// Is reports whether two words are the same, or two numbers may be.
func (w Word) Is(other Word) bool {
	if w.Key == other.Key {
		return true
	}
	return w.Figure && (w.Unit == other.Unit || w.Unit == "" || other.Unit == "") &&
		slices.ContainsFunc(w.Amounts[:], func(amount string) bool { return amount != "" && slices.Contains(other.Amounts[:], amount) })
}

// Akin reports whether two words are the same, or may be forms of one.
func (w Word) Akin(other Word) bool {
	if w.Exact() || other.Exact() {
		return w.Is(other)
	}
	stem, _ := Stem(w.Key)
	otherStem, _ := Stem(other.Key)
	return stem == otherStem
}

// Words returns a text's words, in order.
func Words(text string) (words []Word) {
	d, end, taken := document.Cut(text), 0, 0
	for at := 0; at < len(d.Pieces); at++ {
		if !isTerm(d.Pieces[at]) {
			continue
		}
		span, figure := figureAt(d, at)
		span.From, taken = max(span.From, taken), span.To // in 12$12 the sign is the first amount's
		w := Word{Figure: figure}
		w.From, w.To = d.Bytes(span)
		for _, piece := range d.Pieces[span.From:span.To] {
			w.Key += bare(piece.Text)
		}
		before, spelt := text[end:w.From], text[w.From:w.To]
		first, size := utf8.DecodeRuneInString(spelt)
		w.Ending = words != nil && (before == "'" || before == "’")
		w.Pause = words == nil || !w.Ending && before != "-" && (strings.TrimSpace(before) != "" || strings.Contains(before, "\n"))
		w.Capital = unicode.IsUpper(first)
		w.Name = w.Capital && words != nil && !strings.ContainsAny(before, ".!?¿¡:]\"“«\n") && (size < len(spelt) || !leadsOn(d, span.To))
		if figure {
			w.readAmount(spelt)
		}
		words, end, at = append(words, w), w.To, span.To-1
	}
	return words
}

// leadsOn reports whether a word or an apostrophe is at a piece.
func leadsOn(d *document.Document, at int) bool {
	return at < len(d.Pieces) && (d.Pieces[at].Class == document.Word || d.Pieces[at].Text == "'")
}

func (w *Word) readAmount(spelt string) {
	if strings.ContainsFunc(spelt, unicode.IsLetter) {
		return
	}
	for i, mark := range []string{".", ","} {
		w.Amounts[i], _ = document.Type{Kind: document.Number, Decimal: mark}.Key(spelt) // empty if it is no number
	}
	if at := strings.IndexFunc(spelt, isUnit); at >= 0 {
		unit, _ := utf8.DecodeRuneInString(spelt[at:])
		w.Unit = string(unit)
	}
}

func isUnit(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) }

// figureAt returns the figure that starts with a piece, with its sign and unit, or else the piece.
func figureAt(d *document.Document, at int) (span document.Span, figure bool) {
	class := func(at int) document.Class {
		if at < 0 || at >= len(d.Pieces) {
			return document.Mark
		}
		return d.Pieces[at].Class
	}
	is := func(at int, marks string) bool {
		return at >= 0 && at < len(d.Pieces) && strings.Contains(marks, d.Pieces[at].Text)
	}
	const longest = 64 // pieces
	span = document.Span{From: at, To: at + 1}
	for class(at) != document.Mark && span.To-at < longest {
		last, next := span.To-1, span.To
		figure = figure || class(last) == document.Digits
		inNumber := class(last) == document.Digits && class(next+1) == document.Digits
		if class(next) != document.Mark && (d.Touches(next) || groupsThousands(d, next)) {
			span.To++
			continue
		}
		joins := is(next, "-/._@") || inNumber && is(next, ",:'")
		if !joins || !d.Touches(next) || !d.Touches(next+1) || class(next+1) == document.Mark {
			break
		}
		span.To, figure = span.To+2, figure || is(next, "_@")
	}
	if !figure {
		return document.Span{From: at, To: at + 1}, false
	}
	leads := func() bool {
		return d.Touches(span.From) && (!d.Touches(span.From-1) || class(span.From-2) == document.Mark && !is(span.From-2, ".-") || !is(span.From-1, ".-−"))
	}
	for range 2 { // a sign and a unit, in either order
		if leads() && class(at) == document.Digits && (is(span.From-1, ".-−") || strings.ContainsFunc(d.Pieces[span.From-1].Text, isUnit)) {
			span.From--
		}
	}
	if d.Touches(span.To) && strings.ContainsFunc(d.Pieces[span.To].Text, isUnit) {
		span.To++
	}
	return span, true
}

// groupsThousands reports whether a piece is three digits that a space which does not break joins to more.
func groupsThousands(d *document.Document, at int) bool {
	last, next := d.Pieces[at-1], d.Pieces[at]
	return last.Class == document.Digits && next.Class == document.Digits && len(next.Text) == 3 &&
		strings.ContainsAny(d.Spell(document.Span{From: at - 1, To: at + 1}), "\u00a0\u202f")
}
