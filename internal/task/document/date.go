package document

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Orders are the ways in which day, month and year may follow each other.
var Orders = []string{"dmy", "mdy", "ymd"}

// dateAt matches a date that some order makes sense of.
func (d *Document) dateAt(from int) int {
	parts, end := d.dateParts(from)
	if len(readDate(parts)) == 0 {
		return 0
	}
	// In "Van 12 March 5, 2024" the date starts at the month.
	if later, laterEnd := d.dateParts(from + 1); laterEnd > end && len(later) == 3 && len(later[2]) == 4 && len(readDate(later)) > 0 {
		return 0
	}
	return end
}

// dateParts returns eight digits alone, or three numbers and months on one line.
func (d *Document) dateParts(from int) (parts []string, end int) {
	if p := d.piece(from); p.Class == Digits && len(p.Text) == 8 {
		return []string{p.Text}, from + 1
	}
	var separators []string
	named := false
	for at := from; ; {
		p := d.piece(at)
		if p.Line != d.piece(from).Line || p.Class != Digits && month(p.Text) == 0 {
			return nil, 0
		}
		parts, named, at = append(parts, p.Text), named || p.Class == Word, at+1
		if len(parts) == 3 {
			if named || len(separators) == 2 && separators[0] == separators[1] && separators[0] != "," {
				return parts, at
			}
			return nil, 0
		}
		for _, skipped := range [][]string{{"st", "nd", "rd", "th"}, {"of"}} {
			if slices.Contains(skipped, d.piece(at).Text) {
				at++
			}
		}
		if next := d.piece(at).Text; slices.Contains([]string{"/", "-", ".", ","}, next) {
			separators, at = append(separators, next), at+1
		}
	}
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
		for _, layout := range []string{"2 1 2006", "2 1 06"} {
			if date, err := time.Parse(layout, day+" "+name+" "+year); err == nil && date.Year() >= 1800 && date.Year() < 2200 {
				readings[order] = date.Format(time.DateOnly)
			}
		}
	}
	return readings
}

// loneDateParts returns those of a value that holds one date, whatever weekday or time is round it.
func loneDateParts(value string) (parts []string) {
	if d := New(value); len(d.Dates) == 1 {
		parts, _ = d.dateParts(d.Dates[0].From)
	}
	return parts
}

// contradicts reports whether a date is all numbers, does not lead with a whole year, and cannot be read in an order.
func contradicts(value, order string) bool {
	parts := loneDateParts(value)
	_, fits := readDate(parts)[order]
	return !fits && len(parts) == 3 && len(parts[0]) <= 2 && month(parts[1]) == 0
}
