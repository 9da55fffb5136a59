package document

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Kind is what a field holds.
type Kind string

// The kinds.
const (
	Text       Kind = "text"
	Number     Kind = "number"
	Date       Kind = "date"
	Identifier Kind = "identifier"
	Choice     Kind = "choice"
)

// A Type says how a field's values are read.
type Type struct {
	Kind Kind `json:"type"`
	// Order and Decimal settle a date or a number that could be read in two ways.
	Order   string `json:"order,omitempty"`
	Decimal string `json:"decimal,omitempty"`
}

// ErrAmbiguous is wrapped by the error for a value that has two readings.
var ErrAmbiguous = errors.New("could be read in two ways")

// Key returns what two values share if they are the same. Text loses its case and
// spacing, an identifier its punctuation too, and numbers and dates their format.
func (t Type) Key(value string) (string, error) {
	switch t.Kind {
	case Number:
		return settle(value, "number", readLoneNumber(value), t.Decimal, `give the field decimal = "." or ","`)
	case Date:
		return settle(value, "date", readDate(loneDateParts(value)), t.Order, `give the field order = "dmy", "mdy" or "ymd"`)
	}
	var key strings.Builder
	for _, p := range New(value).Pieces {
		key.WriteString(t.unit(p))
	}
	if key.Len() == 0 {
		return "", fmt.Errorf("%q has nothing to compare", value)
	}
	return key.String(), nil
}

// unit is a piece's share of a key.
func (t Type) unit(p Piece) string {
	switch {
	case t.Kind != Identifier:
		return p.Text + " "
	case p.Class == Mark && !strings.ContainsFunc(p.Text, unicode.IsLetter):
		return ""
	}
	return p.Text
}

// settle takes the declared reading of a value, or else the only one that it has.
func settle(value, kind string, readings map[string]string, declared, remedy string) (string, error) {
	if key, ok := readings[declared]; ok {
		return key, nil
	}
	switch keys := slices.Compact(slices.Sorted(maps.Values(readings))); len(keys) {
	case 0:
		return "", fmt.Errorf("%q is not a %s", value, kind)
	case 1:
		return keys[0], nil
	default:
		return "", fmt.Errorf("%q %w, %s or %s: %s", value, ErrAmbiguous, keys[0], keys[1], remedy)
	}
}

// Same reports whether two values are the same. One that could be read in two
// ways is the same only as its own spelling.
func (t Type) Same(a, b string) bool {
	identity := t.identity(a)
	return identity != "" && identity == t.identity(b)
}

func (t Type) identity(value string) string {
	key, err := t.Key(value)
	if errors.Is(err, ErrAmbiguous) {
		key, _ = Type{Kind: Text}.Key(value)
	}
	return key
}

// Doubt says why a value may have been misread, or is empty.
func (t Type) Doubt(value string) string {
	_, err := t.Key(value)
	if err != nil {
		return err.Error()
	}
	if t.Kind == Date && t.Order != "" && contradicts(value, t.Order) {
		return fmt.Sprintf("%q is not in the order %s", value, t.Order)
	}
	return ""
}

// standsAlone reports whether a span neither starts nor ends inside a number. An
// identifier must also lie on one line, with no letter or digit against either end.
func (t Type) standsAlone(d *Document, s Span) bool {
	cuts := func(at int) bool {
		joined := d.Touches(at) && d.piece(at-1).Class != Mark && d.piece(at).Class != Mark
		return t.Kind == Identifier && joined || slices.ContainsFunc(d.Numbers, func(n Span) bool {
			return n.From < at && at < n.To && (at > n.From+1 || d.Pieces[n.From].Class == Digits)
		})
	}
	return !cuts(s.From) && !cuts(s.To) && (t.Kind != Identifier || d.Pieces[s.From].Line == d.Pieces[s.To-1].Line)
}

// Find returns every place at which a document holds a value. A value never
// starts or ends inside a word or a number.
func (t Type) Find(d *Document, value string) []Span {
	wanted := t.identity(value)
	differs := func(s Span) bool { return t.identity(d.Spell(s)) != wanted }
	switch {
	case wanted == "":
		return nil
	case t.Kind == Number:
		var spans []Span
		for _, s := range d.Numbers {
			spans = append(spans, d.readings(s)...)
		}
		return slices.Compact(slices.DeleteFunc(slices.Compact(spans), differs))
	case t.Kind == Date:
		return slices.DeleteFunc(slices.Clone(d.Dates), differs)
	}
	return d.scan(func(from int) int {
		rest, follows := wanted, t.unit(d.Pieces[from]) != ""
		for at := from; follows && at < len(d.Pieces); at++ {
			if rest, follows = strings.CutPrefix(rest, t.unit(d.Pieces[at])); follows && rest == "" && t.standsAlone(d, Span{from, at + 1}) {
				return at + 1
			}
		}
		return 0
	})
}
