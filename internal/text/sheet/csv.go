package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// titleRows is how far down a header is looked for.
const titleRows = 30

// markdown is a code fence, or the rule under a table's header.
var markdown = regexp.MustCompile("^(?:```\\w*|[ :|]*--+[ :]*[|+][-:|+ ]*)\\s*$")

// parseCSV takes the first separator under which the whole file fits its header.
// If none does, the error is that of the one that came furthest.
func parseCSV(text string, columns []string) ([]Row, error) {
	var (
		failure  *lineError
		furthest = -1
	)
	for _, separator := range ",;\t|" {
		r := &records{rest: text, separator: separator, line: 1}
		head, err := r.header(columns)
		if err == nil {
			var rows []Row
			if rows, err = r.rows(head); err == nil {
				return rows, nil
			}
		}
		if head.found > furthest {
			failure, furthest = err, head.found
		}
	}
	return nil, failure
}

// records cuts CSV into rows.
type records struct {
	rest      string
	separator rune
	line      int
	// last is the text of the latest row.
	last string
}

// next returns the next row that is not empty, or no cells at the end.
func (r *records) next() (Row, *lineError) {
	for {
		body := strings.TrimLeft(r.rest, "\n")
		r.rest, r.line = body, r.line+len(r.rest)-len(body)
		row := Row{Line: r.line}
		cells, size, err := r.peek(false)
		if errors.Is(err, csv.ErrBareQuote) {
			// A quote inside a bare cell is text. Leniency throughout would let an unclosed quote swallow rows.
			cells, size, err = r.peek(true)
			if slices.ContainsFunc(cells, func(cell string) bool {
				return strings.Contains(cell, "\n") && !strings.Contains(body[:size], `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
			}) {
				err = csv.ErrQuote
			}
		}
		if errors.Is(err, io.EOF) {
			return row, nil
		}
		r.rest, r.line = body[size:], r.line+strings.Count(body[:size], "\n")
		if r.last = body[:size]; err != nil {
			return row, &lineError{row.Line, `a quoted cell in this row does not close where the cell ends; write a quote inside a cell as ""`}
		}
		if row.Cells = cells; slices.ContainsFunc(cells, filled) {
			return row, nil
		}
	}
}

func (r *records) peek(lenient bool) (cells []string, size int, err error) {
	reader := csv.NewReader(strings.NewReader(r.rest))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = r.separator, lenient, r.separator != '\t'
	cells, err = reader.Read()
	return cells, int(reader.InputOffset()), err
}

func filled(cell string) bool { return strings.TrimSpace(cell) != "" }

// A header says where the wanted columns are.
type header struct {
	names  []string
	places []int
	found  int
}

// header reads up to the first row that names every column.
func (r *records) header(columns []string) (header, *lineError) {
	best := header{}
	failure := &lineError{1, fmt.Sprintf("found no header with the column %q between commas, semicolons, tabs or pipes", columns[0])}
	for range titleRows {
		row, _ := r.next() // a title need not be sound CSV
		places, err := place(columns, row.Cells)
		h := header{row.Cells, places, len(slices.DeleteFunc(slices.Clone(places), func(at int) bool { return at < 0 }))}
		switch missing := slices.Index(places, -1); {
		case missing < 0 && err != nil:
			return h, &lineError{row.Line, "the column " + err.Error()}
		case missing < 0:
			return h, nil
		case h.found > best.found:
			best, failure = h, &lineError{row.Line, fmt.Sprintf("the header has no column %q; it has %q", columns[missing], row.Cells)}
		}
	}
	return best, failure
}

func (r *records) rows(h header) (rows []Row, _ *lineError) {
	quotes := strayQuotes{separator: string(r.separator), header: r.last}
	for {
		row, err := r.next()
		if err == nil && row.Cells != nil {
			quotes.add(row.Line, r.last)
		}
		switch {
		case err != nil:
			return nil, err
		case row.Cells == nil:
			return rows, quotes.check()
		case slices.Equal(row.Cells, h.names):
			continue // files were joined end to end
		case markdown.MatchString(r.last):
			continue
		case len(row.Cells) > len(h.names) && slices.ContainsFunc(row.Cells[len(h.names):], filled):
			return nil, &lineError{row.Line, fmt.Sprintf("the row has %d cells and the header %d; put quotes round a cell that holds %q", len(row.Cells), len(h.names), r.separator)}
		}
		cells := make([]string, len(h.places))
		for i, at := range h.places {
			if at < len(row.Cells) { // spreadsheets drop empty cells from a row's end
				cells[i] = row.Cells[at]
			}
		}
		rows = append(rows, Row{Line: row.Line, Cells: cells})
	}
}
