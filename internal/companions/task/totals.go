package task

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/text/sheet"
)

// captions are the words with which spreadsheets and their users head a row that sums up others.
var captions = strings.Fields(`total totals subtotal subtotals grand sub overall sum count average avg mean median min max
	summe gesamt gesamtsumme gesamtergebnis zwischensumme ergebnis anzahl mittelwert somme totaux moyenne totale totaal totalt
	suma summa soma promedio razem celkem toplam jumlah итого всего 合計 合计 総計 总计 小計 小计 합계`)

// A caption is how far a row's text reads like the heading of a total.
type caption int

const (
	prose   caption = iota // too long for one
	short                  // could be one in any language
	worded                 // starts or ends with one of the captions
	onlyOne                // has no other word
)

func captionOf(text string) caption {
	const mostWords = 6
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	known := func(word string) bool { return slices.Contains(captions, word) }
	switch {
	case len(words) > mostWords || strings.Contains(strings.TrimSpace(text), "\n"):
		return prose
	case len(words) == 0 || !known(words[0]) && !known(words[len(words)-1]):
		return short
	case slices.ContainsFunc(words, func(word string) bool { return !known(word) }):
		return worded
	}
	return onlyOne
}

// A column is what one field's labels come to, over the rows that have no caption.
type column struct {
	sum    float64
	filled int
	uses   map[string]int
}

// figure reads any field's label as a number, or gives NaN.
func (f Field) figure(label string) float64 {
	key, _ := document.Type{Kind: document.Number, Decimal: f.Decimal}.Key(label)
	if number, err := strconv.ParseFloat(key, 64); err == nil {
		return number
	}
	return math.NaN()
}

// withoutTotals takes out the rows that sum up others, and returns their lines. Such a row has no
// label that makes sense for its text, and either a caption or the sum or count of a column.
func (t Task) withoutTotals(rows []sheet.Row) (kept []sheet.Row, lines []int) {
	const fewest = 5 // rows, under which a sum or a count may match by chance
	columns, plain := make([]column, len(t.Fields)), 0
	for i := range columns {
		columns[i].uses = map[string]int{}
	}
	for _, row := range rows {
		if captionOf(row.Cells[0]) >= worded {
			continue
		}
		plain++
		for i, f := range t.Fields {
			if c, label := &columns[i], row.Cells[1+i]; label != "" {
				c.filled++
				c.uses[label]++
				if figure := f.figure(label); !math.IsNaN(figure) {
					c.sum += figure
				}
			}
		}
	}
	isTotal := func(text string, labels []string) bool {
		kind := captionOf(text)
		if kind == prose {
			return false
		}
		var sensible, figures, adds, counts bool
		for i, f := range t.Fields {
			c, label, figure, others := columns[i], labels[i], f.figure(labels[i]), plain
			if label == "" {
				continue
			}
			uses := c.uses[label]
			if kind == short { // the column holds this row too
				c.sum, c.filled, others, uses = c.sum-figure, c.filled-1, others-1, uses-1
			}
			hasDigit := strings.ContainsFunc(label, unicode.IsDigit)
			figures = figures || hasDigit
			if f.extracted() {
				sensible = sensible || len(f.Find(document.New(text), label)) > 0 && captionOf(label) != onlyOne
			} else {
				sensible = sensible || uses > 0 || !hasDigit && kind != onlyOne || f.choice(label) >= 0
			}
			if c.filled >= fewest {
				adds = adds || figure != 0 && math.Abs(figure-c.sum) < 0.0051
				counts = counts || figure == float64(c.filled) || figure == float64(others)
			}
		}
		// Where most texts are worded like captions, the wording says nothing.
		captioned := 2*plain > len(rows) && (kind == onlyOne || kind == worded && figures)
		return captioned && adds || !sensible && (captioned || adds || counts)
	}
	for _, row := range rows {
		if isTotal(row.Cells[0], row.Cells[1:]) {
			lines = append(lines, row.Line)
		} else {
			kept = append(kept, row)
		}
	}
	return kept, lines
}
