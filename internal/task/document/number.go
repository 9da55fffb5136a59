package document

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// numbersOutsideDates finds the numbers, of which a date's parts are none.
func (d *Document) numbersOutsideDates() []Span {
	dated := make([]bool, len(d.Pieces))
	for _, date := range d.Dates {
		for at := date.From; at < date.To && date.To > date.From+1; at++ { // eight bare digits may be either
			dated[at] = true
		}
	}
	return slices.DeleteFunc(d.scan(d.numberAt), func(s Span) bool { return dated[s.To-1] })
}

// numberAt matches digits, with their sign and their separators.
func (d *Document) numberAt(from int) int {
	at := from
	if startsAfresh := !d.Touches(from) || d.piece(from-1).Class == Mark && d.piece(from-1).Text != d.piece(from).Text; startsAfresh {
		for _, prefixes := range [][]string{{"-", "−"}, {"."}} {
			if slices.Contains(prefixes, d.piece(at).Text) && d.Touches(at+1) {
				at++
			}
		}
	}
	if d.piece(at).Class != Digits {
		return 0
	}
	for at++; ; {
		switch next := d.piece(at); {
		case next.Class == Digits && slices.Contains([]string{"\u00a0", "\u202f"}, d.Text[d.Pieces[at-1].to:next.from]):
			at++
		case slices.Contains([]string{".", ",", "'"}, next.Text) && d.Touches(at) && d.Touches(at+1) && d.piece(at+1).Class == Digits:
			at += 2
		default:
			return at
		}
	}
}

// Wider returns a number with what might belong to it: groups of thousands set off by
// plain spaces, a minus before its currency or after it, or brackets.
func (d *Document) Wider(s Span) Span {
	isGroup := func(at int) bool {
		return d.piece(at).Class == Digits && len(d.piece(at).Text) == 3 && d.piece(at-1).Class == Digits &&
			len(d.piece(at-1).Text) <= 3 && d.Text[d.Pieces[at-1].to:d.Pieces[at].from] == " "
	}
	for isGroup(s.From) && (!d.Touches(s.From-1) || d.piece(s.From-3).Class != Digits) {
		s.From--
	}
	for s.To == s.From+1 && isGroup(s.To) || s.To > s.From+1 && d.piece(s.To-2).Class == Digits && isGroup(s.To) {
		s.To = d.numberAt(s.To)
	}
	opening := s.From - 1
	if currency, _ := utf8.DecodeRuneInString(d.piece(opening).Text); unicode.Is(unicode.Sc, currency) {
		opening--
	}
	switch before, after := d.piece(opening).Text, d.piece(s.To).Text; {
	case before == "(" && after == ")":
		return Span{opening, s.To + 1}
	case (before == "-" || before == "−") && opening < s.From-1 && d.Touches(opening+1):
		return Span{opening, s.To}
	case after == "-" && d.Touches(s.To) && !d.Touches(s.To+1):
		return Span{s.From, s.To + 1}
	}
	return s
}

var (
	// loneNumber allows a sign, brackets and a currency round a number, and no other word, which might be a multiplier.
	loneNumber = regexp.MustCompile(`^([-−+(]?) ?(?:\pL{1,3}\.? ?)?(?:\p{Sc} ?)?([-−]?)([.,]?\d(?:[\d.,']*\d)?)(?:[.,]-)? ?(?:\p{Sc}|[A-Z]{3}|kr|zł|[円元%])?(-?)\)?$`)
	// grouped allows thousands, and the lakhs and crores of India.
	grouped = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}([.,']\d{2,3})*[.,']\d{3})$`)
	// spacedGroup is a space that separates thousands.
	spacedGroup = regexp.MustCompile(`(\d)\pZ(\d{3})`)
)

// readLoneNumber returns a value's plain form under each decimal mark that fits it.
func readLoneNumber(value string) map[string]string {
	value = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r // a currency's code is known by its capitals
		}
		return fold(r)
	}, value)
	for range 2 { // matches cannot overlap
		value = spacedGroup.ReplaceAllString(value, "$1'$2")
	}
	parts := loneNumber.FindStringSubmatch(strings.Join(strings.Fields(value), " "))
	if parts == nil {
		return nil
	}
	readings := map[string]string{}
	for _, mark := range []string{".", ","} {
		whole, fraction, _ := strings.Cut(parts[3], mark)
		if !grouped.MatchString(whole) || strings.ContainsAny(fraction, ".,'") {
			continue
		}
		whole = strings.NewReplacer(".", "", ",", "", "'", "").Replace(whole)
		plain := strings.TrimSuffix(strings.TrimRight(strings.TrimLeft(whole, "0")+"."+fraction, "0"), ".")
		if plain == "" || plain[0] == '.' {
			plain = "0" + plain
		}
		if signs := parts[1] + parts[2] + parts[4]; signs != "" && signs != "+" && plain != "0" {
			plain = "-" + plain
		}
		readings[mark] = plain
	}
	return readings
}
