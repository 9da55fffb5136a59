package task

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/companions/task/document"
)

// intakeOf reads twelve rows of one field, in whose label # is 11 to 22, and then some more.
func intakeOf(t *testing.T, kind document.Kind, label, more string) (Field, intake, error) {
	t.Helper()
	rows := "text,value\n"
	for n := 11; n <= 22; n++ {
		rows += strings.ReplaceAll(fmt.Sprintf("Note # says %s,%[1]s\n", label), "#", fmt.Sprint(n))
	}
	file, task := filepath.Join(t.TempDir(), "f"), deliveries()
	must(0, os.WriteFile(file, []byte(rows+more), 0o666))
	task.Fields, task.Group = []Field{{Name: "value", Type: document.Type{Kind: kind}}}, ""
	in, err := task.readExamples(file)
	return task.Fields[0], in, err
}

func TestARowOfTotalsIsNoExample(t *testing.T) {
	for _, test := range []struct {
		kind       document.Kind
		label, row string
		total      bool
	}{
		{document.Choice, "pay", "Total,12", true},
		{document.Choice, "pay", "Yhteensä,12", true},
		{document.Choice, "pay", "pay Total,7", true},
		{document.Choice, "pay", "Grand total:,", true},
		{document.Number, "#.50", "TOTAL,204.00", true},
		{document.Number, "#.50", "Total 204.00,204", true},
		{document.Number, "#.50", "Yhteensä,204", true},
		{document.Number, "#.50", ",204", true},
		{document.Number, "#.50", "Average,17", true},
		{document.Date, "2024-03-#", "Count,12", true},
		{document.Text, "shop #", "Total,12 shops", true},
		{document.Identifier, "A#", "Summe,12", true},

		{document.Choice, "pay", "total,pay", false},
		{document.Choice, "pay", "what is my total,balance", false},
		{document.Number, "#.50", "Total 9.50,9.5", false},
		{document.Number, "#.50", "Paid 204,204", false},
		{document.Number, "#.50", "Total to follow,", false},
	} {
		f, in, err := intakeOf(t, test.kind, test.label, test.row)
		if err != nil || slices.Equal(in.totals, []int{14}) != test.total || len(in.examples)+len(in.totals) != 13 || test.total && len(f.Choices) > 1 {
			t.Errorf("%+v: totals %v, options %q, %v", test, in.totals, f.Choices, err)
		}
	}
}

func TestATextWhoseLabelsConflictIsNoExample(t *testing.T) {
	f, in, err := intakeOf(t, document.Choice, "pay", "note 11 says pay,hold\nNote 11 says pay,pay\nNote 12 says pay,PAY\n")
	if err != nil || len(in.examples) != 11 || in.examples[0].Text != "Note 12 says pay" || !slices.Equal(f.Choices, []string{"pay"}) {
		t.Errorf("got %v with options %q: %v", in.examples, f.Choices, err)
	}
}

func TestALabelThatASpreadsheetRoundedIsRefused(t *testing.T) {
	for _, kind := range []document.Kind{document.Number, document.Identifier} {
		if _, _, err := intakeOf(t, kind, "#", "Paid 123456,1.23E+05"); err == nil || !strings.Contains(err.Error(), "f:14: value:") {
			t.Errorf("%s: got %v", kind, err)
		}
	}
	if _, _, err := intakeOf(t, document.Number, "#", "Paid 123000,1.23E+05"); err != nil {
		t.Error(err)
	}
}

func TestAValueForAnAbsentFieldCountsAgainstACheckpoint(t *testing.T) {
	g := Grade{Fields: []FieldGrade{{Counts: Counts{Present: 3, Right: 3, Absent: 2, RightlyAbsent: 1}}}}
	if g.merit() != 0.75 {
		t.Errorf("got %v", g.merit())
	}
}
