package document

import (
	"regexp"
	"slices"
	"strings"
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
		case slices.Contains([]string{".", ",", "'", "’"}, next.Text) && d.Touches(at) && d.Touches(at+1) && d.piece(at+1).Class == Digits:
			at += 2
		default:
			return at
		}
	}
}

var (
	// loneNumber allows a sign, brackets and a currency round a number.
	loneNumber = regexp.MustCompile(`^([-−+(]?)(?:\pL{1,3}\.??)?\p{Sc}?([-−]?)([.,]?\d(?:[\d.,'’]*\d)?)(?:\p{Sc}|\pL{2,3}|%)?(-?)\)?$`)
	// grouped allows thousands, and the lakhs and crores of India.
	grouped = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}([.,'’]\d{2,3})*[.,'’]\d{3})$`)
	// spacedGroup is a space that separates thousands.
	spacedGroup = regexp.MustCompile(`(\d)\pZ(\d{3})`)
)

// readLoneNumber returns a value's plain form under each decimal mark that fits it.
func readLoneNumber(value string) map[string]string {
	for range 2 { // matches cannot overlap
		value = spacedGroup.ReplaceAllString(value, "$1'$2")
	}
	parts := loneNumber.FindStringSubmatch(strings.Join(strings.Fields(value), ""))
	if parts == nil || len(New(value).Numbers) > 1 {
		return nil
	}
	readings := map[string]string{}
	for _, mark := range []string{".", ","} {
		whole, fraction, _ := strings.Cut(parts[3], mark)
		if !grouped.MatchString(whole) || strings.ContainsAny(fraction, ".,'’") {
			continue
		}
		whole = strings.NewReplacer(".", "", ",", "", "'", "", "’", "").Replace(whole)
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
