package task

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/sheet"
	"github.com/frugal/frugal/internal/task/document"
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
	// Conflicts is set if the two differ in a value.
	Conflicts bool `json:"conflicts"`
}

// mostChoices catches a column of free text that was declared a choice.
const mostChoices = 1000

// An intake is a file's examples, with what its owner should know about them.
type intake struct {
	examples   []example
	duplicates []Duplicate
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
	firsts := map[string]sheet.Row{}
	for _, row := range rows {
		e := example{strings.TrimSpace(row.Cells[0]), row.Cells[1:]}
		if e.Text == "" {
			return in, fmt.Errorf("%s:%d: %s is empty", path, row.Line, t.Document)
		}
		for i := range t.Fields {
			if t.Fields[i].Kind == document.Number && (row.Numbers != nil && row.Numbers[1+i] || scientific.MatchString(e.Values[i])) {
				e.Values[i] = plainNumber(e.Values[i])
			}
			if e.Values[i], err = t.Fields[i].admit(e.Values[i], open[i]); err != nil {
				return in, fmt.Errorf("%s:%d: %s: %w", path, row.Line, t.Fields[i].Name, err)
			}
		}
		essence := e.essence()
		if first, twice := firsts[essence]; twice {
			in.duplicates = append(in.duplicates, Duplicate{row.Line, first.Line, !t.agree(e.Values, first.Cells[1:])})
			continue
		}
		firsts[essence], in.examples = row, append(in.examples, e)
	}
	for i, f := range t.Fields {
		if open[i] {
			slices.Sort(f.Choices)
		}
	}
	if in.warnings, err = t.doubts(path, rows); err != nil {
		return in, err
	}
	return in, t.Validate()
}

var scientific = regexp.MustCompile(`^-?\d(\.\d+)?[eE][-+]\d\d$`)

// plainNumber spells a number as JSON has it with four places or more, which no reader can take for thousands.
func plainNumber(text string) string {
	number, _ := new(big.Rat).SetString(text)
	if number == nil {
		return text
	}
	places, _ := number.FloatPrec()
	return number.FloatString(max(places, 4))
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
