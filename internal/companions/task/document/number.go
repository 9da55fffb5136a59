package document

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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

// plainMark gives the dashes that stand for a minus, and wide brackets and points, their ASCII form.
func plainMark(r rune) rune {
	switch r {
	case '−', '–', '‐', '‑', '‒', '﹣', '－':
		return '-'
	case '．':
		return '.'
	case '（':
		return '('
	case '）':
		return ')'
	}
	return r
}

// mark returns a piece's text with [plainMark] applied.
func (d *Document) mark(at int) string { return strings.Map(plainMark, d.piece(at).Text) }

// startsAfresh reports whether a piece is joined to no word, amount or run of its like before it.
func (d *Document) startsAfresh(at int) bool {
	last := d.piece(at - 1)
	endsAmount := (isSymbol(last.Text) || last.Text == "%") && d.Touches(at-1) && d.piece(at-2).Class == Digits
	return !d.Touches(at) || last.Class == Mark && last.Text != d.piece(at).Text && !endsAmount
}

// numberAt matches digits, with their sign and their separators.
func (d *Document) numberAt(from int) int {
	at := from
	for _, prefix := range []string{"-", "."} {
		if d.mark(at) == prefix && d.Touches(at+1) && d.startsAfresh(from) {
			at++
		}
	}
	if d.piece(at).Class != Digits {
		return 0
	}
	for at++; ; {
		switch next := d.piece(at); {
		case next.Class == Digits && slices.Contains([]string{"\u00a0", "\u202f"}, d.Text[d.Pieces[at-1].to:next.from]):
			at++
		case d.is(at, ".", ",", "'") && d.Touches(at) && d.Touches(at+1) && d.piece(at+1).Class == Digits:
			at += 2
		default:
			return at
		}
	}
}

// Wider returns a number with what might belong to it: groups of thousands set off by
// plain spaces, a leading comma, and a minus or brackets on either side of its currency.
func (d *Document) Wider(s Span) Span {
	wider, _ := d.signed(d.spaced(s))
	return wider
}

// readings returns the spans that a number may be read as.
func (d *Document) readings(s Span) []Span {
	wider, sure := d.signed(d.spaced(s))
	if sure {
		return []Span{wider}
	}
	return []Span{s, wider}
}

// spaced adds to a number the digits that plain spaces set off, or the comma that starts a fraction.
func (d *Document) spaced(s Span) Span {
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
	if s.To == s.From+1 && d.mark(s.From-1) == "," && d.Touches(s.From) && d.startsAfresh(s.From-1) && d.mark(s.From-2) != "." {
		s.From--
	}
	return s
}

// signed adds to a number what makes it negative. Only a minus against a known currency is
// sure to: brackets may be an aside, and another dash a hyphen.
func (d *Document) signed(s Span) (_ Span, sure bool) {
	onLine := func(at int) bool { return d.piece(at).Line == d.Pieces[s.From].Line }
	lead, known := d.currencyBefore(s.From)
	if !known && d.Touches(s.From) && s.To == s.From+1 && d.piece(lead).Text != "r" { // A0019 is a code, and R19 is in rand
		lead = s.From
	}
	starts, ends := []int{s.From, lead}, []int{s.To, d.currencyAfter(s.To)}
	if d.mark(s.To+1) == "-" && (d.mark(s.To) == "," || d.mark(s.To) == ".") { // 50,- is a whole amount
		ends = []int{s.To + 2, d.currencyAfter(s.To + 2)}
	}
	for _, from := range starts {
		if d.mark(from-1) == "-" && onLine(from-1) && (!d.Touches(from-1) || d.piece(from-2).Class != Digits) {
			_, afterCurrency := d.currencyBefore(from - 1)
			if afterCurrency && d.piece(from-3).Class != Digits || d.piece(from-1).Text == "−" || d.Touches(from) && (from < s.From || d.mark(from) == ",") {
				return Span{from - 1, s.To}, from < s.From && known && d.Touches(from) && d.startsAfresh(from-1)
			}
		}
		for _, to := range ends {
			if d.mark(from-1) == "(" && d.mark(to) == ")" && onLine(from-1) && onLine(to) {
				return Span{from - 1, to + 1}, false
			}
		}
	}
	for _, to := range ends {
		next := d.piece(d.currencyAfter(to + 1)) // in $12-$15 the dash joins two amounts
		joins := d.Touches(to+1) && (next.Class != Mark && next.Line == d.piece(to).Line || d.mark(to+1) == "-")
		if d.mark(to) == "-" && onLine(to) && !joins && (d.Touches(to) || !onLine(to+1)) {
			return Span{s.From, to + 1}, false
		}
	}
	return s, false
}

var (
	// loneNumber has a number between its currencies, with a sign or a bracket on either side of each.
	loneNumber = regexp.MustCompile(`^([-+(]?) ?\p{Sc}?(?:(\pL+)/?\.? ?)?(?:\p{Sc} ?)?([-+(]?) ?` +
		`([.,]?\d(?:[\d.,']*\d)?)(?:[.,/]-+)?` +
		` ?([-)]?) ?(?:[\p{Sc}%] ?)?(?:(\pL+)(\p{Sc}?)\.?)? ?([-)]?)$`)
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
		return plainMark(fold(r))
	}, value)
	for range 2 { // matches cannot overlap
		value = spacedGroup.ReplaceAllString(value, "$1'$2")
	}
	parts := loneNumber.FindStringSubmatch(strings.Join(strings.Fields(value), " "))
	if parts == nil || !mayLead(parts[2]) || parts[7] == "" && !mayFollow(parts[6]) {
		return nil
	}
	readings := map[string]string{}
	for _, mark := range []string{".", ","} {
		whole, fraction, _ := strings.Cut(parts[4], mark)
		if !grouped.MatchString(whole) || strings.ContainsAny(fraction, ".,'") {
			continue
		}
		whole = strings.NewReplacer(".", "", ",", "", "'", "").Replace(whole)
		plain := strings.TrimSuffix(strings.TrimRight(strings.TrimLeft(whole, "0")+"."+fraction, "0"), ".")
		if plain == "" || plain[0] == '.' {
			plain = "0" + plain
		}
		if strings.ContainsAny(parts[1]+parts[3]+parts[5]+parts[8], "-(") && plain != "0" {
			plain = "-" + plain
		}
		readings[mark] = plain
	}
	return readings
}
