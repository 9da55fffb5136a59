package sheet

import (
	"fmt"
	"strings"
)

// strayQuotes finds a cell that a stray quote opened and another closed, rows later. That is
// sound CSV, and shows only in that the cell's lines are shaped like the file's rows.
type strayQuotes struct {
	separator, header string

	rows int
	// tall counts the rows of several lines, and suspect those whose lines are shaped like rows.
	tall, suspect int
	first         *lineError
}

// add takes a row's text, and the line on which it starts.
func (q *strayQuotes) add(line int, text string) {
	q.rows++
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	if len(lines) == 1 {
		return
	}
	q.tall++
	shaped, wanted := 0, q.separators(q.header)
	for _, one := range lines {
		if q.separators(one) == wanted {
			shaped++
		}
	}
	// Some of the rows may have lost their empty last cells.
	if wanted == 0 || 4*shaped < 3*len(lines) {
		return
	}
	if q.suspect++; q.first == nil {
		q.first = &lineError{line, fmt.Sprintf(`a quote in this row opens a cell that takes in the rows up to line %d; `+
			`put quotes round the cell and write its own as "", or use JSON Lines if this is one cell`, line+strings.Count(strings.TrimRight(text, "\n"), "\n"))}
	}
}

// separators counts those of a line, less any that a space shows to be punctuation.
func (q *strayQuotes) separators(line string) int {
	count := strings.Count(line, q.separator)
	if spaced := q.separator + " "; q.separator != "\t" && !strings.Contains(q.header, spaced) {
		count -= strings.Count(line, spaced)
	}
	return count
}

// check reports the first suspect, unless cells of several lines are usual in the file.
func (q *strayQuotes) check() *lineError {
	if 10*(q.tall-q.suspect) >= q.rows || q.suspect >= 3 && 2*q.suspect > q.rows {
		return nil
	}
	return q.first
}
