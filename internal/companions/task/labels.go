package task

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/text/sheet"
)

var (
	// noValue is how databases, spreadsheets and data frames write an empty cell.
	noValue = regexp.MustCompile(`^(?i:[(<[]?(?:#?n ?/ ?a|n\.a\.?|null|nan|undefined|blank|empty|not (?:available|applicable))[)>\]]?|<(?:na|nil|none)>|\\n|[-–—?.]+)$|^NaT$`)
	// perhapsNoValue is a word for none that may as well be a label.
	perhapsNoValue = regexp.MustCompile(`(?i)^\(?(?:na|none|nil|missing|unknown|tbd)\)?$`)
	formulaError   = regexp.MustCompile(`^#(?:(?:VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|#+)$`)
	// asFloat is a whole number from a column that was read as floats, as one with an empty cell is.
	asFloat = regexp.MustCompile(`^(-?\d+)[.,]0+$`)
)

// mendLabels undoes what exporting a table did to its labels, and returns a warning for each kind of change.
func (t Task) mendLabels(path string, rows []sheet.Row) (warnings []string, err error) {
	for i, f := range t.Fields {
		written := map[string]bool{}
		for _, row := range rows {
			written[strings.TrimSpace(row.Cells[1+i])] = true
		}
		firsts, counts := map[string]string{}, map[string]int{}
		for _, row := range rows {
			label, err := f.spellOut(row, 1+i)
			if err == nil && formulaError.MatchString(label) && !strings.Contains(row.Cells[0], label) {
				err = fmt.Errorf("%q is a spreadsheet's error, and the label is lost; mend the cell, or empty it", label)
			}
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %s: %w", path, row.Line, f.Name, err)
			}
			mended, kind, how := f.mend(row.Cells[0], label, written)
			if row.Cells[1+i] = mended; kind != "" {
				counts[kind]++
				firsts[kind] = cmp.Or(firsts[kind], fmt.Sprintf("%s:%d: %s: %q %s", path, row.Line, f.Name, label, how))
			}
		}
		for _, kind := range slices.Sorted(maps.Keys(counts)) {
			warnings = append(warnings, fmt.Sprintf("%s (%d of %d rows)", firsts[kind], counts[kind], len(rows)))
		}
	}
	return warnings, nil
}

// mend returns what a label stands for, given its text and all the field's labels. Unless kind
// is empty, how says what was made of it. A declared option is always itself.
func (f Field) mend(text, label string, written map[string]bool) (mended, kind, how string) {
	surely, perhaps := noValue.MatchString(label), perhapsNoValue.MatchString(label)
	whole := asFloat.ReplaceAllString(label, "$1")
	switch {
	case label == "" || f.choice(label) >= 0:
	case (surely || perhaps) && !f.extracted():
		if perhaps && len(f.Choices) == 0 {
			return label, label, "is taken as an option; empty its cells if it means no value"
		}
		return "", label, "is taken to mean no value; list it in choices if it is one"
	case surely || perhaps:
		// A document may be from Null or from NA, but an N/A in it is no value either.
		if strings.IndexFunc(label, func(r rune) bool { return !unicode.IsLetter(r) }) >= 0 || len(f.Find(document.New(text), label)) == 0 {
			return "", label, "is taken to mean no value"
		}
		return label, label + " held", "is taken as a value, since the document holds it"
	case !f.extracted():
		if whole != label && (written[whole] || f.choice(whole) >= 0) {
			return whole, "float", "is read as " + whole
		}
	case f.Kind == document.Identifier || f.Kind == document.Text:
		if number := f.numberMeant(text, label, whole); number != label {
			return number, "number", "is read as " + number + ", since a spreadsheet may have taken it for a number"
		}
	}
	return label, "", ""
}

// numberMeant takes from a label of digits the ".0" that it gained as a number, and gives back any zeros
// that it lost in front. A label that its document holds stays as it is.
func (f Field) numberMeant(text, label, whole string) string {
	if strings.Trim(whole, "0123456789") != "" {
		return label
	}
	d := document.New(text)
	if whole != label && strings.Contains(text, label) {
		return label
	}
	if len(f.Find(d, whole)) > 0 {
		return whole
	}
	var padded []string
	for _, p := range d.Pieces {
		if p.Class == document.Digits && strings.TrimLeft(p.Text, "0") == whole && len(f.Find(d, p.Text)) > 0 && !slices.Contains(padded, p.Text) {
			padded = append(padded, p.Text)
		}
	}
	if len(padded) == 1 {
		return padded[0]
	}
	return whole
}

// spellOut returns a row's label with no exponent. A spreadsheet rounds what it shows
// as 1.23E+05, so such a label counts only if the document bears it out.
func (f Field) spellOut(row sheet.Row, cell int) (string, error) {
	text, label := row.Cells[0], strings.TrimSpace(row.Cells[cell])
	exact, rounded := row.Numbers != nil && row.Numbers[cell], f.extracted() && scientific.MatchString(label)
	plain := label
	if f.Kind == document.Number && (exact || rounded) {
		plain = plainNumber(strings.Replace(label, ",", ".", 1))
	}
	if rounded && !exact && !strings.Contains(text, label) && len(f.Find(document.New(text), plain)) == 0 {
		return "", fmt.Errorf("%q is not in the document, and a spreadsheet may have rounded it; save the column with all its digits", label)
	}
	return plain, nil
}

var scientific = regexp.MustCompile(`^-?\d([.,]\d+)?[eE][-+]\d\d$`)

// plainNumber spells a number as JSON has it with four places or more, which no reader can take for thousands.
func plainNumber(text string) string {
	number, _ := new(big.Rat).SetString(text)
	if number == nil {
		return text
	}
	places, _ := number.FloatPrec()
	return number.FloatString(max(places, 4))
}
