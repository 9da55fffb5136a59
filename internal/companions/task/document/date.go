package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Orders are the ways in which day, month and year may follow each other.
var Orders = []string{"dmy", "mdy", "ymd"}

// dateAt matches a date that some order makes sense of.
func (d *Document) dateAt(from int) int {
	parts, end := d.dateParts(from)
	if len(readDate(parts)) == 0 || d.inRange(Span{from, end}) {
		return 0
	}
	// In "Van 12 March 5, 2024" the date starts at the month.
	if later, laterEnd := d.dateParts(from + 1); laterEnd > end && len(later) == 3 && len(later[2]) == 4 && len(readDate(later)) > 0 {
		return 0
	}
	return end
}

// dateParts returns eight digits alone, or three numbers and months on one line.
// A year keeps its apostrophe, which lets it be nothing else.
func (d *Document) dateParts(from int) (parts []string, end int) {
	if p := d.piece(from); p.Class == Digits && len(p.Text) == 8 {
		return []string{p.Text}, from + 1
	}
	var separators [2]string
	named, at := false, from
	for i := range 3 {
		if i == 2 && named {
			at = d.pastTime(at)
		}
		text, next := d.datePart(at, i)
		if text == "" || d.piece(at).Line != d.piece(from).Line {
			return nil, 0
		}
		parts, named, at = append(parts, text), named || month(text) != 0, next
		if i < 2 {
			separators[i], at = d.dateLink(at, month(text) != 0)
		}
	}
	if separators == [2]string{"年", "月"} || separators == [2]string{"년", "월"} {
		return parts, d.skip(at, "日", "일")
	}
	even := separators[0] == separators[1] && separators[0] != "" && separators[0] != ","
	switch {
	case !named && !even:
		return nil, 0
	case even && d.Touches(at-1):
	case d.continues(from-2, ":"), len(parts[2]) <= 2 && !d.endsDate(Span{from, at}, separators):
		return nil, 0
	}
	return parts, at
}

// datePart returns the number or month that starts at a piece, as the i-th part of a date, or else "".
func (d *Document) datePart(at, i int) (text string, end int) {
	p := d.piece(at)
	switch day, end := d.dayInWords(at); {
	case p.Class == Digits || month(p.Text) != 0:
		return p.Text, at + 1
	case i == 2 && d.is(at, "'", "‘") && d.Touches(at+1) && d.piece(at+1).Class == Digits:
		return "'" + d.piece(at+1).Text, at + 2
	case day > 0 && (i == 1 || i == 0 && d.is(end, "day", "of") && d.startsAfresh(at) && (!d.is(at-1, "-") || d.startsAfresh(at-1))): // "the first May 2014 meeting" has no day
		return strconv.Itoa(day), end
	}
	return "", 0
}

var (
	ordinals     = []string{"st", "nd", "rd", "th"}
	ordinalWords = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)

	// afterDay and afterMonth are the phrases that may follow a part of a date, in their order.
	afterDay   = [][]string{{"day", "of"}, {"of"}, {"the", "month", "of"}}
	afterMonth = [][]string{{"of"}, {"in", "the", "year"}, {"of", "our", "lord"}, {"the"}, {"a", ".", "d", "."}, {"ad"}}
)

// dayInWords returns the day that words such as "twenty-first" stand for, or 0.
func (d *Document) dayInWords(at int) (day, end int) {
	switch d.piece(at).Text {
	case "thirtieth":
		return 30, at + 1
	case "twenty":
		day, at = 20, d.skip(at+1, "-")
	case "thirty":
		day, at = 30, d.skip(at+1, "-")
	}
	if units := 1 + slices.Index(ordinalWords, d.piece(at).Text); units > 0 {
		return day + units, at + 1
	}
	return 0, 0
}

// dateLink returns the mark, if any, after a part of a date, and where the next part starts.
func (d *Document) dateLink(at int, isMonth bool) (separator string, next int) {
	past := func(phrases [][]string) {
		for _, phrase := range phrases {
			n := 0
			for n < len(phrase) && d.is(at+n, phrase[n]) {
				n++
			}
			if n == len(phrase) {
				at += n
			}
		}
	}
	if isMonth && d.is(at, ".") && d.is(at+1, ",") { // Aug., 2024
		at++
	} else if !isMonth {
		at = d.skip(at, ordinals...)
		past(afterDay)
	}
	if d.is(at, "/", "-", ".", ",", "年", "月", "년", "월") {
		separator, at = d.mark(at), at+1
	}
	past(afterMonth)
	return separator, at
}

// is reports whether a piece is one of the texts, with any dash as a hyphen.
func (d *Document) is(at int, texts ...string) bool { return slices.Contains(texts, d.mark(at)) }

func (d *Document) skip(at int, texts ...string) int {
	if d.is(at, texts...) {
		return at + 1
	}
	return at
}

// continues reports whether digits go on, through one of the marks and with no space, into more digits.
func (d *Document) continues(at int, marks ...string) bool {
	return d.piece(at).Class == Digits && d.is(at+1, marks...) && d.Touches(at+1) && d.Touches(at+2) && d.piece(at+2).Class == Digits
}

func (d *Document) isYear(at int) bool {
	p := d.piece(at)
	return p.Class == Digits && len(p.Text) == 4 && p.Text >= "1800" && p.Text < "2200"
}

// day returns the number from 1 to 31 that a piece is, or 0.
func (d *Document) day(at int) int {
	if number, _ := strconv.Atoi(d.piece(at).Text); number <= 31 && len(d.piece(at).Text) <= 2 {
		return number
	}
	return 0
}

// timeEnd returns where a time of day ends that starts at a piece, or the piece if none does.
func (d *Document) timeEnd(from int) int {
	if p := d.piece(from); p.Class != Digits || len(p.Text) > 2 {
		return from
	}
	at := from
	for d.continues(at, ":", "：", ".", "h") {
		at += 2
	}
	switch next := at + 1; {
	case d.piece(next).Line != d.piece(from).Line:
	case d.is(next, "am", "pm", "h", "hrs", "uhr", "noon"):
		return next + 1
	case d.is(next, "a", "p") && d.is(next+1, ".") && d.is(next+2, "m"), d.is(next, "o") && d.is(next+2, "clock"):
		return d.skip(next+3, ".")
	}
	if at == from {
		return from
	}
	return at + 1
}

// pastTime returns the year that follows a time and its zone, as in "Aug 12 10:41:07 UTC 2024", or else the piece.
func (d *Document) pastTime(from int) int {
	start := d.skip(from, "at")
	at := d.timeEnd(start)
	if at == start {
		return from
	}
	if p := d.piece(at); p.Class == Word && len(p.Text) <= 5 && d.Spell(Span{at, at + 1}) == strings.ToUpper(p.Text) {
		at++
	}
	if d.is(at, "+", "-") && d.Touches(at+1) && d.piece(at+1).Class == Digits {
		at = max(at+2, d.timeEnd(at+1))
	}
	if at = d.skip(at, ","); d.isYear(at) && !d.continues(at, ".", ",", "-", "/") {
		return at
	}
	return from
}

// endsDate reports whether the one or two digits that close a loosely written date belong to
// it, and are not the start of a time or an amount, or the next day of a range or a list.
func (d *Document) endsDate(s Span, separators [2]string) bool {
	last := s.To - 1
	switch {
	case d.timeEnd(last) > last || d.continues(last, ","):
		return false
	case d.day(s.From-1) > 0 && d.piece(s.From-1).Line == d.piece(last).Line && d.continues(last-2, ".", ","): // 14 Aug 10.41
		return false
	case d.isYear(s.From):
		return true
	case (separators[1] == "-" || separators[1] == "/") && separators[0] != separators[1]:
		return false
	case d.piece(s.To).Line != d.piece(last).Line:
		return true
	case d.is(s.To, ordinals...) && d.Touches(s.To), month(d.piece(s.To).Text) != 0 && (!d.is(s.To, "may") || d.isYear(s.To+1)):
		return false
	}
	next := d.skip(s.To, ",")
	listed := d.isYear(next) || d.day(d.skip(next, "and", "&", "or", "-")) > d.day(last) && d.day(last) > 0 && !d.continues(next, ":", ".")
	return d.piece(s.From).Class != Word || !listed
}

// inRange reports whether a date's day is one end of a range, as in "13 - 15 March 2017" or "2017-03-13/15".
func (d *Document) inRange(s Span) bool {
	if last := s.To - 1; d.isYear(s.From) {
		return d.continues(last, "-", "/") && d.day(last+2) > d.day(last) && !d.continues(last+2, ":", ".", "-", "/")
	}
	link, first := s.From-1, s.From-2
	if d.is(first, ordinals...) || d.is(first, ".") {
		first--
	}
	named := slices.ContainsFunc(d.Pieces[s.From:s.To], func(p Piece) bool { return p.Class == Word })
	linked := d.is(link, "-", "—", "/", "~") && (named || d.Touches(link) && d.Touches(s.From)) || d.is(link, "to", "till", "until", "through", "and", "&")
	// The 12 of "10:12 - 15 March" or of "No. 12 - 15 March" is no day.
	alone := (!d.Touches(first) || d.is(first-1, "(") || d.is(first-1, ":") && d.piece(first-2).Class == Word) &&
		!d.is(first-1, "#", "no") && (!d.is(first-1, ".") || !d.is(first-2, "no")) &&
		(month(d.piece(first-1).Text) == 0 || d.piece(first-2).Class != Digits)
	return linked && alone && d.piece(first).Line == d.piece(s.From).Line && d.day(first) > 0 && d.day(first) < d.day(s.From)
}

// month returns the month that an English name or its start stands for, or 0.
func month(word string) time.Month {
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if name := m.String(); len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return m
		}
	}
	return 0
}

// readDate returns the date, as YYYY-MM-DD, under each order that fits the parts.
func readDate(parts []string) map[string]string {
	if parts == nil {
		return nil
	}
	readings := map[string]string{}
	for _, order := range Orders {
		three := parts
		if digits := parts[0]; len(parts) == 1 && order == "ymd" {
			three = []string{digits[:4], digits[4:6], digits[6:]}
		} else if len(parts) == 1 {
			three = []string{digits[:2], digits[2:4], digits[4:]}
		}
		day, name, year := three[strings.Index(order, "d")], three[strings.Index(order, "m")], three[strings.Index(order, "y")]
		if m := month(name); m != 0 {
			name = fmt.Sprint(int(m))
		}
		for _, layout := range []string{"2 1 2006", "2 1 06", "2 1 '06"} {
			if date, err := time.Parse(layout, day+" "+name+" "+year); err == nil && date.Year() >= 1800 && date.Year() < 2200 {
				readings[order] = date.Format(time.DateOnly)
			}
		}
	}
	return readings
}

// loneDateParts returns those of a value that holds one date, whatever weekday or time is round it.
func loneDateParts(value string) []string {
	d := New(value)
	if len(d.Dates) != 1 {
		return nil
	}
	date := d.Dates[0]
	if slices.ContainsFunc(slices.Concat(d.Pieces[:date.From], d.Pieces[date.To:]), func(p Piece) bool { return month(p.Text) != 0 }) {
		return nil // a range over two months
	}
	parts, _ := d.dateParts(date.From)
	return parts
}

// contradicts reports whether a date is all numbers, does not lead with a whole year, and cannot be read in an order.
func contradicts(value, order string) bool {
	parts := loneDateParts(value)
	_, fits := readDate(parts)[order]
	return !fits && len(parts) == 3 && len(parts[0]) <= 2 && month(parts[1]) == 0
}
