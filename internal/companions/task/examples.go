package task

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/text/sheet"
)

// An example is a document with each field's value, which is empty where it has none.
type example struct {
	Text   string   `json:"text"`
	Values []string `json:"values"`
}

// A Duplicate is an example that was left out because an earlier one has its text.
type Duplicate struct {
	Line int `json:"line"`
	Of   int `json:"of"`
	// Conflicts is set if the two differ in a value. Then the earlier one is left out too.
	Conflicts bool `json:"conflicts"`
}

// mostChoices catches a column of free text that was declared a choice.
const mostChoices = 1000

// An intake is a file's examples, with what its owner should know about them.
type intake struct {
	examples   []example
	duplicates []Duplicate
	totals     []int
	warnings   []string
}

// readExamples reads a file, and completes the task with the options that it left to the examples.
func (t *Task) readExamples(path string) (in intake, err error) {
	columns, open := []string{t.Document}, make([]bool, len(t.Fields))
	for i, f := range t.Fields {
		columns, open[i] = append(columns, f.Name), len(f.Choices) == 0
	}
	rows, err := sheet.Read(path, columns...)
	if err != nil {
		return in, err
	}
	t.Fields = slices.Clone(t.Fields)
	mended, err := t.mendLabels(path, rows)
	if err != nil {
		return in, err
	}
	rows, in.totals = t.withoutTotals(rows)
	for _, row := range rows {
		if row.Cells[0] = strings.TrimSpace(row.Cells[0]); row.Cells[0] == "" {
			return in, fmt.Errorf("%s:%d: %s is empty", path, row.Line, t.Document)
		}
		for i := range t.Fields {
			if row.Cells[1+i], err = t.Fields[i].admit(row.Cells[1+i], open[i]); err != nil {
				return in, fmt.Errorf("%s:%d: %s: %w", path, row.Line, t.Fields[i].Name, err)
			}
		}
	}
	in.examples, in.duplicates = t.distinct(rows)
	for i, f := range t.Fields {
		if open[i] {
			t.Fields[i].Choices = slices.DeleteFunc(f.Choices, func(option string) bool {
				return !slices.ContainsFunc(in.examples, func(e example) bool { return e.Values[i] == option })
			})
			slices.Sort(t.Fields[i].Choices)
		}
	}
	if in.warnings, err = t.labelWarnings(path, rows); err != nil {
		return in, err
	}
	in.warnings = append(mended, in.warnings...)
	if len(in.totals) > 0 {
		in.warnings = append(in.warnings, fmt.Sprintf("%s:%d: the row sums up others, and is left out (%d in all)", path, in.totals[0], len(in.totals)))
	}
	if conflicts := slices.DeleteFunc(slices.Clone(in.duplicates), func(d Duplicate) bool { return !d.Conflicts }); len(conflicts) > 0 {
		in.warnings = append(in.warnings, fmt.Sprintf("%s:%d: line %d has this text with other labels, so every row that has it is left out (%d in all)",
			path, conflicts[0].Line, conflicts[0].Of, len(conflicts)))
	}
	return in, t.Validate()
}

// distinct keeps the first row of each text, unless another contradicts it: nothing says which is right.
func (t Task) distinct(rows []sheet.Row) (examples []example, duplicates []Duplicate) {
	firsts, contradicted := map[string]sheet.Row{}, map[string]bool{}
	for _, row := range rows {
		e := example{row.Cells[0], row.Cells[1:]}
		essence := e.essence()
		first, twice := firsts[essence]
		if !twice {
			firsts[essence], examples = row, append(examples, e)
			continue
		}
		conflicts := !t.agree(e.Values, first.Cells[1:])
		duplicates = append(duplicates, Duplicate{row.Line, first.Line, conflicts})
		contradicted[first.Cells[0]] = contradicted[first.Cells[0]] || conflicts
	}
	return slices.DeleteFunc(examples, func(e example) bool { return contradicted[e.Text] }), duplicates
}

// admit checks a label, and returns it as it is stored. An open choice takes new options.
func (f *Field) admit(value string, open bool) (string, error) {
	if value = strings.TrimSpace(value); value == "" {
		return "", nil
	}
	if f.extracted() {
		_, err := f.Key(value)
		return value, err
	}
	switch at := f.choice(value); {
	case at >= 0:
		return f.Choices[at], nil
	case !open:
		return "", fmt.Errorf("%q is not one of the task's choices", value)
	case len(f.Choices) == mostChoices:
		return "", fmt.Errorf(`there are over %d different choices; is the type "text"?`, mostChoices)
	}
	f.Choices = append(f.Choices, value)
	return value, nil
}

func (t Task) agree(a, b []string) bool {
	for i, f := range t.Fields {
		if a[i] != b[i] && !f.Same(a[i], b[i]) {
			return false
		}
	}
	return true
}

// essence is the text without its spacing and case.
func (e example) essence() string {
	var essence strings.Builder
	for _, p := range document.New(e.Text).Pieces {
		essence.WriteString(p.Text)
	}
	return essence.String()
}

func documentsOf(examples []example) []*document.Document {
	documents := make([]*document.Document, len(examples))
	for i, e := range examples {
		documents[i] = document.New(e.Text)
	}
	return documents
}
