package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/internal/text/sheet"
	"github.com/frugal/frugal/internal/text/terminal"
)

// A table is shown on the page, and written as CSV, Markdown and LaTeX.
type table struct {
	// Name is that of its files. Number counts through the page.
	Name    string
	Number  int
	Caption string
	Header  []string
	Rows    [][]cell
	// Key is the column that names a row, which stays in sight on a narrow screen.
	Key int
}

// A cell holds text or a number. The zero value is a figure that does not apply.
type cell struct {
	Shown string
	// Exact is a number with all its digits, and is empty for text.
	Exact string
	// Strong cells are the ones to read first.
	Strong bool
}

func text(s string) cell { return cell{Shown: terminal.Printable(s)} }

func number(shown string, value float64) cell {
	return cell{Shown: shown, Exact: strconv.FormatFloat(value, 'f', -1, 64)}
}

func fixed(value float64, places int) cell { return number(fmt.Sprintf("%.*f", places, value), value) }
func score(value float64) cell             { return fixed(value, 3) }
func signed(value float64, places int) cell {
	return number(fmt.Sprintf("%+.*f", places, value), value)
}
func share(value float64) cell      { return number(fmt.Sprintf("%.1f%%", 100*value), value) }
func count[N int | int64](n N) cell { return number(grouped(int64(n)), float64(n)) }

func optional(value *float64, spell func(float64) cell) cell {
	if value == nil {
		return cell{}
	}
	return spell(*value)
}

// when returns the cell if its figure applies.
func when(applies bool, c cell) cell {
	if !applies {
		return cell{}
	}
	return c
}

// add appends a row, which may stop short of the last columns.
func (t *table) add(cells ...cell) {
	t.Rows = append(t.Rows, append(cells, make([]cell, len(t.Header)-len(cells))...))
}

// Numeric reports whether a column holds numbers, and so is set to the right.
func (t *table) Numeric(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row []cell) bool { return row[column].Exact == "" && row[column].Shown != "" })
}

// Class returns the classes of a column's cells. A long one may wrap.
func (t *table) Class(column int) string {
	var classes []string
	if t.Numeric(column) {
		classes = append(classes, "number")
	} else if slices.ContainsFunc(t.Rows, func(row []cell) bool { return len(row[column].Shown) > 30 }) {
		classes = append(classes, "long")
	}
	if column == t.Key {
		classes = append(classes, "name")
	}
	return strings.Join(classes, " ")
}

// lines spells the header and the rows.
func (t *table) lines(spell func(cell) string) [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for column, name := range t.Header {
		lines[0] = append(lines[0], spell(text(name)))
		for i, row := range t.Rows {
			lines[1+i] = append(lines[1+i], spell(row[column]))
		}
	}
	return lines
}

func (t *table) writeCSV(w io.Writer) error {
	return csv.NewWriter(w).WriteAll(t.lines(func(c cell) string {
		if c.Exact != "" {
			return c.Exact
		}
		return sheet.Inert(c.Shown)
	}))
}

// markdownText disarms markup, HTML, mathematics and bare addresses.
var markdownText = strings.NewReplacer(
	`\`, `&#92;`, `|`, `&#124;`, `&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`, `$`, `\$`,
	"`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `~`, `\~`, `://`, `\://`, `www.`, `www\.`,
)

func (t *table) writeMarkdown(w io.Writer) error {
	alignments := make([]string, len(t.Header))
	for column := range alignments {
		if alignments[column] = "---"; t.Numeric(column) {
			alignments[column] = "--:"
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Table %d. %s\n\n", t.Number, markdownText.Replace(terminal.Printable(t.Caption)))
	lines := t.lines(func(c cell) string { return markdownText.Replace(c.Shown) })
	for _, line := range slices.Insert(lines, 1, alignments) {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(line, " | "))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
