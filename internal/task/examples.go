package task

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/sheet"
	"github.com/frugal/frugal/internal/task/document"
)

// An example is a document with each field's value, which is empty where it has none.
type example struct {
	Text   string   `json:"text"`
	Values []string `json:"values"`
}

// splits are the examples that training may see.
type splits struct {
	Training   []example `json:"training"`
	Validation []example `json:"validation"`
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
			if row.Numbers != nil && row.Numbers[1+i] && t.Fields[i].Kind == document.Number {
				e.Values[i] = plainNumber(e.Values[i])
			}
			if e.Values[i], err = t.Fields[i].admit(e.Values[i], open[i]); err != nil {
				return in, fmt.Errorf("%s:%d: %s: %w", path, row.Line, t.Fields[i].Name, err)
			}
		}
		if first, twice := firsts[e.essence()]; twice {
			in.duplicates = append(in.duplicates, Duplicate{row.Line, first.Line, !t.agree(e.Values, first.Cells[1:])})
			continue
		}
		firsts[e.essence()], in.examples = row, append(in.examples, e)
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

// plainNumber spells a JSON number with four places or more, which no reader can take for thousands.
func plainNumber(text string) string {
	number, _ := new(big.Rat).SetString(text)
	if number == nil {
		return text
	}
	places, _ := number.FloatPrec()
	return number.FloatString(max(places, 4))
}

// doubts warns of rows with no label at all, and of dates against their field's order.
// More than one such date in twenty shows that the order is wrong, and so that the others were misread.
func (t Task) doubts(path string, rows []sheet.Row) (warnings []string, err error) {
	find := func(doubt func(labels []string) string) (count int, first string) {
		for _, row := range slices.Backward(rows) {
			if cause := doubt(row.Cells[1:]); cause != "" {
				count, first = count+1, fmt.Sprintf("%s:%d: %s", path, row.Line, cause)
			}
		}
		if count > 0 {
			first = fmt.Sprintf("%s (%d of %d rows)", first, count, len(rows))
			warnings = append(warnings, first)
		}
		return count, first
	}
	find(func(labels []string) string {
		if strings.Join(labels, "") != "" {
			return ""
		}
		return "the row has no label, and teaches that its text holds nothing"
	})
	for i, f := range t.Fields {
		count, first := find(func(labels []string) string {
			if f.Kind != document.Date || labels[i] == "" {
				return ""
			}
			return f.Doubt(labels[i])
		})
		if 20*count > len(rows) {
			return nil, fmt.Errorf("%s: correct the order of %s, or write its labels as YYYY-MM-DD", first, f.Name)
		}
	}
	return warnings, nil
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

// split deals the examples by a hash of their text, so the file's order plays no part.
func (t Task) split(examples []example) (kept splits, test []example, err error) {
	keys := make(map[string]uint64, len(examples))
	for _, e := range examples {
		keys[e.Text] = random.Key(t.Seed, e.essence())
	}
	slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(keys[a.Text], keys[b.Text]) })
	share := func(share float64) int { return int(math.Round(share * float64(len(examples)))) }
	tested, validated := share(t.Split.Test), share(t.Split.Validation)
	if min(tested, validated, len(examples)-tested-validated) < 1 {
		return kept, nil, fmt.Errorf("%d different examples are too few to give one each to training, validation and test", len(examples))
	}
	kept = splits{Training: examples[tested+validated:], Validation: examples[tested : tested+validated]}
	for i, f := range t.Fields {
		if !slices.ContainsFunc(kept.Training, func(e example) bool { return e.Values[i] != "" }) {
			return kept, nil, fmt.Errorf("no training example has a value for %s", f.Name)
		}
	}
	return kept, examples[:tested], nil
}

func documentsOf(examples []example) []*document.Document {
	documents := make([]*document.Document, len(examples))
	for i, e := range examples {
		documents[i] = document.New(e.Text)
	}
	return documents
}
